// Where a form's change to a profile is written. It follows names to the asset that holds the field. Over a preset, an
// inherited value, an alias or `<<`, it writes an override.
import type { Asset } from "wary";
import { isAlias, isMap, isSeq, type Node, type YAMLSeq } from "yaml";
import { SECTIONS } from "../project/sections.ts";
import type { Sources } from "../project/sources.ts";
import { Manuscript } from "../yaml/manuscript.ts";
import { itemsOf, nodeAt, offsetOf, pairsOf, type Path, pathTo, startOf, wordOf } from "../yaml/yaml-nodes.ts";
import { type Change, isRecord, isSame, NAMED_PARTS, orderOf, valueAt, withValue } from "./specs.ts";

export { type Path, valueAt };

export interface Edit extends Change {
  /** The profile as it now resolves. A value of null is written as it is, to cancel an inherited one. */
  spec: unknown;
  assets: Asset[];
  /** How many names it may follow to their assets. */
  names: number;
}

export interface Edited {
  file: string;
  text: string;
  namesFollowed: number;
}

/** The section whose assets can be named at this place in a profile. */
function sectionAt(path: Path): string | undefined {
  if (path.length <= 2) {
    const [part = "profiles"] = path as string[];
    return (path.length === 2 ? NAMED_PARTS : ["profiles", "awareness"]).includes(part) ? part : undefined;
  }
  return /_curve$|^shape$/.test(String(path.at(-1))) ? "curves" : undefined;
}

/** What must be written `depth` keys down the path. Maps merge, so one key does; a list must be given whole. */
function override(edit: Edit, depth: number): unknown {
  const { spec, path, value } = edit;
  const key = path[depth];
  if (typeof key === "string") {
    return { [key]: override(edit, depth + 1) };
  }
  return withValue(valueAt(spec, path.slice(0, depth)), path.slice(depth), value) ?? null;
}

class Editor {
  readonly #sources: Sources;
  #edit: Edit;
  #file: Manuscript;
  #names: number;
  readonly #followed = new Set<Asset>();

  constructor(sources: Sources, edit: Edit) {
    this.#sources = sources;
    this.#edit = edit;
    this.#names = edit.names;
    this.#file = new Manuscript(sources.entry, sources.text(sources.entry));
  }

  run(): Edited {
    const { profile } = this.#edit;
    const asset = this.#asset("profiles", profile);
    if (!asset) {
      // It is a preset. A profile of the same name in the file comes first, and may extend it.
      const own = { extends: profile };
      const hasSection = pairsOf(this.#file.root).has("profiles");
      this.#file.add(
        hasSection ? ["profiles"] : [],
        hasSection ? profile : "profiles",
        hasSection ? own : { [profile]: own },
      );
    }
    this.#descend(asset ? this.#open("profiles", asset) : ["profiles", profile], 0);
    return { file: this.#file.file, text: this.#file.text, namesFollowed: Math.max(0, this.#followed.size - 1) };
  }

  /** `keys` lead from the top of the file to what is written for the first `depth` keys of the path. */
  #descend(keys: Path, depth: number): void {
    const { path, value } = this.#edit;
    if (depth === path.length) {
      return this.#set(keys, valueAt(this.#edit.spec, path), value ?? null);
    }
    const node = this.#unaliased(keys);
    const [key, section, name] = [path[depth], sectionAt(path.slice(0, depth)), wordOf(node)];
    if (section && name !== undefined) {
      const asset = this.#names-- > 0 ? this.#asset(section, name) : undefined;
      return asset && !this.#followed.has(asset)
        ? this.#descend(this.#open(section, asset), depth)
        : this.#file.replace(keys, { extends: name, ...(override(this.#edit, depth) as object) });
    } else if (section === "curves" && isSeq(node)) {
      // A curve may be just its list of keys.
      return key === "keys" ? this.#descend(keys, depth + 1) : this.#wrapCurve(keys, String(key));
    } else if (typeof key === "number" && isSeq(node)) {
      return this.#inList(keys, depth, node, key);
    } else if (typeof key === "string" && isMap(node)) {
      return key === "tests" && nodeAt(node, "more_tests") ? this.#inTests(keys, depth) : this.#inMap(keys, depth, key);
    }
    this.#file.replace(keys, override(this.#edit, depth));
  }

  #set(keys: Path, old: unknown, value: unknown): void {
    const list = this.#file.at(keys);
    const holdsMaps = Array.isArray(old) && Array.isArray(value) && isRecord(old[0]);
    if (!holdsMaps || !isSeq(list) || list.items.length !== old.length) {
      return this.#file.replace(keys, value);
    }
    // Cones and tests are known by what they resolve to, and keep their own text wherever they move.
    const items = [...(old as unknown[])];
    const count = (among: unknown[], item: unknown) => among.filter((other) => isSame(other, item)).length;
    for (const [index, item] of [...items.entries()].reverse()) {
      if (count(items, item) > count(value, item)) {
        items.splice(index, 1);
        this.#file.remove(keys, index);
      }
    }
    for (const item of value) {
      if (count(items, item) < count(value, item)) {
        items.push(item);
        this.#file.splice((splicer) => splicer.push(this.#file.at(keys) as Node, item));
      }
    }
    const order = orderOf(items, value, isSame) ?? [];
    if (order.some((from, to) => from !== to)) {
      this.#file.splice((splicer) => splicer.reorder(this.#file.at(keys) as YAMLSeq, order));
    }
  }

  #wrapCurve(keys: Path, key: string): void {
    this.#file.detach(keys);
    this.#file.splice((splicer) => splicer.wrap(this.#file.at(keys) as YAMLSeq, "keys", key, this.#edit.value));
  }

  #inList(keys: Path, depth: number, list: YAMLSeq, index: number): void {
    if (index >= list.items.length) {
      this.#file.splice((splicer) => splicer.push(list, override(this.#edit, depth + 1)));
    } else if (this.#removes(depth)) {
      this.#file.remove(keys, index);
    } else {
      this.#descend([...keys, index], depth + 1);
    }
  }

  #inMap(keys: Path, depth: number, key: string): void {
    const file = this.#file;
    const isByName = depth === 1 && NAMED_PARTS.includes(String(this.#edit.path[0]));
    const pair = pairsOf(file.at(keys)).get(key);
    const merged = file.mergedKeys(keys);
    if (this.#removes(depth) && pair && isByName) {
      return this.#removeNamed(keys, key);
    } else if (this.#removes(depth) && pair && !merged.includes(key)) {
      return file.remove(keys, key);
    }
    const inner = pair && merged.includes(key) ? pathTo(file.at(keys), startOf(pair.key as Node)) : [];
    if (inner.length > 0) {
      // What `<<` merges is written right here.
      return this.#descend([...keys, ...inner], depth + 1);
    }
    // A map's own keys come before merged ones, so those that were ahead of this one must be written too.
    if (isByName && (!pair || merged.includes(key))) {
      merged.slice(0, pair ? merged.indexOf(key) : undefined).forEach((other) => file.pin(keys, other));
    }
    const isLast = depth === this.#edit.path.length - 1;
    if (!pair?.value || (isLast && merged.includes(key))) {
      return file.add(keys, key, override(this.#edit, depth + 1));
    }
    this.#descend(this.#own(keys, key), depth + 1);
  }

  /** Null cancels only an inherited sense, so one that `<<` brings in goes by writing out the others. */
  #removeNamed(keys: Path, key: string): void {
    const file = this.#file;
    file.remove(keys, key);
    if (file.mergedKeys(keys).includes(key)) {
      file.mergedKeys(keys).forEach((other) => other !== key && file.pin(keys, other));
      file.remove(keys, "<<");
    }
  }

  /** A selector's or place's tests end with its `more_tests`. */
  #inTests(keys: Path, depth: number): void {
    const edit = this.#edit;
    const [owner, [index, ...rest]] = [edit.path.slice(0, depth), edit.path.slice(depth + 1) as [number?, ...Path]];
    const tests = (valueAt(edit.spec, [...owner, "tests"]) ?? []) as unknown[];
    const first = tests.length - itemsOf(nodeAt(this.#file.at(keys), "more_tests")).length;
    const spec = withValue(edit.spec, owner, { tests: tests.slice(0, first), more_tests: tests.slice(first) });
    const write = (key: string, path: Path, value: unknown) => {
      this.#edit = { ...edit, spec, path: [...owner, key, ...path], value };
      this.#inMap(keys, depth, key);
    };
    if (index !== undefined) {
      return write(
        index < first ? "tests" : "more_tests",
        [index < first ? index : index - first, ...rest],
        edit.value,
      );
    }
    const all = (edit.value ?? []) as unknown[];
    if (!isSame(all.slice(0, first), tests.slice(0, first))) {
      write("tests", [], all.slice(0, first));
    }
    write("more_tests", [], all.slice(first));
  }

  #removes(depth: number): boolean {
    return this.#edit.value === undefined && depth === this.#edit.path.length - 1;
  }

  /** What is shared is not changed, so neither are the assets that it names. */
  #unaliased(keys: Path): Node | undefined {
    if (isAlias(this.#file.at(keys))) {
      this.#names = 0;
      this.#file.unalias(keys);
    }
    return this.#file.at(keys);
  }

  #own(keys: Path, key: string | number): Path {
    if (isMap(this.#unaliased(keys)) && this.#file.mergedKeys(keys).includes(String(key))) {
      this.#names = 0;
      this.#file.pin(keys, String(key));
    }
    return [...keys, key];
  }

  #asset(section: string, name: string): Asset | undefined {
    return this.#edit.assets.find((asset) => asset.kind === SECTIONS[section] && asset.name === name && !asset.preset);
  }

  /** Turns to an asset's file, and gives the keys to it. */
  #open(section: string, asset: Asset): Path {
    const file = this.#sources.nameOf(asset.file);
    this.#file = file === this.#file.file ? this.#file : new Manuscript(file, this.#sources.text(file));
    this.#followed.add(asset);
    const { root, text } = this.#file;
    // The library calls a profile that is written in its actor "actors.NAME.profile", or "script.1.NAME.profile".
    const actor = /^actors\.(.*)\.profile$/.exec(asset.name)?.[1];
    const place = () => pathTo(root, offsetOf(text, asset));
    const keys = nodeAt(root, section, asset.name)
      ? [section, asset.name]
      : actor === undefined
        ? place().slice(0, place().indexOf("profile") + 1)
        : ["actors", actor, "profile"];
    if (keys.length === 0) {
      throw new Error(`${asset.name} can only be changed in the YAML.`);
    }
    return keys.reduce<Path>((reached, key) => this.#own(reached, key), []);
  }
}

export function editProfile(sources: Sources, edit: Edit): Edited {
  return new Editor(sources, edit).run();
}
