// Splits OBJ or MTL text into statements, by the rules of cli/mesh/obj_lines.c.

export interface Statement {
  /** Where it starts, from 1. */
  line: number;
  keyword: string;
  /** Without blanks at either end, or a comment. */
  rest: string;
}

// JavaScript's own idea of a blank takes in others, such as the no-break space.
const BLANKS = " \t\f\v";
const WORDS = /[^ \t\f\v]+/g;
const FIRST_WORD = /^[ \t\f\v]*([^ \t\f\v]*)/;
const LONE_HASH = /(?<=[ \t\f\v])#(?![^ \t\f\v])/;
const HOLD_NAMES = new Set(["o", "g", "usemtl", "mtllib", "newmtl"]);

export const wordsOf = (text: string): string[] => text.match(WORDS) ?? [];

function trimmed(text: string): string {
  let [start, end] = [0, text.length];
  while (end > 0 && BLANKS.includes(text[end - 1])) {
    end--;
  }
  while (start < end && BLANKS.includes(text[start])) {
    start++;
  }
  return text.slice(start, end);
}

const keywordOf = (text: string) => FIRST_WORD.exec(text)?.[1] ?? "";

/** A # inside a name is part of it, and so is one that begins it: exporters write "usemtl Material #25". */
function findComment(before: string, line: string): number {
  return line.includes("#") && HOLD_NAMES.has(keywordOf(before + line)) ? line.search(LONE_HASH) : line.indexOf("#");
}

export function* statementsOf(bytes: ArrayBuffer): Generator<Statement> {
  const whole = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  // Lines and their breaks come in turn.
  const pieces = (whole.endsWith("\0") ? whole.slice(0, -1) : whole).split(/(\r\n?|\n)/);
  const end = pieces.length - (pieces.at(-1) === "" ? 1 : 0);
  for (let i = 0; i < end; i += 2) {
    const line = i / 2 + 1;
    let text = "";
    // Files that were joined end to end have a byte order mark at the start of each.
    for (let next = pieces[i].startsWith("\uFEFF") ? pieces[i].slice(1) : pieces[i]; ; next = pieces[(i += 2)]) {
      const comment = findComment(text, next);
      if (comment >= 0 || !trimmed(next).endsWith("\\") || i + 2 >= end) {
        text = trimmed(text + (comment >= 0 ? next.slice(0, comment) : next));
        break;
      }
      // A backslash at the end of a line joins the next line to it. It and the break become spaces.
      text += next.slice(0, next.lastIndexOf("\\")).padEnd(next.length + pieces[i + 1].length);
    }
    const keyword = keywordOf(text);
    if (keyword) {
      yield { line, keyword, rest: trimmed(text.slice(keyword.length)) };
    }
  }
}
