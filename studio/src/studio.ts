// The studio's state: the open project, the last version of it that loaded, and the run of that.
import { type Place, type ProfileSpec, type Warning, type Wary, WaryError, type WaryFile } from "wary";
import { messageOf } from "./dom.ts";
import { Playback } from "./play/playback.ts";
import type { Member } from "./play/roster.ts";
import { Run } from "./play/run.ts";
import { type Levels, readLevels } from "./project/levels.ts";
import { editProfile, type Path, valueAt } from "./project/profile-edit.ts";
import { baseName, type Bundle, Project } from "./project/project.ts";

export interface Problem extends Place {
  severity: "error" | "warning";
  message: string;
  /** For the checker's: the profile, and the field's path in it. */
  profile?: string;
  path?: string;
}

/** "project": another is open. "text": a file was edited. "file": it has been read again. */
type Topic = "project" | "text" | "file" | "notice";

const SECTIONS: Record<string, string> = {
  profiles: "profile",
  senses: "sense",
  curves: "curve",
  awareness: "awareness",
  selectors: "selector",
  places: "place",
};

/** A file's text without its comment lines and its blocks of assets, which can change under a running world. */
function scenarioPart(text: string): string {
  const blocks = text.replace(/^\s*#.*\n/gm, "").split(/^(?=\w)/m);
  return blocks.filter((block) => !Object.hasOwn(SECTIONS, block.slice(0, block.indexOf(":")))).join("");
}

function refuseRecording(): never {
  throw new Error("the studio does not play recordings; use `wary run` or `wary test` on this file");
}

function problemOf(error: unknown, file: string): Problem {
  const place = error instanceof WaryError ? error.place : null;
  return {
    line: 0,
    column: 0,
    message: messageOf(error),
    ...place,
    file: baseName(place?.file || file),
    severity: "error",
  };
}

export class Studio {
  readonly wary: Wary;
  readonly playback = new Playback();
  project!: Project;
  file: WaryFile | null = null;
  run: Run | null = null;
  problems: Problem[] = [];
  /** The name of the observer being inspected. */
  selected: string | null = null;
  notice = "";
  #levels: Levels = new Map();
  #scenario = "";
  #latest: Bundle | null = null;
  readonly #events = new EventTarget();

  constructor(wary: Wary) {
    this.wary = wary;
  }

  on(topic: Topic, listener: () => void): void {
    this.#events.addEventListener(topic, listener);
  }

  get error(): Problem | undefined {
    return this.problems.find(({ severity }) => severity === "error");
  }

  get observer(): Member | undefined {
    const member = this.run?.roster.find(this.selected);
    return member?.role === "observer" ? member : undefined;
  }

  /** The meter at which each stage begins for an observer; one without an awareness block has only the last. */
  thresholdsOf({ actor }: Member): Record<string, number> {
    const { awareness } = actor.state().profile?.spec() ?? {};
    const defaults = this.wary.fields("awareness").filter(({ name }) => name.startsWith("thresholds."));
    const levels = defaults.map(({ name, initial }) => [
      name.split(".")[1],
      valueAt(awareness, name.split(".")) ?? initial,
    ]);
    return awareness ? (Object.fromEntries(levels) as Record<string, number>) : { aware: 1 };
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
    this.#replace(null, null);
    this.#levels = levels;
    this.project = new Project(bundle);
    this.selected = null;
    Object.assign(this.playback, { playing: true, byHand: false, intruder: null, goal: null });
    this.#emit("project");
    this.compile();
  }

  /** Stores an edit. `compile()` puts it to work. */
  setText(name: string, text: string): void {
    this.project.setText(name, text);
    this.#emit("text");
  }

  /** Reads the project again. If it is bad, the last good version goes on running. */
  compile(restart = false): void {
    const { entry } = this.project.bundle;
    const text = this.project.text(entry) ?? "";
    let file: WaryFile | null = null;
    try {
      file = this.wary.parse(text, { path: entry, read: (path) => this.project.text(path) ?? this.#missing(path) });
      const scenario = scenarioPart(text);
      if (this.run && this.run.step > 0 && scenario === this.#scenario && !restart) {
        this.run.retune(file);
        this.#replace(file, this.run);
      } else {
        this.#rebuild(file, !restart);
      }
      this.#scenario = scenario;
      this.problems = this.#check(file);
    } catch (error) {
      this.problems = [problemOf(error, entry)];
      if (file !== this.file) {
        file?.dispose();
      }
    }
    this.#emit("file");
  }

  restart(): void {
    this.compile(true);
    this.playback.goal = 0;
    this.playback.thief.crouching = false;
  }

  /** Sets a field of a profile; undefined takes it back to its default. */
  tune(profile: string, path: Path, value: unknown): void {
    const resolved = () => this.file?.spec("profile", profile);
    const write = () => {
      const assets = this.file?.assets().filter(({ preset }) => !preset) ?? [];
      const fileOf = (section: string, name: string) => {
        const asset = assets.find((each) => each.kind === SECTIONS[section] && each.name === name);
        return asset && baseName(asset.file);
      };
      const sources = {
        entry: this.project.bundle.entry,
        text: (name: string) => this.project.text(name) ?? "",
        fileOf,
      };
      const { file, text } = editProfile(sources, { profile, spec: resolved(), path, value });
      const before = sources.text(file);
      this.setText(file, text);
      this.compile();
      if (this.error) {
        const { message } = this.error;
        this.setText(file, before);
        this.compile();
        throw new Error(`Not changed: ${message}`);
      }
    };
    try {
      write();
      // Taking a field out may uncover an inherited one, which a second write cancels.
      if (value === undefined && typeof path.at(-1) === "string" && valueAt(resolved(), path) !== undefined) {
        write();
      }
    } catch (error) {
      this.tell(messageOf(error));
    }
  }

  advance(seconds: number): void {
    if (!this.run) {
      return;
    }
    try {
      this.run.watched = this.selected;
      this.playback.advance(this.run, seconds);
    } catch (error) {
      Object.assign(this.playback, { playing: false, goal: null });
      this.tell(`The script stopped: ${messageOf(error)}`);
    }
  }

  profileNames(): string[] {
    return this.file?.assets().flatMap(({ kind, name }) => (kind === "profile" ? [name] : [])) ?? [];
  }

  /** Builds the world anew; to resume, it then replays the thief's moves up to the present. */
  #rebuild(file: WaryFile, resume: boolean): void {
    const run = new Run(
      file,
      file.play({ keyframes: 0, readMesh: (path) => this.#level(path), readRecording: refuseRecording }),
    );
    const { playback } = this;
    if (resume && this.run?.rate === run.rate) {
      run.moves = this.run.moves;
      playback.goal = Math.min(playback.goal ?? this.run.step, Math.max(run.length, run.moves.length));
    } else {
      playback.goal = null;
    }
    this.#replace(file, run);
    const { observers, members } = run.roster;
    const movers = observers.filter(({ actor }) => run.player.path(actor).length > 0);
    this.selected = (this.observer ?? movers[0] ?? observers[0])?.name ?? null;
    playback.intruder =
      (playback.intruderIn(run) ?? members.find(({ role }) => role === "intruder") ?? members.at(-1))?.name ?? null;
    const smells = ({ senses }: ProfileSpec) =>
      Object.values(senses ?? {}).some((sense) => valueAt(sense, ["type"]) === "smell");
    playback.leavesScent = this.profileNames().some((name) => smells(file.spec("profile", name)));
  }

  /** A run keeps the file that it was built from, which may be older than the present one. */
  #replace(file: WaryFile | null, run: Run | null): void {
    for (const old of [this.file, this.run?.file]) {
      if (old !== file && old !== run?.file) {
        old?.dispose();
      }
    }
    this.file = file;
    this.run = run;
  }

  #check(file: WaryFile): Problem[] {
    const problem = (profile: string, { path, message, remedy }: Warning): Problem => {
      const place = file.locate("profile", profile, path);
      return {
        ...place,
        file: baseName(place.file),
        severity: "warning",
        message: `${path} ${message}; ${remedy}`,
        profile,
        path,
      };
    };
    const ofLevel = file
      .checkLevel((path) => this.#level(path))
      .map(({ file: path, line, column, actor, message, remedy }): Problem => ({
        file: baseName(path),
        line,
        column,
        severity: "warning",
        message: `${actor ? `The eye of ${actor}` : "The mesh"} ${message}; ${remedy}`,
      }));
    const ofProfile = (profile: string) => file.check(profile).map((warning) => problem(profile, warning));
    return [...this.profileNames().flatMap(ofProfile), ...ofLevel];
  }

  #level(path: string) {
    const level = this.#levels.get(baseName(path)) ?? this.#missing(path);
    if (level instanceof Error) {
      throw level;
    }
    return level;
  }

  #missing(path: string): never {
    throw new Error(`open or drop ${baseName(path)} too`);
  }

  #emit(topic: Topic): void {
    this.#events.dispatchEvent(new Event(topic));
  }
}
