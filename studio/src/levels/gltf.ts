// Reads glTF into the same triangles as the wary command, bit for bit. This walks the scene as cli/mesh/gltf_scene.c
// does. The three.js loader is no use for that: it rounds some transforms to floats, and takes matrices apart.
import type { MeshPart } from "wary";
import { readAccessor } from "./gltf-accessor.ts";
import { Gltf } from "./gltf-file.ts";
import { has, listOf, member, numbersOf, textOf } from "./gltf-json.ts";
import { isSkinned, readSurface } from "./gltf-surface.ts";
import { type Beside, MAX_NODE_DEPTH, placeSurface } from "./surface.ts";
import { compose, IDENTITY, type Transform, transformOf, transformOfColumns } from "./transform.ts";

/** A node should have one parent, but some files share nodes. This stops one that shares them without end. */
const MAX_VISITS_PER_NODE = 1000;

const PARTS = [
  { key: "translation", width: 3, atRest: [0, 0, 0] },
  { key: "rotation", width: 4, atRest: [0, 0, 0, 1] },
  { key: "scale", width: 3, atRest: [1, 1, 1] },
] as const;

interface NodeWalk {
  gltf: Gltf;
  /** From a node's index to its parent's. */
  parents: Map<unknown, number>;
  visitsLeft: number;
  parts: MeshPart[];
}

function localTransform(node: object): Transform {
  const columns = numbersOf(node, "matrix", 16);
  const [move, turn, scale] = PARTS.map(({ key, width, atRest }) => numbersOf(node, key, width) ?? atRest);
  return columns ? transformOfColumns(columns) : transformOf(move, turn, scale);
}

/** Applies the transforms of a node and of all those above it, from the node upwards. */
function carryToWorld({ gltf, parents }: NodeWalk, index: unknown, transform: Transform): Transform {
  for (let depth = 0; depth < MAX_NODE_DEPTH; depth++) {
    transform = compose(localTransform(gltf.item("nodes", index)), transform);
    index = parents.get(index);
    if (index === undefined) {
      return transform;
    }
  }
  throw new Error("the nodes of a skin form a circle");
}

function readJoints(walk: NodeWalk, index: unknown): Transform[] {
  const skin = walk.gltf.item("skins", index);
  const [joints, matrices] = [listOf(skin, "joints"), member(skin, "inverseBindMatrices")];
  const binds = matrices === undefined ? undefined : readAccessor(walk.gltf, matrices, 16);
  if (binds && binds.length < 16 * joints.length) {
    throw new Error(`skins[${Number(index)}] has more joints than inverseBindMatrices`);
  }
  return joints.map((joint, i) =>
    carryToWorld(walk, joint, binds ? transformOfColumns(binds.subarray(16 * i)) : IDENTITY),
  );
}

/** The places of a node's mesh, within the node. */
function readInstances(gltf: Gltf, node: object): Transform[] {
  const stored = PARTS.map(({ key, width }) => {
    const index = member(node, "extensions", "EXT_mesh_gpu_instancing", "attributes", key.toUpperCase());
    return index === undefined ? undefined : readAccessor(gltf, index, width);
  });
  const [length = 1, ...others] = stored.flatMap((values, i) => (values ? values.length / PARTS[i].width : []));
  if (others.some((other) => other !== length)) {
    throw new Error("the attributes of an EXT_mesh_gpu_instancing differ in length");
  }
  return Array.from({ length }, (_, i) => {
    const [move, turn, scale] = PARTS.map(
      ({ width, atRest }, j) => stored[j]?.subarray(i * width, (i + 1) * width) ?? atRest,
    );
    return transformOf(move, turn, scale);
  });
}

function addMesh(walk: NodeWalk, node: object, world: Transform, names: string[]): void {
  const { gltf, parts } = walk;
  const mesh = gltf.item("meshes", member(node, "mesh"));
  if (!Array.isArray(member(mesh, "primitives"))) {
    throw new Error(`meshes[${Number(member(node, "mesh"))}] has no list of 'primitives'`);
  }
  const weighted = has(node, "weights") ? node : mesh;
  const pose = {
    weights: numbersOf(weighted, "weights", listOf(weighted, "weights").length) ?? [],
    joints: has(node, "skin") ? readJoints(walk, member(node, "skin")) : [],
  };
  const instances = readInstances(gltf, node);
  for (const primitive of listOf(mesh, "primitives")) {
    const surface = readSurface(gltf, primitive, pose);
    const outer = isSkinned(primitive, pose) ? IDENTITY : world;
    if (surface) {
      instances.forEach((instance) => parts.push(placeSurface(surface, compose(outer, instance), names)));
    }
  }
}

function addNodes(walk: NodeWalk, indices: unknown, parent: Transform, above: string[]): void {
  if (indices !== undefined && !Array.isArray(indices)) {
    throw new Error("a scene's 'nodes' and a node's 'children' must be lists");
  }
  for (const index of indices ?? []) {
    const node = walk.gltf.item("nodes", index);
    if (above.length === MAX_NODE_DEPTH) {
      throw new Error(`its nodes form a circle, or are nested more than ${MAX_NODE_DEPTH} deep`);
    }
    if (walk.visitsLeft-- === 0) {
      throw new Error("its nodes have several parents each, which glTF does not allow");
    }
    const [world, names] = [compose(parent, localTransform(node)), [...above, textOf(node, "name") ?? ""]];
    if (has(node, "mesh")) {
      addMesh(walk, node, world, names);
    }
    addNodes(walk, member(node, "children"), world, names);
  }
}

/** Of several scenes, a viewer shows the one that the file names, or else the first. */
function readScene(gltf: Gltf): MeshPart[] {
  if (!has(gltf.root, "scene") && listOf(gltf.root, "scenes").length === 0) {
    throw new Error("it has no scene");
  }
  const scene = gltf.item("scenes", member(gltf.root, "scene") ?? 0);
  const nodes = listOf(gltf.root, "nodes");
  const walk: NodeWalk = { gltf, parents: new Map(), visitsLeft: MAX_VISITS_PER_NODE * nodes.length, parts: [] };
  nodes.forEach((node, i) =>
    listOf(node, "children").forEach((child) => {
      gltf.item("nodes", child);
      walk.parents.set(child, i);
    }),
  );
  addNodes(walk, member(scene, "nodes"), IDENTITY, []);
  return walk.parts;
}

/** `beside` gives the bytes of a buffer's file, if they were opened too. Nothing is fetched. */
export function readGltf(bytes: ArrayBuffer, beside: Beside): Promise<MeshPart[]> {
  return new Promise((resolve) => resolve(readScene(new Gltf(bytes, beside))));
}
