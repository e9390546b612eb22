// Affine transforms in doubles. Each sum and product is in the order of cli/mesh/transform.c, so that it rounds alike.

/** The top three rows of a 4 x 4 matrix that acts on columns, row after row. */
export type Transform = readonly number[];

export const IDENTITY: Transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

/** The transform that applies `inner`, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  return IDENTITY.map((_, i) => {
    const column = i % 4;
    const row = i - column;
    const turned = outer[row] * inner[column] + outer[row + 1] * inner[4 + column] + outer[row + 2] * inner[8 + column];
    return turned + (column === 3 ? outer[row + 3] : 0);
  });
}

/** Scales, then turns by a quaternion, then moves. */
export function transformOf(move: ArrayLike<number>, turn: ArrayLike<number>, scale: ArrayLike<number>): Transform {
  const [x, y, z, w] = Array.from(turn);
  const rows = [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
  return IDENTITY.map((_, i) => (i % 4 === 3 ? move[i >> 2] : rows[i >> 2][i % 4] * scale[i % 4]));
}

/** From 16 numbers, column by column. */
export function transformOfColumns(columns: ArrayLike<number>): Transform {
  return IDENTITY.map((_, i) => columns[4 * (i % 4) + (i >> 2)]);
}

/** One coordinate of the point that starts at `points[at]`, transformed. */
export function transformed(by: Transform, points: Float64Array, at: number, axis: number): number {
  const row = 4 * axis;
  return by[row] * points[at] + by[row + 1] * points[at + 1] + by[row + 2] * points[at + 2] + by[row + 3];
}
