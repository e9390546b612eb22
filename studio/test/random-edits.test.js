// Seeded runs of form changes on awkward files. Each must change the one field in the profile as the library resolves
// it, and leave every comment on what it is about. SEEDS=200 tries more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { commentsOf, strayComments, wary, windows, workbench } from "./forms-support.js";
import { load } from "./modules.js";

const { tune, readProject } = await load("tuning/tuning", "project/reading");

const COMMON = `wary: 1
curves:
  fade:
  - [0, 1]   # on:[0,
  # over:[9,
  - [9, 0]
senses:
  ears: ears
  lens: {type: sight, range: 11, distance_curve: fade, age_curve: fade}   # on:lens
`;

const AWKWARD = `wary: 1
include: [common.yaml]
profiles:
  base: &base
    description: |   # on:description
      Two lines,
      # and no comment.
    senses: &senses
      # over:eyes
      eyes: &eyes
        type: sight
        range: &far 25   # on:range
        lose_range: *far
        cones:
          - &wide {fov: 151, range: 5}   # on:{
          # over:-
          - near: 0.25   # on:near
            fov: 61
          - {<<: *wide, strength: 0.5}
        distance_curve: &curve [[1, 1],   # on:[1,
                                [5, 0.5],   # on:[5,
                                [20, 0.1]]   # on:[20,
      "back eyes": {<<: *eyes, fov: 30, age_curve: *curve}
      'ears': ears   # on:ears
    awareness: &mood {gain: 0.5,   # on:gain
                      thresholds: {alerted: 0.4},   # on:thresholds
                      decay: 0.2,}
    selectors:
      foe:
        extends: nearest
        more_tests: [
          {test: facing},   # on:facing
          # over:score
        {test: score, shape: [[0, 0], [1, 1]]}
        ]
  merged:
    <<: *base
    max_records: 8   # on:max_records
  mixed:
    <<: [{relay: {delay: 1}}, *base]
    senses:
      nose: {type: smell, tag_weights: {food: 2}}   # on:nose
      <<: [*senses, {left: lens, right: lens}]
    awareness: *mood
  heir:
    extends: base   # on:extends
    senses: {ears: null, eyes: {fov: 100}}
    search:
  twin: *base
  preset: {extends: stealth_guard, wariness: ~, senses: {pain: null}, places: {cover: cover}}
duration: 1
actors:
  cat: &cat {profile: {senses: {whiskers: *eyes}, awareness: {<<: *mood}}}
  kitten: *cat
  dog: {profile: guard_dog}`;

const NEW_VALUES = {
  sense: { memory: 3, weight: 0.5, detects: ["hostile"], tags: { any: ["a", "b"] }, contact_curve: [[0, 0.5]] },
  awareness: { gain: 3, hysteresis: 0.01, can_forget: false },
  profile: { max_records: 5, combine: "max", wariness: {}, search: {}, relay: {} },
};

const isCurve = (path) => /_curve$|^shape$/.test(path.at(-1));

/** The changes that the forms offer at and under a value, as [path, value]. */
function changesOf(value, path, pick) {
  const removal =
    path.length > 0 && !/^(type|test|senses|selectors|places)$/.test(path.at(-1)) ? [[path, undefined]] : [];
  const sets = (values) => Object.entries(values).map(([key, each]) => [[...path, key], each]);
  if (typeof value !== "object") {
    const isFree =
      typeof value === "number" && !/^(max_|min|every|hops)/.test(path.at(-1)) && path.at(-2) !== "thresholds";
    return [...(path.at(-1) === "name" ? [] : removal), ...(isFree ? [[path, value + 0.001]] : [])];
  } else if (isCurve(path)) {
    const keys = value.keys instanceof Array ? value.keys : value;
    const i = pick([...keys.keys()]);
    const lists = [
      keys.with(i, [keys[i][0], 0.75]),
      keys.toSpliced(i + 1, 0, [(keys[i][0] + (keys[i + 1]?.[0] ?? 99 + keys[i][0])) / 2, 1]),
    ];
    return [
      ...removal,
      ...sets({ interpolation: "smooth" }),
      ...[...lists, keys.toSpliced(i, 1)].filter(({ length }) => length).flatMap((list) => sets({ keys: list })),
    ];
  } else if (/^(cones|tests)$/.test(path.at(-1))) {
    const blank = path.at(-1) === "cones" ? {} : { test: "distance" };
    const inner = value.flatMap((item, i) => changesOf(item, [...path, i], pick));
    return [...inner, [[...path, value.length], blank], [path, value.toReversed()]];
  } else if (Array.isArray(value) || /^(tags|alarms)$/.test(path.at(-1))) {
    return removal;
  }
  const isSense = path.length === 2 && path[0] === "senses";
  const added = isSense
    ? NEW_VALUES.sense
    : path.length === 0
      ? NEW_VALUES.profile
      : path.join() === "awareness"
        ? NEW_VALUES.awareness
        : {};
  return [
    ...removal,
    ...sets(
      path.join() === "senses"
        ? { ears: { type: "hearing" }, pain: { type: "damage" }, spare: { type: "sight" } }
        : added,
    ).filter(([at, each]) => typeof each !== "object" || value[at.at(-1)] === undefined),
    ...Object.entries(value).flatMap(([key, each]) => changesOf(each, [...path, key], pick)),
  ];
}

function specOf({ sources }, profile) {
  const { file } = readProject(wary, sources);
  const spec = file.spec("profile", profile);
  file.dispose();
  return spec;
}

/** What the library makes of the profile, written out in full, with the change made to that. */
function wantedSpec(before, path, value) {
  const spec = structuredClone(before);
  const step = (parent, key) =>
    (parent[key] = Array.isArray(parent[key]) && isCurve([key]) ? { keys: parent[key] } : parent[key]);
  const parent = path.slice(0, -1).reduce(step, spec);
  if (Array.isArray(parent) && value === undefined) {
    parent.splice(path.at(-1), 1);
  } else {
    parent[path.at(-1)] = value;
  }
  const file = wary.parse(JSON.stringify({ wary: 1, profiles: { p: spec } }));
  const wanted = file.spec("profile", "p");
  file.dispose();
  return wanted;
}

const PROFILES = [
  "base",
  "merged",
  "mixed",
  "heir",
  "twin",
  "preset",
  "actors.cat.profile",
  "actors.kitten.profile",
  "guard_dog",
];
const PROJECTS = [
  { "a.yaml": AWKWARD, "common.yaml": COMMON },
  { "a.yaml": windows(AWKWARD), "common.yaml": windows(COMMON) },
  {
    "a.json": JSON.stringify(parse(AWKWARD.replace("{test: score", "  $&"), { merge: true }), null, "\t"),
    "common.yaml": COMMON,
  },
];

test("a change alters its one field, and no comment is lost or strays", () => {
  for (let seed = 1; seed <= (process.env.SEEDS ?? 18); seed++) {
    let state = seed * 7919;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const studio = workbench(readProject, PROJECTS[(seed + Math.floor(seed / PROFILES.length)) % PROJECTS.length]);
    const allText = () => Object.values(studio.files).join("\n");
    const comments = commentsOf(allText());
    for (let step = 0; step < 8; step++) {
      const profile = step < 5 ? PROFILES[seed % PROFILES.length] : pick(PROFILES);
      const before = specOf(studio, profile);
      const changes = changesOf(before, [], pick);
      // Each depth is as likely as another, though most fields are deep.
      const depth = pick([...new Set(changes.map(([{ length }]) => length))]);
      const [path, value] = pick(changes.filter(([{ length }]) => length === depth));
      const old = allText();
      const refusal = tune(studio, profile, path, value);
      const label = `seed ${seed}, step ${step}: ${profile} ${path.join(".")} = ${JSON.stringify(value)}\n${old}\n\n${allText()}`;
      assert.equal(refusal, undefined, label);
      const [after, wanted] = [specOf(studio, profile), wantedSpec(before, path, value)];
      assert.deepEqual(after, wanted, label);
      const orderIn = (spec) => Object.keys(spec.senses ?? {}).filter((name) => before.senses?.[name]);
      assert.deepEqual(orderIn(after), orderIn(wanted), label);
      assert.deepEqual(commentsOf(allText()), comments, label);
      assert.deepEqual(strayComments(allText()), [], label);
    }
    if (studio.files["a.json"]) {
      JSON.parse(studio.files["a.json"]);
    }
  }
});
