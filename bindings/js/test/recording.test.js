import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GUARD, runNatively, standoff, TOP, wary } from "./support.js";

function run(world, steps) {
  for (let i = 0; i < steps; i++) {
    world.step(0.1);
  }
}

function finalProgress(bytes) {
  const replay = wary.openReplay(bytes);
  replay.seek(Infinity);
  const progress = { ...replay.progress, hash: replay.world.hash() };
  replay.dispose();
  return progress;
}

test("a ring keeps the last seconds, and changes no result", () => {
  const [{ world }, { world: twin }] = [standoff(), standoff()];
  assert.throws(() => world.readRecording(), { code: "not_found", message: /no ring/ });
  world.startRecording({ seconds: 2 });
  assert.throws(() => world.startRecording(), { code: "invalid", message: /already/ });
  [world, twin].forEach((each) => run(each, 100));
  const [bytes, status] = [world.readRecording(), world.recordingStatus()];
  assert.deepEqual([status.recording, status.failure, status.bytes], [true, null, bytes.length]);
  assert.ok(status.steps >= 20 && status.steps <= 30);
  const { steps, divergedStep, cutShort, hash } = finalProgress(bytes);
  assert.deepEqual([steps, divergedStep, cutShort, hash], [status.steps, 0, false, twin.hash()]);
  assert.deepEqual([wary.isRecording(bytes), wary.isRecording(world.save())], [true, false]);
  world.stopRecording();
  assert.deepEqual(world.recordingStatus(), {
    seconds: 0,
    steps: 0,
    bytes: 0,
    recording: false,
    failure: null,
    cause: "",
  });
});

test("a writer may keep its bytes and read the world, and is closed once", () => {
  for (const end of ["stopRecording", "dispose"]) {
    const { world } = standoff();
    const [chunks, times] = [[], new Set()];
    let closed = 0;
    const write = (bytes) => {
      chunks.push(bytes);
      times.add(world.time);
      assert.throws(() => world.stopRecording(), { code: "busy" });
    };
    world.startRecording({ write, close: () => closed++, cast: ["thief", "guard"] });
    assert.throws(() => world.startRecording({ write: () => closed++ }), /already/);
    assert.throws(() => world.readRecording(), /goes to a writer/);
    run(world, 5);
    assert.equal(finalProgress(Buffer.concat(chunks)).cutShort, true);
    world[end]();
    const replay = wary.openReplay(Buffer.concat(chunks));
    assert.deepEqual([closed, times.size, replay.progress.cutShort, replay.cast()], [1, 6, false, ["thief", "guard"]]);
    replay.dispose();
  }
});

test("a writer that throws ends the recording, and not the game", () => {
  const { world, guard, thief } = standoff();
  const [full, chunks] = [new Error("the disk is full"), []];
  let closed = 0;
  const write = (bytes) => {
    if (world.steps === 4) {
      throw full;
    }
    chunks.push(bytes);
  };
  world.startRecording({ write, close: () => closed++ });
  run(world, 30);
  assert.equal(guard.record(thief).stage, "aware");
  const { recording, failure, cause } = world.recordingStatus();
  assert.deepEqual([recording, failure, closed], [false, "invalid", 1]);
  assert.match(cause, /after 3 steps.*the disk is full/);
  assert.equal(finalProgress(Buffer.concat(chunks)).steps, 3);
  assert.throws(() => world.startRecording(), /stop that one first/);
  assert.throws(() => world.stopRecording(), { name: "WaryError", message: cause, cause: full });

  const fail = () => {
    throw full;
  };
  assert.throws(() => world.startRecording({ write: fail, close: () => closed++ }), { cause: full });
  assert.equal(closed, 1);
  world.startRecording({ write: () => {}, close: fail });
  assert.throws(() => world.stopRecording(), /could not finish: the disk is full/);
  world.startRecording();
  assert.equal(world.recordingStatus().cause, "");
});

test("bad options are refused", () => {
  const world = wary.createWorld();
  assert.throws(() => world.startRecording({ seconds: -1 }), /recording.seconds/);
  assert.throws(() => world.startRecording({ second: 1 }), /an option is "second"/);
  assert.throws(
    () => world.startRecording({ write: "game.waryrec" }),
    /write is "game.waryrec", but must be a function/,
  );
  assert.throws(() => world.startRecording({ close: () => {} }), /write is undefined/);
  assert.throws(() => world.startRecording({ cast: "guard" }), /an array of names/);
  assert.equal(world.recordingStatus().recording, false);
});

test("a scenario's recording plays to the scenario's lines", () => {
  const path = `${TOP}tests/cases/relay-loses-nothing.yaml`;
  const file = wary.parse(readFileSync(path), { path, read: readFileSync });
  const live = file.play();
  live.startRecording({ seconds: Infinity });
  live.seek(live.progress.duration);
  const player = wary.playRecording(live.world.readRecording(), { sample: 1 });
  let lines = "";
  while (!player.progress.finished) {
    player.step();
    lines += player.lines();
  }
  assert.equal(lines, runNatively(path, "--sample", "1"));
  assert.deepEqual([player.cast(), live.replayProgress], [live.cast(), null]);
  [player, file].forEach((each) => each.dispose());
});

test("a replay's world lists the level that it was given", () => {
  const { world } = standoff(GUARD, wary.createWorld({ up: "z" }));
  const vertices = [6, 0, -9, 6, 0, 9, 6, 9, 0];
  world.addOccluder({ name: "sail", mesh: world.addMesh({ vertices }) });
  world.addZone({ kind: "light", shape: "sphere", radius: 3, level: 0.25 });
  world.addLamp({ position: [1, 2, 3] });
  world.ground.addLink({ name: "vent", from: [5, 0, 0], to: [7, 0, 0] });
  world.startRecording();
  run(world, 1);
  const replay = wary.openReplay(world.readRecording());
  const copy = replay.world;
  const states = (each) => [each.zones(), each.lamps(), each.ground.links()].map(([only]) => only.state());
  assert.deepEqual(states(copy), states(world));
  assert.equal(copy.up, "z");
  assert.deepEqual(copy.meshes(), [copy.occluders()[0].state().mesh]);
  assert.deepEqual([...copy.meshes()[0].triangles()].sort(), vertices.sort());
  assert.deepEqual(copy.profiles()[0].spec(), world.findProfile("guard").spec());
  replay.dispose();
});
