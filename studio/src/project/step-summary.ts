// Where a step happened, for the editor to show, and what it did, for a notice.
import { placeOf, reversed } from "./differences.ts";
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

function excerptAt(text: string, { line, column }: Spot): string {
  const whole = text.split(/\r\n?|\n/, line)[line - 1];
  const start = Math.max(0, Math.min(column - LONGEST_EXCERPT / 2, whole.length - LONGEST_EXCERPT));
  const cut = (part: string) => (part.trim() ? "…" : "");
  const end = start + LONGEST_EXCERPT;
  return cut(whole.slice(0, start)) + whole.slice(start, end).trim() + cut(whole.slice(end));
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
  const excerpt = excerptAt(project.text(spot.file) ?? "", spot);
  const elsewhere = more > 0 ? ` and ${more} more ${more === 1 ? "place" : "places"}` : "";
  return `${spot.file}, line ${spot.line}${elsewhere}${excerpt ? `: ${excerpt}` : "."}`;
}
