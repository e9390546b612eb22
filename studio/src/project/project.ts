// A scenario with the files that it needs, its edits and their undo history. Each change is stored at once.
import { Keeper } from "../storage/keeper.ts";
import type { State } from "../storage/shelf.ts";
import { type Bundle, type Content, own } from "./bundle.ts";
import { afterStep, isEmpty, movesFiles, reversedStep, type Step, stepBetween, withStep } from "./undo.ts";
import { type Contents, keep, textOf, type Version, withFile } from "./version.ts";

export interface Rearrangement {
  entry?: string;
  /** Files to add or replace, or with null, to remove. */
  files?: Record<string, Content | null>;
  /** Edits. */
  texts?: Record<string, string>;
}

export class Project {
  readonly keeper: Keeper;
  readonly isExample: boolean;
  /** The gesture that made the last step, with the states before and after it. */
  #last: { gesture: object; before: State; after: State } | null = null;

  /** It is as `bundle` says until its keeper has looked at the shelf. */
  constructor(id: string, { title, entry, files }: Bundle, isExample = false) {
    const contents: Contents = new Map();
    const keys = Object.entries(files).map(([path, content]) => [path, keep(contents, content)] as const);
    const state = {
      title,
      created: Date.now(),
      version: { entry, files: Object.fromEntries(keys), edits: {} },
      history: { done: [], undone: [] },
      isRearranged: false,
      hasUnsavedWork: false,
    };
    this.keeper = new Keeper(id, state, contents);
    this.isExample = isExample;
  }

  get id(): string {
    return this.keeper.id;
  }

  get state(): State {
    return this.keeper.state;
  }

  get entry(): string {
    return this.state.version.entry;
  }

  get paths(): string[] {
    return Object.keys(this.state.version.files);
  }

  /** The files as they are now. */
  get bundle(): Bundle & { id: string } {
    const files = this.paths.map((path) => [path, this.text(path) ?? this.original(path) ?? ""] as const);
    return { id: this.id, title: this.state.title, entry: this.entry, files: Object.fromEntries(files) };
  }

  get textNames(): string[] {
    return this.paths.filter((path) => this.text(path) !== undefined);
  }

  get editedNames(): string[] {
    return Object.keys(this.state.version.edits);
  }

  get isEdited(): boolean {
    return this.editedNames.length > 0 || this.state.isRearranged;
  }

  /** A file as it was opened. */
  original(path: string): Content | undefined {
    return this.keeper.contents.get(own(this.state.version.files, path) ?? "");
  }

  text(path: string): string | undefined {
    return textOf(this.state.version, this.keeper.contents, path);
  }

  /** Changes that follow each other with the same `gesture` are one step. */
  change({ entry = this.entry, files = {}, texts = {} }: Rearrangement, gesture: object = {}): void {
    const { contents } = this.keeper;
    let version: Version = { ...this.state.version, entry };
    for (const [path, content] of Object.entries(files)) {
      version = withFile(version, contents, path, content === null ? undefined : keep(contents, content));
    }
    for (const [path, text] of Object.entries(texts)) {
      version = withFile(version, contents, path, own(version.files, path) ?? keep(contents, ""), text);
    }
    const last = this.#last;
    const before = last?.gesture === gesture && last.after === this.state ? last.before : this.state;
    const step = stepBetween(before.version, version, contents);
    const after = isEmpty(step)
      ? before
      : {
          ...before,
          version,
          history: withStep(before.history, step, contents),
          isRearranged: before.isRearranged || movesFiles(step),
          hasUnsavedWork: true,
        };
    this.#last = { gesture, before, after };
    this.keeper.set(after);
  }

  /** Gives what it did, or null if there was nothing to undo. */
  undo(): Step | null {
    const { done, undone } = this.state.history;
    const step = done.at(-1);
    return step ? this.#travel(reversedStep(step), done.slice(0, -1), [...undone, step]) : null;
  }

  redo(): Step | null {
    const { done, undone } = this.state.history;
    const step = undone.at(-1);
    return step ? this.#travel(step, [...done, step], undone.slice(0, -1)) : null;
  }

  noteDownload(): void {
    if (this.state.hasUnsavedWork) {
      this.keeper.set({ ...this.state, hasUnsavedWork: false });
    }
  }

  #travel(step: Step, done: Step[], undone: Step[]): Step {
    const version = afterStep(this.state.version, step, this.keeper.contents);
    this.keeper.set({ ...this.state, version, history: { done, undone }, hasUnsavedWork: true });
    return step;
  }
}
