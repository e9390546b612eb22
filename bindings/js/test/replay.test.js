// Replays, mostly of bindings/tests/game.c, which the native build has recorded.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { COMMAND, standoff, TOP, wary } from "./support.js";

const RECORDING = readFileSync(`${TOP}build/bindings/game.waryrec`);
const HASHES = readFileSync(`${TOP}build/bindings/game.hashes`, "utf8").trim().split("\n");
const PROFILES = readFileSync(`${TOP}bindings/tests/game.yaml`, "utf8");
const SLOWER = PROFILES.replace("gain: 1", "gain: 0.5");

function disposed(t, thing) {
  t.after(() => thing.dispose());
  return thing;
}

function timeOfAware(replay, target) {
  while (replay.step()) {
    const found = replay.world.events().find((event) => event.to === "aware" && event.target.name === target);
    if (found) {
      return found.time;
    }
  }
  return null;
}

test("a native game with its own rays and functions replays to the same hash at every step", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  const hashes = [];
  while (replay.step()) {
    hashes.push(replay.world.hash());
  }
  assert.deepEqual(hashes, HASHES);
  const { steps, divergedStep, unanswered, estimated, hasHostRays, cutShort } = replay.progress;
  assert.deepEqual([steps, divergedStep, unanswered, estimated, hasHostRays, cutShort], [450, 0, 0, 0, true, false]);
  for (const step of [7, 400, 301, 1]) {
    replay.seekStep(step);
    assert.equal(replay.world.hash(), HASHES[step - 1]);
  }
});

test("a game with its own rays and functions, recorded here, passes natively", (t) => {
  const world = disposed(t, wary.createWorld());
  const calls = new Map();
  const drift = (kind) => (calls.set(kind, (calls.get(kind) ?? 0) + 1).get(kind) % 7) / 10;
  world.setRayCaster(() => (drift("rays") > 0.4 ? { transmission: 0, fraction: 0.5, blocker: 7 } : 1));
  world.register("normalizer", "squared", (value) => value * value);
  world.register("test", "loot", () => drift("test"));
  world.register("attribute", "threat", () => drift("attribute"));
  world.register("place_test", "north", () => drift("place"));
  world.register("query", "rival", (_, _targets, scores) => scores.map(() => drift("query")));
  world.register("sense", "hunch", (observer, sense) =>
    world.stimulus({ observer, sense, source: thief, strength: 0.1 + drift("sense") }),
  );
  world.addActor({ name: "guard", profile: world.loadProfiles(PROFILES).guard });
  const thief = world.addActor({ name: "thief" });
  world.startRecording({ hashEvery: 1 });
  for (let frame = 0; frame < 200; frame++) {
    thief.move([10, 0, Math.sin(frame / 20)]);
    world.step(1 / 30);
  }
  assert.equal(calls.size, 6);

  const folder = mkdtempSync(join(tmpdir(), "wary-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "web.waryrec");
  writeFileSync(path, world.readRecording());
  execFileSync(COMMAND, ["test", path]);
  const lines = execFileSync(COMMAND, ["run", path, "--json"], { encoding: "utf8" });
  assert.doesNotMatch(lines, /"(diverged|unanswered)"/);
  assert.equal(JSON.parse(lines.trim().split("\n").at(-1)).hash, world.hash());
});

test("actors have the replay's names, even those that are gone before anyone asks", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  assert.deepEqual(replay.cast(), ["guard@0", "guard@1", "thief", "visitor"]);
  assert.equal(replay.actor("visitor"), null);
  replay.seek(6.7);
  const { observer, target } = replay.world.events().find(({ type }) => type === "forgotten");
  assert.deepEqual([observer.name, observer.state().name], ["guard@0", "guard"]);
  assert.deepEqual([target.name, target.exists], ["visitor", false]);
  replay.seek(5);
  assert.equal(replay.progress.step, replay.stepAt(5));
  assert.ok(replay.actor("visitor") === target && target.exists);
  assert.deepEqual(
    replay.world.actors().map(({ name }) => name),
    replay.cast(),
  );
});

test("a replay explains what the game asked, and says what it cannot tell", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  const [guard, thief] = [replay.actor("guard@0"), replay.actor("thief")];
  replay.seek(2);
  const [eyes] = guard.explain(thief).senses;
  assert.deepEqual([eyes.sense, eyes.reason, eyes.blocker], ["eyes", "occluded", 7]);
  assert.throws(() => replay.world.castRays([{ from: [0, 9, 0], to: [9, 9, 0] }]), { code: "not_found" });

  replay.seek(0);
  replay.retune(PROFILES.replace("range: 25", "range: 90"));
  replay.seek(2);
  assert.equal(replay.actor("guard@1").explain(thief).senses[0].reason, "unanswered");
  assert.match(replay.progress.question, /^a sight ray from guard@1 to /);

  const guessing = disposed(t, wary.openReplay(RECORDING, { useOccluders: true }));
  assert.equal(guessing.world.castRays([{ from: [0, 9, 0], to: [9, 9, 0] }])[0].transmission, 1);
});

test("questions, and names that the game never had, do not disturb a replay", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  const [guard, thief] = [replay.actor("guard@0"), replay.actor("thief")];
  for (const step of [60, 310, 120, 449]) {
    replay.seekStep(step);
    assert.equal(thief.hasTag(`new.${step}`), false);
    assert.equal(guard.blackboard.get("focus.target"), guard.choice().target);
    assert.equal(guard.entry(thief, "hunch").known, true);
    assert.ok(replay.world.draw().length > 0 && guard.explain(thief).text.includes("hunch"));
    replay.step();
    assert.deepEqual([replay.world.hash(), replay.progress.divergedStep], [HASHES[step], 0]);
  }
});

test("a score that a replay cannot tell is NaN", (t) => {
  const world = disposed(t, wary.createWorld());
  world.register("normalizer", "halved", (value) => value / 2);
  const { thief } = standoff({ senses: { eyes: { type: "sight" } }, score_normalization: "halved" }, world);
  world.startRecording();
  world.step(0.1);
  const replay = disposed(t, wary.openReplay(world.readRecording()));
  replay.retune(
    "{wary: 1, profiles: {guard: {senses: {eyes: {type: sight, weight: 0.37}}, score_normalization: halved}}}",
  );
  replay.step();
  assert.equal(replay.actor("guard").record(replay.actor(thief.name)).score, NaN);
});

test("a replay is retuned by text, a file or a function, and recovers from a bad tuning", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  const timeWith = (tuning) => {
    replay.seek(0);
    replay.retune(tuning);
    return timeOfAware(replay, "thief");
  };
  const [usual, later] = [timeWith(null), timeWith(SLOWER)];
  assert.ok(usual > 0 && later > usual + 0.5 && replay.progress.retuned);
  assert.equal(timeWith(disposed(t, wary.parse(SLOWER))), later);
  assert.equal(
    timeWith((world) => world.loadProfiles(SLOWER)),
    later,
  );

  assert.throws(() => timeWith("wary: 1\nprofils: {}"), /profils/);
  assert.throws(() => timeWith(() => replay.dispose()), { code: "busy" });
  assert.equal(timeOfAware(replay, "thief"), usual);
});

test("a change to a replay's world shows as a divergence", (t) => {
  const replay = disposed(t, wary.openReplay(RECORDING));
  replay.seekStep(10);
  replay.actor("guard@0").setAwareness(replay.actor("thief"), 1);
  replay.step();
  assert.equal(replay.progress.divergedStep, 11);
});

test("players of a recording compare tunings, which outlive their files", (t) => {
  const [before, after] = [0, 1].map(() => disposed(t, wary.playRecording(RECORDING)));
  assert.throws(() => after.retune("{wary: 1, profiles: {gaurd: {}}}"), /no profile called 'gaurd'/);
  const file = wary.parse(SLOWER);
  after.retune(file);
  file.dispose();
  after.seek(1);
  after.seek(0);
  const change = before.compare(after).find(({ target, stage }) => target === "thief" && stage === "aware");
  assert.equal(change.observer, "guard@0");
  assert.ok(change.after > change.before);
  assert.match(change.text, /^aware .* s later$/);
  assert.deepEqual([before.replayProgress.retuned, after.replayProgress.retuned], [false, true]);

  assert.equal(before.actor("visitor").name, "visitor");
  before.seek(99);
  assert.throws(() => before.step(), { code: "not_found" });
  assert.throws(() => before.save(), /recording cannot be saved/);
  assert.throws(() => before.take("thief"), /recording cannot hand over/);
  assert.throws(() => before.handBack("thief"), /recording cannot hand over/);
  assert.throws(() => before.seekStep(451), /a step from 0 to 450/);
  before.seekStep(7);
  assert.deepEqual([before.progress.step, before.stepAt(before.timeAt(7))], [7, 7]);
  assert.equal(before.timeAt(7), before.world.time);
  assert.throws(() => before.compare({}), /the other player/);
});

test("a scenario takes its world from a recording", (t) => {
  const text = "wary: 1\nrecording: bug.waryrec\nexpect: [{at: 2, observer: guard@0, target: thief, stage: aware}]";
  const read = (path) => (path === "bugs/bug.waryrec" ? RECORDING : undefined);
  const [file, bare] = [{ read }, {}].map((options) =>
    disposed(t, wary.parse(text, { path: "bugs/a.yaml", ...options })),
  );
  for (const player of [file.play({ readMesh: assert.fail }), bare.play({ readRecording: read })]) {
    player.seek(99);
    assert.deepEqual([player.world.hash(), player.expectations()[0].outcome], [HASHES.at(-1), "missed"]);
  }
  assert.throws(() => bare.play(), /a.yaml:2:.*bug.waryrec.*no function to read it/);
  assert.throws(() => bare.play({ readRecording: () => "text" }), /must be read as a Uint8Array/);
});

test("what is no recording is refused, as is a replay that has been disposed of", () => {
  const corrupt = RECORDING.map((byte, i) => (i === 5000 ? byte ^ 1 : byte));
  for (const open of ["openReplay", "playRecording"]) {
    assert.throws(() => wary[open](corrupt), { code: "bad_data", message: /corrupt/ });
    assert.throws(() => wary[open](new Uint8Array()), { code: "bad_data" });
    assert.throws(() => wary[open]("game.waryrec"), /must be a Uint8Array/);
  }
  const replay = wary.openReplay(RECORDING);
  const thief = replay.actor("thief");
  assert.throws(() => replay.seekStep(451), /step/);
  assert.throws(() => replay.seek(NaN), /time is NaN/);
  replay.dispose();
  replay.dispose();
  assert.throws(() => replay.step(), /the replay has been disposed of/);
  assert.throws(() => thief.name, { code: "stale_id" });
});
