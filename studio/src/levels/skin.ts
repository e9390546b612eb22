// Puts each point of a skinned surface at the weighted mean of where its joints hold it, as cli/mesh/skin.c does.
import { type Transform, transformed } from "./transform.ts";

export class Skinning {
  readonly #points: Float64Array;
  readonly #sums: Float64Array;
  readonly #totals: Float64Array;

  constructor(points: Float64Array) {
    this.#points = points;
    this.#sums = new Float64Array(points.length);
    this.#totals = new Float64Array(points.length / 3);
  }

  addInfluence(point: number, joint: Transform, weight: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.#sums[3 * point + axis] += weight * transformed(joint, this.#points, 3 * point, axis);
    }
    this.#totals[point] += weight;
  }

  /** The moved points. One without weights follows `fallback`. */
  end(fallback: Transform): Float64Array {
    this.#totals.forEach((total, point) => total === 0 && this.addInfluence(point, fallback, 1));
    return this.#sums.map((sum, i) => sum / this.#totals[Math.floor(i / 3)]);
  }
}
