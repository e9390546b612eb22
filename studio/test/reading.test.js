// Entries of the script and the expectations that no longer fit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { example, sourcesOf, wary, windows } from "./forms-support.js";
import { load } from "./modules.js";

const { readProject, crowdScenario, warningsOf } = await load("project/reading", "project/crowd", "project/problems");

const read = (text, name = "a.yaml") => readProject(wary, sourcesOf({ [name]: text }));

function hashOf(file) {
  const player = file.play();
  for (let step = 0; step < player.progress.steps; step++) {
    player.step();
  }
  return player.world.hash();
}

const HEAD = `wary: 1
duration: 1
profiles:
  guard: {senses: {eyes: {type: sight}, ears: {type: hearing}}}
actors:
  007: {profile: guard, team: guards}
  thief: {team: thieves, position: [5, 0]}
`;

// Each line that says "gone" starts an entry that does not fit.
const BODIES = [
  `script:
  - {at: 0, lamp: {name: gone, enabled: false}}   # why
  - {at: 0, occluder: {name: gone, enabled: false}}
  - {at: 0, link: {name: gone, enabled: false}}
  - {at: 0, set: {actor: gone, path: &way {points: [[1, 9]], speed: 4}}}
  - {at: 0, set: {actor: thief, path: *way}}
  - {at: 0, sense: {observer: 007, name: gone, enabled: false}}
  - {at: 0, set: {actor: 007, reacts: {selector: gone}}}
  - {at: 0, set_wariness: {team: gone, amount: 1}}
  - {at: 0, stop_search: {observer: 007}}   # gone
  - {at: 0, stimulus: {observer: 007, sense: eyes}}   # gone
expect:
- &first {at: 1, observer: 007, fact: gone.position, is: null}
- {<<: *first, fact: eyes.tag}
- {<<: *first, at: 0.5}   # gone
- at: 1   # gone
  # the second line
  observer: thief

  fact: stage
  is: aware
- {event: place, name: gone, count: 0}`,
  `expect: [{at: 1, actor: gone, position: [0, 0]}, {at: 1, actor: thief, position: [5, 0]},
  {at: 1, observer: 007, selector: gone,
   scores: {}}]   # why
script:
  - {at: 0, noise: {source: cat, radius: 9}}   # gone
  - {at: 0, spawn: {actor: cat, profile: guard, reacts: {selector: gone}}}
`,
];

test("an entry that names what is gone is flagged at its line, and its fix gives the same run", () => {
  for (const text of BODIES.flatMap((body) => [HEAD + body, windows(HEAD + body)])) {
    const { file, flags, text: given } = read(text);
    const [all, ...each] = flags;
    const lines = text.split("\n").flatMap((line, i) => (line.includes("gone") ? [i + 1] : []));
    assert.deepEqual(each.map(({ line }) => line).sort(), lines.sort());
    assert.equal(given.split("\n").length, text.split("\n").length);
    for (const { message, fix } of each) {
      assert.match(message, /left out here, and `wary run` refuses/);
      const left = read(fix.texts()["a.yaml"]).flags.filter((flag) => /left out here, and/.test(flag.message));
      assert.equal(left.length, each.length - 1);
    }
    const mended = all.fix.texts()["a.yaml"];
    assert.equal(mended.match(/gone|why/g).length >= text.match(/gone|why/g).length, true);
    assert.equal(hashOf(wary.parse(mended)), hashOf(file));
  }
});

test("in JSON, the fix removes the entry", () => {
  const scenario = parse(HEAD.replace("007", "bond") + BODIES[1].replace("007", "bond"));
  for (const text of [JSON.stringify(scenario), JSON.stringify(scenario, null, "\t")]) {
    const [all] = read(text, "a.json").flags;
    const mended = { ...scenario, script: [], expect: [scenario.expect[1]] };
    assert.deepEqual(JSON.parse(all.fix.texts()["a.json"]), mended);
  }
});

test("other mistakes stay errors, at their own lines", () => {
  const misfit = "  - {at: 1, actor: gone, position: [0, 0]}\n";
  assert.throws(() => read(`${HEAD}expect:\n${misfit}  - {at: 1, actor: thief, positon: [0, 0]}`), /:10:.*'positon'/);
  assert.throws(() => read(`${HEAD}level: {lamps: [{carrier: gone}]}\nexpect:\n${misfit}`), /:8:.*no actor called/);
  assert.throws(() => read(HEAD.replace("guards", "a, reacts: {selector: gone}")), /:6:.*no selector called/);
  assert.match(read(`${HEAD}expect:\n${misfit.replace("gone", "theif")}`).flags[0].message, /did you mean 'thief'/);
});

test("hundreds of misfits in a crowd do not have the whole file read for each", () => {
  const expectation = (_, i) => `  - {at: 1, observer: citizen${25 * (i >> 2) + 1 + (i % 4)}, fact: nose.tag, is: x}\n`;
  const text = `${crowdScenario(1500)}expect:\n${Array.from({ length: 200 }, expectation).join("")}`;
  const sources = sourcesOf({ "a.yaml": text, "crowd-profiles.yaml": example("studio/examples/crowd-profiles.yaml") });
  let [bytes, calls] = [0, 0];
  const counting = { parse: (given, options) => ((bytes += given.length), calls++, wary.parse(given, options)) };
  assert.equal(readProject(counting, sources).flags.length, 201);
  assert.ok(bytes < 6 * text.length, `${bytes} bytes`);
  calls = 0;
  assert.equal(readProject(counting, sources).flags.length, 201);
  assert.equal(calls, 3);
});

test("the level is checked again only when the scenario changes, and its warnings keep to their lines", () => {
  let checks = 0;
  const linesOf = (text) => {
    const { file } = read(text);
    const checkLevel = file.checkLevel.bind(file);
    file.checkLevel = (readMesh) => (checks++, checkLevel(readMesh));
    return warningsOf(file, sourcesOf({ "a.yaml": text })).map(({ line }) => line);
  };
  const text = `${HEAD}level:\n  lamps: [{position: [0, 2, 0]}]\n`;
  assert.deepEqual([linesOf(text), checks], [[9], 1]);
  assert.deepEqual([linesOf(text.replace("sight", "sight,\n    range: 9")), checks], [[10], 1]);
  assert.deepEqual([linesOf(`${text}  ambient: 0.1\n`), checks], [[], 2]);
});
