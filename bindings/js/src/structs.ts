// Converts between C structs and plain objects, by the generated layouts.
import { type Engine, wordOf } from "./engine.js";
import { ENUMS, UNSET } from "./generated/abi.js";
import type { HandleKind, Link } from "./link.js";
import { type Layout, type LayoutField, type Offset, type Options, refuse, WaryError } from "./values.js";

/** @internal What a conversion may need. Structs without ids, names or vectors need no world. */
export interface Context {
  engine: Engine;
  link?: Link;
}

const membersOf = ({ words }: LayoutField) => ENUMS[words as keyof typeof ENUMS] as Record<string, number>;

/** @internal */
export function readDoubles(engine: Engine, address: number, count: number): number[] {
  const values = [];
  for (let i = 0; i < count; i++) {
    values.push(engine.double(address + 8 * i));
  }
  return values;
}

/** @internal */
export function readOffset(engine: Engine, address: number): Offset {
  const [forward, up, right] = readDoubles(engine, address, 3);
  return { forward, up, right };
}

/** @internal */
export function orNull(value: number): number | null {
  return value === UNSET ? null : value;
}

function readField({ engine, link }: Context, field: LayoutField, address: number): unknown {
  switch (field.kind) {
    case "double":
      return orNull(engine.double(address));
    case "measure":
      return orNull(engine.double(address)) ?? NaN;
    case "int":
      return engine.uint(address) | 0;
    case "uint":
      return engine.uint(address);
    case "long":
      return engine.long(address);
    case "flag":
      return engine.uint(address) !== 0;
    case "optional flag":
      return (engine.uint(address) | 0) < 0 ? null : engine.uint(address) !== 0;
    case "word":
      return wordOf(membersOf(field), engine.uint(address));
    case "words":
      return Object.keys(membersOf(field)).filter((word) => engine.uint(address) & membersOf(field)[word]);
    case "chars":
      return engine.text(address);
    case "text":
      return engine.uint(address) ? engine.text(engine.uint(address)) : null;
    case "name":
      return link?.nameText(engine.uint(address));
    case "offset":
      return readOffset(engine, address);
    case "vector":
      return readDoubles(engine, address, 3);
    case "optional vector":
      return engine.double(address) === UNSET ? null : readDoubles(engine, address, 3);
    case "quaternion":
      return readDoubles(engine, address, 4);
    default:
      return link?.handle(field.kind as HandleKind, engine.long(address));
  }
}

/** @internal */
export function readStruct<T>(context: Context, layout: Layout<T>, address: number): T {
  const object: Record<string, unknown> = {};
  for (const field of layout.fields) {
    object[field.name] = readField(context, field, address + field.offset);
  }
  if (object.hasPosition === false) {
    object.position = null;
  }
  return object as T;
}

/** @internal */
export function numberOf(field: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(field, value, "a number");
}

/** @internal */
export function valueOfWord(field: string, members: Record<string, number>, word: unknown): number {
  const known = typeof word === "string" && Object.hasOwn(members, word);
  return known ? members[word] : refuse(field, word, `one of ${Object.keys(members).join(", ")}`);
}

/** The numbers of a list, or of an object with these keys. */
function numbersOf(field: string, value: unknown, keys: string[], least = keys.length): number[] {
  const object = Object(value) as ArrayLike<unknown> & Record<string, unknown>;
  const list = "length" in (object as object) ? Array.from(object) : keys.map((key) => object[key]);
  const fits = list.length >= least && list.length <= keys.length && list.every((item) => typeof item === "number");
  return fits ? list : refuse(field, value, `[${keys.join(", ")}] or {${keys.join(", ")}}`);
}

/** @internal */
export function vectorOf({ link }: Context, field: string, value: unknown): number[] {
  // A rotation has x, y and z too. Other libraries' quaternions are known only by their w, which a position may have.
  const { isEuler, isQuaternion, w } = Object(value) as Record<string, unknown>;
  if (isEuler || isQuaternion || (field === "facing" && w !== undefined)) {
    const wanted = field === "facing" ? "a direction, such as object.getWorldDirection(new Vector3())" : "a vector";
    throw new WaryError("invalid", `${field} is ${isEuler ? "an Euler" : "a quaternion"}, but must be ${wanted}`);
  }
  const [x, y, z] = numbersOf(field, value, ["x", "y", "z"], 2) as [number, number, number?];
  return z !== undefined ? [x, y, z] : link?.up === "z" ? [x, y, 0] : [x, 0, y];
}

/** @internal */
export function quaternionOf(field: string, value: unknown): number[] {
  if ((Object(value) as { isEuler?: boolean }).isEuler) {
    throw new WaryError("invalid", `${field} is an Euler, but must be a quaternion, such as object.quaternion`);
  }
  return numbersOf(field, value, ["x", "y", "z", "w"]);
}

/** @internal */
export function offsetOf(field: string, value: unknown): number[] {
  return typeof value === "number" ? [0, value, 0] : numbersOf(field, value, ["forward", "up", "right"]);
}

function doublesOf(context: Context, { kind, name }: LayoutField, value: unknown): number[] {
  if (kind === "offset") {
    return offsetOf(name, value);
  } else if (kind === "quaternion") {
    return quaternionOf(name, value);
  } else if (value === null) {
    return [UNSET];
  }
  return kind === "double" ? [numberOf(name, value)] : vectorOf(context, name, value);
}

function wholeOf({ engine, link }: Context, field: LayoutField, value: unknown): number {
  switch (field.kind) {
    case "flag":
      return typeof value === "boolean" ? Number(value) : refuse(field.name, value, "true or false");
    case "optional flag":
      return value === null ? -1 : wholeOf({ engine }, { ...field, kind: "flag" }, value);
    case "word":
      return valueOfWord(field.name, membersOf(field), value);
    case "words":
      return [value].flat().reduce<number>((sum, word) => sum | valueOfWord(field.name, membersOf(field), word), 0);
    case "text":
      return engine.putText(value as string, field.name);
    case "name":
      return value === null ? 0 : (link?.name(value as string) ?? 0);
    default:
      return countOf(field.name, value);
  }
}

/** @internal */
export function countOf(field: string, value: unknown): number {
  return typeof value === "number" && value >>> 0 === value ? value : refuse(field, value, "a whole number from 0");
}

/** @internal */
export function longOf(field: string, value: unknown): bigint {
  const whole = typeof value === "bigint" || Number.isSafeInteger(value) ? BigInt(value as number) : -1n;
  return BigInt.asUintN(64, whole) === whole ? whole : refuse(field, value, "a whole number from 0");
}

function writeField(context: Context, field: LayoutField, address: number, value: unknown): void {
  const { engine, link } = context;
  if (["double", "vector", "optional vector", "quaternion", "offset"].includes(field.kind)) {
    doublesOf(context, field, value).forEach((number, i) => engine.setDouble(address + 8 * i, number));
  } else if (["actor", "mesh", "profile"].includes(field.kind)) {
    engine.setLong(address, value === null ? 0 : (link?.idOf(field.name, value) ?? 0));
  } else if (field.kind === "long") {
    engine.setLong(address, longOf(field.name, value));
  } else {
    engine.setUint(address, wholeOf(context, field, value));
  }
}

/** @internal Writes the fields that are given. A misspelt one is an error, or it would silently do nothing. */
export function writeStruct<T>(context: Context, layout: Layout<T>, address: number, options: Options<T>): void {
  for (const [name, value] of Object.entries(options)) {
    const field =
      layout.fields.find((candidate) => candidate.name === name) ??
      refuse("an option", name, `one of ${layout.fields.map((known) => known.name).join(", ")}`);
    if (value !== undefined) {
      writeField(context, field, address + field.offset, value);
    }
  }
}

/** @internal Borrows a def, fills it with its defaults and then with the options. */
export function putDef<T>(
  context: Context,
  layout: Layout<T>,
  init: (def: number, size: number) => void,
  options: Options<T>,
): number {
  const def = context.engine.borrow(layout.size);
  init(def, layout.size);
  writeStruct(context, layout, def, options);
  return def;
}
