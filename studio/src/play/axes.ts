import { Matrix4, Vector3 } from "three";
import type { Axis, Vec3 } from "wary";

/** The studio works with y up, whichever way is up in the scenario. */
export class Axes {
  readonly matrix: Matrix4;
  readonly #zUp: boolean;

  constructor(up: Axis) {
    this.#zUp = up === "z";
    this.matrix = new Matrix4().makeRotationX(this.#zUp ? -Math.PI / 2 : 0);
  }

  toView(values: ArrayLike<number>, index = 0, into = new Vector3()): Vector3 {
    const [x, y, z] = [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
    return this.#zUp ? into.set(x, z, -y) : into.set(x, y, z);
  }

  toWorld({ x, y, z }: Vector3): Vec3 {
    return this.#zUp ? [x, -z, y] : [x, y, z];
  }
}
