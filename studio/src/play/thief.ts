// The actor played by hand: turns the keys that are held into a move for each step.
import { Vector3 } from "three";
import type { Member } from "./roster.ts";
import type { Gait, Move, Run } from "./run.ts";

const GAITS: Record<Gait, { speed: number; stride?: number; footstep?: Move["footstep"] }> = {
  standing: { speed: 0 },
  crouching: { speed: 1.1 },
  walking: { speed: 2.2, stride: 0.5, footstep: { radius: 2.5, loudness: 0.5 } },
  running: { speed: 4.8, stride: 0.3, footstep: { radius: 12, loudness: 1 } },
};
const BODY_RADIUS = 0.3;
const HIGHEST_STEP = 0.55;
const DEEPEST_DROP = 4;
const THROW = { ahead: 8, farthest: 16, seconds: 0.6, height: 2 };

const raised = (point: Vector3, height: number) => point.clone().setY(point.y + height);

/** How far along the line the first thing that cannot be seen through is; null if there is none. */
function obstacle(run: Run, from: Vector3, to: Vector3, { actor }: Member): number | null {
  const [ray] = run.world.castRays([{ from: run.axes.toWorld(from), to: run.axes.toWorld(to), observer: actor }]);
  return ray.transmission === 0 ? ray.fraction : null;
}

function floorUnder(run: Run, point: Vector3, member: Member): number | null {
  const fraction = obstacle(run, raised(point, HIGHEST_STEP), raised(point, -DEEPEST_DROP), member);
  return fraction ? point.y + HIGHEST_STEP - fraction * (HIGHEST_STEP + DEEPEST_DROP) : null;
}

/** Slides along walls, follows the floor, and stops at its edge. */
function walk(run: Run, from: Vector3, stride: Vector3, member: Member): Vector3 {
  const knee = raised(from, HIGHEST_STEP);
  const isStuckInside = obstacle(run, knee, raised(knee, 0.1), member) !== null;
  for (const step of [stride, stride.clone().setZ(0), stride.clone().setX(0)]) {
    const reach = step.clone().setLength(step.length() + BODY_RADIUS);
    if (step.lengthSq() > 1e-8 && (isStuckInside || obstacle(run, knee, knee.clone().add(reach), member) === null)) {
      const to = from.clone().add(step);
      const floor = floorUnder(run, to, member);
      const drop = floor === null && floorUnder(run, from, member) !== null;
      // A level of boxes has no floor of its own: off one of them, he is back on the ground.
      if (!drop || !run.player.occluders().some((occluder) => occluder.state().mesh)) {
        return to.setY(floor ?? (drop ? 0 : from.y));
      }
    }
  }
  return from;
}

export class Thief {
  /** The way to go over the ground; zero to stand. */
  readonly heading = new Vector3();
  running = false;
  crouching = false;
  #flight: { from: Vector3; to: Vector3; progress: number } | null = null;

  /** Towards a place, or else straight ahead. It falls short at a wall. */
  throwStone(run: Run, member: Member, place: Vector3 | null): void {
    const { positions, facings } = run.roster.poses;
    const from = run.axes.toView(positions, member.index);
    const way = place?.clone().sub(from) ?? run.axes.toView(facings, member.index).setLength(THROW.ahead);
    way.setY(0).clampLength(0, THROW.farthest);
    const hand = raised(from, THROW.height);
    const share = obstacle(run, hand, hand.clone().add(way), member);
    way.setLength(share === null ? way.length() : Math.max(0, share * way.length() - BODY_RADIUS));
    this.#flight ??= { from, to: raised(from, 0.1).add(way), progress: 0 };
  }

  move(run: Run, member: Member, leavesScent: boolean): Move {
    const { axes, rate, step } = run;
    const state = member.actor.state();
    const moving = this.heading.lengthSq() > 0;
    this.crouching &&= !(moving && this.running);
    const gait = this.crouching ? "crouching" : !moving ? "standing" : this.running ? "running" : "walking";
    const { speed, stride, footstep } = GAITS[gait];
    const from = axes.toView(state.position);
    const to = moving ? walk(run, from, this.heading.clone().setLength(speed / rate), member) : from;
    const every = (seconds: number) => step % Math.ceil(seconds * rate) === 0;
    return {
      name: member.name,
      gait,
      position: axes.toWorld(to),
      facing: moving ? axes.toWorld(this.heading) : state.facing,
      velocity: axes.toWorld(to.clone().sub(from).multiplyScalar(rate)),
      footstep: stride && every(stride) ? footstep : undefined,
      scent: leavesScent && every(1),
      stone: this.#fly(run),
    };
  }

  #fly({ axes, rate }: Run): Move["stone"] {
    const flight = this.#flight;
    if (!flight) {
      return undefined;
    }
    const progress = (flight.progress = Math.min(1, flight.progress + 1 / (THROW.seconds * rate)));
    const position = raised(
      flight.from.clone().lerp(flight.to, progress),
      4 * THROW.height * progress * (1 - progress),
    );
    this.#flight = progress < 1 ? flight : null;
    return { position: axes.toWorld(position), lands: progress === 1 };
  }
}
