// One playing of a scenario or a recording, which can go back to any step.
import type { Actor, Axis, Player, WaryFile, World } from "wary";
import { History } from "../history/history.ts";
import { nameOf } from "../history/names.ts";
import { Axes } from "./axes.ts";
import type { Move, Moves } from "./moves.ts";
import { type Mishap, Playthrough } from "./playthrough.ts";
import { Roster } from "./roster.ts";
import { Snapshots } from "./snapshots.ts";
import { profilesOf, type Retune, type Tuning, tuningOf } from "./tunings.ts";

export { CROUCHED, type Gait, type Move } from "./moves.ts";

export interface Catch {
  step: number;
  by: string;
}

export class Run {
  readonly file: WaryFile;
  /** Makes another player of the same scenario, at its start. */
  readonly openPlayer: () => Player;
  readonly player: Player;
  readonly world: World;
  readonly up: Axis;
  readonly axes: Axes;
  readonly rate: number;
  /** How many steps the script or the recording has. */
  readonly length: number;
  /** Whether it plays a game's recording, in which nobody can be played by hand. */
  readonly isRecording: boolean;
  /** Null for a recording. */
  readonly playthrough: Playthrough | null;
  readonly history = new History();
  moves: Moves = [];
  retunes: Retune[] = [];
  /** As far as the history goes. */
  catches: Catch[] = [];
  /** The first of each kind: for each line of the script, and for each actor played by hand. */
  readonly mishaps = new Map<number | string, Mishap>();
  step = 0;
  #hasHadMoves = false;
  #hash = { step: -1, value: "" };
  readonly #snapshots: Snapshots;
  #roster: Roster;
  #rosterStep = 0;

  constructor(file: WaryFile, openPlayer: () => Player) {
    const player = openPlayer();
    this.file = file;
    this.openPlayer = openPlayer;
    this.player = player;
    this.world = player.world;
    this.up = this.world.up;
    this.axes = new Axes(this.up, this.world.unitsPerMeter, this.world.leftHanded);
    ({ rate: this.rate, steps: this.length } = player.progress);
    this.isRecording = player.replayProgress !== null;
    this.playthrough = this.isRecording ? null : new Playthrough(file, player, (mishap) => this.#note(mishap));
    this.#snapshots = new Snapshots(this.rate);
    this.#roster = new Roster(player);
    this.#record();
  }

  get time(): number {
    return this.timeAt(this.step);
  }

  /** The time at the end of a step. A recording's clock may start late, go unevenly, and go back. */
  timeAt(step: number): number {
    return this.isRecording ? this.player.timeAt(step) : step / this.rate;
  }

  /** The first step that ends at or after a time. */
  stepAt(time: number): number {
    return this.player.stepAt(time);
  }

  /** How many steps have been played, by hand or not. */
  get played(): number {
    return Math.max(this.history.frontier, this.moves.length);
  }

  /** The steps that the timeline spans. */
  get span(): number {
    return Math.max(this.length, this.played);
  }

  get retuned(): boolean {
    return this.retunes.length > 0;
  }

  /** Whether only the file has had a say. Expectations are judged once, so moves count even after they are gone. */
  get isAsWritten(): boolean {
    return !this.retuned && !this.#hasHadMoves && this.moves.length === 0;
  }

  /** Of the world as the present step left it, before any tuning since. */
  hash(): string {
    if (this.#hash.step !== this.step) {
      this.#hash = { step: this.step, value: this.world.hash() };
    }
    return this.#hash.value;
  }

  /** Its poses are those of the present step. */
  get roster(): Roster {
    if (this.#rosterStep !== this.step) {
      this.#roster = this.#roster.describes(this.player) ? this.#roster : new Roster(this.player);
      this.#roster.poses.readPoses();
      this.#rosterStep = this.step;
    }
    return this.#roster;
  }

  nameOf = (actor: Actor): string => nameOf(this, actor);

  /** From the present step on. The moves that follow are kept. */
  retune(file: WaryFile): void {
    this.#retune(tuningOf(profilesOf(file, true)));
  }

  /** Plays the next step as it stands: with its move, if it has one. */
  advance(): void {
    const { playthrough } = this;
    const move = this.moves[this.step];
    if (playthrough) {
      this.#hasHadMoves ||= move !== undefined;
      playthrough.advance(move);
    } else {
      this.player.step();
    }
    this.step++;
    this.#hash.step = -1;
    if (this.step > this.history.frontier) {
      this.#record();
    }
    this.#replayRetunes();
  }

  /** Plays a new step from here, in place of whatever followed. */
  play(move: Move): void {
    this.dropMovesAhead();
    this.moves[this.step] = move;
    this.advance();
  }

  /** The array that held them is left as it was, for whoever keeps it. */
  dropMovesAhead(): void {
    if (this.moves.length > this.step) {
      this.moves = this.moves.slice(0, this.moves.slice(0, this.step).findLastIndex(Boolean) + 1);
    }
    this.#forgetFuture();
  }

  /** Goes towards a step until the deadline, and tells whether it is there. */
  seek(step: number, deadline: number): boolean {
    this.#approach(step);
    while (this.step < step && performance.now() < deadline) {
      this.advance();
    }
    // The forms show the latest tuning, so that is what must play from wherever he goes back to.
    const latest = this.retunes.at(-1);
    if (this.step === step && latest && latest.step > step) {
      this.retunes = this.retunes.filter((retune) => retune.step <= step);
      this.#forgetFuture();
      this.#retune(latest.tuning);
    }
    return this.step === step;
  }

  #approach(step: number): void {
    if (this.playthrough) {
      const snapshot = this.#snapshots.before(step);
      if (step < this.step || snapshot.step > this.step) {
        this.playthrough.load(snapshot);
        this.step = snapshot.step;
        this.#hash.step = -1;
        this.#replayRetunes();
      }
      return;
    }
    // With other tuning the game's keyframes are of no use, and playing from the start must heed the deadline.
    const hasKeyframes = !this.player.replayProgress?.retuned;
    const known = hasKeyframes ? Math.min(step, this.history.frontier) : step < this.step ? 0 : this.step;
    if (known !== this.step) {
      this.player.seekStep(known);
      this.step = known;
    }
  }

  #retune(tuning: Tuning): void {
    this.hash();
    if (this.playthrough?.tune(tuning)) {
      this.retunes.push({ step: this.step, tuning });
      this.#forgetFuture();
    }
  }

  #replayRetunes(): void {
    if (this.retunes.some(({ step }) => step === this.step)) {
      this.hash();
      this.playthrough?.catchUp(this.retunes);
    }
  }

  #forgetFuture(): void {
    this.history.forgetAfter(this.step);
    this.#snapshots.forgetAfter(this.step);
    this.catches = this.catches.filter(({ step }) => step <= this.step);
  }

  #record(): void {
    const { playthrough, step } = this;
    this.history.note(this);
    if (playthrough) {
      this.#snapshots.offer(step, () => playthrough.save());
    }
    if (playthrough?.captor) {
      this.catches.push({ step, by: playthrough.captor });
    }
  }

  #note(mishap: Mishap): void {
    const kind = "entry" in mishap ? mishap.entry.line : mishap.strayed;
    this.mishaps.set(kind, this.mishaps.get(kind) ?? mishap);
  }
}
