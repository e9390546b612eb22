// One primitive of a glTF mesh, as it stands with no animation playing. See cli/mesh/gltf_surface.c.
import { readAccessor } from "./gltf-accessor.ts";
import { type Gltf, unreadable } from "./gltf-file.ts";
import { has, listOf, member, sizeOf, textOf } from "./gltf-json.ts";
import { Skinning } from "./skin.ts";
import type { Surface } from "./surface.ts";
import type { Transform } from "./transform.ts";

const [TRIANGLES, TRIANGLE_FAN] = [4, 6];
const DRACO = "KHR_draco_mesh_compression";

/** How a node shapes its mesh. */
export interface Pose {
  /** Of the morph targets. */
  weights: number[];
  /** From the mesh's space to the world. There are none without a skin. */
  joints: Transform[];
}

export const isSkinned = (primitive: unknown, { joints }: Pose): boolean =>
  joints.length > 0 && has(primitive, "attributes", "JOINTS_0");

/** An accessor without data reads as zeros, which would make a wall that blocks nothing. */
function readStored(gltf: Gltf, index: unknown, width: 1 | 3): Float64Array {
  const accessor = gltf.item("accessors", index);
  if (!has(accessor, "bufferView") && !has(accessor, "sparse")) {
    throw new Error(`accessors[${Number(index)}] has no data; export it without compression`);
  }
  return readAccessor(gltf, index, width);
}

/** Which of a primitive's corners is the `i`th of its triangles' corners. */
function cornerOf(mode: number, i: number): number {
  const [triangle, corner] = [Math.floor(i / 3), i % 3];
  if (mode === TRIANGLE_FAN) {
    return corner === 0 ? 0 : triangle + corner;
  }
  // A strip's odd triangles are turned over, so that all face the same way.
  return triangle + (triangle % 2 ? 2 - corner : corner);
}

function readTriangles(gltf: Gltf, primitive: unknown, pointCount: number): Uint32Array {
  const mode = sizeOf(primitive, "mode", TRIANGLES);
  if (mode > TRIANGLE_FAN) {
    throw new Error(`a primitive's 'mode' is ${mode}, but must be from 0 to 6`);
  }
  const corners = has(primitive, "indices") ? readStored(gltf, member(primitive, "indices"), 1) : undefined;
  const count = corners?.length ?? pointCount;
  // The modes before TRIANGLES are points and lines, which block nothing.
  const triangles = mode < TRIANGLES || count < 3 ? 0 : mode === TRIANGLES ? Math.floor(count / 3) : count - 2;
  const indices = new Uint32Array(3 * triangles);
  for (let i = 0; i < indices.length; i++) {
    const at = mode === TRIANGLES ? i : cornerOf(mode, i);
    const index = corners ? corners[at] : at;
    if (!(index >= 0 && index < pointCount)) {
      throw new Error(`a triangle names vertex ${index}, but its primitive has only ${pointCount}`);
    }
    indices[i] = index;
  }
  return indices;
}

function readPerVertex(gltf: Gltf, index: unknown, width: 3 | 4, points: Float64Array, what: string): Float64Array {
  const values = readAccessor(gltf, index, width);
  if (values.length / width !== points.length / 3) {
    throw new Error(`a primitive has ${points.length / 3} vertices, but its ${what} has ${values.length / width}`);
  }
  return values;
}

function morph(gltf: Gltf, primitive: unknown, { weights }: Pose, points: Float64Array): void {
  weights.forEach((weight, i) => {
    const target = member(listOf(primitive, "targets")[i], "POSITION");
    if (target !== undefined && weight !== 0) {
      readPerVertex(gltf, target, 3, points, "morph target").forEach((move, j) => (points[j] += weight * move));
    }
  });
}

function skin(gltf: Gltf, primitive: unknown, { joints }: Pose, points: Float64Array): Float64Array {
  const skinning = new Skinning(points);
  const influences = (name: string) => {
    if (!has(primitive, "attributes", name)) {
      throw new Error(`a primitive with a skin has no ${name}`);
    }
    return readPerVertex(gltf, member(primitive, "attributes", name), 4, points, name);
  };
  // Each set holds four joints for each vertex.
  for (let set = 0; has(primitive, "attributes", `JOINTS_${set}`); set++) {
    const [numbers, weights] = [influences(`JOINTS_${set}`), influences(`WEIGHTS_${set}`)];
    numbers.forEach((joint, i) => {
      if (joint >= 0 && joint < joints.length) {
        skinning.addInfluence(Math.floor(i / 4), joints[Math.trunc(joint)], weights[i]);
      } else if (weights[i] !== 0) {
        throw new Error(`a vertex names joint ${joint}, but its skin has only ${joints.length}`);
      }
    });
  }
  // A vertex without weights follows the first joint, and so stays with the rest of the mesh.
  return skinning.end(joints[0]);
}

function readMaterial(gltf: Gltf, index: unknown): Pick<Surface, "material" | "transparent"> {
  if (index === undefined) {
    return { material: "", transparent: false };
  }
  const material = gltf.item("materials", index);
  const transmission = member(material, "extensions", "KHR_materials_transmission", "transmissionFactor");
  return {
    // One without a name is given one, so that a mesh entry can still pick it.
    material: textOf(material, "name") || `material_${Number(index)}`,
    transparent:
      (textOf(material, "alphaMode") ?? "OPAQUE") !== "OPAQUE" ||
      (typeof transmission === "number" && transmission > 0),
  };
}

/** A skin leaves the surface in the world's space. A primitive without positions is not drawn, and has none. */
export function readSurface(gltf: Gltf, primitive: unknown, pose: Pose): Surface | undefined {
  const position = member(primitive, "attributes", "POSITION");
  if (position === undefined) {
    return undefined;
  }
  if (has(primitive, "extensions", DRACO) && !has(gltf.item("accessors", position), "bufferView")) {
    throw unreadable(DRACO);
  }
  const points = readStored(gltf, position, 3);
  const indices = readTriangles(gltf, primitive, points.length / 3);
  morph(gltf, primitive, pose, points);
  return {
    points: isSkinned(primitive, pose) ? skin(gltf, primitive, pose, points) : points,
    indices,
    ...readMaterial(gltf, member(primitive, "material")),
  };
}
