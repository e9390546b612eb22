// What the forms write into a designer's file, judged by the exact text and by what the library then reads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { example, wary, windows, workbench } from "./forms-support.js";
import { load } from "./modules.js";

const { tune, readProject } = await load("tuning/tuning", "project/reading");
const specOf = (text, profile) => wary.parse(text).spec("profile", profile);

function edit(text, profile, path, value, entry = "a.yaml") {
  const studio = workbench(readProject, { [entry]: text });
  assert.equal(tune(studio, profile, path, value), undefined);
  assert.equal(studio.changes, 1);
  return studio.files[entry];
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
script: [{at: 1, set: {actor: bot, profile: {max_records: 5}}}]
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
  ["cook", "awareness.gain", 2, "*mood", "{<<: *mood, gain: 2}"],
  ["guard", "awareness.gain", 2, "gain: 0.5", "gain: 2"],
  ["guard", "awareness.decay.aware", 0, "decay: 0.2", "decay: {unaware: 0.2, suspicious: 0.2, alerted: 0.2, aware: 0}"],
  ["script.1.bot.profile", "max_records", 2, "max_records: 5", "max_records: 2"],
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

test("every preset, and the removal of every part, succeeds on every profile of the examples", () => {
  const presets = wary
    .presets()
    .assets()
    .filter(({ kind }) => kind === "profile");
  const names = ["crowd-profiles", "first-guard", "hound", "relay"].map((name) => `studio/examples/${name}.yaml`);
  for (const text of [...names, "examples/heist/heist.yaml", "examples/firefight/firefight.yaml"].map(example)) {
    const file = wary.parse(text);
    for (const { name: profile } of file.assets().filter(({ kind, preset }) => kind === "profile" && !preset)) {
      const after = (path, value) => {
        const { file } = readProject(
          wary,
          workbench(readProject, { "a.yaml": edit(text, profile, path, value) }).sources,
        );
        return file.spec("profile", profile);
      };
      for (const { name } of presets) {
        assert.deepEqual(after([], { extends: name }), wary.presets().spec("profile", name));
      }
      for (const [part, value] of Object.entries(file.spec("profile", profile))) {
        if (["senses", "selectors", "places"].includes(part)) {
          Object.keys(value).forEach((name) => assert.equal(after([part, name], undefined)[part]?.[name], undefined));
        } else {
          assert.equal(after([part], undefined)[part], undefined);
        }
      }
    }
  }
});

const TANGLE = `wary: 1
duration: 1
selectors:
  keen: {sensed_by: [eyes, ears], tests: [{test: age, sense: eyes}, {test: score}]}
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 50, age_curve: [[0, 1], [2, 0]]}, ears: {type: hearing}}
    dominant: eyes
    selectors: {foe: keen, other: {}}
    places: {post: {selector: foe}}
  captain:
    extends: guard
    senses:
      eyes:
        range: 40   # far
        age_curve: {interpolation: step}
  blind: {extends: guard, senses: {eyes: null}, dominant: null, selectors: {foe: {sensed_by: [ears], tests: []}}}
  spy: {senses: {eyes: {type: sight}, ears: {type: hearing}}, selectors: {foe: keen}}
actors:
  a: {profile: guard, reacts: {selector: foe, run: 4}}
  b: {profile: guard, reacts: {selector: foe}}
  c: {profile: spy, reacts: {selector: foe}}
`;

test("what names a removed part does without it, in the same change, and the user is told", () => {
  const studio = workbench(readProject, { "a.yaml": TANGLE });
  const spec = (profile) => specOf(studio.files["a.yaml"], profile);
  tune(studio, "guard", ["senses", "eyes"], undefined);
  assert.match(studio.notice, /dominant is back to its default.*captain keeps its own senses.eyes/);
  assert.deepEqual(spec("guard").selectors.foe, { sensed_by: ["ears"], tests: [{ test: "score" }] });
  assert.deepEqual(spec("captain").senses.eyes, specOf(TANGLE, "captain").senses.eyes);
  ["spy", "blind"].forEach((profile) => assert.deepEqual(spec(profile), specOf(TANGLE, profile)));
  tune(studio, "guard", ["selectors", "foe"], undefined);
  assert.match(studio.notice, /places.post.selector is back to its default; 2 actors react by/);
  assert.match(studio.files["a.yaml"], /reacts: {run: 4}}\n.*reacts: {}}\n.*reacts: {selector: foe}/);
  assert.equal(studio.changes, 2);
  const camera = edit(TANGLE, "guard", [], { extends: "security_camera" });
  assert.deepEqual(specOf(camera, "guard"), wary.presets().spec("profile", "security_camera"));
});

test("a change that cannot be made as asked changes nothing, and says why", () => {
  const studio = workbench(readProject, { "a.yaml": TANGLE });
  const refusal = (...change) => tune(studio, "guard", ...change);
  assert.match(refusal(["senses", "eyes", "fov"], 400), /^Not changed: fov is .*360/);
  assert.match(refusal(["dominant"], "nose"), /^Not changed: dominant is "nose", but/);
  assert.match(refusal(["selectors", "foe", "sensed_by", "all"], ["eyes"]), /not both/);
  assert.match(refusal(["senses", "eyes"], "pain"), /a.yaml:15:9: the key 'range' does not apply/);
  // However it came about, a text that the library reads as something else is not taken.
  studio.wary = { parse: (text, options) => wary.parse(text.replace("fov: 7", "fov: 8"), options) };
  assert.match(refusal(["senses", "eyes", "fov"], 7), /senses.eyes.fov would come out wrong/);
  assert.equal(studio.changes, 0);
});

/** Values to try for a field of the table, of which one must be taken. */
function samplesOf({ type, choices, initial, min, name }) {
  const numbers = [initial, 1, 0.5, min].filter(Number.isFinite).flatMap((value) => [value + 1, value + 0.01]);
  const words = [...choices.filter((_, i) => i !== initial), "eyes", "foe"].filter((word) => word !== "distance");
  const curve = [[0, 0.5]];
  return {
    ...{ number: numbers, integer: numbers, flag: [initial !== 1], choice: words, text: words, choices: [["hostile"]] },
    ...{ texts: [["eyes"]], pair: [[0.1, 2]], tag_query: [{ none: ["a"] }], attributes: [{ a: 2 }] },
    ...{ def: [/curve|shape/.test(name) ? curve : {}], def_list: [name === "cones" ? [{}] : [{ test: "distance" }]] },
  }[type];
}

test("every field of the library's table can be set and unset", () => {
  const types = wary.fields("sense").find(({ name }) => name === "type").choices;
  const own = (type) => (type === "sight" ? "eyes" : type);
  const tests = [{ test: "distance" }];
  const senses = Object.fromEntries(types.map((type) => [own(type), { type }]));
  const blocks = ["awareness", "relay", "wariness", "search"];
  const profile = {
    senses: { ...senses, lens: { type: "sight", cones: [{}] } },
    ...Object.fromEntries(blocks.map((block) => [block, {}])),
    ...{ selectors: { foe: { tests }, bare: {} }, places: { post: { tests }, open: {} } },
  };
  const text = `wary: 1\nprofiles:\n  p: ${JSON.stringify(profile)}\n`;
  const owners = [
    ...types.map((type) => ["sense", ["senses", own(type)], type]),
    ...blocks.map((block) => [block, [block]]),
    ["profile", []],
    ["cone", ["senses", "lens", "cones", 0]],
    ["selector", ["selectors", "bare"]],
    ["place", ["places", "open"]],
    ["test", ["selectors", "foe", "tests", 0]],
    ["place_test", ["places", "post", "tests", 0]],
  ];
  for (const [kind, owner, type] of owners) {
    const isOwn = ({ name, flags, senseTypes }) =>
      !flags.includes("required") &&
      !flags.includes("key") &&
      !(name in profile) &&
      (!type || senseTypes.includes(type));
    for (const field of wary.fields(kind).filter(isOwn)) {
      const studio = workbench(readProject, { "a.yaml": text });
      const path = [...owner, ...field.name.split(".")];
      const isSet = samplesOf(field).some((value) => !tune(studio, "p", path, value) && studio.changes === 1);
      assert.ok(isSet, `${path}: ${studio.notice}`);
      assert.equal(tune(studio, "p", path, undefined), undefined);
      assert.deepEqual(specOf(studio.files["a.yaml"], "p"), specOf(text, "p"), `${path}`);
    }
  }
});

test("a map that is set whole does not merge with an inherited one", () => {
  const text = `wary: 1
profiles:
  base: {senses: {nose: {type: smell, tags: {all: [a]}, tag_weights: {a: 2}}}}
  heir: {extends: base}`;
  const noseWith = (key, value) => specOf(edit(text, "heir", ["senses", "nose", key], value), "heir").senses.nose[key];
  assert.deepEqual(noseWith("tag_weights", { b: 3 }), { b: 3 });
  assert.deepEqual(noseWith("tags", { any: ["b"] }), { all: [true, { any: ["b"] }, true] });
});

test("an included profile's sense is not mistaken for another of its name", () => {
  const own = "wary: 1\ninclude: b.yaml\nsenses: {lens: {type: sight}}";
  const other = "wary: 1\nsenses: {lens: {type: sight}}\nprofiles: {p: {senses: {eyes: lens}}}";
  const studio = workbench(readProject, { "a.yaml": own, "b.yaml": other });
  tune(studio, "p", ["senses", "eyes", "fov"], 7);
  assert.deepEqual(studio.files, {
    "a.yaml": own,
    "b.yaml": other.replace("eyes: lens", "eyes: {extends: lens, fov: 7}"),
  });
});

test("a preset is used even where the file has an asset of its name", () => {
  const text = edit(example("examples/heist/heist.yaml"), "dog", ["senses", "ears"], "ears");
  const { file } = readProject(wary, workbench(readProject, { "a.yaml": text }).sources);
  assert.deepEqual(file.spec("profile", "dog").senses.ears, wary.presets().spec("sense", "ears"));
});
