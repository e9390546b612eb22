// Choosing, opening and saving projects.
import { h, messageOf, show, valueOf } from "../dom.ts";
import logo from "../logo.svg";
import { EXAMPLES } from "../project/examples.ts";
import { bundleOf, readFiles } from "../project/open.ts";
import { type Bundle, isText, Project, recall, remember } from "../project/project.ts";
import { shelve, shelvedBundles, unshelve } from "../project/shelf.ts";
import type { Studio } from "../studio.ts";

const LAST_OPENED = "wary-studio/last";
const MOST_UNEDITED = 6;

export class Header {
  readonly element: HTMLElement;
  readonly picker: HTMLInputElement;
  /** With Ctrl. */
  readonly chords = { s: () => this.save(), o: () => this.picker.click() };
  readonly #studio: Studio;
  readonly #chooser: HTMLSelectElement;
  readonly #state = h("span", { class: "file-state" });
  readonly #saveAll: HTMLButtonElement;
  #opened: Bundle[] = [];

  constructor(studio: Studio, showHelp: () => void) {
    this.#studio = studio;
    const accept = ".yaml,.yml,.json,.obj,.mtl,.gltf,.glb,.bin,.fbx,.waryrec";
    this.picker = h("input", {
      type: "file",
      multiple: true,
      hidden: true,
      accept,
      onchange: () => this.#take(this.picker.files),
    });
    this.#chooser = h("select", { "aria-label": "Scenario", onchange: (event: Event) => this.#choose(valueOf(event)) });
    const everything = () => Object.keys(studio.project.bundle.files).forEach((name) => studio.project.download(name));
    this.#saveAll = h(
      "button",
      { title: "Download the scenario with its level and includes", onclick: everything },
      "Save all",
    );
    this.element = h(
      "header",
      { class: "header" },
      h("h1", {}, h("img", { src: logo, alt: "" }), "wary ", h("span", {}, "studio")),
      this.#chooser,
      this.#state,
      h("button", { title: "Open a scenario or a level (Ctrl+O)", onclick: () => this.picker.click() }, "Open…"),
      this.#saveAll,
      h("button", { class: "primary", title: "Download the YAML (Ctrl+S)", onclick: () => this.save() }, "Save"),
      h("button", { title: "Controls (?)", onclick: showHelp }, "Controls"),
      this.picker,
    );
    studio.on("text", () => this.#describe());
    studio.on("project", () => this.#describe());
    addEventListener("beforeunload", (event) => studio.project.unstored.size > 0 && event.preventDefault());
    this.#acceptDrops();
  }

  /** Opens what was open last time, or else the first example. */
  async start(): Promise<void> {
    this.#opened = await shelvedBundles().catch(() => []);
    await this.#choose(recall(LAST_OPENED));
  }

  save(): void {
    const { project, error } = this.#studio;
    const names = [...new Set([project.bundle.entry, ...project.editedNames])];
    names.forEach((name) => project.download(name));
    this.#studio.tell(`Downloaded ${names.join(" and ")}${error ? ", which has an error" : ""}.`);
  }

  async #choose(id: string | null): Promise<void> {
    const bundle = [...EXAMPLES, ...this.#opened].find((each) => each.id === id) ?? EXAMPLES[0];
    const group = (label: string, bundles: Bundle[]) =>
      bundles.length > 0 &&
      h(
        "optgroup",
        { label },
        bundles.map((each) => h("option", { value: each.id }, each.title)),
      );
    show(this.#chooser, group("Examples", EXAMPLES), group("Your files", this.#opened.toReversed()));
    this.#chooser.value = bundle.id;
    remember(LAST_OPENED, bundle.id);
    await this.#studio.open(bundle);
  }

  async #take(list: FileList | null): Promise<void> {
    const picked = [...(list ?? [])];
    this.picker.value = "";
    try {
      if (picked.length > 0) {
        await this.#adopt(await this.#bundle(await readFiles(this.#studio.wary, picked)));
      }
    } catch (error) {
      this.#studio.tell(messageOf(error));
    }
  }

  /** Files that the open scenario's error asks for join it; any others start a project. */
  async #bundle(files: Bundle["files"]): Promise<Bundle> {
    const { project, error, wary } = this.#studio;
    const isWanted = (name: string) => error?.message.includes(name) && !(isText(name) && name in project.bundle.files);
    if (!Object.keys(files).some(isWanted)) {
      return bundleOf(wary, files);
    }
    const { id, entry } = project.bundle;
    const texts = Object.fromEntries(project.textNames.map((name) => [name, project.text(name) ?? ""]));
    const ownId = EXAMPLES.includes(project.bundle) ? `opened-${Date.now()}` : id;
    return { id: ownId, title: entry, entry, files: { ...project.bundle.files, ...files, ...texts } };
  }

  async #adopt(bundle: Bundle): Promise<void> {
    const others = this.#opened.filter(({ id }) => id !== bundle.id);
    const unedited = others.filter((each) => new Project(each).editedNames.length === 0);
    const dropped = unedited.filter(({ title }, i) => title === bundle.title || i < unedited.length - MOST_UNEDITED);
    this.#opened = [...others.filter((each) => !dropped.includes(each)), bundle];
    await Promise.all([shelve(bundle), ...dropped.map(({ id }) => unshelve(id))]).catch(() =>
      this.#studio.tell("This browser would not store the files, so save your work before you leave."),
    );
    await this.#choose(bundle.id);
  }

  #describe(): void {
    const { bundle, editedNames, unstored } = this.#studio.project;
    const note =
      unstored.size > 0 ? "edited, and the browser's storage is full: save it" : "edited, kept in this browser";
    show(this.#state, bundle.entry, editedNames.length > 0 && h("span", { class: "edited" }, note));
    this.#saveAll.hidden = Object.keys(bundle.files).length === 1;
    document.title = `${bundle.entry} · wary studio`;
  }

  #acceptDrops(): void {
    const handle = (type: "dragover" | "dragleave" | "drop") => (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover");
        void (type === "drop" && this.#take(event.dataTransfer.files));
      }
    };
    (["dragover", "dragleave", "drop"] as const).forEach((type) => addEventListener(type, handle(type), true));
  }
}
