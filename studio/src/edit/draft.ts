// A scenario's text while a pointer's edit is cut into it. What comes through an alias or `<<` is first copied to where
// it is used, so that it changes there alone.
import { isAlias, isMap, isSeq, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { applySplices, oneLine, type Splice, Splicer, Verbatim } from "../project/splice.ts";
import { flowText, keyOf, nodeAt, type Path, startOf, treeOf } from "../project/yaml-nodes.ts";

const nested = (path: Path, value: unknown): unknown =>
  path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);

/** A new section, with a line for each key down to the value. */
function blockOf(path: Path, value: unknown, indent: string, newline: string): string {
  const lines = path.map((key, depth) => `${newline}${indent}${"  ".repeat(depth + 1)}${headOf(key)}`);
  return `${lines.join("")} ${oneLine(value)}`;
}

const headOf = (key: string | number) => (typeof key === "number" ? "-" : `${oneLine(key)}:`);

const indexIn = (parent: YAMLMap | YAMLSeq, key: string | number) =>
  isMap(parent) ? parent.items.findIndex((pair) => keyOf(pair) === key) : Number(key);

/** What is written under a key or at an index, which may be an alias. */
function ownChild(parent: Node, key: string | number): Node | undefined {
  const child = isMap(parent) ? parent.items[indexIn(parent, key)]?.value : isSeq(parent) && parent.items[Number(key)];
  return (child || undefined) as Node | undefined;
}

export class Draft {
  text: string;
  readonly #isJson: boolean;
  readonly #detaches: boolean;

  /** With `detaches`, whatever uses an anchor on the way to a change keeps the old value. */
  constructor(text: string, isJson: boolean, detaches: boolean) {
    this.text = text;
    this.#isJson = isJson;
    this.#detaches = detaches;
  }

  set(path: Path, value: unknown): void {
    const { node, depth } = this.#reach(path);
    const [key, ...rest] = path.slice(depth);
    if (depth === path.length) {
      this.#splice((splicer) => splicer.replace(node, value));
    } else if (typeof key === "number") {
      this.#splice((splicer) => splicer.push(node, nested(rest, value)));
    } else if (isMap(node) && !node.flow && rest.length > 0 && !ownChild(node, key)) {
      this.#addBlock(node, key, rest, value);
    } else {
      this.#splice((splicer) => splicer.add(node, key, nested(rest, value)));
    }
  }

  /** Into a list that is there, and has items. */
  insert(path: Path, index: number, value: unknown): void {
    const list = this.#reach([...path, Infinity]).node as YAMLSeq;
    this.#splice((splicer) => splicer.push(list, value));
    const order = [...list.items.keys()].toSpliced(index, 0, list.items.length);
    if (index < list.items.length) {
      this.#splice((splicer) => splicer.reorder(nodeAt(treeOf(this.text).root, ...path) as YAMLSeq, order));
    }
  }

  remove(path: Path): void {
    const key = path[path.length - 1];
    const parent = this.#reach([...path.slice(0, -1), Infinity]).node as YAMLMap | YAMLSeq;
    if (ownChild(parent, key)) {
      this.#splice((splicer) => splicer.remove(parent, indexIn(parent, key)));
    }
    // Taking a key out may uncover one from `<<`.
    if (typeof key === "string" && nodeAt(treeOf(this.text).root, ...path)) {
      this.set(path, null);
    }
  }

  /** The last node on the path that is there, and how many keys lead to it. */
  #reach(path: Path): { node: Node; depth: number } {
    const { root, aliases } = treeOf(this.text);
    let node = root;
    for (const [depth, key] of path.entries()) {
      const [child, meant] = [ownChild(node, key), nodeAt(node, key)];
      const [parent, isLast] = [node, depth === path.length - 1];
      if (!meant || (!child && isLast)) {
        return { node, depth };
      }
      if (!child || (isAlias(child) && !isLast)) {
        const copy = new Verbatim(flowText(meant));
        this.#splice((splicer) => (child ? splicer.replace(child, copy) : splicer.add(parent, String(key), copy)));
        return this.#reach(path);
      }
      if (this.#detaches && aliases.some(({ target }) => target === child)) {
        this.#splice((splicer) => splicer.detach(child));
        return this.#reach(path);
      }
      node = child;
    }
    return { node, depth: path.length };
  }

  #addBlock(map: YAMLMap, key: string, rest: Path, value: unknown): void {
    const start = startOf(map.items[0].key as Node);
    const indent = " ".repeat(
      this.text
        .slice(0, start)
        .split(/[\r\n]/)
        .at(-1)
        ?.replace("\ufeff", "").length ?? 0,
    );
    const block = blockOf(rest, value, indent, /\r\n?/.exec(this.text)?.[0] ?? "\n");
    const withoutSpace = (splice: Splice) => ({ ...splice, insert: splice.insert.replace(` ${block}`, () => block) });
    this.#splice((splicer) => splicer.add(map, key, new Verbatim(block)).map(withoutSpace));
  }

  #splice(make: (splicer: Splicer) => Splice[]): void {
    this.text = applySplices(this.text, make(new Splicer(this.text, this.#isJson)));
  }
}
