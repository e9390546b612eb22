// The last version of the project that loaded, and the run of that.
import type { WaryFile } from "wary";
import { brief, messageOf } from "../dom.ts";
import { hashCaveat } from "../levels/level-caveats.ts";
import type { Reading } from "../project/reading.ts";
import type { Sources } from "../project/sources.ts";
import { Blueprint } from "./blueprint.ts";
import type { HandRun } from "./earlier-runs.ts";
import type { Moves } from "./moves.ts";
import { Playback } from "./playback.ts";
import type { Mishap } from "./playthrough.ts";
import type { Member } from "./roster.ts";
import { Run } from "./run.ts";

interface Version {
  reading: Reading;
  blueprint: Blueprint;
}

const namesIn = (moves: Moves) => [...new Set(moves.flatMap((move) => (move ? [move.name] : [])))];

/** Where each actor starts, as text to compare. The run must be at its start. */
function startsIn({ roster: { members, poses } }: Run): Map<string, string> {
  return new Map(members.map(({ name, index }) => [name, poses.positions.slice(3 * index, 3 * index + 3).join()]));
}

/** Why moves cannot be replayed in a run, if they cannot. */
function misfitOf({ rate, up, moves }: HandRun, run: Run): string | undefined {
  if (run.isRecording) {
    return "Nobody can be played by hand in a recording";
  }
  if (rate !== run.rate) {
    return `Your run was played at ${rate} steps a second, and the scenario now has ${run.rate}`;
  }
  if (up !== run.up) {
    return `Your run was played with ${up} up, and the scenario now has ${run.up}`;
  }
  const cast = run.player.cast();
  const gone = namesIn(moves).find((name) => !cast.includes(name));
  return gone === undefined ? undefined : `Your run was played as ${gone}, who is not in the scenario now`;
}

export class Session {
  readonly playback = new Playback();
  run: Run | null = null;
  /** The name of the observer being inspected. */
  selected: string | null = null;
  /** Whether a recording's level answers the rays that the game never did. */
  usesOccluders = false;
  /** The latest, and the one that the run was built from. They differ in their tuning at most. */
  #latest: Version | null = null;
  #built: Version | null = null;
  #starts = new Map<string, string>();
  #standIn: string | null = null;
  #mishapsTold = 0;
  readonly #tell: (notice: string) => void;

  constructor(tell: (notice: string) => void) {
    this.#tell = tell;
  }

  get file(): WaryFile | null {
    return this.#latest?.reading.file ?? null;
  }

  /** Whether lines of the file were left out to make it run. */
  get isPartial(): boolean {
    return (this.#latest?.reading.flags.length ?? 0) > 0;
  }

  /** Why `wary run` may end on another hash for this file, if it may. */
  get hashCaveat(): string | undefined {
    return this.#built?.blueprint.levelPaths.map(hashCaveat).find(Boolean);
  }

  /** The bytes of the recording that plays, if one does. */
  get recording(): Uint8Array | null {
    return this.#built?.blueprint.recordingRead ?? null;
  }

  get observer(): Member | undefined {
    const member = this.run?.roster.find(this.selected);
    return member?.role === "observer" ? member : undefined;
  }

  /** The line in the present text of one that the run's player names. */
  lineNow(line: number): number {
    return this.#built?.blueprint.lineIn(this.#latest?.reading.text ?? "", line) ?? line;
  }

  /** Before another project opens. */
  clear(): void {
    this.#setAside();
    this.#replace(null, null, null);
    this.selected = this.playback.intruder = null;
    this.usesOccluders = false;
    this.playback.reset();
    this.playback.playing = true;
  }

  /** Puts a new version to work, and takes over its file. If it throws, the last one goes on. */
  adopt(reading: Reading, sources: Sources, restart: boolean): void {
    const { run } = this;
    const version = { reading, blueprint: new Blueprint(reading, sources) };
    // Other tuning for a recording counts from its start, as it does for `wary run`.
    if (!restart && run && run.step > 0 && !run.isRecording && this.#built?.blueprint.isRetunedBy(reading, sources)) {
      run.retune(reading.file);
      this.#replace(version, this.#built, run);
    } else if (restart) {
      this.#restart(version);
    } else {
      this.#resume(version);
    }
  }

  /** Runs the last good version from its start, by its script. */
  restart(): void {
    if (this.#latest) {
      this.#restart(this.#latest);
    }
  }

  useOccluders(uses: boolean): void {
    this.usesOccluders = uses;
    if (this.#latest) {
      this.#resume(this.#latest);
    }
  }

  /** Replays an earlier run to its end, in place of the present one. */
  bringBack(earlier: HandRun): void {
    const misfit = this.run && misfitOf(earlier, this.run);
    if (misfit || !this.#latest) {
      this.#tell(`${misfit ?? "The scenario does not run"}.`);
      return;
    }
    const { playback } = this;
    playback.earlier.remove(earlier);
    const run = this.#restart(this.#latest);
    run.moves = earlier.moves;
    playback.byHand = true;
    playback.intruder = earlier.moves.at(-1)?.name ?? playback.intruder;
    playback.seek(run, run.moves.length);
  }

  advance(seconds: number): void {
    const { playback } = this;
    try {
      // A world that is built with the new tuning is the one that `wary run` plays.
      if (playback.goal === 0 && this.run?.retuned && this.#latest) {
        this.#resume(this.#latest);
      }
      if (this.run) {
        playback.advance(this.run, seconds);
        this.#tellMishaps(this.run);
      }
    } catch (error) {
      Object.assign(playback, { playing: false, goal: null });
      this.#tell(`Play stopped: ${messageOf(error)}`);
    }
    this.#fillRoles();
  }

  #restart(version: Version): Run {
    const run = this.#build(version);
    this.#setAside();
    this.playback.reset();
    this.#start(version, run);
    return run;
  }

  /** Builds the world anew, and replays it to the present with the moves that were made. */
  #resume(version: Version): void {
    const { playback, run: old } = this;
    const run = this.#build(version);
    const starts = startsIn(run);
    const moved = namesIn(old?.moves ?? []).find((name) => starts.get(name) !== this.#starts.get(name));
    const misfit = old?.moves.length && (misfitOf(old, run) ?? (moved && `${moved} now starts somewhere else`));
    if (misfit) {
      this.#setAside();
      playback.byHand = false;
      this.#tell(`${misfit}, so the script plays. Your run can be brought back.`);
    } else {
      run.moves = old?.moves ?? [];
    }
    playback.byHand &&= !run.isRecording;
    playback.goal = old?.rate === run.rate ? Math.min(playback.goal ?? old.step, run.span) : null;
    this.#start(version, run);
  }

  #build({ reading: { file }, blueprint }: Version): Run {
    const options = {
      keyframes: 0,
      useOccluders: this.usesOccluders,
      readMesh: blueprint.level,
      readRecording: blueprint.recording,
    };
    return new Run(file, () => file.play(options));
  }

  #start(version: Version, run: Run): void {
    this.#replace(version, version, run);
    this.#starts = startsIn(run);
    this.#mishapsTold = 0;
    const cast = run.player.cast();
    const ifInCast = (name: string | null) => (name !== null && cast.includes(name) ? name : null);
    this.selected = run.roster.find(this.selected) && !this.observer ? null : ifInCast(this.selected);
    this.playback.intruder = ifInCast(this.playback.intruder);
    this.#fillRoles();
  }

  /** An observer or an intruder may come only later. Until an intruder does, the last actor stands in. */
  #fillRoles(): void {
    const { run, playback } = this;
    if (!run) {
      return;
    }
    const { observers, members } = run.roster;
    this.selected ??= (observers.find(({ actor }) => run.player.path(actor).length > 0) ?? observers[0])?.name ?? null;
    if (playback.intruder === null || (playback.intruder === this.#standIn && !playback.byHand)) {
      const intruder = members.find(({ role }) => role === "intruder");
      playback.intruder = intruder?.name ?? playback.intruder ?? members.at(-1)?.name ?? null;
      this.#standIn = intruder ? null : playback.intruder;
    }
  }

  #setAside(): void {
    if (this.run) {
      this.playback.earlier.keep(this.run);
    }
  }

  #tellMishaps(run: Run): void {
    const describe = (mishap: Mishap) =>
      "entry" in mishap
        ? `Line ${this.lineNow(mishap.entry.line)} of the script was skipped: ${mishap.entry.message}.`
        : `From ${brief(run.timeAt(mishap.step), 1)} s, ${mishap.strayed} cannot do just what you played, and follows your track as well as he can.`;
    if (run.mishaps.size > this.#mishapsTold) {
      this.#tell([...run.mishaps.values()].slice(this.#mishapsTold).slice(0, 3).map(describe).join(" "));
      this.#mishapsTold = run.mishaps.size;
    }
  }

  /** Frees what is no longer in use. A file takes its players with it. */
  #replace(latest: Version | null, built: Version | null, run: Run | null): void {
    if (this.run !== run) {
      this.run?.player.dispose();
    }
    for (const old of [this.#latest, this.#built]) {
      if (old !== latest && old !== built) {
        old?.reading.file.dispose();
      }
    }
    [this.#latest, this.#built, this.run] = [latest, built, run];
  }
}
