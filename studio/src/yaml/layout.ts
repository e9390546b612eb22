// Where the items of a YAML collection stand in its text, with their dashes, commas and comments.
import { isCollection, isPair, isScalar, isSeq, type Node, type Pair, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { startOf, withLineFeeds } from "./yaml-nodes.ts";

export type Collection = YAMLMap | YAMLSeq;

export interface Slot {
  item: Node | Pair;
  /** From its dash, anchor or key to its last character. */
  start: number;
  end: number;
  /** Where the comma after it is. */
  comma?: number;
}

/** What is left of a line after an item, if that is only commas, closing brackets and a comment. */
export interface Tail {
  marks: string;
  /** With the spaces before it. */
  comment: string;
  end: number;
}

const CODE_OF_LINE = /^(?:"[^"]*"|'[^']*'|[^#]|(?<=\S)#)*/;

export class Layout {
  readonly text: string;
  readonly newline: string;

  constructor(text: string) {
    this.text = withLineFeeds(text);
    this.newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  }

  slots(collection: Collection): Slot[] {
    const items = collection.items as (Node | Pair)[];
    let at = this.isBracketed(collection) ? startOf(collection) + 1 : this.#firstOf(collection);
    return items.map((item) => {
      const start = this.#skip(at);
      const end = Math.max(start + 1, this.end(item));
      const next = this.#skip(end);
      const comma = collection.flow && this.text[next] === "," ? next : undefined;
      at = comma === undefined ? end : comma + 1;
      return { item, start, end, comma };
    });
  }

  /** Not so for a block, nor for the map in `[a: 1]`. */
  isBracketed(collection: Collection): boolean {
    return collection.flow === true && "[{".includes(this.text[startOf(collection)]);
  }

  /** After an item's last character, without the comments and blank lines that follow it. */
  end(item: Node | Pair): number {
    if (isPair(item)) {
      return this.end((item.value ?? item.key) as Node);
    }
    if (isCollection(item) && !this.isBracketed(item)) {
      return this.end(item.items.at(-1) as Node | Pair);
    }
    let end = item.range?.[1] ?? 0;
    while (end > 0 && /[ \t\r\n]/.test(this.text[end - 1])) {
      end--;
    }
    return end;
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    return offset + this.#match(/[^\r\n]*/y, offset).length;
  }

  nextLine(offset: number): number {
    return this.text.indexOf("\n", offset) + 1 || this.text.length;
  }

  /** What puts a new line's text in the same column as the offset. */
  indent(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset).replace("\ufeff", "").replace(/[^\t]/g, " ");
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === "";
  }

  spacesAt(offset: number): number {
    return this.#match(/[ \t]*/y, offset).length;
  }

  tail(offset: number): Tail | undefined {
    const marks = this.#match(/(?:[ \t]*[,\]}])*/y, offset);
    const comment = this.#match(/[ \t]*#[^\r\n]*/y, offset + marks.length);
    const end = offset + marks.length + comment.length;
    return end + this.spacesAt(end) === this.lineEnd(end) ? { marks, comment, end } : undefined;
  }

  /** The start of the comment lines right above an item; without any, of its own line. */
  above(slot: Slot, previous: Slot | undefined): number {
    let at = this.lineStart(slot.start);
    while (at > 0 && this.startsLine(slot.start)) {
      const line = this.lineStart(at - 1);
      if (line < (previous?.end ?? 0) || this.text[line + this.spacesAt(line)] !== "#") {
        break;
      }
      at = line;
    }
    return at;
  }

  /** The end of a block item's last line, or of the comment lines that are indented under it. */
  below({ start, end }: Slot): number {
    const lines = new RegExp(`[^\\r\\n]*(?:\\r?\\n {${this.indent(start).length + 1},}#[^\\r\\n]*)*`, "y");
    return end + this.#match(lines, end).length;
  }

  /** Right after the colon, dash, anchor or tag that comes before a node. */
  head(node: Node): number {
    let end = isCollection(node) && !node.flow ? this.#firstOf(node) : startOf(node);
    for (;;) {
      const start = this.lineStart(end);
      const code = CODE_OF_LINE.exec(this.text.slice(start, end))?.[0].trimEnd() ?? "";
      if (code !== "" || start === 0) {
        return start + code.length;
      }
      end = start - 1;
    }
  }

  /** Where a node's anchor (`&`) or tag (`!`) is, with the spaces after it. */
  property(node: Node, sign: "&" | "!"): [from: number, to: number] {
    const head = this.head(node);
    const last = this.text.lastIndexOf(sign, head - 1);
    const from = this.text[last - 1] === "!" ? last - 1 : last;
    const to = from + this.#match(/[^\s,\]}]*/y, from).length;
    return [from, to + this.spacesAt(to)];
  }

  /** Whether there is a comment between an item's first character and its last. */
  holdsComment({ item, start, end }: Slot): boolean {
    let [at, outside] = [start, ""];
    const skipText = (_: unknown, scalar: Node) => {
      const isBlock = isScalar(scalar) && scalar.type?.startsWith("BLOCK");
      outside += `${this.text.slice(at, isBlock ? this.lineEnd(startOf(scalar)) : startOf(scalar))}x`;
      at = Math.max(at, scalar.range?.[1] ?? 0);
    };
    for (const node of isPair(item) ? [item.key, item.value] : [item]) {
      visit(node as Node | null, { Scalar: skipText });
    }
    return /\s#/.test(outside + this.text.slice(at, end));
  }

  /** A map's range leaves out the anchor, tag or `?` of its first key. */
  #firstOf(collection: Collection): number {
    const start = startOf(collection);
    const before = isSeq(collection) ? "" : this.text.slice(this.lineStart(start), start);
    return start - (collection.flow ? 0 : (/(?<=^|\s)(?:(?:[&!]\S*|\?) +)+$/.exec(before)?.[0].length ?? 0));
  }

  #skip(offset: number): number {
    return offset + this.#match(/(?:[ \t\r\n]+|#[^\r\n]*)*/y, offset).length;
  }

  #match(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0] ?? "";
  }
}
