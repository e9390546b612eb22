// What the light on the floor depends on, so that only what has changed is painted again.
import { Box2, Vector2, Vector3 } from "three";
import type { Lamp } from "wary";
import { UP } from "../play/axes.ts";
import type { Run } from "../play/run.ts";

export const EVERYWHERE = new Box2(new Vector2(-Infinity, -Infinity), new Vector2(Infinity, Infinity));
const USUAL_RANGE = 10;

/** One thing that the light depends on: its state as text to compare, and the x and z that it can reach. */
export interface Influence {
  state: string;
  reach: Box2;
}

/** Round a cone that points level. One that is tilted, or wide, may light anything within its range. */
function spotReach(place: Vector3, way: Vector3 | null, fov: number, range: number): Box2 {
  const flat = ({ x, z }: Vector3) => new Vector2(x, z);
  const half = (fov * Math.PI) / 360;
  if (!way || fov > 120 || Math.abs(way.clone().normalize().y) > 0.01) {
    return new Box2().expandByPoint(flat(place)).expandByScalar(range);
  }
  const ahead = way.clone().setLength(range / Math.cos(half));
  const sides = [-half, half].map((angle) => ahead.clone().applyAxisAngle(UP, angle).add(place));
  return new Box2().setFromPoints([place, ...sides].map(flat));
}

export function influenceOf({ axes }: Run, lamp: Lamp): Influence {
  const { carrier, ...own } = lamp.state();
  const holder = own.enabled && carrier?.exists ? carrier.state() : null;
  const [position, direction] = holder ? [holder.position, holder.facing] : [own.position, own.direction];
  const way = direction && axes.toView(direction);
  const unplaced = carrier ? new Box2() : EVERYWHERE;
  const aside = Math.hypot(own.offset.forward, own.offset.right);
  return {
    state: JSON.stringify([own, position, direction]),
    reach: position
      ? spotReach(axes.toView(position), way, own.fov, own.range ?? USUAL_RANGE).expandByScalar(aside)
      : unplaced,
  };
}

/** The area in which the light may differ; empty if it is the same. */
export function changeBetween(before: Influence[], after: Influence[]): Box2 {
  const area = new Box2();
  for (let i = 0; i < Math.max(before.length, after.length); i++) {
    const pair = [before.at(i), after.at(i)];
    if (pair[0]?.state !== pair[1]?.state) {
      pair.forEach((influence) => influence && area.union(influence.reach));
    }
  }
  return area;
}
