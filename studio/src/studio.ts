// The studio's state: the open project, what is wrong with it, and the session that plays it.
import type { Wary, WaryFile } from "wary";
import type { Playback } from "./play/playback.ts";
import type { Member } from "./play/roster.ts";
import type { Run } from "./play/run.ts";
import { Session } from "./play/session.ts";
import { type Levels, readLevels } from "./project/levels.ts";
import { type Problem, problemOf, warningsOf } from "./project/problems.ts";
import { baseName, type Bundle, Project } from "./project/project.ts";
import { readProject } from "./project/reading.ts";
import type { Sources } from "./project/sources.ts";

/** "project": another is open. "text": a file was edited. "file": it has been read again. */
type Topic = "project" | "text" | "file" | "notice";

function missing(path: string): never {
  throw new Error(`open or drop ${baseName(path)} too`);
}

export class Studio {
  readonly wary: Wary;
  readonly session = new Session((notice) => this.tell(notice));
  project!: Project;
  problems: Problem[] = [];
  notice = "";
  #levels: Levels = new Map();
  #latest: Bundle | null = null;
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
    return this.#sourcesWith({});
  }

  tell(notice: string): void {
    this.notice = notice;
    this.#emit("notice");
  }

  async open(bundle: Bundle): Promise<void> {
    this.#latest = bundle;
    const levels = await readLevels(bundle);
    if (this.#latest !== bundle) {
      return;
    }
    this.session.clear();
    this.#levels = levels;
    this.project = new Project(bundle);
    this.#emit("project");
    this.compile();
  }

  /** Stores what was typed, good or bad. `compile()` puts it to work. */
  setText(name: string, text: string): void {
    this.project.setText(name, text);
    this.#emit("text");
  }

  /** Gives files new texts, and puts them to work. If they would not run, it throws and nothing changes. */
  change(texts: Record<string, string>): void {
    this.#load(this.#sourcesWith(texts), false);
    Object.entries(texts).forEach(([name, text]) => this.setText(name, text));
    this.#emit("file");
  }

  /** Reads the project again. If it is bad, the last good version goes on running. */
  compile(restart = false): void {
    try {
      this.#load(this.sources, restart);
    } catch (error) {
      this.problems = [problemOf(error, this.sources)];
    }
    this.#emit("file");
  }

  #load(sources: Sources, restart: boolean): void {
    const reading = readProject(this.wary, sources);
    try {
      const warnings = warningsOf(reading.file, sources);
      this.session.adopt(reading, sources, restart);
      this.problems = [...reading.flags, ...warnings];
    } catch (error) {
      if (reading.file !== this.file) {
        reading.file.dispose();
      }
      throw error;
    }
  }

  #sourcesWith(texts: Record<string, string>): Sources {
    const { project } = this;
    return {
      entry: project.bundle.entry,
      nameOf: baseName,
      text: (path) => texts[baseName(path)] ?? project.text(path) ?? missing(path),
      level: (path) => {
        const level = this.#levels.get(baseName(path)) ?? missing(path);
        if (level instanceof Error) {
          throw level;
        }
        return level;
      },
      bytes: (path) => {
        const bytes = project.bundle.files[baseName(path)];
        return bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : missing(path);
      },
    };
  }

  #emit(topic: Topic): void {
    this.#events.dispatchEvent(new Event(topic));
  }
}
