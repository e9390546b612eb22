// Where a form's change to a profile is written. It follows names to the asset that holds the field; over a preset
// or an inherited value it writes an override.
import { type Document, isAlias, isMap, isScalar, isSeq, type Node, parseDocument, type YAMLMap } from "yaml";
import { applySplices, type Splice, Splicer } from "./splice.ts";

export type Path = (string | number)[];

export interface Sources {
  entry: string;
  text(file: string): string;
  /** The file in which an asset of this section ("senses", "profiles"...) is written; none for a preset. */
  fileOf(section: string, name: string): string | undefined;
}

export interface Change {
  profile: string;
  /** The profile as it now resolves. */
  spec: unknown;
  path: Path;
  /** Undefined takes the field out. */
  value: unknown;
}

interface Cursor {
  file: string;
  document: Document;
  node: Node;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** The section whose assets can be named at this place in a profile. */
function sectionAt(path: Path): string | undefined {
  const last = String(path.at(-1));
  if (path.length === 2 && ["senses", "selectors", "places"].includes(String(path[0]))) {
    return String(path[0]);
  }
  return path.length === 0
    ? "profiles"
    : last === "awareness"
      ? last
      : /_curve$|^shape$/.test(last)
        ? "curves"
        : undefined;
}

/** What must be written `depth` keys down the path. Maps merge, so one key does; a list must be given whole. */
function override(change: Change, depth: number): unknown {
  const { spec, path, value } = change;
  if (depth === path.length) {
    return value ?? null;
  }
  const key = path[depth];
  const inList = path.slice(0, depth + 1).some((part) => typeof part === "number");
  const old = valueAt(spec, path.slice(0, depth));
  const removes = depth === path.length - 1 && value === undefined;
  if (typeof key === "number") {
    return ((old ?? []) as unknown[]).toSpliced(key, 1, ...(removes ? [] : [override(change, depth + 1)]));
  }
  const kept = !inList || typeof old !== "object" ? {} : Array.isArray(old) ? { keys: old } : old;
  return { ...kept, [key]: inList && removes ? undefined : override(change, depth + 1) };
}

/** A selector's or place's tests end with its `more_tests`. This is a change to one test, as seen from their owner. */
function withinOneList(change: Change, depth: number, addedCount: number): Change {
  const tests = valueAt(change.spec, change.path.slice(0, depth + 1)) as unknown[];
  const [index, ...rest] = change.path.slice(depth + 1) as [number, ...Path];
  const first = tests.length - addedCount;
  const spec = { tests: tests.slice(0, first), more_tests: tests.slice(first) };
  return { ...change, spec, path: index < first ? ["tests", index, ...rest] : ["more_tests", index - first, ...rest] };
}

class Editor {
  readonly #sources: Sources;
  readonly #change: Change;

  constructor(sources: Sources, change: Change) {
    this.#sources = sources;
    this.#change = change;
  }

  run(): { file: string; text: string } {
    const { profile } = this.#change;
    const written = this.#asset("profiles", profile) ?? this.#inlineProfile(profile);
    if (written) {
      return this.#descend(written, 0);
    }
    // It is a preset. A profile of the same name in the file comes first, and may extend it.
    const root = this.#root(this.#sources.entry);
    const own = { extends: profile, ...(override(this.#change, 0) as object) };
    const profiles = this.#child(root, "profiles");
    if (!profiles) {
      return this.#splice(root, (splicer) => splicer.add(root.node as YAMLMap, "profiles", { [profile]: own }));
    }
    const { node } = profiles;
    return this.#splice(root, (splicer) =>
      isMap(node) ? splicer.add(node, profile, own) : splicer.replace(node, { [profile]: own }),
    );
  }

  #descend(cursor: Cursor, depth: number): { file: string; text: string } {
    const { path, value } = this.#change;
    const { node } = cursor;
    const key = path[depth];
    const written = () => override(this.#change, depth) as object;
    if (depth === path.length) {
      return this.#splice(cursor, (splicer) => splicer.replace(node, value ?? null));
    }

    const section = sectionAt(path.slice(0, depth));
    if (section && isScalar(node) && typeof node.value === "string") {
      const asset = this.#asset(section, node.value);
      const extension = { extends: node.value, ...written() };
      return asset ? this.#descend(asset, depth) : this.#splice(cursor, (splicer) => splicer.replace(node, extension));
    }
    // A curve may be just its list of keys.
    if (section === "curves" && isSeq(node)) {
      return key === "keys"
        ? this.#descend(cursor, depth + 1)
        : this.#splice(cursor, (splicer) =>
            splicer.replace(node, { keys: node.toJS(cursor.document) as unknown, ...written() }),
          );
    }
    if (!(typeof key === "number" ? isSeq(node) : isMap(node))) {
      return this.#splice(cursor, (splicer) => splicer.replace(node, written()));
    }

    const more = depth > 0 && key === "tests" ? this.#child(cursor, "more_tests")?.node : undefined;
    if (isSeq(more) && depth + 1 < path.length) {
      return new Editor(this.#sources, withinOneList(this.#change, depth, more.items.length)).#descend(cursor, 0);
    }

    const child = this.#child(cursor, key);
    const map = node as YAMLMap;
    if (child && value === undefined && depth === path.length - 1) {
      const index = typeof key === "number" ? key : map.items.findIndex((pair) => String(pair.key) === key);
      return this.#splice(cursor, (splicer) => splicer.remove(map, index));
    }
    if (child) {
      return this.#descend(child, depth + 1);
    }
    const added = override(this.#change, depth + 1);
    return this.#splice(cursor, (splicer) =>
      isSeq(node) ? splicer.push(node, added) : splicer.add(map, String(key), added),
    );
  }

  #root(file: string): Cursor {
    const document = parseDocument(this.#sources.text(file));
    return { file, document, node: document.contents as Node };
  }

  #child(cursor: Cursor | undefined, key: string | number): Cursor | undefined {
    const parent = cursor?.node;
    const found = isMap(parent)
      ? parent.items.find((pair) => String(pair.key) === key)?.value
      : isSeq(parent)
        ? parent.items[Number(key)]
        : undefined;
    const node = cursor && (isAlias(found) ? found.resolve(cursor.document) : (found as Node | undefined));
    return cursor && node ? { ...cursor, node } : undefined;
  }

  #asset(section: string, name: string): Cursor | undefined {
    const file = this.#sources.fileOf(section, name);
    return file ? this.#child(this.#child(this.#root(file), section), name) : undefined;
  }

  /** The library calls such a profile "actors.NAME.profile". */
  #inlineProfile(name: string): Cursor | undefined {
    const actor = /^actors\.(.*)\.profile$/.exec(name)?.[1];
    if (actor === undefined && this.#sources.fileOf("profiles", name)) {
      throw new Error(`${name} can only be changed in the YAML.`);
    }
    return actor === undefined
      ? actor
      : ["actors", actor, "profile"].reduce<Cursor | undefined>(
          (cursor, key) => this.#child(cursor, key),
          this.#root(this.#sources.entry),
        );
  }

  #splice({ file }: Cursor, make: (splicer: Splicer) => Splice[]): { file: string; text: string } {
    const text = this.#sources.text(file);
    return { file, text: applySplices(text, make(new Splicer(text, /\.json$/i.test(file)))) };
  }
}

export function editProfile(sources: Sources, change: Change): { file: string; text: string } {
  return new Editor(sources, change).run();
}
