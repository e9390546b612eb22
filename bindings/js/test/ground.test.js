import assert from "node:assert/strict";
import { test } from "node:test";
import { wary } from "./support.js";

const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual}, not ${expected}`);

function walledYard(t) {
  const world = wary.createWorld();
  t.after(() => world.dispose());
  const wall = (from, to, more) => world.addOccluder({ shape: "wall", from, to, passesSound: 0, ...more });
  wall([2, -90], [2, 1]);
  wall([2, 2], [2, 90]);
  return { world, door: wall([2, 1], [2, 2], { door: true, passesSound: 0.5 }) };
}

test("a noise comes through a door, and the way can be read and drawn", (t) => {
  const { world, door } = walledYard(t);
  const profile = world.addProfile("guard", { senses: { ears: { type: "hearing", paths: true } } });
  const guard = world.addActor({ profile, eye: 1.2 });
  const thief = world.addActor({ position: [4, 0] });
  world.noise({ source: thief, radius: 15 });
  world.step(0.1);
  near(guard.blackboard.get("ears.strength"), 0.343, 0.005);
  near(guard.blackboard.get("ears.via")[2], 1, 0.2);
  const [report] = guard.explain(thief).senses;
  assert.deepEqual([report.cameRound, report.wayPasses, world.counters().ways], [true, 0.5, 1]);
  const way = guard.explainWay("ears", thief);
  assert.ok(way.some((point) => point.door === door));
  assert.equal(world.draw({ kinds: ["ways"] }).length, way.length - 1);
  assert.ok(world.draw({ kinds: ["ground"], observer: guard }).some(({ text }) => text === "door"));
});

test("routes take doors and links, and say why there is none", (t) => {
  const { world, door } = walledYard(t);
  const { ground } = world;
  assert.ok(ground.route([0, 0], [4, 0]).points.some((point) => point.door === door));
  door.set({ door: false });
  assert.deepEqual(ground.route([0, 0], [4, 0], 50), { distance: Infinity, outcome: "too_far", points: [] });
  const vent = ground.addLink({ from: [1, 0], to: [3, 0], extraLength: 5 });
  const route = ground.route([0, 0], [4, 0]);
  assert.deepEqual([route.distance, route.points[1].link], [9, vent]);
  vent.set({ enabled: false });
  assert.equal(vent.state().enabled, false);
  vent.remove();
  assert.throws(() => vent.state(), /link/);
});

test("the ground has settings, floors and a cap", (t) => {
  const { ground } = walledYard(t).world;
  ground.set({ plane: 2 });
  ground.set({ cellSize: 1 });
  assert.deepEqual(
    [ground.floor([0, 9, 0]), ground.floor([0, -9, 0]), ground.settings().cellSize],
    [[0, 2, 0], null, 1],
  );
  assert.throws(() => ground.set({ cellSize: 0 }), /cell_size/);
  ground.build();
  assert.ok(ground.usage().tiles > 5);
  ground.setMemory(0);
  assert.equal(ground.usage().bytes, 0);
});

test("a route of many corners comes whole", (t) => {
  const world = wary.createWorld();
  t.after(() => world.dispose());
  for (let i = 0; i < 70; i++) {
    world.addOccluder({ shape: "wall", from: [2 * i + 1, i % 2 ? -2 : 2], to: [2 * i + 1, i % 2 ? 900 : -900] });
  }
  const { points } = world.ground.route([0, 0], [141, 0]);
  assert.ok(points.length > 70);
  assert.deepEqual(points.at(-1).position, [141, 0, 0]);
});
