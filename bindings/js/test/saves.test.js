import assert from "node:assert/strict";
import { test } from "node:test";
import { GUARD, standoff, wary } from "./support.js";

test("an applied sense loads into a world with only the base profile", () => {
  const { world, guard, thief } = standoff();
  world.apply(guard, "sense", "hard_eyes", { slot: "eyes" });
  world.step(0.5);
  const save = world.save();
  const { name } = guard.state().profile;

  const fresh = wary.createWorld();
  fresh.addProfile("guard", GUARD);
  assert.deepEqual(fresh.saveNeeds(save), [{ kind: "profile", name, users: 1, inWorld: false, inSave: true }]);
  fresh.load(save);
  const [loadedGuard, loadedThief] = fresh.actors();
  const { profile } = loadedGuard.state();
  assert.equal(profile, fresh.findProfile(name));
  assert.equal(profile.spec().senses.eyes.range, 45);
  world.step(0.5);
  fresh.step(0.5);
  assert.ok(guard.awarenessOf(thief) > 0);
  assert.equal(loadedGuard.awarenessOf(loadedThief), guard.awarenessOf(thief));
});

test("a profile that is in saves brings all its fields", () => {
  const added = { in_saves: true, evidence_memory: 7, relay: { max_recipients: 3, news_only: true } };
  const fresh = wary.createWorld();
  fresh.load(standoff({ ...GUARD, ...added }).world.save());
  const { in_saves, evidence_memory, relay } = fresh.findProfile("guard").spec();
  assert.deepEqual({ in_saves, evidence_memory, relay }, added);
});

test("a save says what it needs", () => {
  const { world } = standoff();
  world.addOccluder({ mesh: world.addMesh({ vertices: [6, 0, -9, 6, 0, 9, 6, 9, 0] }, "tent") });
  const save = world.save();
  const fresh = wary.createWorld();
  fresh.addProfile("guard", GUARD);
  assert.deepEqual(fresh.saveNeeds(save), [
    { kind: "profile", name: "guard", users: 1, inWorld: true, inSave: false },
    { kind: "mesh", name: "tent", users: 1, inWorld: false, inSave: false },
  ]);
  assert.throws(() => fresh.saveNeeds(save.subarray(0, -1)), { code: "bad_data", message: /truncated/ });
  assert.throws(() => fresh.saveNeeds("slot 1"), { code: "invalid", message: /the save .* a Uint8Array/ });
});
