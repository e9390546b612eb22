// The studio's state: the open project, what is wrong with it, and the session that plays it.
import type { Wary, WaryFile } from "wary";
import { Gestures } from "./gestures.ts";
import { type Levels, readLevels } from "./levels/levels.ts";
import type { Playback } from "./play/playback.ts";
import type { Member } from "./play/roster.ts";
import type { Run } from "./play/run.ts";
import { Session } from "./play/session.ts";
import { hunksBetween } from "./project/differences.ts";
import { type Problem, problemOf, warningsOf } from "./project/problems.ts";
import { missingMaterials, sourcesOf } from "./project/project-sources.ts";
import type { Project, Rearrangement } from "./project/project.ts";
import { readProject } from "./project/reading.ts";
import type { Sources } from "./project/sources.ts";
import { type Spot, spotOf, summaryOf } from "./project/step-summary.ts";

/** "project": another is open. "removed": this one is gone. "text": a file was edited. "file": it was read again. */
type Topic = "project" | "removed" | "text" | "file" | "notice";

const TYPING_PAUSE = 200;

/** The scenario and the files that are not text, as a string to compare. */
function layoutOf(project: Project): string {
  const files = Object.entries(project.state.version.files).filter(([path]) => project.text(path) === undefined);
  return [project.entry, ...files.sort(), ""].join("\n");
}

export class Studio {
  readonly wary: Wary;
  readonly session = new Session((notice) => this.tell(notice));
  readonly gestures = new Gestures();
  project!: Project;
  problems: Problem[] = [];
  notice = "";
  /** Where the last change was, if the editor should go there: not for typing, nor for another tab's changes. */
  spot: Spot | null = null;
  #levels: Levels = new Map();
  /** The files that the levels were read from. */
  #layout = "";
  #latest: Project | null = null;
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #events = new EventTarget();

  constructor(wary: Wary) {
    this.wary = wary;
  }

  on(topic: Topic, listener: () => void): void {
    this.#events.addEventListener(topic, listener);
  }

  get playback(): Playback {
    return this.session.playback;
  }

  get file(): WaryFile | null {
    return this.session.file;
  }

  get run(): Run | null {
    return this.session.run;
  }

  get observer(): Member | undefined {
    return this.session.observer;
  }

  get error(): Problem | undefined {
    return this.problems.find(({ severity }) => severity === "error");
  }

  get sources(): Sources {
    return sourcesOf(this.project, this.#levels, {});
  }

  tell(notice: string): void {
    this.notice = notice;
    this.#emit("notice");
  }

  noteRemoval(): void {
    this.#emit("removed");
  }

  async open(project: Project): Promise<void> {
    this.#latest = project;
    const layout = layoutOf(project);
    const levels = await readLevels(project.bundle);
    if (this.#latest !== project) {
      return;
    }
    this.settle();
    this.session.clear();
    [this.project, this.#levels, this.#layout, this.spot] = [project, levels, layout, null];
    this.#emit("project");
    await this.catchUp();
  }

  /** Takes in what is being typed, in a form's field or in the editor. False if a field's value was not taken. */
  settle(): boolean {
    if (this.#typingTimer) {
      this.compile();
    }
    if (!this.gestures.isTyping) {
      return true;
    }
    const { state } = this.project;
    this.gestures.enterTyping();
    return this.project.state !== state;
  }

  /** Stores what was typed, good or bad, and puts it to work after a pause. Texts of one `gesture` are one step. */
  setText(name: string, text: string, gesture = this.gestures.current): void {
    this.project.change({ texts: { [name]: text } }, gesture);
    this.spot = null;
    this.#emit("text");
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.compile(), TYPING_PAUSE);
  }

  /** Gives files new texts, and puts them to work. If they would not run, it throws and nothing changes. */
  change(texts: Record<string, string>): void {
    const { project } = this;
    this.#load(texts, false);
    const hunks = Object.keys(texts).map(
      (name) => [name, hunksBetween(project.text(name) ?? "", texts[name])] as const,
    );
    project.change({ texts }, this.gestures.current);
    this.spot = spotOf({ texts: Object.fromEntries(hunks) }, project);
    this.#emit("text");
    this.#emit("file");
  }

  /** Adds, replaces or removes files, or chooses the scenario, as one step, whether or not the result runs. */
  async rearrange(rearrangement: Rearrangement): Promise<void> {
    this.settle();
    this.project.change(rearrangement);
    await this.catchUp();
  }

  undo(): void {
    this.#travel("undo");
  }

  redo(): void {
    this.#travel("redo");
  }

  /** Puts the project to work as it now is, after a change that may have been to any of its files. */
  async catchUp(spot: Spot | null = null): Promise<void> {
    const { project } = this;
    const { entry } = project;
    const layout = layoutOf(project);
    this.spot = spot;
    this.#emit("text");
    if (layout !== this.#layout) {
      const levels = await readLevels(project.bundle);
      if (project !== this.project || layout !== layoutOf(project)) {
        return;
      }
      const isAnotherScenario = !this.#layout.startsWith(`${entry}\n`);
      [this.#levels, this.#layout] = [levels, layout];
      if (isAnotherScenario) {
        this.session.clear();
        this.#emit("project");
      }
    }
    this.compile();
  }

  /** Reads the project again. If it is bad, the last good version goes on running. */
  compile(restart = false): void {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = undefined;
    try {
      this.#load({}, restart);
    } catch (error) {
      this.problems = [problemOf(error, this.sources)];
    }
    this.#emit("file");
  }

  #travel(way: "undo" | "redo"): void {
    // A field with a value that was refused goes back to what it showed, and that is all.
    if (!this.settle()) {
      this.#emit("file");
      return;
    }
    const step = this.project[way]();
    if (step) {
      void this.catchUp(spotOf(step, this.project));
    }
    this.tell(
      step ? `${way === "undo" ? "Undone" : "Redone"}: ${summaryOf(step, this.project)}` : `Nothing to ${way}.`,
    );
  }

  #load(texts: Record<string, string>, restart: boolean): void {
    const levelsInUse = new Set<string>();
    const sources = sourcesOf(this.project, this.#levels, texts, levelsInUse);
    const reading = readProject(this.wary, sources);
    try {
      const warnings = warningsOf(reading.file, sources);
      this.session.adopt(reading, sources, restart);
      this.problems = [...reading.flags, ...warnings, ...missingMaterials(this.project, levelsInUse)];
    } catch (error) {
      if (reading.file !== this.file) {
        reading.file.dispose();
      }
      throw error;
    }
  }

  #emit(topic: Topic): void {
    this.#events.dispatchEvent(new Event(topic));
  }
}
