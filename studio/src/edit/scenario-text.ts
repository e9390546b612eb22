// A scenario's text while a pointer's edit is cut into it. What comes through an alias or `<<` is first written where
// it is used, so that it changes there alone.
import { isAlias, isMap, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { Layout } from "../yaml/layout.ts";
import { Manuscript } from "../yaml/manuscript.ts";
import { oneLine, type Splice } from "../yaml/splice.ts";
import { nodeAt, type Path, startOf, treeOf } from "../yaml/yaml-nodes.ts";
import { Verbatim } from "../yaml/yaml-text.ts";

const nested = (path: Path, value: unknown): unknown =>
  path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);

const headOf = (key: string | number) => (typeof key === "number" ? "-" : `${oneLine(key)}:`);

export class ScenarioText {
  readonly #file: Manuscript;
  readonly #detaches: boolean;

  /** With `detaches`, whatever uses an anchor on the way to a change keeps the old value. */
  constructor(name: string, text: string, detaches: boolean) {
    this.#file = new Manuscript(name, text);
    this.#detaches = detaches;
  }

  get text(): string {
    return this.#file.text;
  }

  set(path: Path, value: unknown): void {
    const file = this.#file;
    const depth = this.#own(path.slice(0, -1));
    const [parent, [key, ...rest]] = [file.at(path.slice(0, depth)) as Node, path.slice(depth)];
    const isWritten = file.at(path.slice(0, depth + 1)) !== undefined;
    if (isWritten && rest.length === 0) {
      this.#detach(path);
      file.replace(path, value);
    } else if (typeof key === "number") {
      file.splice((splicer) => splicer.push(parent, nested(rest, value)));
    } else if (isMap(parent) && !parent.flow && rest.length > 0) {
      this.#addBlock(parent, key, rest, value);
    } else {
      file.add(path.slice(0, depth), key, nested(rest, value));
    }
  }

  /** Into a list that is there, and has items. */
  insert(path: Path, index: number, value: unknown): void {
    const file = this.#file;
    this.#own(path);
    const { length } = (file.at(path) as YAMLSeq).items;
    file.splice((splicer) => splicer.push(file.at(path) as YAMLSeq, value));
    if (index < length) {
      const order = [...Array(length).keys()].toSpliced(index, 0, length);
      file.splice((splicer) => splicer.reorder(file.at(path) as YAMLSeq, order));
    }
  }

  remove(path: Path): void {
    const [parent, key] = [path.slice(0, -1), path[path.length - 1]];
    this.#own(parent);
    this.#file.remove(parent, key);
    // Taking a key out may uncover one from `<<`.
    if (typeof key === "string" && nodeAt(this.#file.root, ...path)) {
      this.set(path, null);
    }
  }

  /** Has each map and list on a path written in its own place, and tells how many of its keys are there. */
  #own(path: Path): number {
    const file = this.#file;
    for (const [depth, key] of path.entries()) {
      const here = path.slice(0, depth + 1);
      if (!nodeAt(file.root, ...here)) {
        return depth;
      }
      if (!file.at(here)) {
        file.pin(path.slice(0, depth), String(key));
      }
      if (isAlias(file.at(here))) {
        file.unalias(here);
      }
      this.#detach(here);
    }
    return path.length;
  }

  #detach(path: Path): void {
    const node = this.#file.at(path);
    if (this.#detaches && treeOf(this.text).aliases.some(({ target }) => target === node)) {
      this.#file.detach(path);
    }
  }

  /** A new section gets a line for each key down to the value, as the map that it is in has. */
  #addBlock(map: YAMLMap, key: string, rest: Path, value: unknown): void {
    const layout = new Layout(this.text);
    const lead = layout.newline + layout.indent(startOf(map.items[0].key as Node));
    const block = `${rest.map((each, i) => lead + "  ".repeat(i + 1) + headOf(each)).join("")} ${oneLine(value)}`;
    const withoutSpace = (splice: Splice) => ({ ...splice, insert: splice.insert.replace(` ${block}`, () => block) });
    this.#file.splice((splicer) => splicer.add(map, key, new Verbatim(block)).map(withoutSpace));
  }
}
