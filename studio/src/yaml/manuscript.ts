// One file's text while it is changed in several steps. It can give a place its own copy of what it shares through an
// alias or `<<`, so that a change there reaches nothing else.
import { isAlias, isMap, isSeq, type Node, type YAMLMap } from "yaml";
import { addAnchor, giveUpAnchor } from "./anchors.ts";
import { Layout } from "./layout.ts";
import { applySplices, type Splice, Splicer } from "./splice.ts";
import { flowText, isMerge, keyOf, pairsOf, type Path, resolved, treeOf } from "./yaml-nodes.ts";
import { isJson, Verbatim } from "./yaml-text.ts";

export class Manuscript {
  constructor(
    readonly file: string,
    public text: string,
  ) {}

  get root(): Node {
    return treeOf(this.text).root;
  }

  /** What is written at a path, without following aliases or `<<`. */
  at(path: Path): Node | undefined {
    const child = (node: unknown, key: string | number) =>
      isMap(node) ? node.items.find((pair) => keyOf(pair) === key)?.value : isSeq(node) ? node.items[+key] : undefined;
    return (path.reduce(child, this.root) as Node | null) ?? undefined;
  }

  splice(make: (splicer: Splicer) => Splice[]): void {
    this.text = applySplices(this.text, make(new Splicer(this.text, isJson(this.file))));
  }

  add(path: Path, key: string, value: unknown): void {
    this.splice((splicer) => splicer.add(this.at(path) as Node, key, value));
  }

  /** An anchor's users follow the change, unless they are left with another kind of value. */
  replace(path: Path, value: unknown): void {
    const node = this.at(path) as Node;
    const kind = Array.isArray(value) ? "list" : typeof value === "object" ? "map" : "word";
    if (value === null || kind !== (isSeq(node) ? "list" : isMap(node) ? "map" : "word")) {
      this.detach(path);
    }
    this.splice((splicer) => splicer.replace(this.at(path) as Node, value));
  }

  remove(path: Path, key: string | number): void {
    const collection = this.at(path) as YAMLMap;
    const index = typeof key === "number" ? key : collection.items.findIndex((pair) => keyOf(pair) === key);
    if (index >= 0) {
      this.splice((splicer) => splicer.remove(collection, index));
    }
  }

  detach(path: Path): void {
    const node = this.at(path);
    if (node?.anchor) {
      this.splice(() => giveUpAnchor(new Layout(this.text), node));
    }
  }

  /** An alias of a map becomes a map that merges it, and any other becomes a copy. */
  unalias(path: Path): void {
    const node = this.at(path);
    if (isAlias(node)) {
      const text = isMap(resolved(node)) ? `{<<: *${node.source}}` : flowText(node);
      this.splice((splicer) => splicer.overwrite(node, new Verbatim(text)));
    }
  }

  /** The keys that a map has only through `<<`, in their order. */
  mergedKeys(path: Path): string[] {
    const map = this.at(path) as YAMLMap;
    const own = map.items.filter((pair) => !isMerge(pair)).map(keyOf);
    return [...pairsOf(map).keys()].filter((key) => !own.includes(key));
  }

  /** Writes a merged key in the map itself. A map is named by an alias, so that it still follows its source. */
  pin(path: Path, key: string): void {
    const value = pairsOf(this.at(path)).get(key)?.value;
    const source = resolved(value);
    if (!isMap(source)) {
      return this.add(path, key, new Verbatim(flowText(source)));
    }
    const count = (name: string) => this.text.split(`&${name}`).length - 1;
    let name = source.anchor ?? (key.replace(/\W/g, "") || "shared");
    while (!source.anchor && count(name) > 0) {
      name += "_2";
    }
    // A name that is used again may mean another node here.
    const isClear = !source.anchor || this.text.split(new RegExp(`&${name.replace(/\W/g, "\\$&")}\\s`)).length <= 2;
    if (!source.anchor) {
      this.splice(() => addAnchor(new Layout(this.text), source, name));
    }
    this.add(path, key, new Verbatim(isClear ? `*${name}` : flowText(source)));
  }
}
