// Puts items into the text of a YAML collection, takes them out, and reorders them. A comment stays with its item:
// an item that has one is commented out rather than cut, so that the comment is neither lost nor left on another.
import { isSeq } from "yaml";
import type { Collection, Layout, Slot } from "./layout.ts";
import { startOf } from "./yaml-nodes.ts";

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export const insertAt = (at: number, insert: string): Splice => ({ from: at, to: at, insert });
export const cut = (from: number, to: number): Splice => ({ from, to, insert: "" });

/** Turns every line of a stretch into a comment, but for those that are one. */
export function commented(layout: Layout, from: number, to: number): string {
  const { length } = layout.indent(from);
  const lines = layout.text.slice(from, to).split(/\r?\n/);
  const comment = (line: string) => line.replace(new RegExp(`^[ \\t]{0,${length}}(?=.*\\S)`), "$&# ");
  return lines.map(comment).join(layout.newline);
}

export class Items {
  readonly slots: Slot[];
  readonly #layout: Layout;
  readonly #collection: Collection;

  constructor(layout: Layout, collection: Collection) {
    this.#layout = layout;
    this.#collection = collection;
    this.slots = layout.slots(collection);
  }

  /** `inline` keeps to the line of the item before, whatever comment it has. */
  insert(index: number, texts: string[], inline = false): Splice[] {
    const [layout, collection] = [this.#layout, this.#collection];
    const previous = this.slots[index - 1] as Slot | undefined;
    if (texts.length === 0) {
      return [];
    } else if (this.slots.length === 0) {
      const [open, close] = [startOf(collection) + 1, layout.end(collection) - 1];
      const isBare = layout.text.slice(open, close).trim() === "";
      return [{ from: isBare ? open : close, to: close, insert: (isBare ? "" : "  ") + texts.join(", ") }];
    } else if (!previous) {
      return this.#prepend(texts);
    } else if (!collection.flow) {
      const lead = layout.newline + layout.indent(previous.start) + (isSeq(collection) ? "- " : "");
      return [insertAt(layout.below(previous), texts.map((text) => lead + text).join(""))];
    } else if (!layout.isBracketed(collection)) {
      return [insertAt(previous.start, "{"), insertAt(previous.end, `, ${texts.join(", ")}}`)];
    }
    const tail = inline ? undefined : this.#tailOf(index - 1);
    const column = (this.slots.slice(0, index).findLast(({ start }) => layout.startsLine(start)) ?? this.slots[0])
      .start;
    const gap = tail?.comment || this.#isOneToALine() ? layout.newline + layout.indent(column) : " ";
    const added = gap + texts.join(`,${gap}`);
    return tail?.comment
      ? [{ from: previous.end, to: tail.end, insert: `,${tail.comment}${added}${tail.marks}` }]
      : [insertAt(previous.end, `,${added}`)];
  }

  /** A block that loses every item is left without a value. */
  remove(indexes: number[], commentsOut = false): Splice[] {
    const gone = new Set(indexes);
    const splices = indexes.flatMap((index) =>
      commentsOut || this.hasComment(index) ? this.#commentOut(index) : this.#cut(index, gone),
    );
    const last = this.slots.findLastIndex((_, index) => !gone.has(index));
    const comma = this.slots[last]?.comma;
    const needsNoComma = comma !== undefined && this.slots.at(-1)?.comma === undefined && last < this.slots.length - 1;
    if (needsNoComma) {
      const next = comma + 1 + this.#layout.spacesAt(comma + 1);
      splices.push(cut(comma, next === this.slots[last + 1].start ? next : comma + 1));
    }
    return splices;
  }

  /** `order` has the old index of each item. */
  reorder(order: number[], textOf: (slot: Slot) => string): Splice[] {
    const [layout, slots] = [this.#layout, this.slots];
    const bodyOf = (index: number) => textOf(slots[index]);
    const [first, last] = [slots[0], slots[slots.length - 1]];
    const isFlow = this.#collection.flow;
    const from = layout.startsLine(first.start) ? layout.above(first, undefined) : first.start;
    const tail = this.#tailOf(slots.length - 1);
    const ends = slots.map((slot, i) => (isFlow ? (this.#tailOf(i)?.end ?? slot.end) : layout.below(slot)));
    const above = slots.map(({ start }, i) => layout.text.slice(ends[i - 1] ?? from, start).match(/#[^\r\n]*/g) ?? []);
    const after = slots.map(({ end }, i) => layout.text.slice(end, ends[i]).replace(/^(\s*[,\]}])*/, ""));
    if (above.flat().length === 0 && after.join("").trim() === "") {
      return slots.map(({ start, end }, i) => ({ from: start, to: end, insert: this.#native(bodyOf(order[i])) }));
    }
    const indent = layout.indent(first.start);
    const lines = order.flatMap((old, i) => {
      const marks = i < order.length - 1 ? "," : (tail?.marks ?? "");
      return [...above[old], bodyOf(old) + (isFlow ? marks : "") + after[old]];
    });
    // What follows on the last line must not end up inside a comment.
    const rest = isFlow && !tail && after[order[order.length - 1]] ? [""] : [];
    const insert = (from < first.start ? indent : "") + [...lines, ...rest].join(`\n${indent}`);
    return [{ from, to: ends.at(-1) ?? last.end, insert: this.#native(insert) }];
  }

  hasComment(index: number): boolean {
    const [layout, slot] = [this.#layout, this.slots[index]];
    const previous = this.slots[index - 1] as Slot | undefined;
    const sharesLine = previous !== undefined && previous.end > layout.lineStart(slot.start);
    const isFollowed = this.#collection.flow
      ? !sharesLine && Boolean(this.#tailOf(index)?.comment)
      : layout.text.slice(slot.end, layout.below(slot)).includes("#");
    return isFollowed || layout.holdsComment(slot) || layout.above(slot, previous) < layout.lineStart(slot.start);
  }

  /** After a collection that is all on one line, a comment is about the whole, and not its last item. */
  #tailOf(index: number) {
    const tail = this.#layout.tail(this.slots[index].end);
    const isOneLine = this.#layout.lineEnd(startOf(this.#collection)) >= this.#layout.end(this.#collection);
    return isOneLine ? undefined : tail;
  }

  #isOneToALine(): boolean {
    return this.slots.slice(this.slots.length > 1 ? 1 : 0).every(({ start }) => this.#layout.startsLine(start));
  }

  #native(text: string): string {
    return text.replace(/\r?\n/g, this.#layout.newline);
  }

  #prepend(texts: string[]): Splice[] {
    const [layout, [first]] = [this.#layout, this.slots];
    const items = texts.map((text) =>
      this.#collection.flow ? `${text},` : isSeq(this.#collection) ? `- ${text}` : text,
    );
    const indent = layout.indent(first.start);
    if (layout.startsLine(first.start)) {
      return [insertAt(layout.above(first, undefined), items.map((item) => indent + item + layout.newline).join(""))];
    }
    const isPacked = this.#collection.flow && !this.#isOneToALine() && !this.#tailOf(0)?.comment;
    return [insertAt(first.start, items.map((item) => item + (isPacked ? " " : layout.newline + indent)).join(""))];
  }

  /** An item's end with its comma, and the splice that cuts a comma which is on a later line. */
  #withComma({ end, comma }: Slot): [number, Splice[]] {
    const isNear = comma !== undefined && comma < this.#layout.lineEnd(end);
    return isNear ? [comma + 1, []] : [end, comma === undefined ? [] : [cut(comma, comma + 1)]];
  }

  #cut(index: number, gone: Set<number>): Splice[] {
    const [layout, slot] = [this.#layout, this.slots[index]];
    const [end, comma] = this.#withComma(slot);
    const to = end + layout.spacesAt(end);
    const endsLine = to === layout.lineEnd(to);
    if (layout.startsLine(slot.start) && endsLine) {
      const isLastLine = to === layout.text.length;
      const from = layout.lineStart(slot.start);
      return [cut(isLastLine ? Math.max(0, from - layout.newline.length) : from, layout.nextLine(to)), ...comma];
    }
    // An item moves up beside the dash or bracket that this one followed, and a closing bracket to the item before.
    const [previous, next] = [this.slots[index - 1], this.slots[index + 1]] as (Slot | undefined)[];
    const isBare = (from: number, until: number) => /^[\s,]*$/.test(layout.text.slice(from, until));
    if (next && !gone.has(index + 1) && (!previous || !endsLine) && isBare(slot.end, next.start)) {
      return [cut(slot.start, next.start)];
    } else if (previous?.comma !== undefined && !gone.has(index - 1) && isBare(previous.end, slot.start)) {
      return [cut(previous.comma + 1, end), ...comma];
    }
    return [cut(slot.start, layout.text[to] === "#" ? end : to), ...comma];
  }

  #commentOut(index: number): Splice[] {
    const [layout, slot] = [this.#layout, this.slots[index]];
    const [end, comma] = this.#withComma(slot);
    const tail = this.#collection.flow ? this.#tailOf(index) : layout.tail(slot.end);
    const rest = tail ? layout.text.slice(end, slot.end + tail.marks.length) : "";
    const indent = layout.newline + layout.indent(slot.start);
    const text = (/\s/.test(layout.text[slot.start - 1] ?? " ") ? "" : " ") + commented(layout, slot.start, end);
    return [
      tail
        ? { from: slot.start, to: tail.end, insert: text + tail.comment + (rest && indent + rest.trim()) }
        : { from: slot.start, to: end + layout.spacesAt(end), insert: text + indent },
      ...comma,
    ];
  }
}
