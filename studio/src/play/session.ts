// The last version of the project that loaded, and the run of that.
import type { ProfileSpec, WaryFile } from "wary";
import { messageOf } from "../dom.ts";
import { profileNames } from "../project/problems.ts";
import { valueAt } from "../project/profile-edit.ts";
import type { Reading } from "../project/reading.ts";
import type { Sources } from "../project/sources.ts";
import { SECTIONS } from "../project/tuning.ts";
import { Playback } from "./playback.ts";
import type { Member } from "./roster.ts";
import { Run } from "./run.ts";

/** A file's text without its comment lines and its blocks of assets, which can change under a running world. */
function scenarioPart(text: string): string {
  const blocks = text.replace(/^\s*#.*\n/gm, "").split(/^(?=\w)/m);
  return blocks.filter((block) => !Object.hasOwn(SECTIONS, block.slice(0, block.indexOf(":")))).join("");
}

export class Session {
  readonly playback = new Playback();
  file: WaryFile | null = null;
  run: Run | null = null;
  /** The name of the observer being inspected. */
  selected: string | null = null;
  #scenario = "";
  readonly #tell: (notice: string) => void;

  constructor(tell: (notice: string) => void) {
    this.#tell = tell;
  }

  get observer(): Member | undefined {
    const member = this.run?.roster.find(this.selected);
    return member?.role === "observer" ? member : undefined;
  }

  /** Before another project opens. */
  clear(): void {
    this.#replace(null, null);
    this.selected = null;
    Object.assign(this.playback, { playing: true, byHand: false, intruder: null, goal: null });
  }

  /** Puts a new version to work, and takes over its file. If it throws, the last one goes on. */
  adopt({ file, text }: Reading, sources: Sources, restart: boolean): void {
    const scenario = scenarioPart(text);
    if (this.run && !this.run.isRecording && this.run.step > 0 && scenario === this.#scenario && !restart) {
      this.run.retune(file);
      this.#replace(file, this.run);
    } else {
      this.#rebuild(file, sources, !restart);
    }
    this.#scenario = scenario;
    if (restart) {
      this.playback.goal = 0;
      this.playback.thief.crouching = false;
    }
  }

  advance(seconds: number): void {
    if (!this.run) {
      return;
    }
    try {
      this.playback.advance(this.run, seconds);
    } catch (error) {
      Object.assign(this.playback, { playing: false, goal: null });
      this.#tell(`The script stopped: ${messageOf(error)}`);
    }
  }

  /** Builds the world anew; to resume, it then replays the thief's moves up to the present. */
  #rebuild(file: WaryFile, sources: Sources, resume: boolean): void {
    const run = new Run(
      file,
      file.play({
        keyframes: 0,
        readMesh: (path) => sources.level(path),
        readRecording: (path) => sources.bytes(path),
      }),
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
    playback.leavesScent = profileNames(file).some((name) => smells(file.spec("profile", name)));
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
}
