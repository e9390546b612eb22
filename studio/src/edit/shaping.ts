// What a thing becomes as it is dragged. Each function takes the place under the pointer, and gives a changed copy.
import { Vector3 } from "three";
import { raised, UP } from "../play/axes.ts";
import type { Floors } from "../view/floors.ts";
import { cornersOf, isOn, numberAt, type Thing, yawOf } from "./things.ts";

export const LAMP_HEIGHT = 2.4;
export const BOX_HEIGHT = 1.2;
const THINNEST_BOX = 0.1;
const UNDER_THE_ROOF = 0.3;
/** What is no higher than this stands on the floor. */
const ON_THE_FLOOR = 0.3;
const HEAD_HEIGHT = 1.7;
const TURN_STEP = Math.PI / 36;

/** One that is not in the scenario yet. */
export function sketch(kind: Thing["kind"], position: Vector3, more: Partial<Thing> = {}): Thing {
  return { kind, path: [], id: "", name: "", node: undefined, position, direction: null, ...more };
}

/** Lamps, items and cameras keep their height over the floor. All others walk on it, even if they are off it now. */
function isMounted({ kind, node, direction }: Thing): boolean {
  const isCamera = (numberAt(node, "eye") ?? 1) < ON_THE_FLOOR || (direction?.y ?? 0) < 0;
  return kind === "lamp" || (kind === "actor" && (isCamera || isOn(node, "item")));
}

/** The floor that a thing stands on or hangs over. */
export function footOf(thing: Thing, floors: Floors): Vector3 {
  const { position, size } = thing;
  if (size) {
    // A ray from inside a box would stop at once, so this looks beside it.
    const beside = cornersOf({ ...thing, size: size.clone().addScalar(0.1) });
    const heights = beside.flatMap((corner) => floors.under(raised(corner, ON_THE_FLOOR))?.y ?? []);
    const lower = heights.filter((height) => height < position.y - ON_THE_FLOOR);
    return lower.length === beside.length ? position.clone().setY(Math.max(...lower)) : position;
  }
  if (!isMounted(thing)) {
    // He is under the floor if the level has been exported again with a higher one.
    const over = floors.under(raised(position, HEAD_HEIGHT));
    return over && over.y > position.y + ON_THE_FLOOR && over.y < position.y + HEAD_HEIGHT ? over : position;
  }
  const floor = floors.under(position);
  return floor && position.y - floor.y > ON_THE_FLOOR ? floor : position;
}

/** A place that high over a floor, or else just under the roof there. */
export function hung(floor: Vector3, height: number, floors: Floors): Vector3 {
  return raised(floor, Math.min(height, floors.headroom(floor) - UNDER_THE_ROOF));
}

export function movedTo(thing: Thing, foot: Vector3, floor: Vector3, floors: Floors): Thing {
  const height = Math.max(0, thing.position.y - foot.y);
  return { ...thing, position: height > 0 && !thing.size ? hung(floor, height, floors) : raised(floor, height) };
}

/** By steps of 5 degrees, and keeping its tilt. A lamp is aimed at the very place. */
export function turnedTo(thing: Thing, place: Vector3): Thing {
  const way = place.clone().sub(thing.position);
  const yaw = TURN_STEP * Math.round(yawOf(way) / TURN_STEP);
  const old = thing.direction?.clone() ?? new Vector3(1, 0, 0);
  const level = old.x === 0 && old.z === 0 ? new Vector3(1, 0, 0) : old;
  return { ...thing, direction: thing.kind === "lamp" ? way : level.applyAxisAngle(UP, yaw - yawOf(level)) };
}

/** With one corner at `fixed`, and the one across from it over `place`. */
export function stretchedTo(box: Thing, fixed: Vector3, place: Vector3): Thing {
  const yaw = yawOf(box.direction);
  const across = place.clone().sub(fixed).setY(0).applyAxisAngle(UP, -yaw);
  const [x, z] = [across.x, across.z].map((length) => (length < 0 ? -1 : 1) * Math.max(THINNEST_BOX, Math.abs(length)));
  const position = new Vector3(x / 2, 0, z / 2).applyAxisAngle(UP, yaw).add(fixed);
  return { ...box, position, size: new Vector3(Math.abs(x), box.size?.y ?? BOX_HEIGHT, Math.abs(z)) };
}
