// Seeded level files that use every feature that can move a vertex. A slip in the order of two additions changes only
// a double's last bits, which rounding to a float nearly always hides. So the glTF meshes lie billions of metres
// away, and their root brings them back: those bits are then among the ones that are kept.
import { Matrix4, Quaternion, Vector3 } from "three";

const TYPES = { Int8: 5120, Uint8: 5121, Int16: 5122, Uint16: 5123, Uint32: 5125, Float32: 5126 };
const SHAPES = { 1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
const POINTS = 12;
const FAR = 1e10;

const times = (length, make) => Array.from({ length }, (_, i) => make(i));

function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => ((state = Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => low + (high - low) * fraction();
  const below = (count) => Math.floor(between(0, count));
  const vector = (reach) => times(3, () => between(-reach, reach));
  return {
    between,
    below,
    vector,
    pick: (...choices) => choices[below(choices.length)],
    turn: () => new Quaternion(...vector(1), between(-1, 1)).normalize().toArray().map(Math.fround),
    scale: () => times(3, () => Math.fround(between(0.5, 1.5) * (below(4) ? 1 : -1))),
  };
}

const matrixOf = ({ matrix, translation = [0, 0, 0], rotation, scale }) =>
  matrix
    ? new Matrix4().fromArray(matrix)
    : new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));

class GltfWriter {
  json = { asset: { version: "2.0" }, scenes: [{ nodes: [] }], materials: [{}, { name: "Glass", alphaMode: "BLEND" }] };
  bytes = Buffer.alloc(0);

  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  /** Elements of several values are spaced out, as in an interleaved buffer. */
  view(type, rows, spaced) {
    const size = globalThis[`${type}Array`].BYTES_PER_ELEMENT;
    const padded = rows.map((row) => (spaced ? [...row, ...times(8 - (row.length % 4), () => 99)] : row));
    const data = Buffer.from(globalThis[`${type}Array`].from(padded.flat()).buffer);
    const view = { buffer: 0, byteOffset: this.bytes.length, byteLength: data.length };
    this.bytes = Buffer.concat([this.bytes, data, Buffer.alloc(-data.length & 3)]);
    return this.add("bufferViews", { ...view, byteStride: spaced ? size * padded[0].length : undefined });
  }

  accessor(type, rows, { spaced, ...more } = {}) {
    const stored = { bufferView: this.view(type, rows, spaced), componentType: TYPES[type] };
    return this.add("accessors", { ...stored, count: rows.length, type: SHAPES[rows[0].length], ...more });
  }
}

/** The points are small and quantized. Two morph targets then bend them, and carry them to `far`. */
function addPrimitive(gltf, random, far, jointSets, mode) {
  const type = random.pick("Float32", "Int8", "Int16", "Uint16");
  const points = (count) => times(count, () => random.vector({ Float32: 2, Int8: 128 }[type] ?? 32768));
  const sparse = {
    count: 2,
    indices: { bufferView: gltf.view("Uint8", [[1], [7]]), componentType: TYPES.Uint8 },
    values: { bufferView: gltf.view(type, points(2)) },
  };
  const extras = { spaced: true, normalized: type !== "Float32", sparse: random.pick(sparse, undefined) };
  const attributes = { POSITION: gltf.accessor(type, points(POINTS), extras) };
  const table = (width, make) => times(POINTS, () => times(width, make));
  for (let set = 0; set < jointSets; set++) {
    const [joints, weights] = [table(4, () => random.below(3)), table(4, () => random.below(256))];
    attributes[`JOINTS_${set}`] = gltf.accessor("Uint8", joints);
    attributes[`WEIGHTS_${set}`] = gltf.accessor("Uint8", weights.with(0, [0, 0, 0, 0]), { normalized: true });
  }
  const moves = [table(3, () => random.between(-1, 1)), times(POINTS, () => far)];
  const corners = table(1, () => random.below(POINTS));
  return {
    attributes,
    targets: moves.map((rows) => ({ POSITION: gltf.accessor("Float32", rows) })),
    indices: random.pick(gltf.accessor(random.pick("Uint8", "Uint16", "Uint32"), corners), undefined),
    mode,
    material: random.pick(undefined, 0, 1),
  };
}

/** Either way of writing a transform. The matrix has a shear, which no rotation and scale can stand for. */
function randomTransform(random) {
  const parts = { translation: random.vector(9), rotation: random.turn(), scale: random.scale() };
  const shear = new Matrix4().makeShear(random.between(0, 0.3), 0, 0, 0, 0, 0);
  return random.pick(parts, { matrix: matrixOf(parts).multiply(shear).toArray() });
}

/** A chain of nodes that ends in a mesh of some kind. */
function addBranch(gltf, random, kind) {
  const far = random.vector(FAR).map(Math.fround);
  const modes = [random.pick(undefined, 4, 5, 6), random.below(7)];
  const primitives = modes.map((mode) => addPrimitive(gltf, random, far, kind === "skinned" ? 2 : 0, mode));
  const weights = [random.between(-1, 1), random.between(0.5, 1)];
  const mesh = gltf.add("meshes", { primitives, weights: kind === "plain" ? weights : [0, 0] });
  const leaf = { name: kind, mesh, weights: kind === "plain" ? undefined : weights };
  const inner = { rotation: random.turn(), scale: random.scale() };
  const thrice = (make) => gltf.accessor("Float32", times(3, make));
  let children = [];
  if (kind === "instanced") {
    const [ROTATION, SCALE] = [thrice(() => inner.rotation), thrice(() => inner.scale)];
    const attributes = { TRANSLATION: thrice(() => random.vector(5)), ROTATION, SCALE };
    leaf.extensions = { EXT_mesh_gpu_instancing: { attributes } };
  } else if (kind === "skinned") {
    children = times(3, () => gltf.add("nodes", { ...inner, translation: random.vector(2) }));
    const inverseBindMatrices = thrice(() => new Matrix4().makeTranslation(...random.vector(2)).toArray());
    leaf.skin = gltf.add("skins", { joints: children, inverseBindMatrices });
  } else {
    Object.assign(leaf, inner);
  }
  children = [...children, gltf.add("nodes", leaf)];
  const place = new Vector3(...far).multiplyScalar(weights[1]).applyMatrix4(matrixOf(inner));
  for (let depth = 0; depth < 3; depth++) {
    const transform = randomTransform(random);
    place.applyMatrix4(matrixOf(transform));
    children = [gltf.add("nodes", { ...transform, name: `depth ${depth}`, children })];
  }
  return gltf.add("nodes", { translation: place.negate().toArray(), children });
}

/** The text of a glTF file. */
export function randomGltf(seed) {
  const [gltf, random] = [new GltfWriter(), dice(seed)];
  gltf.json.scenes[0].nodes = ["plain", "instanced", "skinned"].map((kind) => addBranch(gltf, random, kind));
  const uri = `data:application/octet-stream;base64,${gltf.bytes.toString("base64")}`;
  gltf.add("buffers", { byteLength: gltf.bytes.length, uri });
  return JSON.stringify({ ...gltf.json, extensionsUsed: ["EXT_mesh_gpu_instancing", "KHR_mesh_quantization"] });
}

/** The text of an OBJ file whose faces are bent, hollow, crossed or flat, often with corners in a line. */
export function randomObj(seed) {
  const random = dice(seed);
  const written = (number) =>
    random.pick(`${number}`, number.toFixed(6), number.toExponential(24), number.toFixed(2).replace(".", ","));
  const coordinate = () => random.pick("-0", "-0.000", "-1e-60", written(random.between(-4, 4)), random.below(4) / 10);
  const vertices = times(40, () => `v ${times(3, coordinate).join(" ")}${random.pick("", "", " 0.7", " 1 0 0")}`);
  const corner = () => `${random.pick(1, -1) * (1 + random.below(40))}${random.pick("", "/1", "//2")}`;
  const element = () => `${random.pick("f", "f", "f", "l")} ${times(2 + random.below(9), corner).join(" \\\n ")}`;
  const names = () => random.pick("o House", "g old oak", "usemtl Glass #2 # cracked", "s off");
  // The last vertex is in no face, but moves the centre that the mesh turns about.
  return [...vertices, ...times(30, () => `${names()}\n${element()}`), "v 30 1 20", "p -1"].join("\r\n");
}
