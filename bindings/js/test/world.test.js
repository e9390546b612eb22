import assert from "node:assert/strict";
import { test } from "node:test";
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Quaternion, Vector3 } from "three";
import { trianglesOf } from "wary";
import { GUARD, standoff, wary } from "./support.js";

const close = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

test("a guard sees a thief", () => {
  const { world, guard, thief } = standoff();
  world.step(2);
  const stages = world.events().filter(({ type }) => type === "stage");
  assert.deepEqual(
    stages.map(({ to }) => to),
    ["suspicious", "alerted", "aware"],
  );
  close(stages[1].time, 1);
  assert.ok(stages[0].observer === guard && stages[0].target === thief);
  assert.equal(guard.blackboard.get("focus.target"), thief);
  assert.deepEqual(guard.blackboard.get("focus.position"), [10, 0, 0]);
  assert.equal(guard.blackboard.all().stage, "aware");
  assert.equal(guard.choice().engage, true);
  assert.equal(thief.knownBy()[0].observer, guard);
  assert.deepEqual(guard.relationTo(thief), { relation: "hostile", gain: 1 });
  assert.equal(guard.entry(thief, "eyes").distance, 10);
  assert.equal(guard.entry(thief, "ears"), null);
});

test("YAML makes the same profile as an object, and retunes it", () => {
  const { world, guard, thief } = standoff();
  const text = (range) =>
    `wary: 1\nprofiles:\n  guard:\n    senses: {eyes: {type: sight, range: ${range}}, ears: {type: hearing}}\n    awareness: {gain: 0.5}`;
  assert.equal(world.reload(text(30)), 0);
  world.step(1);
  assert.equal(world.loadProfiles(text(5)).guard, guard.state().profile);
  world.step(1);
  assert.equal(world.events().find(({ type }) => type === "lost").reason, "range");
  close(guard.awarenessOf(thief), 0.5);
  assert.equal(guard.state().profile.spec().senses.eyes.range, 5);
});

test("Infinity survives the way through JSON", () => {
  const { world, guard, thief } = standoff({ senses: { eyes: { type: "sight", range: Infinity } } });
  thief.move([5000, 0]);
  world.step(0.1);
  assert.equal(guard.awarenessOf(thief), 1);
});

test("an actor's fields go in and come back", () => {
  const world = wary.createWorld({ up: "z" });
  const actor = world.addActor({ name: "Zoë", position: [1, 2], tags: ["pickup.health"], points: [0.5, [1, 2, 3]] });
  actor.set({ attributes: { health: 7 }, facing: new Vector3(0, 1, 0), light: 0.5 });
  const { position, facing, points, attributes, light } = actor.state();
  assert.deepEqual(
    { position, facing, attributes, light },
    { position: [1, 2, 0], facing: [0, 1, 0], attributes: { health: 7 }, light: 0.5 },
  );
  assert.deepEqual(points[1], { forward: 1, up: 2, right: 3 });
  assert.ok(actor.hasTag("pickup"));
  actor.setAttribute("health", null);
  assert.equal(actor.attribute("health"), null);
  assert.deepEqual(
    world.actorsNear([0, 0], 3).map(({ name }) => name),
    ["Zoë"],
  );
  actor.remove();
  assert.deepEqual([actor.exists, actor.name], [false, "Zoë"]);
});

test("a group moves a crowd, as memory grows", () => {
  const { world, guard } = standoff();
  const group = world.group(Array.from({ length: 20000 }, () => world.addActor({ team: "crowd" })));
  group.positions.fill(-100).set([3, 0, 0], 3 * 19999);
  group.writePoses();
  world.step(1);
  close(guard.awarenessOf(group.actors[19999]), 0.5);
  assert.deepEqual([...world.group([guard]).readNumbers("stage")], [2]);
  group.positions.fill(1)[4] = NaN;
  assert.throws(() => group.writePoses(), /position/);
  group.readPoses();
  assert.equal(group.positions[0], -100);
});

test("three.js geometry blocks sight where it stands", () => {
  const { world, guard, thief } = standoff();
  const [scene, wall] = [new Group(), new Mesh(new BoxGeometry(1, 6, 6))];
  wall.position.x = 2.5;
  scene.add(wall).scale.x = 2;
  const occluder = world.addOccluder({ mesh: world.addMesh(scene), name: "wall" });
  world.step(1);
  const [eyes] = guard.explain(thief).senses;
  assert.deepEqual([eyes.reason, eyes.blocker], ["occluded", occluder.id]);
  close(eyes.blockedAt[0], 4);
  close(world.castRays([{ from: [0, 0, 0], to: [8, 0, 0] }])[0].fraction, 0.5);
  occluder.place([0, 20, 0], new Quaternion());
  world.step(1);
  close(guard.awarenessOf(thief), 0.5);
});

test("each instance of a three.js mesh is placed", () => {
  const pillars = new InstancedMesh(new BoxGeometry(), undefined, 2);
  pillars.setMatrixAt(1, new Matrix4().makeTranslation(7, 0, 0));
  const { vertices, indices } = trianglesOf(pillars);
  assert.deepEqual([indices.length, Math.max(...vertices), Math.max(...indices)], [72, 7.5, 47]);
});

test("a noise from nobody is a target of its own", () => {
  const { world, guard, thief } = standoff();
  thief.set({ perceivable: false });
  world.noise({ position: [-5, 0], tag: "stone" });
  world.step(0.1);
  const [{ target, position }] = guard.records();
  assert.deepEqual([target.name, target.exists, position], ["?1", false, [-5, 0, 0]]);
  assert.equal(guard.blackboard.get("ears.tag"), "stone");
  assert.equal(guard.candidates()[0].target, target);
});

test("meters, relay, zones and own keys", () => {
  const { world, guard, thief } = standoff();
  const friend = world.addActor({ team: "guards", profile: guard.state().profile, facing: [-1, 0] });
  guard.increaseAwareness(thief, 0.9, { max: 0.6, position: [4, 4] });
  guard.relay({ to: [friend], fidelity: 0.5 });
  close(friend.awarenessOf(thief), 0.3);
  assert.deepEqual(friend.predict(thief).position, [4, 0, 4]);
  guard.forgetAll();
  world.addZone({ kind: "light", shape: "sphere", position: [10, 0], radius: 2 }).set({ level: 0.5 });
  world.step(1);
  close(guard.awarenessOf(thief), 0.25);
  for (const fact of [true, 2, "post", [1, 2, 3], thief, null]) {
    guard.blackboard.set("own", fact);
    assert.deepEqual(guard.blackboard.get("own"), fact);
  }
});

test("exposure and drawing", () => {
  const { world, guard, thief } = standoff();
  const [ahead, behind] = world.exposure(thief, [5, 0, 0, -5, 0, 0], "alerted");
  close(ahead, 1);
  assert.equal(behind, Infinity);
  const [cone] = world.draw({ kinds: ["cones"], observer: guard });
  assert.deepEqual([cone.form, cone.fov, cone.radius], ["cone", 120, 30]);
});

test("a checkpoint and a save both run on to the same hash", () => {
  const { world, thief } = standoff();
  world.step(0.5);
  const [checkpoint, save] = [world.checkpoint(), world.save()];
  world.step(0.5);
  const hash = world.hash();
  thief.remove();
  assert.notEqual(world.hash(), hash);
  checkpoint.restore();
  assert.ok(thief.exists);
  const other = wary.createWorld();
  other.addProfile("guard", GUARD);
  other.load(save);
  for (const each of [world, other]) {
    each.step(0.5);
    assert.equal(each.hash(), hash);
  }
});

test("profiles call registered functions", () => {
  const world = wary.createWorld();
  world.register("normalizer", "half", (value) => value / 2);
  world.register("test", "bounty", (_, target) => target.attribute("bounty"));
  world.register("attribute", "threat", () => 3);
  world.register("query", "last", (_, targets, scores) => targets.map((_target, i) => scores[i] + 10));
  world.register("sense", "hunch", (observer, sense) =>
    world.stimulus({ observer, sense, source: thief, strength: 0.25 }),
  );
  const { guard, thief } = standoff(
    {
      senses: { eyes: { type: "sight", normalize: "half" }, hunch: { type: "custom" } },
      selectors: {
        rich: { tests: [{ test: "bounty" }, { test: "attribute", name: "threat" }] },
        last: { method: "query" },
      },
    },
    world,
  );
  thief.setAttribute("bounty", 50);
  world.step(0.1);
  close(guard.record(thief).score, 0.75);
  assert.deepEqual(guard.candidates("rich")[0].values, [50, 3]);
  close(guard.choice("last").score, 10.75);
});

test("the game's physics can answer the rays", () => {
  const { world, guard, thief } = standoff();
  world.setRayCaster(({ target }) => (target === thief ? 0.5 : 1));
  world.step(1);
  close(guard.awarenessOf(thief), 0.25);
  world.setRayCaster(null);
  world.step(1);
  close(guard.awarenessOf(thief), 0.75);
});

test("a world counts its steps, and finds its profiles by name", () => {
  const { world, guard } = standoff();
  [0.1, 0, 0.1].forEach((dt) => world.step(dt));
  assert.equal(world.steps, 2);
  assert.equal(world.findProfile("guard"), guard.state().profile);
  assert.equal(world.findProfile("nobody"), null);
});

test("word can go only to the nearest, and only as news", () => {
  const { world, guard, thief } = standoff();
  const [far, near] = [-90, -40].map((x) =>
    world.addActor({ team: "guards", profile: guard.state().profile, position: [x, 0] }),
  );
  guard.setAwareness(thief, 0.8, [10, 0]);
  guard.relay({ maxRecipients: 1 });
  guard.relay({ maxRecipients: 1, newsOnly: true });
  world.step(0.1);
  const told = world.events().filter(({ type }) => type === "relayed");
  assert.deepEqual([told.length, told[0].observer === near, far.record(thief)], [1, true, null]);
});
