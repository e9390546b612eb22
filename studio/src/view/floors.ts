// Where the level's floors are, for the pointer and for all that is laid on them.
import { type Box3, Plane, type Ray, Vector3 } from "three";
import { ifAnswered } from "../play/answers.ts";
import { raised, UP } from "../play/axes.ts";
import type { Run } from "../play/run.ts";

/** What the pointer is over. */
export interface Spot {
  point: Vector3;
  /** Whether someone could stand there. */
  isFloor: boolean;
  /** The id of the shape that it is on; 0 for none. */
  occluder: number;
}

/** The part of the level that is in view: the height of the floor of interest, and above which all is cut away. */
export interface Storey {
  floor: number;
  cut: number;
}

const STEP = 0.6;
/** What is higher than this above a storey's floor is a wall or a roof, if that floor goes on under it. */
const FURNITURE = 1.6;
/** A pointer on a wall means the floor this far in front of it. */
const OFF_THE_WALL = 0.5;
const SIDES = [0, 1, 2, 3].map((i) => new Vector3().setFromCylindricalCoords(0.55, (i * Math.PI) / 4, 0));

export const atHeight = (height: number): Plane => new Plane(UP, -height);

export class Floors {
  /** The height at which actors stand; null if the level has floors of its own, beyond which there is nothing. */
  readonly plane: number | null;
  readonly #run: Run;
  readonly #bottom: number;
  readonly #top: number;

  constructor(run: Run, bounds: Box3, hasMesh: boolean) {
    const plane = run.axes.meters(run.world.ground.settings().plane);
    this.#run = run;
    this.#bottom = bounds.min.y - 1;
    this.#top = bounds.max.y + 1;
    this.plane = hasMesh && this.#hasOwnFloors(bounds) ? null : plane;
  }

  /** The first solid thing on a line. */
  hit(from: Vector3, to: Vector3): { point: Vector3; occluder: number } | null {
    const { axes, world } = this.#run;
    const ray = { from: axes.toWorld(from), to: axes.toWorld(to), purpose: "solid" } as const;
    const [answer] = ifAnswered(() => world.castRays([ray])) ?? [];
    return answer?.transmission === 0
      ? { point: from.clone().lerp(to, answer.fraction), occluder: answer.blocker }
      : null;
  }

  /** The surface at or under a point; else the plane, if there is one. */
  under(point: Vector3): Vector3 | null {
    const found = this.hit(raised(point, 0.05), point.clone().setY(Math.min(point.y - 1, this.#bottom)))?.point;
    return found ?? (this.plane === null ? null : point.clone().setY(this.plane));
  }

  /** How far over someone's feet the roof is; Infinity in the open. */
  headroom(feet: Vector3): number {
    return (this.hit(raised(feet, FURNITURE), raised(feet, 200))?.point.y ?? Infinity) - feet.y;
  }

  /** The height of the floor that shows from above at a place, or NaN. */
  heightAt(x: number, z: number, { floor, cut }: Storey): number {
    const between = (high: number, low: number) => this.hit(new Vector3(x, high, z), new Vector3(x, low, z))?.point.y;
    const seen = this.plane ?? between(Math.min(cut, this.#top), this.#bottom) ?? NaN;
    return seen > floor + FURNITURE && this.plane === null ? (between(floor + STEP, floor - STEP) ?? seen) : seen;
  }

  /** What a ray from the camera meets, once it is under the cut. */
  picked(ray: Ray, { cut }: Storey): Spot | null {
    const entry = Math.min(cut, this.#top - 0.9);
    const from = (ray.origin.y > entry && ray.intersectPlane(atHeight(entry), new Vector3())) || ray.origin;
    const onPlane = this.plane === null ? null : ray.intersectPlane(atHeight(this.plane), new Vector3());
    const end = ray.intersectPlane(atHeight(this.#bottom), new Vector3()) ?? ray.at(10_000, new Vector3());
    const hit = this.hit(from, end);
    // An endless shape stops the ray where it starts, and has no top.
    const point = hit && (hit.point.distanceTo(from) > 0 || !onPlane) ? hit.point : onPlane;
    if (!point) {
      return null;
    }
    const level = ray.direction.clone().setY(0);
    const before = point.clone().addScaledVector(level.normalize(), -OFF_THE_WALL);
    const floor = this.#standing(point, STEP) ?? (ray.direction.y > -0.99 ? this.#standing(before, Infinity) : null);
    return { point: floor ?? point, isFloor: floor !== null, occluder: hit?.occluder ?? 0 };
  }

  /** The way that a guard would walk, or null. */
  route(from: Vector3, to: Vector3): Vector3[] | null {
    const { axes, world } = this.#run;
    const { outcome, points } = world.ground.route(axes.toWorld(from), axes.toWorld(to), 3 * from.distanceTo(to) + 100);
    return outcome === "found" ? points.map(({ position }) => axes.toView(position)) : null;
  }

  #standing(near: Vector3, deepest: number): Vector3 | null {
    const { axes, world } = this.#run;
    const found = world.ground.floor(axes.toWorld(raised(near, 0.05)));
    const floor = found && axes.toView(found);
    // The library falls back on its plane, even beside a level that has floors.
    const isReal = floor && (this.plane !== null || this.hit(raised(floor, STEP), raised(floor, -STEP)));
    return isReal && near.y - floor.y < deepest && !this.#isPerch(floor) ? floor : null;
  }

  /** The top of a wall is a floor to the library, but from above it looks like the ground. */
  #isPerch(floor: Vector3): boolean {
    const dropsAt = (side: Vector3) => (this.under(raised(floor, STEP).add(side))?.y ?? -Infinity) < floor.y - 1;
    return SIDES.some((side) => dropsAt(side) && dropsAt(side.clone().negate()));
  }

  /** A mesh may be walls alone. It is not if someone stands on it, or if it lies under much of its extent. */
  #hasOwnFloors({ min, max }: Box3): boolean {
    const { axes, roster } = this.#run;
    const isStoodOn = roster.members.slice(0, 50).some(({ index }) => {
      const feet = axes.toView(roster.poses.positions, index);
      return this.hit(raised(feet, STEP), raised(feet, -STEP));
    });
    const covered = Array.from({ length: 100 }).filter((_, i) => {
      const share = new Vector3((i % 10) + 0.5, 0, Math.floor(i / 10) + 0.5).divideScalar(10);
      const place = max.clone().sub(min).multiply(share).add(min);
      return this.hit(place.clone().setY(this.#top), place.setY(this.#bottom));
    });
    return isStoodOn || covered.length > 40;
  }
}
