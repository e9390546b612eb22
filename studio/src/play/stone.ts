// A thrown stone: where it comes down, and its flight.
import type { Vector3 } from "three";
import { type Axes, raised } from "./axes.ts";
import type { Feet } from "./feet.ts";
import type { Stone } from "./moves.ts";

const FARTHEST = 16;
const SECONDS = 0.6;
const ARC = 2;
const ABOVE_FLOOR = 0.1;
const BOUNCE = 0.3;
/** He throws under a lintel or over a crate, whichever is clear. */
const HEIGHTS = [1.4, 2];

/** On the floor at a place, on any storey; or at the foot of a wall that is in the way. */
export function landingOf(feet: Feet, place: Vector3): Vector3 {
  const from = feet.position;
  const way = place.clone().sub(from).setY(0);
  const to = from.clone().add(way.clone().clampLength(0, FARTHEST)).setY(place.y);
  const lines = HEIGHTS.flatMap((height) => {
    const level = Math.max(from.y, to.y) + height;
    return [
      [raised(from, height), raised(to, height)],
      [from.clone().setY(level), to.clone().setY(level)],
    ];
  });
  const shares = lines.map(([start, end]) => feet.obstacle(start, end)?.fraction ?? 1);
  const share = Math.max(...shares);
  if (share === 1 && way.length() <= FARTHEST) {
    return raised(place, ABOVE_FLOOR);
  }
  const [start, end] = lines[shares.indexOf(share)];
  const top = start.clone().lerp(end, Math.max(0, share - (share < 1 ? BOUNCE / start.distanceTo(end) : 0)));
  return raised(top.clone().setY(feet.floorUnder(top) ?? from.y), ABOVE_FLOOR);
}

/** The stone one step on; undefined once it has landed. */
export function flown(stone: Omit<Stone, "position"> | undefined, axes: Axes, rate: number): Stone | undefined {
  if (!stone || stone.lands) {
    return undefined;
  }
  const { from, to } = stone;
  const age = stone.age + 1;
  const share = Math.min(1, age / (SECONDS * rate));
  const position = raised(axes.toView(from).lerp(axes.toView(to), share), 4 * ARC * share * (1 - share));
  return { from, to, age, position: axes.toWorld(position), lands: share === 1 };
}
