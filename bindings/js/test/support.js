import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadWary } from "wary";

export const TOP = fileURLToPath(new URL("../../../", import.meta.url));
export const COMMAND = process.env.WARY_CLI ?? `${TOP}build/wary`;
export const wary = await loadWary();

export const GUARD = { senses: { eyes: { type: "sight" }, ears: { type: "hearing" } }, awareness: { gain: 0.5 } };

/** A guard at the origin, who looks along x at a thief 10 m away. */
export function standoff(spec = GUARD, world = wary.createWorld()) {
  const guard = world.addActor({ name: "guard", team: "guards", profile: world.addProfile("guard", spec) });
  return { world, guard, thief: world.addActor({ name: "thief", team: "thieves", position: [10, 0, 0] }) };
}

export function readObj(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  const rows = (word) =>
    lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.trim().split(/\s+/).slice(1));
  const fan = (face) => face.slice(2).flatMap((corner, i) => [face[0], face[i + 1], corner]);
  return {
    vertices: rows("v").flatMap((row) => row.slice(0, 3).map(Number)),
    indices: rows("f").flatMap((face) => fan(face).map((corner) => parseInt(corner) - 1)),
  };
}

/** What the native command prints for a scenario. */
export function runNatively(path, ...flags) {
  return execFileSync(COMMAND, ["run", path, "--json", ...flags], { encoding: "utf8", maxBuffer: 2 ** 28 });
}
