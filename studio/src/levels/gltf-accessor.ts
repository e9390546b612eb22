// Accessors of every component type, normalized or not, packed, interleaved or sparse. See cli/mesh/gltf_accessor.c.
import type { Gltf } from "./gltf-file.ts";
import { has, member, sizeOf } from "./gltf-json.ts";

/** An accessor without a buffer view takes no room in the file, however long it claims to be. */
const MAX_UNSTORED_ELEMENTS = 1 << 24;
const SHAPES = { 1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4" };

interface ComponentType {
  size: number;
  /** What a normalized whole number is divided by. */
  largest?: number;
  get(view: DataView, at: number): number;
}

const TYPES = new Map<unknown, ComponentType>([
  [5120, { size: 1, largest: 0x7f, get: (view, at) => view.getInt8(at) }],
  [5121, { size: 1, largest: 0xff, get: (view, at) => view.getUint8(at) }],
  [5122, { size: 2, largest: 0x7fff, get: (view, at) => view.getInt16(at, true) }],
  [5123, { size: 2, largest: 0xffff, get: (view, at) => view.getUint16(at, true) }],
  [5125, { size: 4, largest: 0xffffffff, get: (view, at) => view.getUint32(at, true) }],
  [5126, { size: 4, get: (view, at) => view.getFloat32(at, true) }],
]);

/** How some elements are stored. */
interface Layout {
  /** The accessor's, for messages. */
  name: string;
  type: ComponentType;
  normalized: boolean;
  width: number;
  count: number;
}

function typeOf(object: unknown, name: string): ComponentType {
  const type = TYPES.get(member(object, "componentType"));
  if (!type) {
    throw new Error(`${name} has no 'componentType' that glTF allows`);
  }
  return type;
}

/** `place` has the `bufferView` and `byteOffset`. */
function readStored(gltf: Gltf, place: unknown, { name, type, normalized, width, count }: Layout): Float64Array {
  const index = member(place, "bufferView");
  const [view, offset] = [gltf.view(index), sizeOf(place, "byteOffset")];
  const stride = sizeOf(gltf.item("bufferViews", index), "byteStride") || width * type.size;
  if (count > 0 && offset + stride * (count - 1) + width * type.size > view.byteLength) {
    throw new Error(`${name} runs past the end of its buffer view`);
  }
  const values = new Float64Array(count * width);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < width; j++) {
      const value = type.get(view, offset + i * stride + j * type.size);
      values[i * width + j] = normalized && type.largest ? Math.max(value / type.largest, -1) : value;
    }
  }
  return values;
}

function applySparse(gltf: Gltf, sparse: unknown, layout: Layout, values: Float64Array): void {
  const { name, width } = layout;
  const [count, place] = [sizeOf(sparse, "count"), member(sparse, "indices")];
  const indices = readStored(gltf, place, { name, type: typeOf(place, name), normalized: false, width: 1, count });
  const changes = readStored(gltf, member(sparse, "values"), { ...layout, count });
  indices.forEach((index, i) => {
    if (!(index >= 0 && index < layout.count)) {
      throw new Error(`${name} has a sparse index past its end`);
    }
    values.set(changes.subarray(i * width, (i + 1) * width), Math.trunc(index) * width);
  });
}

/** The values of the accessor that an index names, whose elements must have `width` of them. */
export function readAccessor(gltf: Gltf, index: unknown, width: keyof typeof SHAPES): Float64Array {
  const accessor = gltf.item("accessors", index);
  const name = `accessors[${Number(index)}]`;
  const normalized = member(accessor, "normalized") ?? false;
  if (typeof normalized === "object") {
    throw new Error(`the 'normalized' of ${name} must be true or false`);
  }
  const count = sizeOf(accessor, "count");
  const layout = { name, type: typeOf(accessor, name), normalized: Boolean(normalized), width, count };
  if (member(accessor, "type") !== SHAPES[width]) {
    throw new Error(`the 'type' of ${name} must be ${SHAPES[width]}`);
  }
  if (!has(accessor, "bufferView") && count > MAX_UNSTORED_ELEMENTS) {
    throw new Error(`${name} has no 'bufferView', and is too long`);
  }
  const values = has(accessor, "bufferView") ? readStored(gltf, accessor, layout) : new Float64Array(count * width);
  if (has(accessor, "sparse")) {
    applySparse(gltf, member(accessor, "sparse"), layout, values);
  }
  return values;
}
