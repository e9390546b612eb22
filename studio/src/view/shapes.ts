// The geometry of occluders. It is kept from one run to the next, since every edit of the level makes a new run.
import * as three from "three";
import type { Mesh, OccluderState } from "wary";
import type { Run } from "../play/run.ts";

/** How high something endless is drawn. */
export const TALL = 2.5;
const MOST_CORNERS_WITH_EDGES = 300_000;

export interface Shape {
  faces: three.BufferGeometry;
  /** Seen from above, a wall without thickness has nothing else. */
  edges: three.BufferGeometry | null;
}

interface Corners {
  vertices: Float32Array;
  indices?: Uint32Array;
}

/** Tells one mesh from another across runs, whose ids mean nothing to each other. */
function fingerprintOf({ vertices, indices = new Uint32Array() }: Corners): string {
  const mix = (hash: number, word: number) => Math.imul(hash ^ word, 0x01000193) ^ (hash >>> 15);
  const words = new Uint32Array(vertices.buffer, vertices.byteOffset, vertices.length);
  return [words.length, words.reduce(mix, 1), indices.length, indices.reduce(mix, 1)].join();
}

function meshFaces({ vertices, indices }: Corners): three.BufferGeometry {
  return new three.BufferGeometry()
    .setAttribute("position", new three.BufferAttribute(vertices, 3))
    .setIndex(indices ? new three.BufferAttribute(indices, 1) : null);
}

/** In the world's own axes and units. */
function plainFaces({ axes }: Run, { shape, halfExtents, radius, endless, ...wall }: OccluderState) {
  const standUp = (geometry: three.BufferGeometry) =>
    geometry.translate(0, TALL / 2, 0).applyMatrix4(axes.matrix.clone().invert());
  if (shape === "wall") {
    const [from, to] = [axes.toView(wall.from).setY(0), axes.toView(wall.to).setY(0)];
    const slab = new three.BoxGeometry(from.distanceTo(to), TALL, 0.2).rotateY(
      Math.atan2(from.z - to.z, to.x - from.x),
    );
    return standUp(slab.translate((from.x + to.x) / 2, 0, (from.z + to.z) / 2));
  }
  if (shape === "sphere") {
    return endless
      ? standUp(new three.CylinderGeometry(axes.meters(radius), axes.meters(radius), TALL, 32))
      : new three.SphereGeometry(radius, 32, 16);
  }
  const { x, z } = axes.toView(halfExtents);
  return endless
    ? standUp(new three.BoxGeometry(2 * x, TALL, 2 * Math.abs(z)))
    : new three.BoxGeometry(...halfExtents.map((half) => 2 * half));
}

export class Shapes {
  readonly #made = new Map<string, Shape>();
  readonly #meshes = new WeakMap<Mesh, { key: string; corners: Corners }>();

  of(run: Run, state: OccluderState): Shape {
    const { shape, mesh, halfExtents, radius, endless, from, to } = state;
    const found = mesh && this.#cornersOf(run, mesh);
    const key = found?.key ?? JSON.stringify([shape, halfExtents, radius, endless, from, to, run.axes.matrix]);
    let made = this.#made.get(key);
    if (!made) {
      const faces = found ? meshFaces(found.corners) : plainFaces(run, state);
      const corners = (faces.index ?? faces.attributes.position).count;
      const hasEdges = shape !== "sphere" && corners < MOST_CORNERS_WITH_EDGES;
      made = { faces, edges: hasEdges ? new three.EdgesGeometry(faces, 35) : null };
      this.#made.set(key, made);
    }
    return made;
  }

  keepOnly(used: Set<Shape>): void {
    for (const [key, shape] of this.#made) {
      if (!used.has(shape)) {
        shape.faces.dispose();
        shape.edges?.dispose();
        this.#made.delete(key);
      }
    }
  }

  #cornersOf({ player }: Run, mesh: Mesh) {
    if (!this.#meshes.has(mesh)) {
      const corners = player.triangles(mesh) ?? { vertices: mesh.triangles() };
      this.#meshes.set(mesh, { key: fingerprintOf(corners), corners });
    }
    return this.#meshes.get(mesh);
  }
}
