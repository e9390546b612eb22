// Lamps, smoke, wariness and squads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GUARD, standoff, wary } from "./support.js";

const close = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

test("a lamp lights the thief until a wall shades him or it is put out", () => {
  const { world, guard, thief } = standoff();
  world.setAmbient(0.1);
  assert.equal(world.ambient, 0.1);
  const lamp = world.addLamp({ name: "bulb", position: [10, 1.7, 5] });
  assert.equal(lamp.state().direction, null);
  const [atTheLamp, farOff] = world.lightAt([10, 1.7, 5, 99, 0, 0]);
  assert.deepEqual([atTheLamp, farOff], [1, 0.1]);
  const [report] = thief.explainLamps();
  assert.equal(report.lamp, lamp);
  close(thief.light(), 0.1 + report.light);
  world.step(0.1);
  assert.match(guard.explain(thief).text, /`bulb`/);

  const wall = world.addOccluder({ position: [10, 1, 2], halfExtents: [3, 3, 0.1] });
  assert.equal(thief.explainLamps()[0].blocker, wall.id);
  close(thief.light(), 0.1);
  lamp.place([10, 1.7, -5]);
  close(thief.light(), 0.1 + report.light);
  lamp.set({ enabled: false });
  close(thief.light(), 0.1);
  lamp.remove();
  assert.throws(() => lamp.state(), { code: "stale_id" });
  assert.throws(() => world.addLamp({ position: [0, 0, 0], intensity: -1 }), /intensity/);
});

test("a torch is carried and put down", () => {
  const { world, guard, thief } = standoff();
  world.setAmbient(0);
  const torch = world.addLamp({ carrier: guard, fov: 30, range: 20 });
  assert.equal(torch.state().carrier, guard);
  assert.ok(thief.light() > 0.4);
  torch.place();
  guard.move(null, [-1, 0, 0]);
  assert.ok(thief.light() > 0.4);
  torch.set({ carrier: guard });
  assert.equal(thief.light(), 0);
});

test("smoke hides by its depth", () => {
  const { world, guard } = standoff();
  world.addOccluder({ position: [5, 0, 0], halfExtents: [1, 9, 9], passesSightPerMeter: 0.5 });
  const [near, beyond, behind] = guard.sees([3, 0, 0, 10, 0, 0, -3, 0, 0], guard.state().eye.up);
  assert.deepEqual([near, behind], [1, 0]);
  close(beyond, 0.25);
});

test("an alarm makes a team wary, and it knows what any member knows", () => {
  const { world, guard, thief } = standoff({ ...GUARD, wariness: { fade: 100 } });
  const other = world.addActor({ team: "guards", profile: guard.state().profile, facing: [-1, 0, 0] });
  world.setTeamWariness("guards", 1);
  other.setWariness(null, 0.5);
  assert.deepEqual([other.blackboard.get("wariness"), other.blackboard.get("wariness_floor")], [1, 0.5]);
  world.step(0.5);
  assert.ok(guard.awarenessOf(thief) > 0.49);
  assert.equal(world.teamRecords("guards").find(({ target }) => target === thief).observer, guard);
  assert.deepEqual([...world.teamSees("guards", [5, 0, 0, -5, 0, 0, 0, 0, 5], 1)], [1, 1, 0]);
});

test("only so many allies engage", () => {
  const { world, guard } = standoff({ senses: GUARD.senses, selectors: { focus: { max_engaged: 1 } } });
  const farther = world.addActor({ team: "guards", profile: guard.state().profile, position: [-1, 0, 0] });
  world.step(0.1);
  assert.deepEqual([guard.choice().engage, farther.choice().engage, farther.choice().waiting], [true, false, true]);
});

test("the checker times a runner", () => {
  const file = wary.parse("wary: 1\nprofiles: {guard: {extends: stealth_guard}}");
  const alerted = (speed) => file.timings("guard", { speed, distances: [20] })[0].seconds.alerted;
  assert.ok(alerted(6) < alerted(0) / 2);
});
