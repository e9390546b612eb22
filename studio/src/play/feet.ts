// Where feet can go: they slide along what is solid, follow the floor, and stop at a deep drop. Points have y up.
import { Vector3 } from "three";
import type { Actor, Ray, World } from "wary";
import { Axes, raised, UP } from "./axes.ts";

const BODY_RADIUS = 0.25;
/** The ground is measured in cells, so guards take steps a little higher than its setting. */
const STEP_MARGIN = 0.15;
const DEEPEST_DROP = 4;
const LONGEST_STRIDE = 0.1;
const WAIST = 0.9;
const SHOULDERS = 1.35;
const AROUND = Array.from({ length: 12 }, (_, i) => new Vector3(1, 0, 0).applyAxisAngle(UP, (i * Math.PI) / 6));

const isBlocked = ({ transmission }: Ray) => transmission === 0;

export class Feet {
  readonly axes: Axes;
  readonly #world: World;
  readonly #actor: Actor;
  readonly #knee: number;
  readonly #plane: number;

  constructor(world: World, actor: Actor) {
    const { stepHeight, plane } = world.ground.settings();
    this.axes = new Axes(world.up);
    this.#world = world;
    this.#actor = actor;
    this.#knee = stepHeight + STEP_MARGIN;
    this.#plane = plane;
  }

  get position(): Vector3 {
    return this.axes.toView(this.#actor.state().position);
  }

  /** The first solid thing on a line, and how far along it is; null if there is none. */
  obstacle(from: Vector3, to: Vector3): Ray | null {
    return this.#cast([[from, to]]).find(isBlocked) ?? null;
  }

  isClear(from: Vector3, to: Vector3): boolean {
    return !this.obstacle(raised(from, this.#knee), raised(to, this.#knee));
  }

  lacksHeadroom(feet: Vector3): boolean {
    return !this.#isInside(feet) && this.obstacle(raised(feet, this.#knee), raised(feet, SHOULDERS)) !== null;
  }

  /** The height of the first thing under a point, or of the plane that stands in for a floor; null over nothing. */
  floorUnder(point: Vector3): number | null {
    const depth = 1000;
    const hit = this.obstacle(point, raised(point, -depth));
    // Rounded, so that a level floor gives the same height wherever the ray started.
    const height = hit && Math.round((point.y - hit.fraction * depth) * 1e4) / 1e4;
    const isAbovePlane = point.y >= this.#plane;
    return height === null ? (isAbovePlane ? this.#plane : null) : height;
  }

  /** Where a level stride from a place ends. */
  walk(from: Vector3, stride: Vector3, crouching: boolean): Vector3 {
    const count = Math.ceil(stride.length() / LONGEST_STRIDE);
    const heights = crouching ? [this.#knee, WAIST] : [this.#knee, WAIST, SHOULDERS];
    let place = from;
    for (let i = 0; i < count; i++) {
      place = this.#step(place, stride.clone().divideScalar(count), heights);
    }
    return place;
  }

  #step(from: Vector3, stride: Vector3, heights: number[]): Vector3 {
    // A door may have been shut on him, and he must be able to leave it.
    if (this.#isInside(from)) {
      return from.clone().add(stride);
    }
    const away = this.#awayFromWalls(from, heights);
    const reach = stride.clone().setLength(BODY_RADIUS);
    const isFaced = this.#meets(from, reach, heights);
    const scrambled = isFaced && this.#scramble(from, stride);
    if (scrambled) {
      return scrambled;
    }
    const along = isFaced && away.dot(stride) < 0 ? stride.clone().projectOnPlane(away) : null;
    // Easing off a wall keeps him out of the last centimetre, where a ray would miss it.
    const eased = (along ?? stride).clone().addScaledVector(away, along ? 0 : stride.length());
    for (const step of [eased.clampLength(0, stride.length()), stride.clone().setZ(0), stride.clone().setX(0)]) {
      const margin = step === eased ? 0.03 : BODY_RADIUS;
      const isFree =
        step.lengthSq() > 1e-10 && !this.#meets(from, step.clone().setLength(step.length() + margin), heights);
      const to = isFree && this.#settle(from.clone().add(step), step, heights);
      if (to) {
        return to;
      }
    }
    return from;
  }

  /** The ground is coarser than rays are, so guards take some banks and rubble that are too steep for a step. */
  #scramble(from: Vector3, stride: Vector3): Vector3 | null {
    const { axes } = this;
    const ahead = from.clone().add(stride.clone().setLength(2 * BODY_RADIUS));
    const floor = this.#groundUnder(raised(ahead, this.#knee));
    if (floor === null || floor < from.y + LONGEST_STRIDE) {
      return null;
    }
    const [level, top] = [from.clone().setY(floor), ahead.clone().setY(floor)];
    const isOpen = this.isClear(level, top) && !this.obstacle(raised(from, this.#knee), raised(level, this.#knee));
    if (!isOpen || this.#world.ground.route(axes.toWorld(from), axes.toWorld(top), 3).outcome !== "found") {
      return null;
    }
    const to = level.add(stride);
    return to.setY(Math.max(from.y, this.floorUnder(raised(to, this.#knee)) ?? from.y));
  }

  /** Points away from the walls that he touches. Its length is from 0, at arm's length, to 1 against them. */
  #awayFromWalls(feet: Vector3, heights: number[]): Vector3 {
    const rays = this.#cast(
      [heights[0], heights[heights.length - 1]].flatMap((height) => {
        const center = raised(feet, height);
        return AROUND.map((way): [Vector3, Vector3] => [center, center.clone().addScaledVector(way, BODY_RADIUS)]);
      }),
    );
    const depths = rays.map((ray) => (isBlocked(ray) ? 1 - ray.fraction : 0));
    const away = new Vector3();
    depths.forEach((depth, i) => away.addScaledVector(AROUND[i % AROUND.length], -depth));
    return away.clampLength(0, Math.max(...depths));
  }

  #meets(feet: Vector3, way: Vector3, heights: number[]): boolean {
    return this.#cast(heights.map((up) => [raised(feet, up), raised(feet, up).add(way)])).some(isBlocked);
  }

  /** Puts a place on its floor; null if he cannot stand there. */
  #settle(place: Vector3, step: Vector3, heights: number[]): Vector3 | null {
    const under = this.floorUnder(raised(place, this.#knee));
    const isNear = (height: number | null): height is number => height !== null && place.y - height <= this.#knee;
    // The ground bridges cracks that a ray falls through.
    const bridged = isNear(under) ? under : this.#groundUnder(place);
    const floor = isNear(bridged) ? bridged : this.#canDrop(place, step, under) ? under : null;
    const to = floor === null ? null : place.clone().setY(floor);
    return to && !this.obstacle(raised(to, this.#knee), raised(to, heights[heights.length - 1])) ? to : null;
  }

  /** He drops only to where one could stand, and not off the edge of a modelled level. */
  #canDrop(place: Vector3, step: Vector3, floor: number | null): boolean {
    if (floor === null || place.y - floor > DEEPEST_DROP) {
      return false;
    }
    const isOffLevel = !this.obstacle(place, raised(place, -DEEPEST_DROP - 1)) && this.#world.meshes().length > 0;
    const landing = place.clone().setY(floor).add(step.clone().setLength(BODY_RADIUS));
    return !isOffLevel && this.#groundUnder(landing) !== null;
  }

  #groundUnder(place: Vector3): number | null {
    const floor = this.#world.ground.floor(this.axes.toWorld(place));
    return floor && this.axes.toView(floor).y;
  }

  #isInside(feet: Vector3): boolean {
    return this.obstacle(raised(feet, this.#knee), raised(feet, this.#knee + 0.04)) !== null;
  }

  #cast(lines: [from: Vector3, to: Vector3][]): Ray[] {
    const { axes } = this;
    const observer = this.#actor;
    return this.#world.castRays(
      lines.map(([from, to]) => ({ from: axes.toWorld(from), to: axes.toWorld(to), observer, purpose: "solid" })),
    );
  }
}
