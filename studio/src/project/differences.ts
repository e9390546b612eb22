// The differences between two texts: finding them, applying them, and merging two sets of them.
import { diffLines } from "diff";

/** At offset `at` of the older text, `before` became `after`. */
export interface Hunk {
  at: number;
  before: string;
  after: string;
}

/** Beyond this many lines, finding each would take too long, and all between the first and last is one hunk. */
const MOST_LINES_CHANGED = 300;

function trimmed({ at, before, after }: Hunk): Hunk {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before.charCodeAt(head) === after.charCodeAt(head)) {
    head++;
  }
  while (
    tail < most - head &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  ) {
    tail++;
  }
  const cut = (text: string) => text.slice(head, text.length - tail);
  return { at: at + head, before: cut(before), after: cut(after) };
}

export function hunksBetween(before: string, after: string): Hunk[] {
  if (before === after) {
    return [];
  }
  const whole = trimmed({ at: 0, before, after });
  const parts = diffLines(whole.before, whole.after, { maxEditLength: MOST_LINES_CHANGED });
  const hunks: Hunk[] = parts ? [] : [whole];
  let { at } = whole;
  parts?.forEach(({ value, added, removed }, i) => {
    if (added || removed) {
      if (!parts[i - 1]?.added && !parts[i - 1]?.removed) {
        hunks.push({ at, before: "", after: "" });
      }
      hunks[hunks.length - 1][added ? "after" : "before"] += value;
    }
    at += added ? 0 : value.length;
  });
  // A slice keeps its whole text in memory, and a copy does not.
  return structuredClone(hunks.map(trimmed));
}

/** The hunks that lead back. */
export function reversed(hunks: Hunk[]): Hunk[] {
  let growth = 0;
  return hunks.map(({ at, before, after }) => {
    const hunk = { at: at + growth, before: after, after: before };
    growth += after.length - before.length;
    return hunk;
  });
}

export function patched(text: string, hunks: Hunk[]): string {
  let [result, end] = ["", 0];
  for (const { at, before, after } of hunks) {
    if (at > text.length || !text.startsWith(before, at)) {
      throw new Error("the history does not fit the text");
    }
    result += text.slice(end, at) + after;
    end = at + before.length;
  }
  return result + text.slice(end);
}

/** Both sets of changes to `base`, or null if they touch the same line in different ways. */
export function merged(base: string, mine: string, theirs: string): string | null {
  const linesOf = ({ at, before }: Hunk) => ({
    start: at === 0 ? 0 : base.lastIndexOf("\n", at - 1) + 1,
    end: at + before.length,
  });
  const isSame = (a: Hunk, b: Hunk) => a.at === b.at && a.before === b.before && a.after === b.after;
  const theirHunks = hunksBetween(base, theirs);
  const myHunks = hunksBetween(base, mine).filter((hunk) => !theirHunks.some((other) => isSame(hunk, other)));
  const [myLines, theirLines] = [myHunks.map(linesOf), theirHunks.map(linesOf)];
  const clashes = myLines.some((a) => theirLines.some((b) => a.start <= b.end && b.start <= a.end));
  return clashes
    ? null
    : patched(
        base,
        [...myHunks, ...theirHunks].sort((a, b) => a.at - b.at),
      );
}

/** Where an offset is, counting from 1. */
export function placeOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
}
