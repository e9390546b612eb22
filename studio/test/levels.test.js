// The studio's readers, on the same level files and scenarios as the wary command's.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runnerImport } from "vite";
import { TOP, wary } from "../../bindings/js/test/support.js";

// three.js reports its progress with this, which only browsers have.
globalThis.ProgressEvent = Event;

const { module } = await runnerImport(`${TOP}studio/src/project/levels.ts`, { configFile: false });
const textOf = (name) => readFileSync(`${TOP}tests/levels/${name}`, "utf8");

function levelsIn(folder) {
  const path = `${TOP}tests/levels/${folder}`;
  const files = readdirSync(path).map((name) => [name, new Uint8Array(readFileSync(`${path}/${name}`)).buffer]);
  return module.readLevels({ files: Object.fromEntries(files) });
}

function play(file, level) {
  assert.ifError(level instanceof Error ? level : null);
  const player = file.play({ readMesh: () => level });
  player.seek(player.progress.duration);
  assert.deepEqual(new Set(player.expectations().map(({ outcome }) => outcome)), new Set(["held"]));
}

for (const [name, level] of await levelsIn("walls")) {
  test(`${name} is the wall`, () => {
    if (name.startsWith("draco")) {
      assert.match(level.message, /KHR_draco_mesh_compression.*export it without compression/);
    } else {
      play(wary.parse(textOf("wall.yaml")), level);
    }
  });
}

for (const [name, level] of await levelsIn("houses")) {
  test(`${name} has its names, and its transparent materials`, () => {
    play(wary.parse(textOf("house.yaml")), level);
    const warnings = wary.parse(textOf("wall.yaml")).checkLevel(() => level);
    assert.deepEqual(warnings.map(({ material }) => material).sort(), ["Leaves", "Old Glass"]);
  });
}

test("what cannot be read is refused, with the cause", async () => {
  const levels = await levelsIn("refused");
  for (const [, name, cause] of textOf("refusals.txt").matchAll(/^(\S+) (.*)/gm)) {
    assert.ok(levels.get(name).message?.includes(cause), `${name}: ${levels.get(name).message}`);
  }
});
