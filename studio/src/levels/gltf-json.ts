// Reading a glTF file's JSON, where any value may be missing or of the wrong type. See cli/mesh/gltf_json.c.

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isSize = (value: unknown): value is number => typeof value === "number" && value >>> 0 === value;
const shown = (value: unknown) => JSON.stringify(value ?? null).slice(0, 40);

/** Follows the keys. What is null counts as missing. */
export const member = (object: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (isObject(value) ? (value[key] ?? undefined) : undefined), object);

export const has = (object: unknown, ...keys: string[]): boolean => member(object, ...keys) !== undefined;

export function listOf(object: unknown, key: string): unknown[] {
  const list = member(object, key);
  return Array.isArray(list) ? list : [];
}

export function textOf(object: unknown, key: string): string | undefined {
  const text = member(object, key);
  return typeof text === "string" ? text : undefined;
}

/** The item of one of the file's lists, such as "nodes", that an index names. */
export function itemOf(root: unknown, list: string, index: unknown): object {
  const item = isSize(index) ? listOf(root, list)[index] : undefined;
  if (!isObject(item)) {
    throw new Error(`it refers to ${list}[${shown(index)}], which it does not have`);
  }
  return item;
}

/** A count or an offset. */
export function sizeOf(object: unknown, key: string, otherwise = 0): number {
  const size = member(object, key) ?? otherwise;
  if (!isSize(size)) {
    throw new Error(`a '${key}' is ${shown(size)}, but must be a whole number from 0`);
  }
  return size;
}

/** A list of finite numbers, if the key is there. */
export function numbersOf(object: unknown, key: string, count: number): number[] | undefined {
  const list = listOf(object, key);
  if (has(object, key) && (list.length !== count || !list.every(Number.isFinite))) {
    const name = textOf(object, "name") ?? "a node or mesh without a name";
    throw new Error(`the '${key}' of '${name}' must be a list of ${count} numbers`);
  }
  return has(object, key) ? (list as number[]) : undefined;
}
