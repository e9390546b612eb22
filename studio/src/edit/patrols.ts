// Finds the patrols that go in straight lines, as those written by hand do, and would now go through something.
import type { Vector3 } from "three";
import { raised } from "../play/axes.ts";
import type { Floors } from "../view/floors.ts";
import { isOn, type Thing, type Things } from "./things.ts";

const KNEE = 0.5;

function isBlocked(floors: Floors, from: Vector3, to: Vector3): boolean {
  const isOnFloor = (place: Vector3) => Math.abs((floors.under(raised(place, KNEE))?.y ?? NaN) - place.y) < KNEE;
  // One who flies has no floor to keep to.
  const leavesFloor = () => isOnFloor(from) && isOnFloor(to) && !isOnFloor(from.clone().lerp(to, 0.5));
  return floors.hit(raised(from, KNEE), raised(to, KNEE)) !== null || leavesFloor();
}

/** By each leg's actor and ends, whose it is. */
export function blockedLegs({ all }: Things, floors: Floors): Map<string, Thing> {
  const legs = new Map<string, Thing>();
  for (const actor of all.filter(({ points, node }) => points?.length && !isOn(node, "path", "route"))) {
    const points = actor.points?.map(({ position }) => position) ?? [];
    const stops = [actor.position, ...points, ...(isOn(actor.node, "path", "loop") ? [points[0]] : [])];
    stops.slice(1).forEach((to, i) => {
      if (isBlocked(floors, stops[i], to)) {
        legs.set(JSON.stringify([actor.name, stops[i], to]), actor);
      }
    });
  }
  return legs;
}
