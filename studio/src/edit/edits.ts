// What each of the pointer's edits writes in the scenario.
import { Vector3 } from "three";
import { isMap, type Node } from "yaml";
import { brief } from "../dom.ts";
import { type Axes, UP } from "../play/axes.ts";
import { itemsOf, nodeAt, pairsOf, type Path } from "../yaml/yaml-nodes.ts";
import type { ScenarioText } from "./scenario-text.ts";
import { isFlat, isHome, isOn, numberAt, type Thing, type Things, vectorAt, wordAt, yawOf } from "./things.ts";

/** What the ambient light becomes with the first lamp, since in full light a lamp adds nothing. */
export const DUSK = 0.2;
const BODY_POINTS = [0.6, 1.2, 1.7];
const LOWEST_DOOR = 1.8;
const DOOR_HEIGHT = 2.5;
const SHAPES = ["boxes", "spheres", "walls", "meshes"];

const rounded = (value: number) => Number(brief(value)) + 0;

function freeName(stem: string, taken: (string | undefined)[]): string {
  const names = new Set(taken);
  let number = 1;
  while (names.has(number === 1 ? stem : `${stem}${number}`)) {
    number++;
  }
  return number === 1 ? stem : `${stem}${number}`;
}

/** Each method that makes a thing gives its path. */
export class Edits {
  readonly #scenario: ScenarioText;
  readonly #things: Things;
  readonly #axes: Axes;

  constructor(scenario: ScenarioText, things: Things, axes: Axes) {
    this.#scenario = scenario;
    this.#things = things;
    this.#axes = axes;
  }

  /** He takes his profile and team from `like`. */
  addGuard(position: Vector3, facing: Vector3, like: Thing | undefined, anyProfile: string): Path {
    const model = like?.node;
    const team = model ? wordAt(model, "team") : "guards";
    const fields = { profile: wordAt(model, "profile") ?? anyProfile, team, reacts: true };
    return this.#addActor("guard", { ...fields, position: this.#written(position), facing: this.#way(facing) });
  }

  addThief(position: Vector3): Path {
    return this.#addActor("thief", { team: "thieves", position: this.#written(position), points: BODY_POINTS });
  }

  /** Tells whether it had to let dusk fall. */
  dimForLamp(): boolean {
    const { root } = this.#things;
    const isBright = (numberAt(root, "level", "ambient") ?? 1) >= 1 && !nodeAt(root, "level", "lights", 0);
    if (isBright) {
      this.#scenario.set(["level", "ambient"], DUSK);
    }
    return isBright;
  }

  addLamp(position: Vector3): Path {
    const name = freeName("lamp", this.#namesIn("lamps"));
    return this.#addTo("lamps", { name, position: this.#written(position), range: 10, intensity: 1.2 });
  }

  addBox(box: Thing): Path {
    const name = freeName("box", this.#namesIn(...SHAPES));
    return this.#addTo("boxes", { name, ...this.#extent(box, false) });
  }

  /** A first point starts a patrol that comes back to where he stands. Others go after `after`, or else last. */
  addPoint(actor: Thing, position: Vector3, after: Thing | undefined): Path {
    const points = actor.points ?? [];
    const path = [...actor.path, "path", "points"];
    if (points.length === 0) {
      const loop = nodeAt(actor.node, "profile") !== undefined;
      const places = [position, ...(loop ? [actor.position] : [])].map((place) => this.#written(place));
      this.#scenario.set([...actor.path, "path"], { route: true, loop: loop || undefined, points: places });
      return [...path, 0];
    }
    const index = nextIndex(actor, after);
    this.#scenario.insert(path, index, this.#written(position, points[0].node));
    return [...path, index];
  }

  /** Has him walk round what is between the points of his patrol. */
  route({ path }: Thing): void {
    this.#scenario.set([...path, "path", "route"], true);
  }

  /** Writes what differs between a thing and a moved, turned or resized copy of it. */
  change(old: Thing, thing: Thing): void {
    const { kind, path, node, position, direction } = thing;
    const hasTurned = direction !== null && direction !== old.direction;
    if (kind === "box") {
      return this.#changeBox(old, thing);
    }
    if (!position.equals(old.position)) {
      const [where, was] = kind === "point" ? [path, node] : [[...path, "position"], nodeAt(node, "position")];
      this.#scenario.set(where, this.#written(position, was));
      thing.points?.filter(isHome).forEach((home) => this.#scenario.set(home.path, this.#written(position, home.node)));
    }
    if (hasTurned) {
      const key = kind === "lamp" ? "direction" : "facing";
      this.#scenario.set([...path, key], this.#way(direction, nodeAt(node, key)));
    }
    if (hasTurned && kind === "lamp" && (numberAt(node, "fov") ?? 360) === 360) {
      this.#scenario.set([...path, "fov"], 70);
    }
  }

  /** Undefined takes it out. */
  setField({ path }: Thing, field: Path, value: unknown): void {
    return value === undefined
      ? this.#scenario.remove([...path, ...field])
      : this.#scenario.set([...path, ...field], value);
  }

  /** A door that one could see over would be of little use, so a low box grows. It is named for what it is. */
  makeDoor(box: Thing): void {
    const { node, size, name } = box;
    this.setField(box, ["door"], true);
    if (size && size.y < LOWEST_DOOR) {
      this.change(box, { ...box, size: size.clone().setY(DOOR_HEIGHT) });
    }
    const isNamedElsewhere = this.#scenario.text.split(new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`)).length > 2;
    if (/^box\d*$/.test(wordAt(node, "name") ?? "") && !isNamedElsewhere) {
      this.setField(box, ["name"], freeName("door", this.#namesIn(...SHAPES)));
    }
  }

  /** A cone needs a way to shine. */
  setCone(lamp: Thing, degrees: number): void {
    this.setField(lamp, ["fov"], degrees);
    if (!nodeAt(lamp.node, "direction")) {
      this.setField(lamp, ["direction"], this.#way(new Vector3(0, -1, 0)));
    }
  }

  setAmbient(level: number): void {
    this.#scenario.set(["level", "ambient"], level);
  }

  /** An actor's lamps go with him, his shapes stay without an owner, and a patrol goes with its last point. */
  remove({ kind, path, name, owner }: Thing): void {
    const his = (list: string, key: string) =>
      itemsOf(nodeAt(this.#things.root, "level", list)).flatMap((item, index) =>
        kind === "actor" && wordAt(item, key) === name ? [["level", list, index]] : [],
      );
    SHAPES.flatMap((list) => his(list, "owner")).forEach((shape) => this.#scenario.remove([...shape, "owner"]));
    his("lamps", "carrier")
      .reverse()
      .forEach((lamp) => this.#scenario.remove(lamp));
    const isLastPoint = owner?.points?.filter((point) => !isHome(point)).length === 1;
    this.#scenario.remove(isLastPoint ? [...owner.path, "path"] : path);
  }

  #changeBox(old: Thing, box: Thing): void {
    const { path, node } = box;
    const [yaw, oldYaw] = [yawOf(box.direction), yawOf(old.direction)];
    if (!box.position.equals(old.position) || box.size !== old.size) {
      Object.entries(this.#extent(box, isFlat(node, "min"))).forEach(([key, corner]) =>
        this.#scenario.set([...path, key], corner),
      );
    }
    if (yaw !== oldYaw) {
      this.#scenario.set([...path, "yaw"], rounded((yaw * 180) / Math.PI));
    }
    // A door's hinge keeps its place on the door.
    const pivot = vectorAt(this.#axes, node, "pivot")?.sub(old.position).applyAxisAngle(UP, -oldYaw);
    if (pivot && old.size && box.size) {
      const stretch = box.size.clone().divide(old.size.clone().max(new Vector3().setScalar(1e-6)));
      const moved = pivot.multiply(stretch).applyAxisAngle(UP, yaw).add(box.position);
      this.#scenario.set([...path, "pivot"], this.#written(moved, nodeAt(node, "pivot")));
    }
  }

  #extent({ position, size = new Vector3() }: Thing, isEndless: boolean): { min: number[]; max: number[] } {
    const low = position.clone().sub(size.clone().setY(0).multiplyScalar(0.5));
    const [a, b] = [low, low.clone().add(size)].map((corner) => this.#axes.toWorld(corner).map(rounded));
    const [min, max] = [Math.min, Math.max].map((pick) => a.map((value, i) => pick(value, b[i])));
    return isEndless ? { min: this.#axes.flatten(min), max: this.#axes.flatten(max) } : { min, max };
  }

  /** To the centimetre. It stays two numbers if it was, and can. */
  #written(vector: Vector3, was?: Node): number[] {
    const numbers = this.#axes.toWorld(vector).map(rounded);
    return isFlat(was) && rounded(vector.y) === 0 ? this.#axes.flatten(numbers) : numbers;
  }

  #way(vector: Vector3, was?: Node): number[] {
    return this.#written(vector.clone().normalize(), was);
  }

  #addActor(stem: string, fields: object): Path {
    const { root } = this.#things;
    const spawned = itemsOf(nodeAt(root, "script")).map((entry) => wordAt(entry, "spawn", "actor"));
    // A relation would not know whether such a name meant the actor or the team.
    const teams = this.#things.all.map(({ node }) => wordAt(node, "team"));
    const path = ["actors", freeName(stem, [...pairsOf(nodeAt(root, "actors")).keys(), ...spawned, ...teams])];
    this.#scenario.set(path, fields);
    return path;
  }

  #addTo(list: string, fields: object): Path {
    const path = ["level", list, itemsOf(nodeAt(this.#things.root, "level", list)).length];
    this.#scenario.set(path, fields);
    return path;
  }

  #namesIn(...lists: string[]): (string | undefined)[] {
    return lists
      .flatMap((list) => itemsOf(nodeAt(this.#things.root, "level", list)))
      .map((item) => wordAt(item, "name"));
  }
}

/** Where a new point goes in a patrol: after a given one, or else last, but before the way home. */
export function nextIndex({ points = [] }: Thing, after: Thing | undefined): number {
  const last = points.at(-1);
  return after ? points.indexOf(after) + 1 : points.length - Number(last !== undefined && isHome(last));
}

export const reacts = ({ node }: Thing): boolean => isOn(node, "reacts") || isMap(nodeAt(node, "reacts"));
