// The checker's warnings about the level. It builds the level to find them, which is too slow to do for each step of a
// slider, so they are kept while only assets change.
import type { MeshParts, WaryFile } from "wary";
import { blocksOf, holdsAssets } from "./sections.ts";
import type { Sources } from "./sources.ts";

type LevelWarning = ReturnType<WaryFile["checkLevel"]>[number];

interface Check {
  question: string;
  meshes: Map<string, MeshParts>;
  /** The first line of each block of the scenario. */
  lines: number[];
  warnings: LevelWarning[];
}

let last: Check | undefined;

function scenarioOf(text: string): { text: string; lines: number[] } {
  const blocks = blocksOf(text);
  // The scenario may have aliases of what the assets hold.
  const sharesAnchors = blocks.some((block) => holdsAssets(block) && block.text.includes("&"));
  const scenario = { text: "", lines: [] as number[] };
  let line = 1;
  for (const block of blocks) {
    if (!holdsAssets(block)) {
      scenario.text += block.text;
      scenario.lines.push(line);
    }
    line += block.text.match(/\r\n?|\n/g)?.length ?? 0;
  }
  return sharesAnchors && /[\s[{,]\*\w/.test(scenario.text) ? { ...scenario, text } : scenario;
}

export function levelWarnings(file: WaryFile, sources: Sources): LevelWarning[] {
  const { text, lines } = scenarioOf(sources.text(sources.entry));
  const question = [sources.entry, text].join("\n");
  const hasSameMeshes = ({ meshes }: Check) => {
    try {
      return [...meshes].every(([path, mesh]) => sources.level(path) === mesh);
    } catch {
      return false;
    }
  };
  if (last?.question !== question || !hasSameMeshes(last)) {
    const meshes = new Map<string, MeshParts>();
    const warnings = file.checkLevel((path) => meshes.set(path, sources.level(path)).get(path));
    last = { question, meshes, lines, warnings };
  }
  const old = last.lines;
  return last.warnings.map((warning) => {
    const block = old.findLastIndex((line) => line <= warning.line);
    return block < 0 ? warning : { ...warning, line: warning.line - old[block] + lines[block] };
  });
}
