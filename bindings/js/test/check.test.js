import assert from "node:assert/strict";
import { test } from "node:test";
import { standoff, wary } from "./support.js";

const file = wary.parse(`
wary: 1
profiles:
  plain:
    senses: {eyes: {type: sight}}
    awareness: {gain: 0.5}
  scripted:
    senses: {eyes: {type: sight, normalize: half}}
    awareness: {gain: 0.5}
`);

function secondsUntil(world, holds) {
  const began = world.time;
  while (!holds() && world.time < began + 600) {
    world.step(0.01);
  }
  return world.time - began;
}

const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.15, `${actual} is not ${expected}`);

test("timings and calming are what a real world then does", () => {
  const { world, guard, thief } = standoff(file.spec("profile", "plain"));
  const rows = file.timings("plain", { distances: [10] });
  assert.deepEqual(
    rows.map(({ distance, light }) => [distance, light]),
    [
      [10, 1],
      [10, 0.5],
    ],
  );
  assertNear(
    secondsUntil(world, () => guard.record(thief)?.stage === "aware"),
    rows[0].seconds.aware,
  );

  const calming = file.calming("plain");
  world.step(1);
  thief.move([-500, 0, 0]);
  const calm = secondsUntil(world, () => (guard.record(thief)?.stage ?? "unaware") === "unaware");
  assertNear(calm, calming.seconds.unaware);
  assertNear(calm + secondsUntil(world, () => !guard.record(thief)), calming.forgotten);
});

test("the checker takes an acuity, and normalizers through setup", () => {
  const awareAfter = (name, options) => file.timings(name, { distances: [10], ...options })[0].seconds.aware;
  assert.ok(awareAfter("plain", { acuity: 0.5 }) > awareAfter("plain"));
  assert.throws(() => awareAfter("plain", { acuity: -1 }), /acuity/);
  assert.throws(() => awareAfter("plain", { distances: ["far"] }), /distance is "far"/);
  assert.throws(() => awareAfter("scripted"), /setup/);

  let scratch;
  const setup = (world) => (scratch = world).register("normalizer", "half", (value) => value / 2);
  assertNear(awareAfter("scripted", { setup }), 2 * awareAfter("plain"));
  assert.throws(() => scratch.time, /disposed/);
});

test("the schema suggests the file's own names", () => {
  assert.match(file.schema().$schema, /draft-07/);
  assert.match(JSON.stringify(file.schema()), /"scripted"/);
  assert.doesNotMatch(JSON.stringify(wary.presets().schema()), /"scripted"/);
});
