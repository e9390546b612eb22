// Searches and places.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GUARD, standoff, wary } from "./support.js";

const RING = { generator: "ring", radius: 4, spacing: 1 };

function newWorld(t) {
  const world = wary.createWorld();
  t.after(() => world.dispose());
  return world;
}

function run(world, seconds) {
  return Array.from({ length: 10 * seconds }, () => (world.step(0.1), world.events())).flat();
}

/** The guard has seen the thief 10 m ahead, who is now far behind him. */
function escape(t, search = {}) {
  const scene = standoff({ ...GUARD, search }, newWorld(t));
  run(scene.world, 3);
  assert.equal(scene.guard.search(), null);
  scene.thief.move([-500, 0, 0]);
  return { ...scene, events: run(scene.world, 3) };
}

const addCrate = (world) => world.addOccluder({ position: [3, 1, 4], halfExtents: [0.5, 1, 1.5] });
const isHidden = (world, [x, , z]) => world.castRays([{ from: [10, 1.6, 0], to: [x, 0.8, z] }])[0].transmission === 0;

test("a search can be followed, read, drawn and called off", (t) => {
  const { world, guard, thief, events } = escape(t, { duration: 25 });
  const began = events.find(({ type }) => type === "search_began");
  assert.deepEqual([began.observer, began.target, began.position], [guard, thief, [10, 0, 0]]);
  const search = guard.search();
  assert.deepEqual([search.target, search.leader, search.searchers, search.stage], [thief, guard, 1, "aware"]);
  assert.deepEqual([search.origin, search.until], [[10, 0, 0], search.newsTime + 25]);
  assert.deepEqual(
    ["active", "target", "position", "look"].map((word) => guard.blackboard.get(`search.${word}`)),
    [true, thief, search.position, search.look],
  );
  const belief = guard.belief();
  const seen = belief.filter(({ seenAt }) => seenAt !== null);
  assert.ok(seen.length > 0);
  assert.equal(
    seen.reduce((sum, { area }) => sum + area, 0),
    search.seenArea,
  );
  assert.equal(
    world.draw({ kinds: ["search"] }).filter(({ form }) => form === "point").length,
    belief.filter(({ weight }) => weight > 0).length,
  );
  assert.match(guard.explainPlans(), /^search: .*thief/);

  guard.stopSearch();
  assert.deepEqual([guard.search(), guard.belief()], [null, []]);
  const ended = run(world, 1).find(({ type }) => type === "search_ended");
  assert.deepEqual([ended.target, ended.reason], [thief, "stopped"]);
  assert.throws(() => thief.search(), /profile/);
});

test("a search outlasts a save, and ends when he is found", (t) => {
  const { world, guard, thief } = escape(t);
  const [save, before] = [world.save(), guard.search()];
  guard.stopSearch();
  world.load(save);
  assert.deepEqual(guard.search(), before);
  thief.move([3, 0, 0]);
  assert.equal(run(world, 3).find(({ type }) => type === "search_ended").reason, "found");
});

test("a profile's place takes cover, and lets go without a threat", (t) => {
  const { world, guard, thief } = standoff({ ...GUARD, places: { spot: "cover" } }, newWorld(t));
  addCrate(world);
  const event = run(world, 3).findLast(({ type }) => type === "place");
  assert.deepEqual([event.name, event.target, event.position], ["spot", null, guard.blackboard.get("spot.position")]);
  assert.ok(isHidden(world, event.position));
  const candidates = guard.placeCandidates("spot");
  const chosen = candidates.find((candidate) => candidate.chosen);
  const { tests } = guard.state().profile.spec().places.spot;
  assert.deepEqual(
    [chosen.position, chosen.rejection, chosen.values.length],
    [event.position, "accepted", tests.length],
  );
  assert.ok(Math.abs(chosen.contributions.reduce((sum, part) => sum + part) - chosen.score) < 1e-9);
  assert.equal(tests[candidates.find(({ rejection }) => rejection === "failed_test").failedTest].test, "hidden");
  assert.ok(world.draw({ kinds: ["places"], observer: guard }).length > candidates.length);
  assert.match(guard.explainPlans(), /^spot: chose/);
  assert.throws(() => guard.placeCandidates("spto"), /no place "spto"/);

  thief.remove();
  assert.equal(run(world, 2).find(({ type }) => type === "place").position, null);
  assert.equal(guard.blackboard.get("spot.position"), null);
});

test("one observer can be given a preset place", (t) => {
  const { world, guard } = standoff(GUARD, newWorld(t));
  addCrate(world);
  world.apply(guard, "place", "cover", { slot: "spot" });
  run(world, 3);
  assert.ok(isHidden(world, guard.blackboard.get("spot.position")));
});

test("a registered test scores positions round a given centre", (t) => {
  const world = newWorld(t);
  const askers = new Set();
  world.register("place_test", "east", (observer, [x]) => (askers.add(observer), x));
  const post = { ...RING, around: "given", tests: [{ test: "east", normalize: [0, 20] }] };
  const guard = world.addActor({ profile: world.addProfile("guard", { places: { post } }) });
  guard.blackboard.set("post.around", [6, 0, 0]);
  run(world, 2);
  assert.ok(guard.blackboard.get("post.position")[0] > 9.5);
  assert.deepEqual([...askers], [guard]);
  world.register("place_test", "east", () => assert.fail("no compass"));
  assert.throws(() => guard.placeCandidates("post"), /no compass/);
});

test("the budget makes places wait, and the counters say so", (t) => {
  const totals = (budget) => {
    const world = newWorld(t);
    world.ground.set({ budget });
    const profile = world.addProfile("guard", { places: { post: RING } });
    Array.from({ length: 8 }, (_, i) => world.addActor({ profile, position: [20 * i, 0] }));
    const steps = Array.from({ length: 20 }, () => (world.step(0.1), world.counters()));
    return (counter) => steps.reduce((sum, counters) => sum + counters[counter], 0);
  };
  const [free, tight] = [totals(Infinity), totals(1)];
  assert.ok(free("placeQueries") > tight("placeQueries") && free("work") > tight("work"));
  assert.deepEqual([free("turnsWaiting"), tight("turnsWaiting") > 0], [0, true]);
});

test("any actor can ask once, by a preset or by fields", (t) => {
  const world = newWorld(t);
  const actor = world.addActor();
  const threat = { x: 10, y: 0, z: 0 };
  assert.equal(world.findPlace(actor, "cover", { threat }), null);
  addCrate(world);
  const hash = world.hash();
  assert.ok(isHidden(world, world.findPlace(actor, "cover", { threat }).position));
  assert.equal(world.findPlace(actor, "cover"), null);
  assert.equal(world.findPlace(actor, { extends: "cover", radius: 1 }, { threat }), null);
  const farthest = { generator: "points", tests: [{ test: "distance", normalize: [0, 10] }] };
  const points = [[1, 0], new Float64Array([-5, 0, 0]), { x: 2, y: 0, z: 0 }];
  assert.deepEqual(world.findPlace(actor, farthest, { points }).position, [-5, 0, 0]);
  // More places than are kept ready.
  for (let radius = 1; radius < 6; radius += 0.1) {
    const [x, , z] = world.findPlace(actor, { ...RING, radius, around: "given" }, { around: [-8, 0] }).position;
    assert.ok(Math.abs(Math.hypot(x + 8, z) - radius) < 0.01);
  }
  assert.equal(world.hash(), hash);
});

test("a bad question names its fault", (t) => {
  const world = newWorld(t);
  const actor = world.addActor();
  for (const [place, query, message] of [
    ["cvoer", {}, /^place: .*cvoer/],
    [{ radius: -1 }, {}, /^place: .*radius/],
    [{ tests: [{ test: "smell" }] }, {}, /tests\[0\].*smell/],
    [null, {}, /place is null/],
    [RING, { treat: [0, 0] }, /"treat"/],
    [RING, { points: [[0, 0], "here"] }, /points\[1\]/],
    [RING, { points: 3 }, /points is 3/],
    [{ around: "given" }, {}, /around is missing/],
  ]) {
    assert.throws(() => world.findPlace(actor, place, query), { name: "WaryError", message });
  }
});
