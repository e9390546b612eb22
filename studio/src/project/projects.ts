// The examples and the user's projects, as all tabs share them. None leaves the list unless the user removes it.
import { handedListings, HANDOVERS } from "../storage/handover.ts";
import { type Listing, shelvedListings } from "../storage/shelf.ts";
import { type Bundle, isSameBundle } from "./bundle.ts";
import { freeName } from "./paths.ts";
import { Project } from "./project.ts";
import { randomId } from "./version.ts";

export type Example = Bundle & { id: string };

const NOTHING: Bundle = { title: "", entry: "", files: {} };

export class Projects {
  readonly examples: Example[];
  /** The user's own, the oldest first. */
  listings: Listing[] = [];
  /** Called when another tab has changed or removed a project. */
  onNews: (id: string) => void = () => {};
  /** Those in use, and those with work that is only in this page. */
  readonly #loaded = new Map<string, Project>();
  readonly #channel = new BroadcastChannel("wary-studio");

  constructor(examples: Example[]) {
    this.examples = examples;
    this.#channel.onmessage = ({ data }: MessageEvent<string>) => this.onNews(data);
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(HANDOVERS) && newValue) {
        this.onNews(key.split("/")[1]);
      }
    });
  }

  get loaded(): Project[] {
    return [...this.#loaded.values()];
  }

  async refresh(): Promise<void> {
    const shelved = await shelvedListings().catch(() => this.listings);
    const here = this.loaded
      .filter(({ keeper }) => keeper.isPending)
      .map(({ id, state }) => ({ id, title: state.title }));
    const all = new Map([...shelved, ...handedListings(), ...here].map((listing) => [listing.id, listing]));
    this.listings = [...all.values()].filter(({ id }) => !this.examples.some((example) => example.id === id));
  }

  /** Undefined if there is no such project. */
  async get(id: string): Promise<Project | undefined> {
    const example = this.examples.find((each) => each.id === id);
    const project = this.#loaded.get(id) ?? this.#load(id, example);
    await project.keeper.sync();
    if (!project.entry) {
      this.#loaded.delete(id);
      return undefined;
    }
    // An edited example keeps the files that it had, so that a later release cannot break it. Others move on.
    if (example && !project.isEdited && !isSameBundle(project.bundle, example)) {
      await this.remove(project).catch(() => {});
      return this.#load(id, example);
    }
    return project;
  }

  /** A project of these files: a new one, unless one is just like it. */
  async add(bundle: Bundle): Promise<Project> {
    for (const { id } of this.listings.filter(
      ({ title }) => title.replace(/ \(\d+\)(?=(\.\w+)?$)/, "") === bundle.title,
    )) {
      const project = await this.get(id);
      if (project && isSameBundle(project.bundle, bundle)) {
        return project;
      }
    }
    const project = this.create(`opened-${randomId()}`, bundle);
    await project.keeper.sync();
    await this.refresh();
    return project;
  }

  create(id: string, bundle: Bundle, created = Date.now()): Project {
    const titles = this.listings.map(({ title }) => title);
    const project = this.#load(id, { ...bundle, title: freeName(bundle.title, titles) });
    this.listings = [...this.listings, { id, title: project.state.title }];
    project.keeper.set({ ...project.state, created });
    return project;
  }

  /** An example goes back to how it came. */
  async remove(project: Project): Promise<void> {
    await project.keeper.remove();
    this.forget(project);
    this.#channel.postMessage(project.id);
    await this.refresh();
  }

  forget({ id }: Project): void {
    this.#loaded.delete(id);
    this.listings = this.listings.filter((listing) => listing.id !== id);
  }

  /** Frees the memory of all the others that are safely stored, and tries again to store the rest. */
  keepOnly(project: Project): void {
    for (const other of this.loaded.filter((each) => each !== project)) {
      void (other.keeper.isPending ? other.keeper.sync() : this.#loaded.delete(other.id));
    }
    this.#loaded.set(project.id, project);
  }

  #load(id: string, bundle = NOTHING): Project {
    const isExample = this.examples.some((example) => example.id === id);
    const project = new Project(id, bundle, isExample);
    project.keeper.listeners.stored = () => this.#channel.postMessage(id);
    this.#loaded.set(id, project);
    return project;
  }
}
