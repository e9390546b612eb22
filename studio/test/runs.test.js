// What becomes of a run, without a browser: through scrubbing, edits, storage, and into a recording.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { parse } from "yaml";
import { runNatively, standoff, TOP, wary } from "../../bindings/js/test/support.js";
import { load } from "./modules.js";
import { Game } from "./play-support.js";

const { recordRun, packRun, unpackRun, storedRuns, survey, withProfiles, profilesOf, tuningOf } = await load(
  "recording/save-run",
  "play/packed-runs",
  "play/run-keeper",
  "recording/survey",
  "recording/copy-profiles",
  "play/tunings",
);
const folder = mkdtempSync(join(tmpdir(), "wary-runs-"));
after(() => rmSync(folder, { recursive: true }));

const YARD = `wary: 1
duration: 6
rate: 30
profiles:
  guard: {senses: {eyes: {type: sight, range: 12}, ears: {type: hearing}}, awareness: {gain: 0.1}}
level:
  lamps: [{position: [10, 2, 2]}]
  boxes: []
actors:
  guard: {profile: guard, team: guards, position: [0, 0], reacts: true}
  thief: {team: thieves, position: [10, 0]}
`;
const tuned = (gain) => YARD.replace("gain: 0.1", `gain: ${gain}`);
const played = () =>
  new Game(YARD)
    .play(0.5)
    .walk(0, 1, 1)
    .wish({ uses: true, throws: { place: null } })
    .walk(-1, 0, 2.4);

function linesInCli(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return runNatively(join(folder, name))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("after scrubbing back, Play replays the run, and a key replaces the rest but keeps the whole", () => {
  const game = played();
  const [hash, { place }] = [game.run.hash(), game];
  assert.equal(game.seek(0.2).play(3.8).run.hash(), hash);
  for (let stray = 0; stray < 8; stray++) {
    game.seek(0.6).walk(1, 0, 0.1);
  }
  assert.equal(game.run.moves.length, 21);
  game.bringBack(game.playback.earlier.list.at(-1));
  assert.deepEqual([game.run.hash(), game.place], [hash, place]);
  game.session.restart();
  assert.deepEqual([game.run.isAsWritten, game.playback.byHand], [true, false]);
  assert.equal(game.bringBack().run.hash(), hash);
});

test("a retune keeps the moves ahead, and holds from wherever he scrubs back to", () => {
  const game = played();
  const { place } = game;
  game.seek(2).edit(tuned(0.2)).seek(1);
  assert.equal(game.run.world.findProfile("guard").spec().awareness.gain, 0.2);
  assert.deepEqual(game.seek(4).place, place);
  assert.equal(game.seek(0).seek(4).run.hash(), played().seek(0).edit(tuned(0.2)).seek(4).run.hash());
});

test("a stored run is small, and replays to the same hash", () => {
  const game = played();
  const text = packRun(game.run);
  assert.ok(text.length < 1000, text);
  assert.equal(new Game(YARD).bringBack(unpackRun(text)).run.hash(), game.run.hash());
  for (const bad of [
    "",
    "null",
    text.slice(0, -9),
    text.replace("walking", "flying"),
    text.replace('"at":15', '"at":-1'),
  ]) {
    assert.equal(unpackRun(bad), null);
  }
});

// The fixture is a scenario, and the entry that the studio of that release stored for it. Never edit it.
test("the runs that release 1.1 stored open whole", (t) => {
  const stored = JSON.parse(readFileSync(new URL("fixtures/runs-1.1.json", import.meta.url), "utf8"));
  globalThis.localStorage = { getItem: (key) => stored.localStorage[key] ?? null };
  t.after(() => delete globalThis.localStorage);
  const [latest, earlier] = storedRuns("tower");
  const placeIn = ({ place }) => place.map((value) => Number(value.toFixed(1)));

  const game = new Game(stored.scenario).bringBack(latest);
  assert.deepEqual(placeIn(game), [8.1, 4, 0]);
  assert.deepEqual([...new Set(game.run.moves.flatMap((move) => move?.gait ?? []))].sort(), [
    "crouching",
    "running",
    "standing",
    "walking",
  ]);
  const [[lamp], [door]] = [game.run.player.lamps(), game.run.player.occluders()];
  assert.deepEqual([lamp.state().enabled, door.state().enabled], [false, false]);
  assert.equal(game.run.player.actor("guard").blackboard.get("ears.tag"), "stone");
  assert.deepEqual(game.told, []);
  assert.deepEqual(placeIn(new Game(stored.scenario).bringBack(earlier)), [0, 0, 2.2]);
});

test("a new start is not overridden by old moves, and a new wall is not walked through", () => {
  const moved = played().edit(YARD.replace("[10, 0]", "[10, -5]"));
  assert.deepEqual(moved.place, [10, 0, -5]);
  assert.match(moved.told.join(), /thief now starts somewhere else/);
  assert.equal(moved.playback.earlier.list.length, 1);

  const game = played();
  const { place } = game;
  game.edit(YARD.replace("boxes: []", "boxes: [{min: [8, -200], max: [8.2, 200]}]"));
  assert.ok(game.place[0] > 8.2);
  assert.match(game.told.join(), /From 2.\d s, thief cannot do just what you played/);
  assert.deepEqual(game.edit(YARD).place, place);
});

test("a saved run replays in the command with the page's hash, however it was scrubbed and retuned", async () => {
  const deaf = tuned(0.3).replace(", ears: {type: hearing}", "");
  const games = {
    script: new Game(YARD).play(3).seek(1).seek(3),
    hand: played().seek(1.1).seek(4),
    retuned: played().edit(deaf).edit(tuned(0.2)).walk(1, 1, 1).seek(4.5).seek(4).seek(5).edit(tuned(0.5)),
    rewound: played().edit(deaf).seek(2.2).walk(0, 1, 1).edit(tuned(0.4)).walk(1, 0, 1).seek(3.3).seek(4.2),
  };
  games.hand.playback.handBack();
  games.hand.play(1);
  for (const [name, { run }] of Object.entries(games)) {
    const { parts, hash } = await recordRun(run);
    const lines = linesInCli("run.waryrec", Buffer.concat(parts));
    assert.deepEqual([hash, lines.at(-1).hash], [run.hash(), run.hash()], name);
    assert.ok(!lines.some(({ event }) => event === "diverged"), name);
    const replay = wary.openReplay(Buffer.concat(parts));
    assert.equal(replay.progress.steps, run.step, name);
    replay.dispose();
  }
});

test("an edit retunes only if it leaves the scenario as it was", () => {
  const retunes = (before, after, files, filesAfter = files) => {
    const game = new Game(before, files).play(0.2);
    const { run } = game;
    return game.edit(after, filesAfter).run === run && run.retuned;
  };
  const json = (text, indent) => JSON.stringify(parse(text), null, indent);
  assert.equal(retunes(YARD, `# new\n${tuned(1)}`), true);
  assert.equal(retunes(json(YARD), json(tuned(1))), true);
  assert.equal(retunes(json(YARD, 2), json(tuned(1).replace("[10, 0]", "[9, 0]"), 2)), false);
  const quoted = (text) => text.replace("level:", '"level":');
  assert.equal(retunes(quoted(YARD), quoted(tuned(1).replace("[10, 2, 2]", "[9, 2, 2]"))), false);
  const shared = YARD.replace("range: 12", "range: &far 12").replace("[10, 0]", "[*far, 0]");
  assert.equal(retunes(shared, shared.replace("&far 12", "&far 9")), false);
  assert.equal(retunes(YARD, tuned(1).replace("profiles:", "profiles:\n  elite: {extends: guard}")), false);
  const meshed = (text) => text.replace("boxes: []", "meshes: [{file: a.obj}]");
  const level = () => ({ "a.obj": { vertices: [0, 0, 5, 1, 0, 5, 0, 1, 5], indices: [0, 1, 2] } });
  assert.equal(retunes(meshed(YARD), meshed(tuned(1)), level()), true);
  assert.equal(retunes(meshed(YARD), meshed(tuned(1)), level(), level()), false);
});

test("a retuned file gives its profiles exactly, and a new nose gets a scent to smell", () => {
  const text = readFileSync(`${TOP}examples/firefight/firefight.yaml`, "utf8");
  const fight = new Game(text).play(0.1);
  assert.equal(fight.run.world.reload(tuningOf(profilesOf(fight.run.file, true)).text), 0);
  const game = played().edit(YARD.replace("ears: {type: hearing}", "nose: {type: smell, range: 30}")).walk(0, 0, 1.5);
  assert.ok(game.run.player.actor("guard").entry(game.thief, "nose"));
});

test("a script entry that fails is told once, with its line, and play goes on", () => {
  const script = "script:\n  - {at: 1, remove: {actor: thief}}\n  - {at: 2, every: 1, noise: {source: thief}}\n";
  const game = new Game(YARD + script)
    .play(0.5)
    .edit(`\n\n${tuned(0.2)}${script}`)
    .play(9);
  assert.equal(game.run.step, 180);
  assert.deepEqual(game.told, ["Line 16 of the script was skipped: at 2 s, 'thief' has been removed."]);
});

/** A game that starts recording late, steps unevenly, rolls back, and gains and loses actors. */
function unevenGame() {
  const { world, thief } = standoff(undefined, wary.createWorld());
  const parts = [];
  world.step(612);
  world.startRecording({ write: (bytes) => parts.push(bytes), keyframes: 0.5 });
  const hashes = [world.hash()];
  const step = (dt) => (world.step(dt), hashes.push(world.hash()));
  for (let frame = 0; frame < 20; frame++) {
    const checkpoint = world.checkpoint();
    step(0.1);
    step(0.05);
    checkpoint.restore();
    checkpoint.dispose();
    if (frame === 10) {
      world.addActor({ name: "dog", profile: world.addProfile("dog", { senses: { nose: { type: "smell" } } }) });
      thief.remove();
    }
    step(0.1);
  }
  world.dispose();
  return { bytes: Buffer.concat(parts), hashes };
}

const RECORDED = "wary: 1\nrecording: a.waryrec\n";

test("a recording scrubs by step on the game's clock, and is not played by hand", () => {
  const { bytes, hashes } = unevenGame();
  const game = new Game(RECORDED, { "a.waryrec": bytes });
  const { run, playback, session } = game;
  assert.deepEqual(
    [0, 2, 3].map((step) => run.timeAt(step).toFixed(2)),
    ["612.00", "612.15", "612.10"],
  );
  for (const step of [60, 3, 2, 40, 0, 31, 33]) {
    playback.seek(run, step);
    while (playback.goal !== null) {
      session.advance(0);
    }
    assert.equal(run.hash(), hashes[step]);
    assert.deepEqual(
      run.roster.members.map(({ name }) => name),
      ["guard", step > 32 ? "dog" : "thief"],
    );
  }
  assert.equal(game.walk(1, 0, 9).run.moves.length, 0);
  assert.deepEqual([run.step, game.told], [60, []]);
});

test("a survey finds a question that the game never answered unless the level answers it", () => {
  const { world } = standoff({ senses: { eyes: { type: "sight", range: 5 } } }, wary.createWorld());
  world.addOccluder({ position: [0, 0, 9], halfExtents: [1, 1, 1] });
  world.setRayCaster(() => {});
  world.startRecording();
  Array.from({ length: 5 }, () => world.step(0.1));
  const request = {
    recording: world.readRecording(),
    tuning: "wary: 1\nprofiles: {guard: {senses: {eyes: {type: sight}}}}",
  };
  world.dispose();
  const blind = survey(wary, { ...request, useOccluders: false });
  assert.deepEqual([blind.game.unansweredStep, blind.tuned.unansweredStep, blind.canUseOccluders], [0, 1, true]);
  const guessed = survey(wary, { ...request, useOccluders: true });
  assert.deepEqual([guessed.tuned.unansweredStep, guessed.changes[0].text], [0, "now aware"]);
});

test("an intruder who comes later is the one to play", () => {
  const late = YARD.replace(/ {2}thief: {(.*)}/, "script: [{at: 1, spawn: {actor: thief, $1}}]");
  const game = new Game(late);
  assert.equal(game.playback.intruder, "guard");
  assert.equal(game.play(2).playback.intruder, "thief");
});

test("a recording's profiles are copied into any form of file, and other tuning plays as it does in the command", () => {
  const recording = readFileSync(`${TOP}tests/robust/version1.waryrec`);
  writeFileSync(join(folder, "a.waryrec"), recording);
  const { profiles } = survey(wary, { recording, tuning: null, useOccluders: false });
  const [[name], ...others] = profiles;
  const gameHash = linesInCli("a.waryrec", recording).at(-1).hash;
  const forms = [
    RECORDED.trim(),
    `${RECORDED}profiles:\n`,
    `${RECORDED}profiles: {}\n...\n`,
    `${RECORDED}...\n`,
    JSON.stringify(parse(RECORDED)),
  ];
  for (const text of forms) {
    const copied = withProfiles(text, text.startsWith("{"), profiles);
    assert.deepEqual(Object.keys(parse(copied).profiles), [name, ...others.map(([other]) => other)]);
  }
  const game = new Game(RECORDED, { "a.waryrec": recording }).seek(1e9);
  assert.equal(game.run.hash(), gameHash);
  const slow = withProfiles(
    RECORDED,
    false,
    profiles.map(([each, spec]) => [each, { ...spec, awareness: { gain: 0.01 } }]),
  );
  assert.equal(game.edit(slow).seek(0.5).seek(1e9).run.hash(), linesInCli("slow.yaml", slow).at(-1).hash);
  assert.notEqual(game.run.hash(), gameHash);
});
