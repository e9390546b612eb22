// Every worked case, and the demo, against the native build: the same lines, and so the same hash.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { readObj, runNatively, TOP, wary } from "./support.js";

function compare(path) {
  const file = wary.parse(readFileSync(path), { path, read: readFileSync });
  const player = file.play({ sample: 1, readMesh: readObj });
  let lines = "";
  while (!player.progress.finished) {
    player.step();
    lines += player.lines();
  }
  assert.equal(lines, runNatively(path, "--sample", "1"));
  assert.equal(player.world.hash(), JSON.parse(lines.trim().split("\n").at(-1)).hash);
  assert.deepEqual(
    player.expectations().filter(({ outcome }) => outcome !== "held"),
    [],
  );
  file.dispose();
}

const cases = readdirSync(`${TOP}tests/cases`).filter(
  (name) => name.endsWith(".yaml") && name !== "level-dungeon.yaml",
);
test("there are cases", () => assert.ok(cases.length > 30));
for (const path of [...cases.map((name) => `${TOP}tests/cases/${name}`), `${TOP}examples/heist/heist.yaml`]) {
  test(basename(path), () => compare(path));
}

const dungeon = `${TOP}../shared/cases/level-dungeon.yaml`;
test("a real level", { skip: !existsSync(dungeon) && "SKIPPED: ../shared is absent" }, () => compare(dungeon));
