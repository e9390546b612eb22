// What the pointer can edit, read from the scenario's text: actors, their patrol points, lamps and boxes.
import { Vector3 } from "three";
import type { Node } from "yaml";
import { type Axes, UP } from "../play/axes.ts";
import { TALL } from "../view/shapes.ts";
import { itemsOf, nodeAt, pairsOf, type Path, treeOf, wordOf } from "../yaml/yaml-nodes.ts";

export interface Thing {
  kind: "actor" | "point" | "lamp" | "box";
  /** Where it is written. As text, this is what it is known by from one edit to the next. */
  path: Path;
  id: string;
  name: string;
  node: Node | undefined;
  /** An actor's feet, a lamp's bulb, or the middle of a box's underside. */
  position: Vector3;
  /** The way that it faces or shines, or that a box's length lies. Null for what cannot be turned. */
  direction: Vector3 | null;
  /** A box's, before it is turned. */
  size?: Vector3;
  /** An actor's patrol. */
  points?: Thing[];
  /** Whose patrol a point is on. */
  owner?: Thing;
}

export const wordAt = (node: Node | undefined, ...path: Path): string | undefined => wordOf(nodeAt(node, ...path));

export const isOn = (node: Node | undefined, ...path: Path): boolean =>
  /^(true|yes|on)$/i.test(wordAt(node, ...path) ?? "");

export function numberAt(node: Node | undefined, ...path: Path): number | undefined {
  const word = wordAt(node, ...path);
  return word === undefined ? word : Number(word);
}

/** Two numbers lie in the ground plane. */
export const isFlat = (node: Node | undefined, ...path: Path): boolean => itemsOf(nodeAt(node, ...path)).length === 2;

export function vectorAt(axes: Axes, node: Node | undefined, ...path: Path): Vector3 | undefined {
  const numbers = itemsOf(nodeAt(node, ...path)).map((item) => Number(wordOf(item)));
  return numbers.length === 0 ? undefined : axes.toView(numbers.length === 2 ? axes.unflatten(numbers) : numbers);
}

/** Anticlockwise from x, seen from above, in radians. */
export const yawOf = (way: Vector3 | null): number => (way ? Math.atan2(-way.z, way.x) : 0);

/** A patrol's point where its actor starts goes with him, and is not edited by itself. */
export const isHome = ({ owner, position }: Thing): boolean => !!owner && owner.position.distanceTo(position) < 0.01;

/** The corners of a box's underside, in order round it. */
export function cornersOf({ position, direction, size = new Vector3() }: Thing): Vector3[] {
  return [new Vector3(1, 0, 1), new Vector3(-1, 0, 1), new Vector3(-1, 0, -1), new Vector3(1, 0, -1)].map((corner) =>
    corner.multiply(size).multiplyScalar(0.5).applyAxisAngle(UP, yawOf(direction)).add(position),
  );
}

export const idOf = (path: Path): string => JSON.stringify(path);

function thing(kind: Thing["kind"], path: Path, name: string, node: Node | undefined, position: Vector3): Thing {
  return { kind, path, id: idOf(path), name, node, position, direction: null };
}

function actorOf(axes: Axes, name: string, node: Node | undefined): Thing {
  const actor = thing("actor", ["actors", name], name, node, vectorAt(axes, node, "position") ?? new Vector3());
  actor.points = itemsOf(nodeAt(node, "path", "points")).map((item, i) => {
    const path = [...actor.path, "path", "points", i];
    const point = thing("point", path, `point ${i + 1} of ${name}`, item, vectorAt(axes, item) ?? new Vector3());
    return { ...point, owner: actor };
  });
  // One who walks faces the way that he goes.
  actor.direction = actor.points.length > 0 ? null : (vectorAt(axes, node, "facing") ?? new Vector3(1, 0, 0));
  return actor;
}

/** None for a sun or a carried lamp, which have no place. */
function lampOf(axes: Axes, index: number, node: Node): Thing[] {
  const position = vectorAt(axes, node, "position");
  const direction = vectorAt(axes, node, "direction") ?? new Vector3(0, -1, 0);
  const name = wordAt(node, "name") ?? "a lamp";
  return position ? [{ ...thing("lamp", ["level", "lamps", index], name, node, position), direction }] : [];
}

function boxOf(axes: Axes, index: number, node: Node): Thing {
  const [a, b] = ["min", "max"].map((key) => vectorAt(axes, node, key) ?? new Vector3());
  const size = a.clone().max(b).sub(a.clone().min(b));
  const position = a.clone().lerp(b, 0.5).setY(Math.min(a.y, b.y));
  const direction = new Vector3(1, 0, 0).applyAxisAngle(UP, ((numberAt(node, "yaw") ?? 0) * Math.PI) / 180);
  const box = thing("box", ["level", "boxes", index], wordAt(node, "name") ?? "a box", node, position);
  return { ...box, direction, size: isFlat(node, "min") ? size.setY(TALL) : size };
}

export interface Things {
  root: Node;
  /** Patrol points are under their actors. */
  all: Thing[];
}

export function readThings(text: string, axes: Axes): Things {
  const { root } = treeOf(text);
  const listed = (key: string) => itemsOf(nodeAt(root, "level", key));
  const all = [
    ...[...pairsOf(nodeAt(root, "actors"))].map(([name, { value }]) => actorOf(axes, name, nodeAt(value))),
    ...listed("lamps").flatMap((node, index) => lampOf(axes, index, node)),
    ...listed("boxes").map((node, index) => boxOf(axes, index, node)),
  ];
  return { root, all };
}
