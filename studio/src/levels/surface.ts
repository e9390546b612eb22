// What the readers of level files hand over. Its counterpart is cli/mesh/reading.c.
import type { MeshPart } from "wary";
import { type Transform, transformed } from "./transform.ts";

export const MAX_NODE_DEPTH = 1000;

/** Gives the bytes of a file that is named relative to the level, if it was opened too. */
export type Beside = (path: string) => ArrayBuffer | undefined;

/** Triangles of one material. Points that no triangle uses still count towards the centre that a mesh turns about. */
export interface Surface {
  /** x, y, z for each. */
  points: Float64Array;
  indices: Uint32Array;
  material: string;
  transparent: boolean;
}

/** Only here are coordinates rounded to floats. */
export function placeSurface({ points, ...rest }: Surface, transform: Transform, nodes: readonly string[]): MeshPart {
  const vertices = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      // Adding to 0 turns -0 into 0, which the hash tells apart.
      vertices[at + axis] = 0 + transformed(transform, points, at, axis);
    }
  }
  return { ...rest, vertices, nodes };
}

/** Exporters on Windows write backslashes. */
export const readBeside = (beside: Beside, name: string): ArrayBuffer | undefined => beside(name.replaceAll("\\", "/"));
