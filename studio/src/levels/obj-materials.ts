// Finds which materials of an MTL file are transparent, as cli/mesh/obj_materials.c does.
import { statementsOf, wordsOf } from "./obj-lines.ts";
import { type Beside, readBeside } from "./surface.ts";

/** Exporters disagree on which way `Tr` runs, so `d` decides where there are both. */
function isTransparent(keys: Map<string, string>): boolean {
  const numberOf = (key: string, otherwise: string) => parseFloat(keys.get(key) ?? otherwise) || 0;
  const dissolve = numberOf("d", "-1");
  return keys.has("map_d") || (dissolve >= 0 ? dissolve < 1 : numberOf("Tr", "0") > 0);
}

function readLibrary(library: ArrayBuffer): string[] {
  const materials: Map<string, string>[] = [];
  for (const { keyword, rest } of statementsOf(library)) {
    if (keyword === "newmtl") {
      materials.push(new Map());
    }
    materials.at(-1)?.set(keyword, rest);
  }
  return materials.filter(isTransparent).map((keys) => keys.get("newmtl") ?? "");
}

/** Reads the files that an `mtllib` statement names. Those that are missing are passed over: a level needs none. */
export function transparentMaterials(names: string, beside: Beside): string[] {
  // The format has spaces between names, but exporters also write one name that has spaces in it.
  const whole = readBeside(beside, names);
  return (whole ? [whole] : wordsOf(names).flatMap((name) => readBeside(beside, name) ?? [])).flatMap(readLibrary);
}
