// The studio's readers, on the same level files and scenarios as the wary command's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname } from "node:path";
import { after, test } from "node:test";
import { COMMAND, runNatively, TOP, wary } from "../../bindings/js/test/support.js";
import { load } from "./modules.js";
import { randomGltf, randomObj } from "./random-levels.js";

const REAL = `${TOP}../shared/levels`;
const withRealLevels = { skip: !existsSync(REAL) && "SKIPPED: ../shared/levels is absent" };
const scratch = mkdtempSync(`${tmpdir()}/wary-levels-`);
after(() => rmSync(scratch, { recursive: true }));

const { readLevels, hashCaveat } = await load("levels/levels", "levels/level-caveats");
const textOf = (name) => readFileSync(`${TOP}tests/levels/${name}`, "utf8");

function readFiles(folder, names) {
  const files = names.map((name) => [name, new Uint8Array(readFileSync(`${folder}/${name}`)).buffer]);
  return readLevels({ files: Object.fromEntries(files) });
}

const levelsIn = (folder) => readFiles(`${TOP}tests/levels/${folder}`, readdirSync(`${TOP}tests/levels/${folder}`));
const levelAt = async (path, ...beside) =>
  (await readFiles(dirname(path), [basename(path), ...beside])).get(basename(path));

function written(name, content) {
  writeFileSync(`${scratch}/${name}`, content);
  return `${scratch}/${name}`;
}

/** Plays a scenario in both. The last line has the hash, which takes in every triangle's bits. */
function assertSameLines(scenario, level) {
  assert.ifError(level instanceof Error ? level : null);
  const path = written("scenario.yaml", JSON.stringify({ wary: 1, ...scenario }));
  const file = wary.parse(readFileSync(path), { path });
  const player = file.play({ sample: 0.5, readMesh: () => level });
  let lines = "";
  while (!player.progress.finished) {
    player.step();
    lines += player.lines();
  }
  const guardAt = player.actor("guard").state().position;
  [player, file].forEach((each) => each.dispose());
  assert.match(lines, /"hash":/);
  assert.equal(lines, runNatively(path, "--sample", "0.5"));
  return { lines, guardAt };
}

/** The script turns the level about its centre, so that the hash also takes in points that no triangle uses. */
const turning = (file, more) => ({
  duration: 0.1,
  level: { meshes: [{ file, name: "level", ...more }] },
  actors: { guard: { profile: "stealth_guard", team: "guards" }, thief: { team: "thieves", position: [10, 2, 4] } },
  script: [{ at: 0.05, occluder: { name: "level", yaw: 30 } }],
});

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

for (const folder of ["walls", "houses"]) {
  for (const [name, level] of await levelsIn(folder)) {
    if (!hashCaveat(name) && !name.startsWith("draco")) {
      test(`${name} gives the command's hash`, () => {
        assertSameLines(turning(`${TOP}tests/levels/${folder}/${name}`), level);
      });
    }
  }
}

test("only FBX has a caveat on its hash", () => {
  assert.match(hashCaveat("levels/Manor.FBX"), /FBX.*glTF/);
  assert.deepEqual(["a.obj", "a.gltf", "a.glb", "a.fbx.glb"].filter(hashCaveat), []);
});

for (const [name, make, parts] of [
  ["random.gltf", randomGltf, [{ nodes: "instanced", passes_sight: 0.5 }]],
  ["random.obj", randomObj, [{ nodes: "oak", passes_sight: 0.5 }]],
]) {
  test(`${name} gives the command's hash for any seed`, async () => {
    for (let seed = 0; seed < 25 * (process.env.WARY_TEST_EFFORT ?? 1); seed++) {
      const path = written(`${seed}-${name}`, make(seed));
      assertSameLines(turning(path, { parts }), await levelAt(path));
    }
  });
}

test("whole numbers beyond 64 bits are read alike", async () => {
  const nodes =
    '{"scale": [1e20, -1e20, 1e20], "name": "\\"1e20", "children": [1]}, {"mesh": 0, "scale": [1e-20, 1e-20, 1e-20]}';
  const text = textOf("walls/fan.gltf").replace('{"mesh": 0}', nodes.replaceAll("1e20", 1e20));
  const path = written("huge.gltf", text);
  assertSameLines(turning(path, { parts: [{ nodes: `"${1e20}`, passes_sight: 0.5 }] }), await levelAt(path));
});

test("an OBJ name that goes on over two lines is read alike", async () => {
  const path = written("name.obj", `o old\\\r\noak\n${textOf("walls/plain.obj")}`);
  assertSameLines(turning(path, { parts: [{ nodes: "old   oak", passes_sight: 0.5 }] }), await levelAt(path));
});

test("a damaged level is refused by both, in the same words", async () => {
  for (const [name, from, to] of [
    ["fan.gltf", '"count": 4', '"count": 5'],
    ["fan.gltf", '"bufferView": 0, ', ""],
    ["fan.gltf", '{"mesh": 0}', '{"mesh": 1}'],
    ["fan.gltf", '{"mesh": 0}', '{"children": [0]}'],
    ["fan.gltf", '{"mesh": 0}', '{"mesh": 0, "scale": [2]}'],
    ["fan.gltf", '"mode": 6', '"mode": 7'],
    ["fan.gltf", '"byteLength": 48', '"byteLength": 52'],
    ["fan.gltf", "base64,", "base64,!"],
    ["scenes.gltf", '"count": 4', '"count": 3'],
    ["sparse.gltf", '"count": 4', '"count": 2'],
    ["skin.gltf", '"joints": [3, 4]', '"joints": [3]'],
    ["plain.obj", "v 5 3 1", "v 5 0b11 1"],
    ["plain.obj", "v 5 3 1", "v\u00a05 3 1"],
    ["plain.obj", "f 1", "f 1.0"],
    ["plain.obj", "f 1", "l 9\nf 1"],
  ]) {
    const path = written(name, textOf(`walls/${name}`).replace(from, to));
    const { message } = await levelAt(path);
    assert.ok(message, `the studio reads ${name} with ${to}`);
    const scenario = written("scenario.yaml", JSON.stringify({ wary: 1, ...turning(path) }));
    const { stderr } = spawnSync(COMMAND, ["run", scenario], { encoding: "utf8" });
    assert.ok(
      stderr.includes(message.replace("\u00a0", "\\u00a0")),
      `the studio says "${message}", and the command ${stderr}`,
    );
  }
});

// On each level, the way from the guard to the noise bends.
for (const [name, guard, thief, ...beside] of [
  ["recast/dungeon.obj", [13, 24.62, -76], [25, 24.87, -83.5]],
  ["recast/nav_test.obj", [39, -0.65, -4.5], [48.5, -0.58, 0.5]],
  ["recast/undulating.obj", [5019.5, -0.72, 5005.5], [5021.5, -0.52, 5019.5]],
  ["truck-town/town_model.gltf", [-17.5, 5.18, 1], [-30.5, 5.18, 3], "town_model0.bin"],
  ["zdm2/zdm2.glb", [-3, -4.02, -1], [-14, -6.88, -5]],
]) {
  test(`a guard hunts through ${name} as he does in the command`, withRealLevels, async () => {
    const scenario = {
      duration: 12,
      rate: 20,
      level: { meshes: [{ file: `${REAL}/${name}` }] },
      actors: {
        guard: { profile: "stealth_guard", team: "guards", position: guard, reacts: true },
        thief: { team: "thieves", position: thief },
      },
      script: [{ at: 0, every: 0.5, until: 4, noise: { source: "thief", radius: 60 } }],
    };
    const { lines, guardAt } = assertSameLines(scenario, await levelAt(`${REAL}/${name}`, ...beside));
    assert.match(lines, /"sense":"eyes"/);
    assert.ok(Math.hypot(...guardAt.map((value, axis) => value - thief[axis])) < 2, `he ends at ${guardAt}`);
  });
}
