// How things show in build mode, and what of them is under a pixel.
import { type Vector2, Vector3 } from "three";
import { raised, UP } from "../play/axes.ts";
import type { CameraRig } from "../view/camera.ts";
import type { Floors } from "../view/floors.ts";
import { circle, type Pen } from "../view/pen.ts";
import { cornersOf, isHome, numberAt, type Thing, yawOf } from "./things.ts";

export const HELD = "#6cb6ff";
export const REFUSED = "#ff8a90";
const PICK_PIXELS = 13;
const ARM_PIXELS = 40;

export type Handle = { does: "turn"; place: Vector3 } | { does: "resize"; place: Vector3; opposite: Vector3 };

/** Where it is grasped: an actor by his middle. */
const gripOf = ({ kind, position }: Thing) => (kind === "actor" ? raised(position, 0.9) : position);

export function handlesOf(thing: Thing, rig: CameraRig): Handle[] {
  const { position, direction, size } = thing;
  const top = (place: Vector3) => raised(place, size?.y ?? 0);
  const arm = new Vector3((size?.x ?? 0) / 2 + ARM_PIXELS / rig.pixelsPerMeter).applyAxisAngle(UP, yawOf(direction));
  const corners = size ? cornersOf(thing) : [];
  return [
    ...corners.map((corner, i): Handle => ({ does: "resize", place: top(corner), opposite: corners[(i + 2) % 4] })),
    ...(direction ? [{ does: "turn", place: top(arm.add(position)) } as const] : []),
  ];
}

function nearest<T>(items: T[], placeOf: (item: T) => Vector3, rig: CameraRig, pixel: Vector2): T | undefined {
  const distances = items.map((item) => rig.project(placeOf(item))?.distanceTo(pixel) ?? Infinity);
  const least = distances.reduce((a, b) => Math.min(a, b), PICK_PIXELS);
  return items[distances.indexOf(least)];
}

export const handleAt = (thing: Thing, rig: CameraRig, pixel: Vector2): Handle | undefined =>
  nearest(handlesOf(thing, rig), ({ place }) => place, rig, pixel);

/** Whether a pixel is on a box's top, or on its underside or middle, which between them cover it as seen in 3D. */
function covers({ position, direction, size = new Vector3() }: Thing, rig: CameraRig, pixel: Vector2): boolean {
  const slack = 4 / rig.pixelsPerMeter;
  return [1, 0.5, 0].some((share) => {
    const place = rig.unproject(pixel, position.y + share * size.y);
    const local = place?.sub(position).applyAxisAngle(UP, -yawOf(direction));
    return local && Math.abs(local.x) < size.x / 2 + slack && Math.abs(local.z) < size.z / 2 + slack;
  });
}

/** Small things come before boxes, and a small box before the large one that it stands on. */
export function thingAt(things: Thing[], rig: CameraRig, pixel: Vector2): Thing | undefined {
  const areaOf = ({ size }: Thing) => (size ? size.x * size.z : 0);
  const small = things.filter((thing) => !thing.size && !isHome(thing));
  return (
    nearest(small, gripOf, rig, pixel) ??
    things.filter((thing) => thing.size && covers(thing, rig, pixel)).sort((a, b) => areaOf(a) - areaOf(b))[0]
  );
}

export function drawPoint(pen: Pen, point: Thing, isOfSelected: boolean): void {
  if (!isHome(point)) {
    const color = isOfSelected ? HELD : "#9aa4b5";
    pen.mark(point.position, "ring", isOfSelected ? 5 : 3.5, { color, fill: 0.6 });
    if (isOfSelected) {
      pen.label(point.position, String(Number(point.path.at(-1)) + 1), color, -13);
    }
  }
}

export function drawOutline(pen: Pen, thing: Thing, floors: Floors | null, color: string, stroke = 1): void {
  const { kind, node, position, size } = thing;
  const style = { color, width: 1.5, stroke };
  if (size) {
    const corners = cornersOf(thing);
    const tops = corners.map((corner) => raised(corner, size.y));
    pen.shape(corners, style);
    pen.shape(tops, { ...style, fill: 0.15 * stroke });
    corners.forEach((corner, i) => pen.line([corner, tops[i]], style));
    return;
  }
  pen.mark(gripOf(thing), "ring", kind === "actor" ? 15 : 9, { ...style, fill: 0.15 * stroke });
  const floor = kind === "lamp" && floors?.under(position);
  if (floor) {
    const range = numberAt(node, "range") ?? 10;
    pen.line([position, floor], { ...style, dash: [2, 3] });
    pen.shape(circle(floor, range), { color, stroke: 0.35 * stroke, dash: [4, 5] });
  }
}

export function drawHandles(pen: Pen, thing: Thing): void {
  for (const { does, place } of handlesOf(thing, pen.rig)) {
    if (does === "turn") {
      pen.line([raised(thing.position, thing.size?.y ?? 0), place], { color: HELD, width: 1.5 });
    }
    pen.mark(place, "ring", does === "turn" ? 5.5 : 3.5, { color: does === "turn" ? HELD : "#ffffff", fill: 1 });
  }
}
