// The triangles of three.js objects, where it would draw them. three.js is known by its shape, and never imported.
import { WaryError } from "./values.js";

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

/** A three.js BufferGeometry. */
export interface ThreeGeometry {
  isBufferGeometry: boolean;
  attributes: object;
}

/** Triangles of one material, with the names by which a mesh entry's `parts` can pick them. */
export interface ThreePart {
  vertices: Float32Array;
  indices: Uint32Array;
  nodes: string[];
  material: string;
  transparent: boolean;
}

interface Range {
  start: number;
  count: number;
}

interface Geometry {
  index: Attribute | null;
  attributes: { position?: Attribute };
  drawRange?: Range;
  groups?: (Range & { materialIndex: number })[];
}

interface Material {
  name?: string;
  transparent?: boolean;
  alphaTest?: number;
  transmission?: number;
}

interface Vector {
  clone(): Vector;
  toArray(): number[];
}

interface Matrix {
  elements: ArrayLike<number>;
  clone(): Matrix;
}

interface Node extends ThreeObject {
  name?: string;
  userData?: { name?: unknown; originalName?: unknown };
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  matrixWorld: Matrix;
  position: Vector;
  geometry: Geometry;
  material?: Material | Material[];
  morphTargetInfluences?: number[];
  skeleton?: { bones: ThreeObject[] };
  instanceMatrix?: { array: Float32Array };
  updateMatrixWorld(): void;
  getVertexPosition(index: number, target: Vector): Vector;
}

interface InstancedMesh extends Node {
  count: number;
  instanceMatrix: { array: Float32Array };
  morphTexture?: object | null;
  getMorphAt(instance: number, into: Node): void;
}

interface BatchedMesh extends Node {
  instanceCount: number;
  maxInstanceCount: number;
  getGeometryIdAt(instance: number): number;
  getGeometryRangeAt(geometry: number): Range;
  getMatrixAt(instance: number, into: Matrix): Matrix;
}

/** Moves a vertex, which it knows by its number, to where it is drawn. */
type Placer = (vertex: number[], index: number) => number[];

const EVERYTHING = { start: 0, count: Infinity };

function transformed(m: ArrayLike<number>, [x, y, z]: number[]): number[] {
  return [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
}

function overlap(a: Range, b: Range): Range {
  const start = Math.max(a.start, b.start);
  return { start, count: Math.max(0, Math.min(a.start + a.count, b.start + b.count) - start) };
}

/** A range that is not the whole geometry takes only its own vertices: a batch holds many meshes in one buffer. */
function trianglesIn({ index, attributes: { position } }: Geometry, range: Range, place: Placer) {
  const total = position ? (index ?? position).count : 0;
  const { start, count } = overlap(range, { start: 0, count: total });
  let indices = Uint32Array.from({ length: count - (count % 3) }, (_, i) => index?.getX(start + i) ?? start + i);
  let used = Array.from({ length: count === total ? (position?.count ?? 0) : 0 }, (_, i) => i);
  if (count < total) {
    used = [...new Set(indices)];
    const numbers = new Map(used.map((vertex, i) => [vertex, i]));
    indices = indices.map((vertex) => numbers.get(vertex) ?? 0);
  }
  const vertices = new Float32Array(3 * used.length);
  if (position) {
    used.forEach((at, i) => vertices.set(place([position.getX(at), position.getY(at), position.getZ(at)], at), 3 * i));
  }
  return { vertices, indices };
}

function partsOfDraw(mesh: Node, nodes: string[], range: Range, instance?: ArrayLike<number>): ThreePart[] {
  const { geometry, material, matrixWorld } = mesh;
  const posed = mesh.skeleton || mesh.morphTargetInfluences?.some(Boolean) ? mesh.position.clone() : null;
  const place: Placer = (stored, index) => {
    const vertex = posed ? mesh.getVertexPosition(index, posed).toArray() : stored;
    return transformed(matrixWorld.elements, instance ? transformed(instance, vertex) : vertex);
  };
  const groups = Array.isArray(material) && geometry.groups?.length ? geometry.groups : null;
  return (groups ?? [{ ...EVERYTHING, materialIndex: 0 }]).map((group) => {
    const { name = "", transparent, alphaTest, transmission } = [material].flat()[group.materialIndex] ?? {};
    const triangles = trianglesIn(geometry, overlap(range, group), place);
    return { ...triangles, nodes, material: name, transparent: Boolean(transparent || alphaTest || transmission) };
  });
}

/** three.js has no list of a batch's instances, and throws for the number of one that was deleted. */
function geometryOfInstance(batch: BatchedMesh, instance: number): number {
  try {
    return batch.getGeometryIdAt(instance);
  } catch {
    return -1;
  }
}

function partsOfBatch(batch: BatchedMesh, nodes: string[]): ThreePart[] {
  if (typeof batch.getGeometryRangeAt !== "function" || batch.instanceCount === undefined) {
    throw new WaryError("invalid", "this BatchedMesh cannot list its instances: use a later release of three.js");
  }
  const draws = [];
  for (let i = 0; i < batch.maxInstanceCount && draws.length < batch.instanceCount; i++) {
    const geometry = geometryOfInstance(batch, i);
    if (geometry >= 0) {
      const { elements } = batch.getMatrixAt(i, batch.matrixWorld.clone());
      draws.push(partsOfDraw(batch, nodes, batch.getGeometryRangeAt(geometry), elements));
    }
  }
  return draws.flat();
}

function partsOfInstances(mesh: InstancedMesh, nodes: string[], range: Range): ThreePart[] {
  // Each instance may have morph weights of its own. They go into a stand-in, which leaves the mesh as it was.
  const posed = Object.create(mesh) as Node;
  if (mesh.morphTexture) {
    const { morphAttributes } = mesh.geometry as { morphAttributes?: Record<string, unknown[]> };
    posed.morphTargetInfluences = Object.values(morphAttributes ?? {})[0]?.map(() => 0);
  }
  return Array.from({ length: mesh.count }, (_, i) => {
    if (mesh.morphTexture) {
      mesh.getMorphAt(i, posed);
    }
    return partsOfDraw(posed, nodes, range, mesh.instanceMatrix.array.subarray(16 * i));
  }).flat();
}

function partsOfMesh(mesh: Node, nodes: string[]): ThreePart[] {
  if (mesh.skeleton) {
    // The bones may lie outside the object, and only this update refreshes the mesh's bind matrix.
    mesh.skeleton.bones.forEach((bone) => bone.updateWorldMatrix(true, false));
    mesh.updateMatrixWorld();
  }
  const range = mesh.geometry.drawRange ?? EVERYTHING;
  if (mesh.isBatchedMesh) {
    return partsOfBatch(mesh as BatchedMesh, nodes);
  }
  return mesh.instanceMatrix ? partsOfInstances(mesh as InstancedMesh, nodes, range) : partsOfDraw(mesh, nodes, range);
}

function partsUnder(node: Node, above: string[]): ThreePart[] {
  // The loaders change the names in a file, and keep the originals in userData.
  const names = [node.name, node.userData?.name, node.userData?.originalName];
  const nodes = [...new Set([...above, ...names.filter((name): name is string => typeof name === "string" && !!name)])];
  const own = node.isMesh ? partsOfMesh(node, nodes) : [];
  return own.concat(node.children.flatMap((child) => partsUnder(child as Node, nodes)));
}

/** Every mesh in and under a three.js object, in world coordinates, with its instances, skin and morph targets. */
export function partsOf(source: ThreeObject | ThreeGeometry): ThreePart[] {
  if ("isBufferGeometry" in source) {
    const geometry = source as unknown as Geometry;
    const triangles = trianglesIn(geometry, geometry.drawRange ?? EVERYTHING, (vertex) => vertex);
    return [{ ...triangles, nodes: [], material: "", transparent: false }];
  }
  source.updateWorldMatrix(true, true);
  return partsUnder(source as Node, []);
}
