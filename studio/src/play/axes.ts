import { Matrix4, Vector3 } from "three";
import type { Axis, Vec3 } from "wary";

export const UP = new Vector3(0, 1, 0);

export const raised = (point: Vector3, height: number): Vector3 => point.clone().setY(point.y + height);

/** The studio works in metres, right-handed and with y up, whatever a scenario or a game's recording has. */
export class Axes {
  /** From the world to the view. */
  readonly matrix: Matrix4;
  readonly #zUp: boolean;
  readonly #units: number;
  /** What the view's z is, in units of the world's remaining axis. */
  readonly #depth: number;

  constructor(up: Axis, unitsPerMeter = 1, leftHanded = false) {
    this.#zUp = up === "z";
    this.#units = unitsPerMeter;
    this.#depth = this.#zUp === leftHanded ? unitsPerMeter : -unitsPerMeter;
    this.matrix = new Matrix4().makeBasis(this.toView([1, 0, 0]), this.toView([0, 1, 0]), this.toView([0, 0, 1]));
  }

  toView(values: ArrayLike<number>, index = 0, into = new Vector3()): Vector3 {
    const [x, y, z] = [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
    const [height, depth] = this.#zUp ? [z, y] : [y, z];
    return into.set(x / this.#units, height / this.#units, depth / this.#depth);
  }

  toWorld({ x, y, z }: Vector3): Vec3 {
    const [across, height, depth] = [x * this.#units, y * this.#units, z * this.#depth];
    return this.#zUp ? [across, depth, height] : [across, height, depth];
  }

  /** A file's vector of two numbers, which lies in the ground plane, as three. */
  unflatten([across, depth]: number[]): Vec3 {
    return this.#zUp ? [across, depth, 0] : [across, 0, depth];
  }

  flatten([x, y, z]: number[]): number[] {
    return [x, this.#zUp ? y : z];
  }

  meters(length: number): number {
    return length / this.#units;
  }
}
