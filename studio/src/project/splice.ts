// Changes YAML by cutting into its text, so that every comment and all other layout stay byte for byte.
import {
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";

/** A value as YAML, on one line. */
export function oneLine(value: unknown): string {
  return stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
}

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export function applySplices(text: string, splices: Splice[]): string {
  return splices
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to), text);
}

export class Splicer {
  readonly #text: string;
  readonly #isJson: boolean;

  constructor(text: string, isJson: boolean) {
    this.#text = text;
    this.#isJson = isJson;
  }

  /** Makes the node read as the value. A list is changed item by item. */
  replace(node: Node, value: unknown): Splice[] {
    if (isScalar(node) && node.value === value) {
      return [];
    }
    if (isSeq(node) && Array.isArray(value) && value.length > 0 && value.length >= node.items.length - 1) {
      const items = node.items as Node[];
      const shared = items.slice(0, value.length).flatMap((item, i) => this.replace(item, value[i]));
      const added = value.slice(items.length).map((item) => this.#write(item));
      return [
        ...shared,
        ...(items.length > value.length ? this.remove(node, value.length) : this.#append(node, added)),
      ];
    }
    const [from, to] = this.#span(node);
    // A block list may stand as far left as its key, which a value on one line may not.
    const indent = isSeq(node) && !node.flow ? "  " : from === to ? " " : "";
    return [{ from, to, insert: indent + this.#write(value) }];
  }

  add(map: YAMLMap, key: string, value: unknown): Splice[] {
    return this.#append(map, [`${this.#write(key)}: ${this.#write(value)}`]);
  }

  push(list: YAMLSeq, value: unknown): Splice[] {
    return this.#append(list, [this.#write(value)]);
  }

  remove(collection: YAMLMap | YAMLSeq, index: number): Splice[] {
    const spans = (collection.items as (Node | Pair)[]).map((item) => this.#span(item));
    if (spans.length === 1) {
      return this.replace(collection, isMap(collection) ? {} : []);
    }
    const [start, to] = spans[index];
    if (collection.flow) {
      const [left, right] = index > 0 ? [spans[index - 1][1], to] : [start, spans[1][0]];
      const comments = this.#text.slice(left, right).match(/\s+#.*\n/g) ?? [];
      return [
        {
          from: left,
          to: right,
          insert: comments.map((comment) => comment + " ".repeat(this.#column(start))).join(""),
        },
      ];
    }
    const from = isSeq(collection) ? this.#text.lastIndexOf("-", start - 1) : start;
    const [lineStart, lineEnd] = [from - this.#column(from), this.#lineEnd(to)];
    const rest = this.#text.slice(to, lineEnd);
    const leavesBlank = (this.#text.slice(lineStart, from) + rest).trim() === "";
    const next = this.#text.indexOf("\n", lineEnd) + 1 || lineEnd;
    return [
      leavesBlank ? { from: lineStart, to: next, insert: "" } : { from, to: to + rest.search(/\S|$/), insert: "" },
    ];
  }

  #append(collection: YAMLMap | YAMLSeq, items: string[]): Splice[] {
    const [start] = this.#span(collection);
    const last = collection.items.at(-1) as Node | Pair | undefined;
    if (collection.flow) {
      const at = last ? this.#span(last)[1] : start + 1;
      return [{ from: at, to: at, insert: items.map((item, i) => (last || i > 0 ? `, ${item}` : item)).join("") }];
    }
    const at = this.#lineEnd(this.#span(collection)[1]);
    const newline = this.#text.includes("\r\n") ? "\r\n" : "\n";
    const lead = newline + " ".repeat(this.#column(start)) + (isSeq(collection) ? "- " : "");
    return [{ from: at, to: at, insert: items.map((item) => lead + item).join("") }];
  }

  /** From an item's first character to its last, without the comments and blank lines after it. */
  #span(item: Node | Pair): [number, number] {
    if (isPair(item)) {
      return [this.#span(item.key as Node)[0], this.#span((item.value ?? item.key) as Node)[1]];
    }
    const [from, to] = item.range ?? [0, 0];
    if (isCollection(item) && !item.flow) {
      return [from, this.#span(item.items.at(-1) as Node | Pair)[1]];
    }
    return [from, from + this.#text.slice(from, to).trimEnd().length];
  }

  #column(offset: number): number {
    return offset - (offset === 0 ? 0 : this.#text.lastIndexOf("\n", offset - 1) + 1);
  }

  #lineEnd(offset: number): number {
    return offset + this.#text.slice(offset).search(/\r?\n|$/);
  }

  #write(value: unknown): string {
    if (this.#isJson || (typeof value === "string" && !/^[\w.]+$/.test(value))) {
      return JSON.stringify(value);
    }
    return oneLine(value);
  }
}
