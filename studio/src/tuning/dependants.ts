// Frees whatever stands in the way of a removal: a field that names the sense or selector, or a profile that overrides
// it. The library's refusal tells which is next.
import { WaryError } from "wary";
import { isMap, type YAMLMap } from "yaml";
import { Manuscript } from "../yaml/manuscript.ts";
import { keyOf, nodeAt, offsetOf, pairsOf, type Path, pathTo, wordOf } from "../yaml/yaml-nodes.ts";
import { type Draft, Refusal } from "./draft.ts";
import { type Change, pathText, valueAt } from "./specs.ts";

export interface Freed {
  draft: Draft;
  /** What was done, to tell the user. */
  note: string;
}

/** The fields of a profile that name a sense or selector, each as the change that does without it. */
function usesOf(spec: unknown, name: string): (Omit<Change, "profile"> & { outcome: string })[] {
  const reset = (path: Path) =>
    valueAt(spec, path) === name ? [{ path, value: undefined, outcome: "is back to its default" }] : [];
  const inList = (path: Path) => {
    const names = valueAt(spec, path);
    const others = Array.isArray(names) && names.includes(name) && names.filter((other) => other !== name);
    return others ? [{ path, value: others.length > 0 ? others : undefined, outcome: `no longer has ${name}` }] : [];
  };
  const inTests = (path: Path) =>
    ((valueAt(spec, path) ?? []) as { sense?: string }[]).flatMap(({ sense }, i) =>
      sense === name ? [{ path: [...path, i], value: undefined, outcome: `read ${name}, and is removed` }] : [],
    );
  const each = (part: string) => Object.keys(valueAt(spec, [part]) ?? {}).map((key) => [part, key]);
  return [
    ...reset(["dominant"]),
    ...each("places").flatMap((place) => reset([...place, "selector"])),
    ...each("selectors").flatMap((selector) => [
      ...inList([...selector, "sensed_by"]),
      ...inList([...selector, "sensed_by", "all"]),
      ...inTests([...selector, "tests"]),
    ]),
  ];
}

function dropUse(draft: Draft, profile: string, field: string, name: string): Freed | undefined {
  const use = usesOf(draft.spec(profile), name).find(({ path }) => `${field}.`.startsWith(`${pathText(path)}.`));
  // Other profiles may share a named selector, and still have the sense.
  return (
    use && { draft: draft.changed({ profile, ...use }, 0), note: `${profile}'s ${pathText(use.path)} ${use.outcome}` }
  );
}

/** For this actor and all like it. */
function dropReactionSelector(draft: Draft, file: Manuscript, keys: Path): Freed | undefined {
  const actors = pairsOf(nodeAt(file.root, "actors"));
  const sortOf = (actor: unknown) => [nodeAt(actor, "profile"), wordOf(nodeAt(actor, "reacts", "selector"))] as const;
  const [profile, selector] = sortOf(actors.get(String(keys[1]))?.value);
  const alike = [...actors].filter(([, { value }]) => {
    const [other, chosen] = sortOf(value);
    return chosen === selector && (other === profile || (wordOf(other) ?? other) === wordOf(profile));
  });
  const maps = new Set([file.at(keys.slice(0, -1)), ...alike.map(([, { value }]) => nodeAt(value, "reacts"))]);
  const indexIn = (map: YAMLMap) => map.items.findIndex((pair) => keyOf(pair) === "selector");
  const holders = [...maps].filter((map): map is YAMLMap => isMap(map) && indexIn(map) >= 0);
  file.splice((splicer) => splicer.removeAll(holders.map((map) => [map, [indexIn(map)]])));
  const who = alike.length > 1 ? `${alike.length} actors react` : `${keys[1]} reacts`;
  return holders.length > 0 ? { draft: draft.with(file), note: `${who} by the profile's first selector` } : undefined;
}

/** The profile that a place in a file is in, and the path from there. */
function withinProfile([section, name, ...rest]: Path): [string, Path] | undefined {
  const isInline = section === "actors" && rest[0] === "profile";
  return isInline
    ? [`actors.${name}.profile`, rest.slice(1)]
    : section === "profiles"
      ? [String(name), rest]
      : undefined;
}

/** A profile that gives only some fields of an inherited sense or curve gets the others too. */
function fillIn(draft: Draft, file: Manuscript, keys: Path, noun: string): Freed | undefined {
  const [profile, path] = withinProfile(keys) ?? [];
  if (!profile || !path) {
    return undefined;
  }
  const length = noun === "sense" ? 2 : path.findIndex((key) => /_curve$|^shape$/.test(String(key))) + 1;
  const [own, at] = [path.slice(0, length), keys.slice(0, keys.length - path.length + length)];
  const old = valueAt(draft.spec(profile), own);
  const fields = Object.entries(Array.isArray(old) ? { keys: old } : (old ?? {}));
  const missing = isMap(file.at(at)) ? fields.filter(([key]) => !pairsOf(file.at(at)).has(key)) : [];
  missing.forEach(([key, value]) => file.add(at, key, value));
  return missing.length > 0
    ? { draft: draft.with(file), note: `${profile} keeps its own ${pathText(own)}` }
    : undefined;
}

function dropNull(draft: Draft, file: Manuscript, keys: Path): Freed | undefined {
  const [parent, key] = [keys.slice(0, -1), String(keys.at(-1))];
  const pair = isMap(file.at(parent)) && pairsOf(file.at(parent)).get(key);
  if (!pair || isMap(nodeAt(pair.value)) || wordOf(pair.value) !== undefined) {
    return undefined;
  }
  file.remove(parent, key);
  return { draft: draft.with(file), note: `${withinProfile(keys)?.[0] ?? keys[1]} no longer needs to remove ${key}` };
}

/** `draft` is from before the change that was refused. Undefined if the refusal has another cause. */
export function freeDependant(draft: Draft, error: unknown): Freed | undefined {
  const cause = error instanceof Refusal ? error.cause : error;
  const place = cause instanceof WaryError ? cause.place : null;
  const use = /^in profile '(.*?)', (.*) is "(.*)", but the profile/.exec(place?.message ?? "");
  if (use) {
    return dropUse(draft, use[1], use[2], use[3]);
  } else if (!place?.file || !(error instanceof Refusal)) {
    return undefined;
  }
  const name = draft.sources.nameOf(place.file);
  const [file, refused] = [draft, error.draft].map(({ sources }) => new Manuscript(name, sources.text(name)));
  const keys = pathTo(refused.root, offsetOf(refused.text, place));
  const noun = /^a (sense|curve) needs '/.exec(place.message)?.[1];
  if (noun) {
    return fillIn(draft, file, keys, noun);
  } else if (place.message.includes("has no value, and there is no inherited")) {
    return dropNull(draft, file, keys);
  }
  const isReaction = keys[0] === "actors" && keys.at(-1) === "selector" && place.message.includes("no selector called");
  return isReaction ? dropReactionSelector(draft, file, keys) : undefined;
}
