// Triangles: from arrays or three.js objects, and into C. three.js is known by its shape alone, and never imported.
import type { Engine } from "./engine.js";
import { MESH_DEF } from "./generated/abi.js";
import { countOf, putDef } from "./structs.js";
import { refuse } from "./values.js";

export interface Triangles {
  /** x, y, z for each vertex. */
  vertices: ArrayLike<number>;
  /** Three to a triangle. Without them, the vertices are taken in threes. */
  indices?: ArrayLike<number> | null;
}

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A three.js Object3D: a mesh, a group, or a loaded scene. */
export interface ThreeObject {
  matrixWorld: { elements: ArrayLike<number> };
  children: readonly ThreeObject[];
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  isMesh?: boolean;
  geometry: { index: Attribute | null; attributes: { position?: Attribute } };
  count: number;
  instanceMatrix?: { array: Float32Array };
}

function transformed(m: ArrayLike<number>, [x, y, z]: number[]): number[] {
  return [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
}

/** The triangles of every mesh in and under a three.js object, instances included, in world coordinates. */
export function trianglesOf(object: ThreeObject): { vertices: Float32Array; indices: Uint32Array } {
  const vertices: number[] = [];
  const indices: number[] = [];
  const place = ({ geometry: { index }, matrixWorld }: ThreeMesh, position: Attribute, instance?: Float32Array) => {
    const corners = (index ?? position).count;
    for (let i = 0; i < corners - (corners % 3); i++) {
      indices.push(vertices.length / 3 + (index ? index.getX(i) : i));
    }
    for (let i = 0; i < position.count; i++) {
      const vertex = [position.getX(i), position.getY(i), position.getZ(i)];
      vertices.push(...transformed(matrixWorld.elements, instance ? transformed(instance, vertex) : vertex));
    }
  };
  const visit = (node: ThreeMesh) => {
    const position = node.isMesh ? node.geometry.attributes.position : undefined;
    for (let i = 0; position && i < (node.instanceMatrix ? node.count : 1); i++) {
      place(node, position, node.instanceMatrix?.array.subarray(16 * i));
    }
    node.children.forEach((child) => visit(child as ThreeMesh));
  };
  object.updateWorldMatrix(true, true);
  visit(object as ThreeMesh);
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}

/** @internal Borrows a wary_mesh_def. */
export function putMesh(engine: Engine, source: Triangles | ThreeObject, name?: string): number {
  const { vertices, indices } = "matrixWorld" in source ? trianglesOf(source) : source;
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
