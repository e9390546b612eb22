import assert from "node:assert/strict";
import { test } from "node:test";
import { WaryError } from "wary";
import { standoff, wary } from "./support.js";

const refused = (call, message) =>
  assert.throws(call, (error) => error instanceof WaryError && (assert.match(error.message, message) ?? true));

test("bad arguments are named, and change nothing", () => {
  const { world, guard, thief } = standoff();
  const hash = world.hash();
  refused(() => world.step(-1), /dt/);
  refused(() => world.step(), /dt is undefined/);
  refused(() => thief.set({ team: "guards", camouflage: 2 }), /camouflage is 2/);
  refused(() => thief.set({ camoflage: 1 }), /"camoflage".*camouflage/);
  refused(() => thief.set({ tags: "food" }), /tags is "food", but must be a list/);
  refused(() => thief.move([1]), /position is \[1\]/);
  refused(() => world.addActor({ profile: "guard" }), /profile is "guard"/);
  refused(() => world.addActor({ name: "a\0b" }), /NUL/);
  refused(() => world.addOccluder({ shape: "cube" }), /box, sphere, wall, mesh/);
  refused(() => world.addMesh({ vertices: [0, 0, 0, 1] }), /multiple of 3/);
  refused(() => world.addMesh({ vertices: [0, 0, 0], indices: [0, 0, 5] }), /5/);
  refused(() => guard.record(standoff().thief), /this world/);
  refused(() => world.load(new Uint8Array(40)), /save/);
  refused(() => world.addProfile("p", { senses: { eyes: { type: "sight", range: NaN } } }), /^p: .*range/);
  refused(() => world.addProfile("p", { senses: { eyes: { type: "sight", rnage: 3 } } }), /rnage.*range/);
  refused(() => wary.createWorld({ unitsPerMeter: 0 }), /units_per_meter/);
  refused(() => wary.parse(null), /text or bytes/);
  assert.equal(world.hash(), hash);
});

test("a fault in a file has its place", () => {
  const text = "wary: 1\nsenses:\n  eyes: {type: sight, fov: 400}\n";
  assert.throws(
    () => wary.parse("wary: 1\ninclude: [b.yaml]", { path: "dir/a.yaml", read: () => text }),
    (error) => {
      assert.deepEqual([error.place.file, error.place.line, error.place.column], ["dir/b.yaml", 3, 28]);
      return error.message.startsWith("dir/b.yaml:3:28: ");
    },
  );
  refused(() => wary.parse("wary: 1\ninclude: [b.yaml]", { read: async () => text }), /:2:.*promise/);
});

test("what is disposed of says so", () => {
  const { world, guard } = standoff();
  world.dispose();
  world.dispose();
  refused(() => guard.records(), /disposed/);
  const file = wary.parse("wary: 1\nduration: 1\nactors: {a: {}}");
  const player = file.play();
  file.dispose();
  refused(() => player.step(), /disposed/);
  refused(() => player.world.hash(), /disposed/);
  refused(() => file.assets(), /disposed/);
});

test("an exception in a callback comes out of the step, and the world goes on", () => {
  const { world, guard, thief } = standoff();
  world.setRayCaster(() => assert.fail("no physics"));
  assert.throws(() => world.step(1), /no physics/);
  world.setRayCaster(() => world.dispose());
  assert.throws(() => world.step(1), { code: "busy" });
  world.setRayCaster(null);
  world.step(1);
  assert.equal(guard.record(thief).stage, "aware");
});

test("a player cannot be freed under its own step", () => {
  const file = wary.parse("wary: 1\nduration: 1\nactors: {a: {profile: {senses: {hunch: {type: custom}}}}}");
  const player = file.play({ setup: (world) => world.register("sense", "hunch", () => file.dispose()) });
  assert.throws(() => player.step(), { code: "busy" });
  assert.equal(player.progress.step, 1);
});
