import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { loadWary } from "wary";
import { GUARD, standoff } from "./support.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Weak references hold until the current task ends. */
async function heapInUse() {
  await pause(0);
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

test("a shift moves actors, walls and memories", () => {
  const { world, guard, thief } = standoff();
  world.step(1);
  const wall = world.addOccluder({ position: [5, 0, 0], halfExtents: [0.5, 3, 3] });
  world.step(0.1);
  world.shift([-1000, 500]);
  world.step(0.1);
  assert.deepEqual(guard.state().position, [-1000, 0, 500]);
  assert.deepEqual(wall.state().position, [-995, 0, 500]);
  assert.deepEqual([guard.record(thief).position, guard.record(thief).visible], [[-990, 0, 500], false]);
});

test("a group follows a shift, with the moves that it has not written yet", () => {
  const { world, guard, thief } = standoff();
  const group = world.group([guard, thief]);
  const { positions } = group;
  positions[3] = 12;
  world.shift({ x: 100, y: 1, z: -50 });
  assert.throws(() => world.shift([NaN, 0, 0]), { code: "invalid", message: /offset/ });
  assert.throws(() => world.shift(), { code: "invalid", message: /offset/ });
  assert.deepEqual([...positions], [100, 1, -50, 112, 1, -50]);
  group.writePoses();
  assert.deepEqual(thief.state().position, [112, 1, -50]);
});

test("a trim in the middle of a step's events loses none", () => {
  const { world, guard, thief } = standoff();
  world.step(2);
  const events = world.events();
  world.trim();
  assert.ok(events.length > 0);
  assert.deepEqual(world.events(), events);
  assert.equal(guard.awarenessOf(thief), 1);
});

test("what a trim frees serves another world", async () => {
  const own = await loadWary();
  const crowdComesAndGoes = () => {
    const world = own.createWorld();
    const profile = world.addProfile("guard", GUARD);
    Array.from({ length: 10000 }, () => world.addActor({ profile })).forEach((actor) => actor.remove());
    world.step(0.1);
    world.trim();
    return world.link.engine.bytes.length;
  };
  const first = crowdComesAndGoes();
  crowdComesAndGoes();
  assert.ok(crowdComesAndGoes() < 1.5 * first);
});

test("nothing is kept for the actors, groups and names that have come and gone", async () => {
  const { world, guard } = standoff();
  let visitors = 0;
  const heapAfter = async (count) => {
    for (const end = visitors + count; visitors < end; visitors++) {
      const key = `visitor_${visitors}_${"x".repeat(100)}`;
      const visitor = world.addActor();
      world.group([visitor]);
      guard.blackboard.set(key, 1);
      assert.equal(world.link.nameText(world.link.name(key)), key);
      guard.blackboard.set(key, null);
      visitor.remove();
      if (visitors % 512 === 0) {
        await heapInUse();
      }
    }
    return heapInUse();
  };
  const before = await heapAfter(4096);
  const growth = (await heapAfter(4 * 4096)) - before;
  assert.ok(growth < 1e6, `the heap grew by ${growth} bytes`);
});
