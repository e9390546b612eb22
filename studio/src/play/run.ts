// One playing of a scenario, which can go back to any step: it loads a snapshot and replays the thief's moves.
import type { Actor, Offset, Player, Vec3, WaryFile, World } from "wary";
import { Axes } from "./axes.ts";
import { History } from "./history.ts";
import { nameOf } from "./names.ts";
import { Roster } from "./roster.ts";
import { Snapshots } from "./snapshots.ts";

export type Gait = "standing" | "crouching" | "walking" | "running";

/** What the actor played by hand does in one step. */
export interface Move {
  name: string;
  position: Vec3;
  facing: Vec3;
  velocity: Vec3;
  gait: Gait;
  footstep?: { radius: number; loudness: number };
  scent?: boolean;
  stone?: { position: Vec3; lands: boolean };
}

/** A crouching actor's share of its height. */
export const CROUCHED = 0.55;
const STONE_RADIUS = 18;

export class Run {
  readonly file: WaryFile;
  readonly player: Player;
  readonly world: World;
  readonly axes: Axes;
  readonly rate: number;
  /** How many steps the script has. */
  readonly length: number;
  /** Whether it plays a game's recording, in which nobody can be played by hand. */
  readonly isRecording: boolean;
  readonly history = new History();
  /** By step. */
  moves: (Move | undefined)[] = [];
  step = 0;
  /** Whether it has been retuned on the way, so that the file alone would not give this run. */
  retuned = false;
  /** The script's hash at its last step. */
  finalHash = "";
  readonly #snapshots: Snapshots;
  #roster: Roster;
  #rosterStep = 0;
  #taken: string | null = null;
  readonly #standing = new Map<string, Offset[]>();

  constructor(file: WaryFile, player: Player) {
    this.file = file;
    this.player = player;
    this.world = player.world;
    this.axes = new Axes(this.world.up);
    ({ rate: this.rate, steps: this.length } = player.progress);
    this.isRecording = player.replayProgress !== null;
    this.#snapshots = new Snapshots(this.rate);
    this.#roster = new Roster(player);
    for (const { name, actor } of this.#roster.members.filter(({ role }) => role === "intruder")) {
      this.#standing.set(name, actor.state().points);
    }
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

  /** The steps that the timeline spans. */
  get span(): number {
    return Math.max(this.length, this.history.frontier);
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

  retune(file: WaryFile): void {
    if (this.world.reload(file) > 0) {
      this.retuned = true;
      this.#forgetFuture();
    }
  }

  /** Plays a new step from here, in place of whatever followed. */
  play(move?: Move): void {
    this.#forgetFuture();
    this.moves.length = Math.min(this.moves.length, this.step);
    if (move) {
      this.moves[this.step] = move;
    }
    this.#advance();
  }

  /** Goes towards a step until the deadline, and tells whether it is there. */
  seek(step: number, deadline: number): boolean {
    this.#approach(step);
    while (this.step < step && performance.now() < deadline) {
      this.#advance();
    }
    return this.step === step;
  }

  #approach(step: number): void {
    if (this.isRecording) {
      this.step = Math.min(step, this.history.frontier);
      this.player.seekStep(this.step);
      return;
    }
    const snapshot = this.#snapshots.before(step);
    if (step < this.step || snapshot.step > this.step) {
      this.player.load(snapshot.bytes);
      this.step = snapshot.step;
    }
  }

  #forgetFuture(): void {
    this.history.forgetAfter(this.step);
    this.#snapshots.forgetAfter(this.step);
  }

  #advance(): void {
    this.#perform(this.moves[this.step], this.moves[this.step - 1]);
    this.player.step();
    this.step++;
    if (this.step > this.history.frontier) {
      this.#record();
    }
  }

  #record(): void {
    const { history, step } = this;
    history.note(this);
    if (!this.isRecording) {
      this.#snapshots.offer(step, () => this.player.save());
    }
    this.finalHash = step === this.length ? this.world.hash() : this.finalHash;
  }

  #perform(move: Move | undefined, previous: Move | undefined): void {
    if (previous && previous.name !== move?.name) {
      this.#pose(previous.name, 1);
    }
    this.#take(move?.name ?? null);
    const source = move && this.#pose(move.name, move.gait === "crouching" ? CROUCHED : 1);
    if (!move || !source) {
      return;
    }
    source.move(move.position, move.facing, move.velocity);
    if (move.footstep) {
      this.world.noise({ source, tag: "footstep", ...move.footstep });
    }
    if (move.scent) {
      this.world.scent({ source, radius: 0.5, lifetime: 8 });
    }
    if (move.stone?.lands) {
      this.world.noise({ position: move.stone.position, tag: "stone", radius: STONE_RADIUS });
    }
  }

  #take(name: string | null): void {
    if (this.#taken !== null && this.#taken !== name) {
      this.player.take(this.#taken, false);
    }
    this.#taken = name !== null && this.player.actor(name) ? name : null;
    if (this.#taken !== null) {
      this.player.take(this.#taken);
    }
  }

  #pose(name: string, height: number): Actor | undefined {
    const actor = this.player.actor(name);
    if (!actor?.exists) {
      return undefined;
    }
    const points = this.#standing.get(name) ?? actor.state().points;
    this.#standing.set(name, points);
    actor.set({ perceivable: true, points: points.map((point) => ({ ...point, up: point.up * height })) });
    return actor;
  }
}
