// What the pointer's edits write, in each style of YAML. The library's own reading is the judge.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { wary } from "../../bindings/js/test/support.js";
import { load } from "./modules.js";

const { Axes, Builder, sketch, stretchedTo, turnedTo } = await load("play/axes", "edit/builder", "edit/shaping");

/** A builder on a studio that is only a text, with no floors. Positions given to it have y up. */
function building(text, entry = "yard.yaml") {
  const listeners = [];
  const studio = {
    on: (topic, listener) => topic === "file" && listeners.push(listener),
    tell: (notice) => (studio.notice = notice),
    session: {},
    playback: { seek() {} },
    sources: { entry, text: () => studio.text },
    change(texts) {
      const file = wary.parse(texts[entry]);
      const player = file.play();
      studio.file?.dispose();
      const run = { player, axes: new Axes(player.world.up), roster: { find() {} } };
      Object.assign(studio, { file, run, text: texts[entry] });
      listeners.forEach((listener) => listener());
    },
  };
  const floors = { route: () => [], hit: () => null, under: () => null };
  const builder = new Builder(studio, { pointer: { cancel() {} }, redraw() {}, level: { floors } });
  studio.change({ [entry]: text });
  builder.take("move");
  const thing = (name) => builder.things.all.flatMap((each) => [each, ...(each.points ?? [])]).find(named(name));
  const move = (name, ...place) => builder.change(thing(name), { ...thing(name), position: new Vector3(...place) });
  const remove = (name) => (builder.select(thing(name).path), builder.removeSelected());
  const state = (name) => studio.run.player.actor(name).state();
  const pathOf = (name) => studio.run.player.path(studio.run.player.actor(name));
  return { studio, builder, thing, move, remove, state, pathOf };
}

const named = (name) => (each) => each.name === name;
const comments = (text) => text.match(/#[^\r\n]*/g) ?? [];

const BLOCK = `# top
wary: 1
duration: 2
actors:
  # above the guard
  007:   # his name is no number
    profile: stealth_guard
    position:
      - 1   # east
      - 2   # south
  thief: {position: [9, 9]}   # beside the thief
# the end`;

const STYLES = {
  block: BLOCK,
  "CRLF with a byte order mark": `\ufeff${BLOCK.replaceAll("\n", "\r\n")}`,
  indented: BLOCK.replace(/^/gm, "  "),
  "null sections": `${BLOCK}\nlevel:\n  lamps:   # none yet\n  boxes: []\n`,
  "a null level": `${BLOCK}\nlevel:\n`,
  flow: `{wary: 1, duration: 2, level: {},  # bare\n actors: {"007": {profile: stealth_guard, position: ["1", 2e0]},}}`,
  json: `{\n\t"wary": 1, "duration": 2,\n\t"actors": {"007": {"profile": "stealth_guard", "position": [1, 2]}}\n}`,
};

for (const [style, text] of Object.entries(STYLES)) {
  test(`in ${style}, every kind of thing is placed, moved and removed`, () => {
    const { studio, builder, thing, move, remove, state, pathOf } = building(text, `yard.${style}`);
    const lamps = () => studio.run.player.lamps().map((lamp) => lamp.state().position);
    const boxes = () => studio.run.player.occluders().map((box) => box.state());
    move("007", 3, 0, 4);
    builder.addPoint(new Vector3(8, 0, 4));
    builder.addPoint(new Vector3(8, 0, 8));
    builder.addLamp(new Vector3(1, 2, 3));
    builder.addLamp(new Vector3(4, 2, 3));
    const box = stretchedTo(sketch("box", new Vector3()), new Vector3(20, 0, 20), new Vector3(18, 0, 24));
    builder.edit((edits) => edits.addBox(box));
    builder.addGuard(new Vector3(5, 0, 5), new Vector3(0, 0, -2));
    move("lamp2", 5, 2.5, 3);
    move("007", 2, 0, 4);
    assert.match(studio.notice, /^Dusk/);
    assert.deepEqual(pathOf("007").slice(0, 3), [
      [8, 0, 4],
      [8, 0, 8],
      [2, 0, 4],
    ]);
    assert.deepEqual(
      [studio.run.player.world.ambient, lamps()],
      [
        0.2,
        [
          [1, 2, 3],
          [5, 2.5, 3],
        ],
      ],
    );
    assert.deepEqual(
      [boxes()[0].position, boxes()[0].halfExtents],
      [
        [19, 0.6, 22],
        [1, 0.6, 2],
      ],
    );
    assert.deepEqual(
      [state("guard").position, state("guard").facing],
      [
        [5, 0, 5],
        [0, 0, -1],
      ],
    );
    assert.deepEqual(comments(studio.text), comments(text));
    assert.equal(/[^\r]\n/.test(studio.text), !text.includes("\r"));
    ["lamp", "lamp2", "box", "guard", "point 1 of 007", "point 1 of 007"].forEach(remove);
    assert.deepEqual([lamps(), boxes(), pathOf("007"), thing("guard")], [[], [], [], undefined]);
    assert.deepEqual(comments(studio.text), comments(text));
    assert.ok(style !== "json" || JSON.parse(studio.text));
  });
}

const SHARED = `wary: 1
duration: 2
actors:
  first: &guard {profile: stealth_guard, position: [0, 0], facing: [0, 1]}
  twin: *guard
  heir: {<<: *guard, position: [5, 0]}
  walker: {position: [0, 9], path: &round {points: [[4, 9], [4, 12]], speed: 2}}
  follower: {position: [-2, 9], path: *round}
  dog: {position: [0, 20], path: &prowl {points: [[4, 20]]}}
script:
  - {at: 1, set: {actor: dog, path: *prowl}}
`;

test("an edit changes one actor alone, whatever he shares with others", () => {
  const everyone = ({ studio, state, pathOf }) =>
    studio.run.player.cast().map((name) => JSON.stringify([state(name).position, state(name).facing, pathOf(name)]));
  const turn = (name) => (yard) =>
    yard.builder.change(yard.thing(name), turnedTo(yard.thing(name), new Vector3(-99, 0, 0)));
  const edits = {
    first: [turn("first"), ({ move }) => move("first", 1, 0, 1)],
    twin: [turn("twin"), ({ move }) => move("twin", 1, 0, 1)],
    heir: [turn("heir")],
    walker: [({ move }) => move("point 2 of walker", 1, 0, 1), ({ remove }) => remove("point 1 of walker")],
    follower: [({ move }) => move("point 2 of follower", 1, 0, 1), ({ remove }) => remove("point 1 of follower")],
  };
  for (const [name, list] of Object.entries(edits)) {
    for (const edit of list) {
      const yard = building(SHARED);
      const before = everyone(yard);
      edit(yard);
      const changed = yard.studio.run.player.cast().filter((_, i) => everyone(yard)[i] !== before[i]);
      assert.deepEqual(changed, [name], yard.studio.notice ?? yard.studio.text);
    }
  }
});

test("the script goes on sharing an actor's patrol, and others outlive the one whom they copied", () => {
  const { studio, move, remove, state } = building(SHARED);
  move("point 1 of dog", 6, 0, 20);
  assert.equal(studio.text, SHARED.replace("[[4, 20]]", "[[6, 20]]"));
  remove("first");
  assert.deepEqual(
    [state("twin").facing, state("heir").position],
    [
      [0, 0, 1],
      [5, 0, 0],
    ],
  );
});

test("with z up, a door is turned and moved with its hinge, and a torch goes with its carrier", () => {
  const { studio, builder, thing, move, remove } = building(`wary: 1
up: z
duration: 2
level:
  boxes:
    - {name: door, min: [0, 0, 0], max: [2, 0.2, 3], pivot: [0, 0.1, 0]}
    - {name: pillar, min: [10, 10], max: [11, 12], owner: guard}
  lamps: [{name: torch, carrier: guard}, {name: bulb, position: [0, 0, 3]}]
actors: {guard: {profile: stealth_guard}, thief: {}}
`);
  builder.change(thing("door"), turnedTo(thing("door"), new Vector3(1, 0, -9)));
  move("door", 2, 1, -0.1);
  move("pillar", 20.5, 0, -11);
  builder.change(thing("bulb"), turnedTo(thing("bulb"), new Vector3(0, 0, -4)));
  remove("guard");
  assert.deepEqual(studio.text.split("\n").slice(5, 9), [
    "    - {name: door, min: [1, 0, 1], max: [3, 0.2, 4], pivot: [2, -0.9, 1], yaw: 90}",
    "    - {name: pillar, min: [20, 10], max: [21, 12]}",
    "  lamps: [{name: bulb, position: [0, 0, 3], direction: [0, 0.8, -0.6], fov: 70}]",
    "actors: {thief: {}}",
  ]);
});
