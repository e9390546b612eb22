// What a run remembers for the inspector and the timeline, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadWary } from "wary";
import { load } from "./modules.js";

const { Run, nameOf, EventLog, concernOf, prospectsOf, ticksOf } = await load(
  "play/run",
  "history/names",
  "history/event-log",
  "history/concern",
  "panels/timeline-layout",
);
const wary = await loadWary();

function played(text, options) {
  const file = wary.parse(`wary: 1\n${text}`);
  const run = new Run(file, () => file.play({ keyframes: 0, ...options }));
  run.seek(run.length, Infinity);
  return run;
}

const eventsOf = ({ history: { events }, step }, name) =>
  events.slice(name, 0, events.countBy(name, step)).map(({ text }) => text);

test("each observer calls what came from nobody by its tag, or by its kind", () => {
  const run = played(`duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing, awareness_gain: 1}, pain: {type: damage}, bell: {type: custom}}
    awareness: {}
    relay: {stage: suspicious, radius: 100, delay: 0.1}
actors:
  a: {profile: guard, team: guards}
  b: {profile: guard, team: guards, position: [50, 0]}
  crate: {item: true, position: [0, 90]}
script:
  - {at: 0.1, stimulus: {sense: bell, observer: b, position: [50, 9]}}
  - {at: 0.5, noise: {position: [1, 0], tag: stone, radius: 10}}
  - {at: 1, noise: {position: [0, 9], radius: 10}}
  - {at: 1.2, noise: {position: [0, -9], radius: 10}}
  - {at: 1.5, damage: {target: a, amount: 50}}
  - {at: 2, noise: {position: [-8, 0], tag: crate, radius: 10}}
`);
  const sensed = eventsOf(run, "a").filter((text) => text.includes(" sensed "));
  const names = ["stone", "a noise", "noise 2", "a hit", "crate 2"];
  assert.deepEqual(
    sensed.map((text) => text.split(" sensed ")[1]),
    names,
  );
  assert.ok(eventsOf(run, "b").includes("bell sensed a stimulus"));
  assert.ok(eventsOf(run, "b").includes("a told of stone"));
  const b = run.player.actor("b");
  assert.deepEqual(
    ["?1", "?2"].map((name) => nameOf(run, run.player.actor(name), b)),
    ["a stimulus", "stone"],
  );
  run.seek(45, Infinity);
  assert.ok(run.history.log.some(({ from, observer }) => from === "a" && observer === "b"));
});

test("two noises in one step are both told of, and in a crowd so is one that was too far", () => {
  const guards = Array.from({ length: 30 }, (_, i) => `  g${i}: {profile: guard, position: [${10 * i}, 0]}`);
  const run = played(`duration: 2
profiles: {guard: {senses: {ears: {type: hearing, min_loudness: 0.3}}}}
actors:
${guards.join("\n")}
script:
  - {at: 0.1, noise: {position: [-1, 0], tag: near, radius: 10}}
  - {at: 0.1, noise: {position: [-9, 0], tag: faint, radius: 10}}
`);
  run.seek(90, Infinity);
  const told = (name) =>
    run.history.noises.latest(run, run.roster.find(name), ["ears"]).map(({ tag, reason }) => `${tag} ${reason}`);
  assert.deepEqual(told("g0").sort(), ["faint weak", "near none"]);
  assert.deepEqual(told("g20").sort(), ["faint range", "near range"]);
});

test("the automatic target is the highest meter, else the nearest foe, and holds through close calls", () => {
  const run = played(`duration: 0.1
profiles: {guard: {senses: {ears: {type: hearing}}, awareness: {}}}
actors:
  guard: {profile: guard, team: guards}
  friend: {team: guards, position: [1, 0]}
  ghost: {team: thieves, position: [2, 0], perceivable: false}
  near: {team: thieves, position: [10, 0]}
  close: {team: thieves, position: [11, 0]}
  far: {team: thieves, position: [295, 0]}
`);
  const guard = run.roster.find("guard");
  const actor = (name) => run.roster.find(name)?.actor;
  const concern = (byHand, kept = null) => concernOf(prospectsOf(run, guard, byHand), byHand, actor(kept)).name;
  assert.deepEqual([concern(null), concern("far"), concern(null, "far")], ["near", "near", "near"]);
  assert.deepEqual([concern("close", "near"), concern(null, "close")], ["close", "close"]);
  guard.actor.setAwareness(actor("far"), 0.5);
  guard.actor.setAwareness(actor("close"), 0.45);
  assert.deepEqual([concern("near"), concern(null, "close"), concern(null, "near")], ["far", "close", "far"]);
});

test("a full log takes from the busiest observer, keeps its changes of stage, and says so", () => {
  const log = new EventLog(100);
  const add = (name, step, type, detail) => log.add(name, step, 0, { type, subject: "x", target: "thief", detail });
  add("quiet", 1, "sensed", "");
  add("busy", 1, "stage", "aware");
  for (let step = 2; step <= 1000; step++) {
    add("busy", step, "sensed", "");
  }
  const busy = log.slice("busy", 0, log.countBy("busy", 1000));
  assert.ok(busy.length < 100 && log.thinnedUntil("busy") > 900);
  assert.deepEqual([busy[0].stage, busy.at(-1).step], ["aware", 1000]);
  assert.deepEqual([log.countBy("quiet", 1000), log.thinnedUntil("quiet")], [1, 0]);
});

test("an hour is plotted from few samples, which keep a peak of a second", () => {
  const run = played(`duration: 3600
rate: 2
profiles: {guard: {senses: {ears: {type: hearing, awareness_gain: 2}}, awareness: {decay: 2, aware_duration: 0, forget_delay: 0}}}
actors: {guard: {profile: guard}}
script: [{at: 100, noise: {position: [1, 0], radius: 10}}]
`);
  const levels = run.history.meters.of("guard", "awareness");
  assert.ok(levels.length <= 3000);
  assert.ok(Math.max(...levels) > 0.85);
  assert.deepEqual([...ticksOf(run, 440).values()], [0, 600, 1200, 1800, 2400, 3000, 3600]);
});
