// Triangles: from arrays or three.js objects, and into C.
import type { Engine } from "./engine.js";
import { type Axis, ENUMS, MESH_DEF } from "./generated/abi.js";
import { countOf, putDef, valueOfWord } from "./structs.js";
import { partsOf, type ThreeGeometry, type ThreeObject } from "./three.js";
import { refuse } from "./values.js";

export interface Triangles {
  /** x, y, z for each vertex. */
  vertices: ArrayLike<number>;
  /** Three to a triangle. Without them, the vertices are taken in threes. */
  indices?: ArrayLike<number> | null;
}

/** Triangles with the names by which a mesh entry's `parts` can pick them. */
export interface MeshPart extends Triangles {
  /** The names of its node and of the nodes above it. */
  nodes?: readonly string[];
  material?: string | null;
  /** For `checkLevel()`. */
  transparent?: boolean;
}

export interface MeshParts {
  parts: readonly MeshPart[];
  /** If the scenario's up is the other axis, the mesh is turned to stand upright. By default it is taken as it is. */
  up?: Axis;
}

export type MeshSource = Triangles | ThreeObject | ThreeGeometry;

/** Gives the triangles of a mesh that a level names, in metres, or throws. */
export type MeshReader = (path: string) => MeshSource | MeshParts | undefined;

const isThree = (source: unknown): source is ThreeObject | ThreeGeometry =>
  "matrixWorld" in Object(source) || "isBufferGeometry" in Object(source);

/** All that `partsOf()` finds in a three.js object or geometry, as one mesh. */
export function trianglesOf(object: ThreeObject | ThreeGeometry): { vertices: Float32Array; indices: Uint32Array } {
  const parts = partsOf(object);
  const vertices = new Float32Array(parts.reduce((sum, part) => sum + part.vertices.length, 0));
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [coordinates, corners] = [0, 0];
  for (const part of parts) {
    vertices.set(part.vertices, coordinates);
    part.indices.forEach((index) => (indices[corners++] = coordinates / 3 + index));
    coordinates += part.vertices.length;
  }
  return { vertices, indices };
}

/** @internal Borrows a wary_mesh_def. */
export function putMesh(engine: Engine, source: MeshSource, name?: string): number {
  const { vertices, indices } = isThree(source) ? trianglesOf(source) : (Object(source) as Triangles);
  if (typeof vertices?.length !== "number") {
    const wanted = "{vertices, indices}, a three.js object such as gltf.scene, or a BufferGeometry";
    refuse("the mesh", source, wanted);
  }
  const inThrees = (field: string, count: number) =>
    count % 3 === 0 ? count / 3 : refuse(`the number of ${field}`, count, "a multiple of 3");
  const vertexCount = inThrees("coordinates", vertices.length);
  const triangleCount = indices ? inThrees("indices", indices.length) : inThrees("vertices", vertexCount);
  const corners = indices && Uint32Array.from(indices, (index) => countOf("an index", index));
  const def = putDef({ engine }, MESH_DEF, engine.c.wary_mesh_def_init, { name });
  engine.setUint(def + MESH_DEF.at.vertices, engine.putBytes(new Float32Array(vertices)));
  engine.setUint(def + MESH_DEF.at.indices, corners ? engine.putBytes(corners) : 0);
  engine.setUint(def + MESH_DEF.at.vertexCount, vertexCount);
  engine.setUint(def + MESH_DEF.at.triangleCount, triangleCount);
  return def;
}

/** @internal Answers a wary_read_fn with what a MeshReader gave. */
export function replyWithMesh(engine: Engine, reply: number, found: MeshSource | MeshParts): void {
  const { parts, up }: MeshParts = isThree(found)
    ? { parts: partsOf(found) }
    : "parts" in Object(found) && !("vertices" in found)
      ? found
      : { parts: [found as Triangles] };
  if (up !== undefined) {
    engine.c.wary_reply_up(reply, valueOfWord("up", ENUMS.axis, up));
  }
  // Without any call, the cause would be that there was no answer, not that there are no triangles.
  for (const part of parts.length > 0 ? parts : [{ vertices: [] }]) {
    engine.scope(() => {
      const names = Uint32Array.from(part.nodes ?? [], (node) => engine.putText(node, "a node"));
      const [def, material] = [putMesh(engine, part), engine.putText(part.material, "the material")];
      engine.c.wary_reply_part(reply, def, engine.putBytes(names), names.length, material, part.transparent ? 1 : 0);
    });
  }
}

/** @internal Copies a wary_mesh_def whose vertices and indices are packed. */
export function readMesh(engine: Engine, def: number): { vertices: Float32Array; indices: Uint32Array } {
  const triples = (pointer: number, counter: number) => {
    const start = engine.uint(def + pointer);
    return engine.bytes.buffer.slice(start, start + 12 * engine.uint(def + counter));
  };
  const { at } = MESH_DEF;
  return {
    vertices: new Float32Array(triples(at.vertices, at.vertexCount)),
    indices: new Uint32Array(triples(at.indices, at.triangleCount)),
  };
}
