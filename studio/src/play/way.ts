// Walking by the ground to a place that may itself move, as when the thief goes back to where the script has him.
import type { Vector3 } from "three";
import type { Waypoint, World } from "wary";
import type { Feet } from "./feet.ts";

const SECONDS_BETWEEN_PLANS = 0.5;
/** Routes brush corners, which a body cannot, so a point counts as reached from this far. */
const NEAR = 0.3;
const LAST_STRETCH = 0.6;
const STOREY = 1.5;

/** It is never changed, so a snapshot can keep it. */
export interface Way {
  /** The first is the point that he has passed. */
  readonly points: readonly Waypoint[];
  readonly plannedAt: number;
}

export interface Walker {
  world: World;
  feet: Feet;
  time: number;
  /** How far he goes in this step. */
  stride: number;
}

function isNear(a: Vector3, b: Vector3, distance: number): boolean {
  return Math.hypot(a.x - b.x, a.z - b.z) <= distance && Math.abs(a.y - b.y) < STOREY;
}

export function movedTowards(from: Vector3, to: Vector3, distance: number): Vector3 {
  return from.distanceTo(to) <= distance ? to.clone() : to.clone().sub(from).setLength(distance).add(from);
}

/** Without a new route, as while the goal is in a wall, he keeps to the old one. */
function plan({ world, feet: { axes }, time }: Walker, from: Vector3, goal: Vector3, old: Way | null): Way {
  const isOnLink = old && old.points.length > 1 && old.points[0].link;
  if (old && (isOnLink || time - old.plannedAt < SECONDS_BETWEEN_PLANS)) {
    return old;
  }
  // The bound keeps a goal that cannot be reached from building the ground for miles.
  const { points } = world.ground.route(axes.toWorld(from), axes.toWorld(goal), 3 * from.distanceTo(goal) + 100);
  return { points: points.length > 0 ? points : (old?.points ?? []), plannedAt: time };
}

/** One step. He opens the doors on his way, and passes nothing solid. */
export function walkTowards(walker: Walker, goal: Vector3, old: Way | null): { position: Vector3; way: Way | null } {
  const { feet, stride } = walker;
  const from = feet.position;
  if (isNear(from, goal, LAST_STRETCH + stride) && feet.isClear(from, goal)) {
    return { position: movedTowards(from, goal, stride), way: null };
  }
  const way = plan(walker, from, goal, old);
  const placeOf = ({ position }: Waypoint) => feet.axes.toView(position);
  const hasReached = ([last, next, after]: readonly Waypoint[]) =>
    last.link
      ? from.distanceTo(placeOf(next)) < 1e-6
      : isNear(from, placeOf(next), stride) ||
        (isNear(from, placeOf(next), NEAR) && (!after || next.door || next.link || feet.isClear(from, placeOf(after))));
  let { points } = way;
  while (points.length > 1 && hasReached(points)) {
    points = points.slice(1);
  }
  const next = points.length > 1 ? placeOf(points[1]) : goal;
  if (points[0]?.door?.state().enabled) {
    points[0].door.set({ enabled: false });
  }
  const position =
    points.length > 1 && points[0].link
      ? movedTowards(from, next, stride)
      : feet.walk(from, next.clone().sub(from).setY(0).clampLength(0, stride), feet.lacksHeadroom(from));
  return { position, way: { ...way, points } };
}
