// What the user does with whole projects: choosing, opening, adding to, saving and removing them, and leaving the page.
import { listed, messageOf } from "./dom.ts";
import { type Addition, additionIfMeant, additionOfAll, replacementOf } from "./files/additions.ts";
import { bundleOf } from "./files/open.ts";
import type { Picked } from "./files/picked.ts";
import { missingOf } from "./files/references.ts";
import { download, downloadOf } from "./files/save.ts";
import { EXAMPLES } from "./project/examples.ts";
import { isLevel } from "./project/paths.ts";
import type { Project } from "./project/project.ts";
import { Projects } from "./project/projects.ts";
import { OTHER_TAB } from "./project/version.ts";
import { recall, remember } from "./storage/local-storage.ts";
import { moveOldProjects } from "./storage/release-1-0.ts";
import type { State } from "./storage/shelf.ts";
import type { Studio } from "./studio.ts";

const LAST_OPENED = "wary-studio/last";

const missingIn = ({ bundle, entry }: Project) => missingOf(bundle.files, [entry]).map(({ path }) => path);

export class Desk {
  readonly projects = new Projects(EXAMPLES);
  readonly #studio: Studio;
  readonly #listeners: (() => void)[] = [];
  #queue: Promise<void> = Promise.resolve();

  constructor(studio: Studio) {
    this.#studio = studio;
    studio.on("text", () => this.#changed());
  }

  /** For any change to the list of projects, to the open one, or to whether it is stored. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Opens what this tab had open, or else what was opened last, or else the first example. */
  async start(): Promise<void> {
    const studio = this.#studio;
    await this.projects.refresh();
    const trouble = await moveOldProjects(this.projects).catch(messageOf);
    await this.projects.refresh();
    const inThisTab = (history.state as { project?: string } | null)?.project;
    await this.#show(await this.#find(inThisTab ?? recall(LAST_OPENED) ?? ""));
    if (trouble) {
      studio.tell(`Projects of an earlier release are still stored, but could not be opened: ${trouble}`);
    }
    studio.gestures.watch(window);
    this.projects.onNews = (id) => this.#hear(id);
    this.#guardLeaving();
    // Unless asked, a browser that runs short of room may clear a site's storage.
    let hasAsked = false;
    studio.on("text", () => {
      if (!hasAsked && studio.project.state.hasUnsavedWork) {
        hasAsked = true;
        navigator.storage?.persist?.().catch(() => {});
      }
    });
  }

  choose(id: string): Promise<void> {
    return this.#inTurn(async () => this.#show(await this.#find(id)));
  }

  /** Files that the open project lacks, or new versions of its own, join it. Any others start a project. */
  open(picking: Promise<Picked[]>): Promise<void> {
    return this.#withFiles(picking, async (picked, project) => {
      const { wary } = this.#studio;
      const addition = await additionIfMeant(wary, project, picked);
      if (addition) {
        return addition;
      }
      const opened = await this.projects.add(await bundleOf(wary, picked));
      await this.#show(opened);
      const missing = missingIn(opened);
      const hasWorkOnLevel = !project.isExample && project.isEdited && project.paths.some(isLevel);
      if (opened.keeper.failure) {
        this.#warn(opened);
      } else if (missing.length > 0) {
        this.#studio.tell(`Open or drop ${listed(missing)} too.`);
      } else if (isLevel(opened.state.title) && hasWorkOnLevel && opened !== project) {
        const { title } = project.state;
        this.#studio.tell(
          `This is a new project. To put the guards of ${title} on it, go back and use Files, Replace.`,
        );
      }
      return null;
    });
  }

  add(picking: Promise<Picked[]>): Promise<void> {
    return this.#withFiles(picking, (picked, project) => additionOfAll(this.#studio.wary, project, picked));
  }

  replace(path: string, picking: Promise<Picked[]>): Promise<void> {
    return this.#withFiles(picking, (picked, project) => replacementOf(this.#studio.wary, project, path, picked));
  }

  save(): void {
    const studio = this.#studio;
    const { notice } = studio;
    const refusal = !studio.settle() && studio.notice !== notice && `${studio.notice}.`;
    const { project, error } = studio;
    const { name, bytes, entry } = downloadOf(project.bundle);
    download(name, [bytes]);
    project.noteDownload();
    const flaw = error
      ? ", which has an error"
      : studio.session.isPartial && ". The wary command refuses it until the lines flagged under Tune are mended";
    const howToRun = !flaw && name !== entry && `Unzipped, it runs with: wary run ${entry}`;
    studio.tell([refusal, `Downloaded ${name}${flaw || ""}.`, howToRun].filter(Boolean).join(" "));
    this.#changed();
  }

  /** An example goes back to how it came. */
  remove(): Promise<void> {
    return this.#inTurn(async () => {
      const { project } = this.#studio;
      await this.projects.remove(project);
      this.#studio.noteRemoval();
      await this.#show(await this.#find(project.id));
      this.#studio.tell(project.isExample ? "The example is as it came." : `Removed ${project.state.title}.`);
    });
  }

  /** One at a time, so that each finds the project as the last one left it. */
  #inTurn(task: () => Promise<void>): Promise<void> {
    this.#studio.settle();
    this.#queue = this.#queue
      .then(task)
      .catch((error: unknown) => this.#studio.tell(messageOf(error)))
      .then(() => this.#changed());
    return this.#queue;
  }

  #withFiles(picking: Promise<Picked[]>, use: (picked: Picked[], project: Project) => Promise<Addition | null>) {
    // Its failure is told in its turn.
    picking.catch(() => {});
    return this.#inTurn(async () => {
      const { project } = this.#studio;
      const addition = await use(await picking, project);
      if (addition) {
        await this.#studio.rearrange(addition);
        await project.keeper.sync();
        this.#studio.tell(addition.notice);
        this.#warn(project);
      }
    });
  }

  async #find(id: string): Promise<Project> {
    return (await this.projects.get(id)) ?? this.#find(EXAMPLES[0].id);
  }

  async #show(project: Project): Promise<void> {
    const studio = this.#studio;
    const ifOpen =
      <Rest extends unknown[]>(listener: (...rest: Rest) => unknown) =>
      (...rest: Rest) =>
        void (studio.project === project && listener(...rest));
    Object.assign(project.keeper.listeners, {
      followed: ifOpen((before: State) => this.#follow(project, before)),
      removed: ifOpen(() => this.#leaveRemoved(project)),
      failureChanged: ifOpen(() => (this.#warn(project), this.#changed())),
    });
    await studio.open(project);
    this.projects.keepOnly(project);
    remember(LAST_OPENED, project.id);
    history.replaceState({ project: project.id }, "");
    // Another tab may have changed it while its levels were read.
    void project.keeper.sync();
    this.#changed();
  }

  #hear(id: string): void {
    if (id === this.#studio.project.id) {
      this.#studio.settle();
      void this.#studio.project.keeper.sync();
    }
    void this.projects.refresh().then(() => this.#changed());
  }

  #follow(project: Project, before: State): void {
    const copies = project.paths.filter((path) => path.includes(OTHER_TAB) && !(path in before.version.files));
    void (project.state.version === before.version ? this.#changed() : this.#studio.catchUp());
    if (copies.length > 0) {
      this.#studio.tell(`Two tabs changed the same lines at once. The other version is kept as ${listed(copies)}.`);
    }
  }

  #leaveRemoved(project: Project): Promise<void> {
    this.projects.forget(project);
    return this.#inTurn(async () => {
      if (this.#studio.project === project && !project.keeper.isPending) {
        await this.#show(await this.#find(project.id));
        this.#studio.tell(`${project.state.title} was ${project.isExample ? "reset" : "removed"} in another tab.`);
      }
    });
  }

  #warn({ keeper, state }: Project): void {
    if (keeper.failure) {
      const room = keeper.failure.endsWith("full") ? " To make room, remove another project under Files." : "";
      this.#studio.tell(`${state.title} is not stored, because ${keeper.failure}. Save it before you leave.${room}`);
    }
  }

  #guardLeaving(): void {
    const isAtRisk = () => {
      this.#studio.settle();
      const risks = this.projects.loaded.map(({ keeper, state, isExample }) => {
        const isLeft = keeper.handOver();
        const lacksLevel = keeper.hasPendingBytes && (state.isRearranged || !isExample);
        return state.hasUnsavedWork && (!isLeft || lacksLevel || keeper.failure !== null);
      });
      return risks.includes(true);
    };
    addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
    addEventListener("pagehide", isAtRisk);
    // A page that comes back from the browser's cache has missed the news.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#hear(this.#studio.project.id));
  }

  #changed(): void {
    this.#listeners.forEach((listener) => listener());
  }
}
