// What the forms write into a designer's file, judged by the exact text and by what the library then reads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { loadWary } from "wary";

const { module } = await runnerImport(fileURLToPath(new URL("../src/project/profile-edit.ts", import.meta.url)), {
  configFile: false,
});
const wary = await loadWary();
const specOf = (text, profile) => wary.parse(text).spec("profile", profile);

function edit(text, profile, path, value, entry = "a.yaml") {
  const own = wary
    .parse(text)
    .assets()
    .filter(({ preset }) => !preset);
  const fileOf = (section, name) =>
    own.some((asset) => asset.name === name && section.startsWith(asset.kind)) ? entry : undefined;
  return module.editProfile({ entry, text: () => text, fileOf }, { profile, spec: specOf(text, profile), path, value })
    .text;
}

const FILE = `wary: 1   # the version
curves:
  fade: [[0, 1], [9, 0]]
senses:
  eyes:
    type: sight
    range: 20      # metres
    # wide, then narrow
    cones:
    - {fov: 150, range: 5}   # close
    - fov: 60      # far
      strength: 0.5
profiles:
  guard:
    senses: {eyes: eyes, ears: {type: hearing, age_curve: fade}, far: hard_eyes}
    awareness: &mood {gain: 0.5,   # slow
                      decay: 0.2}
  captain:
    extends: guard   # and no more
  cook: {senses: {nose: {type: smell}}, awareness: *mood}
duration: 1
actors:
  bot: {profile: stealth_guard}
  cat: {profile: {senses: {whiskers: {type: proximity}}}}
`;

const CHANGES = [
  ["guard", "senses.eyes.range", 8, "range: 20 ", "range: 8 "],
  ["guard", "senses.eyes.range", undefined, "range: 20 ", "# range: 20 "],
  ["guard", "senses.eyes.grace", 2, "strength: 0.5\n", "strength: 0.5\n    grace: 2\n"],
  ["guard", "senses.eyes.cones.1.strength", undefined, "      strength: 0.5\n", ""],
  ["guard", "senses.eyes.cones.0", undefined, "- {fov: 150, range: 5}   # close", "# - {fov: 150, range: 5}   # close"],
  ["guard", "senses.eyes.cones.2", { fov: 9 }, "strength: 0.5\n", "strength: 0.5\n    - {fov: 9}\n"],
  [
    "guard",
    "senses.ears.age_curve.keys",
    [
      [0, 1],
      [4, 0.5],
      [9, 0],
    ],
    "[9, 0]]",
    "[4, 0.5], [9, 0]]",
  ],
  [
    "guard",
    "senses.ears.age_curve.interpolation",
    "step",
    "[[0, 1], [9, 0]]",
    "{keys: [[0, 1], [9, 0]], interpolation: step}",
  ],
  ["guard", "senses.far.range", 50, "far: hard_eyes", "far: {extends: hard_eyes, range: 50}"],
  ["guard", "senses.ears.tags", "no: yes", "fade}", 'fade, tags: "no: yes"}'],
  [
    "guard",
    "awareness.thresholds.alerted",
    0.4,
    "decay: 0.2}",
    `decay: 0.2,\n${" ".repeat(22)}thresholds: {alerted: 0.4}}`,
  ],
  [
    "guard",
    "awareness.decay",
    undefined,
    ",   # slow\n                      decay: 0.2",
    "   # slow\n                      ",
  ],
  ["cook", "awareness.gain", 2, "gain: 0.5", "gain: 2"],
  ["captain", "senses.ears", undefined, "no more\n", "no more\n    senses: {ears: null}\n"],
  [
    "captain",
    "senses.eyes.cones.1.fov",
    70,
    "no more\n",
    "no more\n    senses: {eyes: {cones: [{range: 5, fov: 150}, {fov: 70, strength: 0.5}]}}\n",
  ],
  [
    "stealth_guard",
    "max_records",
    4,
    "*mood}\n",
    "*mood}\n  stealth_guard: {extends: stealth_guard, max_records: 4}\n",
  ],
  ["actors.cat.profile", "senses.whiskers.range", 2, "proximity}", "proximity, range: 2}"],
];

for (const [profile, field, value, before, after] of CHANGES) {
  test(`${profile}: ${field} becomes ${JSON.stringify(value)}`, () => {
    const path = field.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));
    const text = edit(FILE, profile, path, value);
    assert.equal(text, FILE.replace(before, after));
    assert.notDeepEqual(specOf(text, profile), specOf(FILE, profile));
  });
}

test("line ends stay as they are", () => {
  const windows = (text) => text.replaceAll("\n", "\r\n");
  const path = ["senses", "eyes", "grace"];
  assert.equal(edit(windows(FILE), "guard", path, 2), windows(edit(FILE, "guard", path, 2)));
});

test("JSON stays JSON", () => {
  const text = JSON.stringify({ wary: 1, profiles: { p: { senses: { eyes: "hard_eyes" } } } }, null, 2);
  const { profiles } = JSON.parse(edit(text, "p", ["senses", "eyes", "mode"], "none", "a.json"));
  assert.deepEqual(profiles.p.senses.eyes, { extends: "hard_eyes", mode: "none" });
});

test("a change to a selector with more_tests keeps each test once", () => {
  const text = `wary: 1
profiles:
  guard:
    extends: stealth_guard
    selectors: {focus: {more_tests: [{test: facing}]}}
`;
  const testsOf = (source) => specOf(source, "guard").selectors.focus.tests;
  const before = testsOf(text);
  const path = ["selectors", "focus", "tests"];
  for (const index of [0, before.length - 1]) {
    const changed = before.with(index, { ...before[index], factor: 7 });
    assert.deepEqual(testsOf(edit(text, "guard", [...path, index, "factor"], 7)), changed);
    assert.deepEqual(testsOf(edit(text, "guard", [...path, index], undefined)), before.toSpliced(index, 1));
  }
  const added = edit(text, "guard", [...path, before.length], { test: "age" });
  assert.equal(added, text.replace("{test: facing}", "{test: facing}, {test: age}"));
});
