// Carries out moves in a player, and walks whoever has been let go back into the script.
import type { Vector3 } from "three";
import type { Actor, Offset, Player } from "wary";
import { Feet } from "./feet.ts";
import { Fixtures } from "./fixtures.ts";
import { CROUCHED, GAITS, type Move } from "./moves.ts";
import { movedTowards, walkTowards, type Way } from "./way.ts";

const STONE_RADIUS = 18;
/** What the library aims at on an actor without `points`. */
const DEFAULT_POINTS: Offset[] = [{ forward: 0, up: 1.2, right: 0 }];
/** A stored run's places are only this exact. */
const ON_TRACK = 0.02;
const CATCHING_UP = 1.25 * GAITS.running.speed;

/** An actor who is out of the script's hands. */
interface Taken {
  standing: Offset[];
  crouches?: boolean;
  way: Way | null;
}

/** By name. It is replaced and never changed, so a snapshot can keep it. */
export type TakenActors = ReadonlyMap<string, Taken>;

export interface Moment {
  step: number;
  leavesScent: boolean;
}

/** Where a move takes him from where he now is. */
export function endOf({ gait, heading, climbsTo }: Omit<Move, "position">, feet: Feet, rate: number): Vector3 {
  const { axes, position } = feet;
  return climbsTo
    ? movedTowards(position, axes.toView(climbsTo), GAITS.walking.speed / rate)
    : feet.walk(position, axes.toView(heading).setLength(GAITS[gait].speed / rate), gait === "crouching");
}

export class Puppet {
  readonly fixtures: Fixtures;
  readonly #player: Player;
  readonly #rate: number;
  readonly #onStraying: (name: string) => void;
  /** The script may have an actor crouch, so his height is taken from the start. */
  readonly #pointsAtStart = new Map<string, Offset[]>();
  #taken: TakenActors = new Map();

  /** `onStraying` hears of each move that cannot be done as it first was, since the level is not the same. */
  constructor(player: Player, onStraying: (name: string) => void) {
    this.fixtures = new Fixtures(player);
    this.#player = player;
    this.#rate = player.progress.rate;
    this.#onStraying = onStraying;
    for (const actor of player.world.actors()) {
      this.#pointsAtStart.set(player.nameOf(actor), actor.state().points);
    }
  }

  get taken(): TakenActors {
    return this.#taken;
  }

  set taken(taken: TakenActors) {
    new Set([...this.#taken.keys(), ...taken.keys()]).forEach((name) => this.#player.take(name, taken.has(name)));
    this.#taken = taken;
  }

  /** Before each step. */
  perform(move: Move | undefined, moment: Moment): void {
    const others = [...this.#taken.keys()].filter((name) => name !== move?.name);
    const actor = move && this.#player.actor(move.name);
    if (move && actor?.exists) {
      this.#play(move, actor, moment);
    }
    others.forEach((name) => this.#walkBack(name, moment));
  }

  #play(move: Move, actor: Actor, moment: Moment): void {
    const { name, gait, stone, use } = move;
    const { world } = this.#player;
    const feet = new Feet(world, actor);
    const track = feet.axes.toView(move.position);
    let [position, way] = [endOf(move, feet, this.#rate), null as Way | null];
    const isOnTrack = position.distanceTo(track) <= ON_TRACK;
    if (!isOnTrack) {
      ({ position, way } = this.#walk(name, feet, track, CATCHING_UP, moment));
    }
    if ((use && !this.fixtures.apply(use, feet)) || !isOnTrack) {
      this.#onStraying(name);
    }
    this.#hold(name, actor, gait === "crouching", way);
    this.#moveTo(actor, feet, position, isOnTrack ? feet.axes.toView(move.heading) : undefined);

    const every = (seconds: number) => moment.step % Math.ceil(seconds * this.#rate) === 0;
    const { stride, footstep } = GAITS[gait];
    if (stride && every(stride)) {
      world.noise({ source: actor, tag: "footstep", ...footstep });
    }
    if (moment.leavesScent && every(1)) {
      world.scent({ source: actor, radius: 0.5, lifetime: 8 });
    }
    if (stone?.lands) {
      world.noise({ position: stone.position, tag: "stone", radius: STONE_RADIUS });
    }
  }

  /** He gains on the place where the script has him at a walking pace, and is the script's again once he is there. */
  #walkBack(name: string, moment: Moment): void {
    const player = this.#player;
    const actor = player.actor(name);
    if (actor?.exists) {
      const feet = new Feet(player.world, actor);
      const scripted = player.scriptedPose(name);
      const goal = feet.axes.toView(scripted.position);
      const speed = Math.hypot(...scripted.velocity) + GAITS.walking.speed;
      const { position, way } = this.#walk(name, feet, goal, speed, moment);
      if (!position.equals(goal)) {
        this.#hold(name, actor, feet.lacksHeadroom(position), way);
        this.#moveTo(actor, feet, position);
        return;
      }
      player.handBack(name);
    }
    this.taken = new Map([...this.#taken].filter(([other]) => other !== name));
  }

  #walk(name: string, feet: Feet, goal: Vector3, speed: number, { step }: Moment) {
    const walker = { world: this.#player.world, feet, time: step / this.#rate, stride: speed / this.#rate };
    return walkTowards(walker, goal, this.#taken.get(name)?.way ?? null);
  }

  #hold(name: string, actor: Actor, crouches: boolean, way: Way | null): void {
    const before = this.#taken.get(name);
    const points = before?.standing ?? this.#pointsAtStart.get(name) ?? actor.state().points;
    const standing = points.length > 0 ? points : DEFAULT_POINTS;
    if (crouches !== before?.crouches) {
      const share = crouches ? CROUCHED : 1;
      actor.set({ perceivable: true, points: standing.map((point) => ({ ...point, up: point.up * share })) });
    }
    this.taken = new Map(this.#taken).set(name, { standing, crouches, way });
  }

  #moveTo(actor: Actor, { axes, position: from }: Feet, to: Vector3, heading = to.clone().sub(from).setY(0)): void {
    const velocity = to.clone().sub(from).multiplyScalar(this.#rate);
    actor.move(axes.toWorld(to), heading.lengthSq() > 1e-12 ? axes.toWorld(heading) : null, axes.toWorld(velocity));
  }
}
