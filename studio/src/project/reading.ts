// Has the library read a project. An entry of `script` or `expect` that no longer fits is flagged and left out, so that
// it never blocks the change that it no longer fits.
import type { Wary, WaryFile } from "wary";
import type { YAMLSeq } from "yaml";
import { rescueAnchors } from "../yaml/anchors.ts";
import { Layout, type Slot } from "../yaml/layout.ts";
import { applySplices, Splicer } from "../yaml/splice.ts";
import { isJson } from "../yaml/yaml-text.ts";
import { findMisfits, isAboutSomethingGone, type Misfit } from "./misfits.ts";
import type { Problem } from "./problems.ts";
import type { Sources } from "./sources.ts";

export interface Reading {
  file: WaryFile;
  /** The scenario's text, as the library was given it. */
  text: string;
  /** What is wrong with the project, and does not keep it from running. */
  flags: Problem[];
}

/** The end of a library's message, which can fill ten lines. */
const LIST_OF_OTHERS = /(?<=['?])\.? (Keys|Actors|Teams|It has|Named \w+): .*/;

function byList(misfits: Misfit[]): [YAMLSeq, number[]][] {
  const lists = [...new Set(misfits.map(({ list }) => list))];
  return lists.map((own) => [own, misfits.flatMap(({ list, index }) => (list === own ? [index] : []))]);
}

/** Spaces take their place, so that all else keeps its line and column. */
function blankOut(text: string, slots: Slot[]): string {
  const blank = (from: number, to: number) => ({ from, to, insert: text.slice(from, to).replace(/[^\r\n]/gu, " ") });
  return applySplices(text, [
    ...slots.map(({ start, end, comma }) => blank(start, comma === undefined ? end : comma + 1)),
    ...rescueAnchors(new Layout(text), slots),
  ]);
}

function flagsOf(file: string, text: string, misfits: Misfit[], slots: Slot[]): Problem[] {
  const layout = new Layout(text);
  const lineStarts = [0, ...[...layout.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const flag = ({ start }: Slot, message: string, label: string, those: Misfit[]): Problem => {
    const from = start + (/^-[ \t]+(?=[^\s#])/.exec(text.slice(start, start + 80))?.[0].length ?? 0);
    const line = lineStarts.findLastIndex((at) => at <= from) + 1;
    const column = [...text.slice(lineStarts[line - 1], from)].length + 1;
    const texts = () => ({
      [file]: applySplices(text, new Splicer(text, isJson(file)).removeAll(byList(those), true)),
    });
    return { file, line, column, severity: "warning", message, fix: { label, texts } };
  };
  const flags = misfits.map((misfit, i) =>
    flag(
      slots[i],
      `${misfit.cause.replace(LIST_OF_OTHERS, "").replace(/[^?]$/, "$&.")} This entry is left out here, and \`wary run\` refuses the file until it is mended.`,
      isJson(file) ? "Remove it" : "Comment it out",
      [misfit],
    ),
  );
  const count = misfits.length;
  const label = isJson(file) ? `Remove all ${count}` : `Comment out all ${count}`;
  const summary = `In all, ${count} entries of the script or the expectations no longer fit, and are left out here.`;
  return count > 1 ? [flag(slots[0], summary, label, misfits), ...flags] : flags;
}

/** Throws if the project cannot be read. */
export function readProject(wary: Wary, sources: Sources): Reading {
  const parse = (text: string) => wary.parse(text, { path: sources.entry, read: (path) => sources.text(path) });
  const text = sources.text(sources.entry);
  try {
    return { file: parse(text), text, flags: [] };
  } catch (error) {
    const misfits = isAboutSomethingGone(error) ? findMisfits(wary, sources) : [];
    if (misfits.length === 0) {
      throw error;
    }
    const layout = new Layout(text);
    const slots = byList(misfits).flatMap(([list, indexes]) => {
      const all = layout.slots(list);
      return indexes.map((index) => all[index]);
    });
    const fitting = blankOut(text, slots);
    const flags = flagsOf(sources.entry, text, misfits, slots);
    return { file: parse(fitting), text: fitting, flags };
  }
}
