// What a host needs of guards who act right: stimuli in events, solids, weights by tag, and the eye's check.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GUARD, standoff } from "./support.js";

const EARS = { senses: { ears: { type: "hearing", stimulus_events: true, tag_weights: { rain: 0, gunshot: 2 } } } };
const eventsOf = (world, type) => world.events().filter((event) => event.type === type);

test("each noise that is heard gives an event with its place, tag and strength", () => {
  const { world, guard, thief } = standoff(EARS);
  ["step", "rain", "gunshot"].forEach((tag) => world.noise({ source: thief, radius: 20, tag }));
  world.step(0.1);
  assert.deepEqual(
    eventsOf(world, "stimulus").map(({ target, position, strength, tag }) => [target, position, strength, tag]),
    ["step", "gunshot"].map((tag) => [thief, [10, 0, 0], 0.5, tag]),
  );
  assert.deepEqual(guard.state().profile.spec().senses.ears.tag_weights, EARS.senses.ears.tag_weights);
});

test("a noise without a source is explained, and a test that never ran has no value", () => {
  const { world, guard, thief } = standoff();
  world.noise({ position: [0, 0, 5], radius: 20 });
  thief.move([-10, 0, 0]);
  world.step(0.1);
  assert.equal(guard.explain(null).senses[1].raw, 0.75);
  assert.ok(Number.isNaN(guard.explain(thief).senses[0].lit));
});

test("a place that is seen to be empty is missing", () => {
  const { world, guard, thief } = standoff({ ...GUARD, senses: { eyes: { type: "sight", notices_absence: true } } });
  world.step(0.5);
  thief.move([-10, 0, 0]);
  const missed = [0.1, 0.3, 0.3].flatMap((dt) => (world.step(dt), eventsOf(world, "missing")));
  assert.deepEqual(
    missed.map(({ target, position }) => [target, position]),
    [[thief, [10, 0, 0]]],
  );
  assert.ok(guard.record(thief).missing && guard.blackboard.get("focus.missing"));
});

test("bodies touch unless something solid is between them", () => {
  const { world, guard, thief } = standoff({ senses: { touch: { type: "proximity", range: 0.5, solids: true } } });
  thief.set({ radius: 9.6 });
  const glass = world.addOccluder({ position: [5, 0, 0], halfExtents: [0.1, 3, 3], passesSight: 1 });
  const felt = [null, false, true].map((solid) => {
    glass.set({ solid });
    assert.equal(glass.state().solid, solid);
    return guard.explain(thief).senses[0].reason;
  });
  assert.deepEqual(felt, ["occluded", "waiting", "occluded"]);
});

test("one record is relayed alone", () => {
  const { world, guard, thief } = standoff();
  const ally = world.addActor({ team: "guards", profile: guard.state().profile, position: [-100, 0, 0] });
  world.addActor({ team: "thieves", position: [10, 0, 2] });
  world.step(1);
  guard.relay({ target: thief });
  world.step(0.1);
  assert.deepEqual(
    ally.records().map(({ target }) => target),
    [thief],
  );
});

test("an eye above the ceiling is warned of", () => {
  const { world, guard } = standoff();
  assert.deepEqual(guard.checkEye(), []);
  world.addOccluder({ position: [0, 1.2, 0], halfExtents: [5, 0.1, 5] });
  assert.equal(guard.checkEye()[0].code, "buried_eye");
});
