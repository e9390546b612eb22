// Changes YAML by cutting into its text, so that every comment and all other layout stay byte for byte.
import { isAlias, isCollection, isMap, isScalar, isSeq, type Node, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import { orderOf } from "../tuning/specs.ts";
import { rescueAnchors } from "./anchors.ts";
import { type Collection, Layout, type Slot } from "./layout.ts";
import { commented, cut, insertAt, Items, type Splice } from "./splice-items.ts";
import { flowText, isMerge, keyOf, pairsOf, resolved, startOf, treeOf } from "./yaml-nodes.ts";
import { entriesOf, isRecord, oneLine, Verbatim, written } from "./yaml-text.ts";

export { oneLine, type Splice };

/** Splices at one offset go in in their order. One that lies within a stretch that another cuts is dropped. */
export function applySplices(text: string, splices: Splice[]): string {
  const reach = ({ from, to }: Splice) => (from === to ? text.length + 1 : to);
  let [result, at] = ["", 0];
  for (const { from, to, insert } of splices.toSorted((a, b) => a.from - b.from || reach(b) - reach(a))) {
    if (from >= at || to > at) {
      result += text.slice(at, Math.max(at, from)) + insert;
      at = to;
    }
  }
  return result + text.slice(at);
}

export class Splicer {
  readonly #text: string;
  readonly #layout: Layout;
  readonly #isJson: boolean;

  constructor(text: string, asJson: boolean) {
    this.#text = text;
    this.#layout = new Layout(text);
    this.#isJson = asJson;
  }

  /** Makes the node read as the value. Lists and maps are changed item by item. The node keeps its anchor. */
  replace(node: Node, value: unknown): Splice[] {
    if (this.#reads(node, value)) {
      return [];
    } else if (isSeq(node) && Array.isArray(value) && value.length > 0) {
      return this.#replaceItems(node, value);
    } else if (isMap(node) && isRecord(value) && !node.items.some((pair) => isMerge(pair) || !pair.value)) {
      const isKept = (pair: Pair) => value[keyOf(pair)] !== undefined;
      return node.items.some(isKept) ? this.#replacePairs(node, value, isKept) : this.overwrite(node, value);
    }
    return this.overwrite(node, value);
  }

  /** The map may be null or an alias. If it has the key already, that gets the value. */
  add(map: YAMLMap | Node, key: string, value: unknown): Splice[] {
    const pair = this.#writePair(key, value);
    if (!isMap(map)) {
      return this.overwrite(map, new Verbatim(`{${isAlias(map) ? `<<: *${map.source}, ` : ""}${pair}}`));
    }
    const items = new Items(this.#layout, map);
    const index = map.items.findIndex((own) => keyOf(own) === key);
    const old = map.items[index]?.value as Node | null | undefined;
    if (old === null) {
      return [{ from: items.slots[index].start, to: items.slots[index].end, insert: pair }];
    }
    return old ? this.replace(old, value) : items.insert(map.items.length, [pair]);
  }

  /** The list may be null or an alias. */
  push(list: YAMLSeq | Node, value: unknown): Splice[] {
    if (isSeq(list)) {
      return new Items(this.#layout, list).insert(list.items.length, [this.#write(value)]);
    }
    const target = this.#target(list);
    return this.overwrite(list, [
      ...(isSeq(target) ? target.items.map((item) => new Verbatim(flowText(item))) : []),
      value,
    ]);
  }

  /** An item that has a comment is commented out. An anchor in it moves to its first user. */
  remove(collection: YAMLMap | YAMLSeq, index: number): Splice[] {
    return this.removeAll([[collection, [index]]]);
  }

  /** Several items at once. `commentsOut` leaves all of them as comments, where the file can have those. */
  removeAll(lists: [Collection, number[]][], commentsOut = false): Splice[] {
    const stretches: { start: number; end: number }[] = [];
    const splices = lists.flatMap(([collection, indexes]) => {
      const items = new Items(this.#layout, collection);
      const isEmptied = indexes.length === collection.items.length;
      const empty = isMap(collection) ? "{}" : "[]";
      const keeps = commentsOut && !this.#isJson;
      stretches.push(...indexes.map((index) => items.slots[index]));
      if (isEmptied && !collection.flow) {
        return this.#overwriteBlock(collection, empty, keeps);
      }
      const isPlain = !keeps && !this.#holdsComment(collection);
      return isEmptied && isPlain
        ? [{ from: startOf(collection), to: this.#layout.end(collection), insert: empty }]
        : items.remove(indexes, keeps);
    });
    return [...splices, ...rescueAnchors(this.#layout, stretches)];
  }

  /** `order` has the old index of each item. */
  reorder(list: YAMLSeq, order: number[]): Splice[] {
    // An alias may come to stand before its anchor, so those within the list become copies.
    const holdsAnchor = this.#text.slice(startOf(list), this.#layout.end(list)).includes("&");
    const inner = holdsAnchor ? treeOf(this.#text).aliases.filter(({ target }) => startOf(target) > startOf(list)) : [];
    const textOf = ({ start, end }: Slot) => {
      const copies = inner
        .filter(({ alias }) => start <= startOf(alias) && startOf(alias) < end)
        .map(({ alias }) => ({ from: startOf(alias), to: this.#layout.end(alias), insert: flowText(alias) }));
      return applySplices(this.#text.slice(0, end), copies).slice(start);
    };
    return new Items(this.#layout, list).reorder(order, textOf);
  }

  /** Makes a list the value of `key` in a new map, which has the other pair too. */
  wrap(list: YAMLSeq, key: string, otherKey: string, value: unknown): Splice[] {
    const layout = this.#layout;
    const [start, end] = [startOf(list), layout.end(list)];
    const pair = this.#writePair(otherKey, value);
    if (list.flow) {
      return [...this.#untag(list), insertAt(start, `{${this.#write(key)}: `), insertAt(end, `, ${pair}}`)];
    }
    const from = layout.above(layout.slots(list)[0], undefined);
    const lead = [pair, `${key}:`].map((line) => `${layout.indent(start)}  ${line}${layout.newline}`).join("");
    const insert = lead + this.#text.slice(from, end).replace(/^(?=.)/gm, "  ");
    return [...this.#untag(list), { from, to: end, insert }];
  }

  #replaceItems(list: YAMLSeq, values: unknown[]): Splice[] {
    const old = list.items as Node[];
    const most = Math.min(old.length, values.length);
    let [head, tail] = [0, 0];
    while (head < most && this.#reads(old[head], values[head])) {
      head++;
    }
    while (head + tail < most && this.#reads(old[old.length - 1 - tail], values.at(-1 - tail))) {
      tail++;
    }
    const order = orderOf(old, values, (node, value) => this.#reads(node, value));
    if (order) {
      return this.reorder(list, order);
    }
    const shared = most - tail;
    const gone = [...old.keys()].slice(shared, old.length - tail);
    const added = values.slice(shared, values.length - tail).map((value) => this.#write(value));
    return [
      ...old.slice(head, shared).flatMap((item, i) => this.replace(item, values[head + i])),
      ...(gone.length > 0 ? this.removeAll([[list, gone]]) : new Items(this.#layout, list).insert(shared, added)),
    ];
  }

  #replacePairs(map: YAMLMap, record: Record<string, unknown>, isKept: (pair: Pair) => boolean): Splice[] {
    const gone = map.items.flatMap((pair, index) => (isKept(pair) ? [] : [index]));
    const added = entriesOf(record)
      .filter(([key]) => !map.items.some((pair) => keyOf(pair) === key))
      .map(([key, value]) => this.#writePair(key, value));
    const items = new Items(this.#layout, map);
    // Where the last pairs go, so does the comma before them, and new ones cannot follow a comment there.
    const end = map.items.findLastIndex(isKept) + 1;
    const losesComma = map.flow === true && end < map.items.length;
    return [
      ...map.items.filter(isKept).flatMap((pair) => this.replace(pair.value as Node, record[keyOf(pair)])),
      ...items.insert(losesComma && items.hasComment(end - 1) ? 0 : end, added, losesComma),
      ...(gone.length > 0 ? this.removeAll([[map, gone]]) : []),
    ];
  }

  /** Writes the value in place of all that the node holds. */
  overwrite(node: Node, value: unknown): Splice[] {
    const layout = this.#layout;
    const [text, start, end] = [this.#write(value), startOf(node), layout.end(node)];
    const others = [...this.#untag(node), ...rescueAnchors(this.#layout, isCollection(node) ? layout.slots(node) : [])];
    const pairs = isRecord(value) ? entriesOf(value).map((pair) => this.#writePair(...pair)) : [];
    if (isMap(node) && !node.flow && pairs.length > 0 && layout.startsLine(start)) {
      // It stays a block, in which more pairs will have lines of their own.
      const lines = pairs.map((pair) => layout.newline + layout.indent(start) + pair).join("");
      const old = new Items(layout, node).remove([...node.items.keys()]);
      return [insertAt(layout.lineEnd(layout.head(node)), lines), ...old, ...others];
    } else if (isCollection(node) && !node.flow) {
      return [...this.#overwriteBlock(node, text, false), ...others];
    } else if (start >= end) {
      return [insertAt(end, ` ${text}`), ...others];
    } else if (isScalar(node) && node.type?.startsWith("BLOCK")) {
      const comment = /\s+#.*/.exec(layout.text.slice(start, layout.lineEnd(start)))?.[0] ?? "";
      return [{ from: start, to: end, insert: text + comment }, ...others];
    } else if (this.#holdsComment(node)) {
      const to = end + (layout.tail(end)?.marks === "" ? (layout.tail(end)?.comment.length ?? 0) : 0);
      const indent = layout.newline + layout.indent(start);
      const rest = layout.tail(to)?.marks === "" ? "" : indent;
      return [{ from: start, to, insert: text + indent + commented(layout, start, to) + rest }, ...others];
    }
    return [{ from: start, to: end, insert: text }, ...others];
  }

  #overwriteBlock(block: Collection, text: string, commentsOut: boolean): Splice[] {
    const items = new Items(this.#layout, block);
    const [head, end] = [this.#layout.head(block), this.#layout.end(block)];
    const all = [...items.slots.keys()];
    const keeps = commentsOut || all.some((index) => items.hasComment(index));
    return keeps || this.#text.slice(head, end).includes("#")
      ? [insertAt(head, ` ${text}`), ...items.remove(all, keeps)]
      : [{ from: head, to: end, insert: ` ${text}` }];
  }

  #holdsComment(node: Node): boolean {
    return this.#layout.holdsComment({ item: node, start: startOf(node), end: this.#layout.end(node) });
  }

  /** A tag would not suit a value of another type. */
  #untag(node: Node): Splice[] {
    if (!node.tag) {
      return [];
    }
    const [from, to] = this.#layout.property(node, "!");
    const isLast = to >= this.#layout.head(node);
    return [isLast ? cut(from - (this.#text[from - 1] === " " ? 1 : 0), this.#layout.head(node)) : cut(from, to)];
  }

  /** What an alias stands for. It may be from another parse of this text. */
  #target(node: Node): Node | undefined {
    return isAlias(node)
      ? (resolved(node) ?? treeOf(this.#text).aliases.find(({ alias }) => startOf(alias) === startOf(node))?.target)
      : node;
  }

  #reads(given: unknown, value: unknown): boolean {
    const node = given ? this.#target(given as Node) : undefined;
    if (isSeq(node)) {
      const isAsLong = Array.isArray(value) && value.length === node.items.length;
      return isAsLong && node.items.every((item, i) => this.#reads(item, value[i]));
    } else if (isMap(node)) {
      const pairs = [...pairsOf(node)];
      const isAsLong = isRecord(value) && entriesOf(value).length === pairs.length && !node.items.some(isMerge);
      return isAsLong && pairs.every(([key, pair]) => this.#reads(pair.value, value[key]));
    }
    return (isScalar(node) ? node.value : null) === value;
  }

  #writePair(key: string, value: unknown): string {
    return `${this.#write(key)}: ${this.#write(value)}`;
  }

  #write(value: unknown): string {
    return written(value, this.#isJson);
  }
}
