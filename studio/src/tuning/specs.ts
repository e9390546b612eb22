// Profiles as the library resolves them: plain values, with whatever is at its default left out.
import type { WaryFile } from "wary";
import type { Path } from "../yaml/yaml-nodes.ts";

export interface Change {
  profile: string;
  path: Path;
  /** Undefined takes the field back to its default, or takes the item out. */
  value: unknown;
}

/** The parts of a profile that are maps by name. Their order counts: the first is the default. */
export const NAMED_PARTS = ["senses", "selectors", "places"];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Where null has cancelled an inherited operator of a tag query, the library has `true`, which asks for nothing. */
function withoutCancelled(_: string, value: unknown): unknown {
  const all = isRecord(value) && Array.isArray(value.all) ? (value.all as unknown[]) : [];
  const others = all.filter((operand) => operand !== true);
  return all.length > 1 && others.length === 1 && isRecord(others[0]) ? others[0] : value;
}

export const specOf = (file: WaryFile, profile: string): unknown =>
  JSON.parse(JSON.stringify(file.spec("profile", profile)), withoutCancelled);

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** As the library writes it: `senses.eyes.cones[0].fov`. */
export const pathText = (path: Path): string =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);

export const startsWith = (path: Path, start: Path): boolean => start.every((key, i) => key === path[i]);

export function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) {
    return value;
  } else if (typeof key === "number") {
    const item = withValue(valueAt(root, [key]), rest, value);
    return ((root ?? []) as unknown[]).toSpliced(key, 1, ...(item === undefined ? [] : [item]));
  }
  // A curve may be just its list of keys.
  const record = isRecord(root) ? root : Array.isArray(root) ? { keys: root } : {};
  return { ...record, [key]: withValue(record[key], rest, value) };
}

/** The first path at which two values differ. Lists of plain values differ as a whole. */
export function firstDifference(a: unknown, b: unknown): Path | undefined {
  const areLists = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
  if (!areLists && !(isRecord(a) && isRecord(b))) {
    return a === b ? undefined : [];
  }
  for (const key of areLists ? a.keys() : new Set([...Object.keys(a), ...Object.keys(b)])) {
    const rest = firstDifference(valueAt(a, [key]), valueAt(b, [key]));
    if (rest) {
      return areLists && !isRecord(a[0]) ? [] : [key, ...rest];
    }
  }
  return undefined;
}

export const isSame = (a: unknown, b: unknown): boolean => !firstDifference(a, b);

/** The part, if there is one, in which those that both profiles have are in another order. */
export function reorderedPart(a: unknown, b: unknown): string | undefined {
  const shared = (own: unknown, other: unknown, part: string) =>
    Object.keys(valueAt(own, [part]) ?? {}).filter((name) => valueAt(other, [part, name]) !== undefined);
  return NAMED_PARTS.find((part) => !isSame(shared(a, b, part), shared(b, a, part)));
}

/** The old index of each item, if the new list is the old one in another order. */
export function orderOf<T>(old: T[], items: unknown[], same: (a: T, b: unknown) => boolean): number[] | undefined {
  const order: number[] = [];
  for (const item of items) {
    order.push(old.findIndex((other, i) => same(other, item) && !order.includes(i)));
    if (order.at(-1) === -1) {
      return undefined;
    }
  }
  return old.length === items.length ? order : undefined;
}
