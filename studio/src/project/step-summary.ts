// Where a step happened, for the editor to show, and what it did, for a notice.
import { patched, placeOf, reversed } from "./differences.ts";
import type { Project } from "./project.ts";
import type { Step } from "./undo.ts";

export interface Spot {
  file: string;
  line: number;
  column: number;
}

const LONGEST_EXCERPT = 70;

/** The end of the first change of a step that has just been taken. */
export function spotOf({ texts }: Pick<Step, "texts">, project: Project): Spot | null {
  for (const [file, hunks] of Object.entries(texts)) {
    const text = project.text(file);
    if (text !== undefined && hunks.length > 0) {
      const [{ at, before: added }] = reversed(hunks);
      return { file, ...placeOf(text, at + added.trimEnd().length) };
    }
  }
  return null;
}

function excerptOf(whole: string, column: number): string {
  const start = Math.max(0, Math.min(column - LONGEST_EXCERPT / 2, whole.length - LONGEST_EXCERPT));
  const cut = (part: string) => (part.trim() ? "…" : "");
  const end = start + LONGEST_EXCERPT;
  return cut(whole.slice(0, start)) + whole.slice(start, end).trim() + cut(whole.slice(end));
}

/** A change may start or end within a line that it leaves as it was, so this looks for a line that really differs. */
function changeIn(text: string, step: Step, spot: Spot): { line: number; excerpt: string } {
  const [now, old] = [text, patched(text, reversed(step.texts[spot.file]))].map((each) => each.split(/\r\n?|\n/));
  const longestNotIn = (others: Set<string>, lines: string[]) =>
    lines.filter((line) => !others.has(line)).sort((a, b) => b.length - a.length)[0] as string | undefined;
  const [added, gone] = [longestNotIn(new Set(old), now), longestNotIn(new Set(now), old)];
  const atSpot = now[spot.line - 1];
  if (!old.includes(atSpot) || (!added && !gone)) {
    return { line: spot.line, excerpt: excerptOf(atSpot, spot.column) };
  }
  return added
    ? { line: now.indexOf(added) + 1, excerpt: excerptOf(added, 0) }
    : { line: spot.line, excerpt: `took out ${excerptOf(gone ?? "", 0)}` };
}

export function summaryOf(step: Step, project: Project): string {
  const files = Object.entries(step.files).map(
    ([path, [before, after]]) => `${path} is ${!after ? "taken out" : before ? "replaced" : "back"}`,
  );
  const moves = [...files, ...(step.entry ? [`${step.entry[1]} is the scenario`] : [])];
  const spot = spotOf(step, project);
  if (moves.length > 0 || !spot) {
    return `${moves.join("; ")}.`;
  }
  const more = Object.values(step.texts).flat().length - 1;
  const { line, excerpt } = changeIn(project.text(spot.file) ?? "", step, spot);
  const elsewhere = more > 0 ? ` and ${more} more ${more === 1 ? "place" : "places"}` : "";
  return `${spot.file}, line ${line}${elsewhere}${excerpt ? `: ${excerpt}` : "."}`;
}
