// Playing the thief by hand, without a browser: his feet, doors and lamps, being caught, and handing him back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { Game } from "./play-support.js";

const scenario = ({ level = "{}", thief = "", actors = "", script = "[]", more = "" }) => `wary: 1
duration: 12
rate: 30
${more}
profiles:
  guard: {senses: {eyes: {type: sight, fov: 360}, ears: {type: hearing}}, awareness: {gain: 4}}
level: ${level}
actors: {thief: {team: thieves, ${thief}}, ${actors}}
script: ${script}
`;
const wall = (more = "") => `{min: [2, 0, -9], max: [2.2, 3, 9], ${more}}`;
const DOORWAY = `{min: [2, 0, -9], max: [2.2, 3, -1]}, {min: [2, 0, 1], max: [2.2, 3, 9]}`;
const door = (more = "") => `{min: [2, 0, -1], max: [2.2, 3, 1], door: true, pivot: [2.1, 0, 1], ${more}}`;
const near = (actual, wanted, within = 0.05) =>
  assert.ok(
    [actual].flat().every((value, i) => Math.abs(value - [wanted].flat()[i]) <= within),
    `${actual} is not ${wanted}`,
  );
const isShut = (game) =>
  game.run.player
    .occluders()
    .find((each) => each.state().door)
    .state().enabled;
const isLit = (game) => game.run.player.lamps()[0].state().enabled;

test("feet are stopped by what is solid, and by nothing else", () => {
  const gets = (box) => new Game(scenario({ level: `{boxes: [${box}]}` })).walk(1, 0, 2).place[0] > 2.2;
  for (const solid of ["", "passes_sight: 0.9", "passes_sight: 1, passes_sound: 1, solid: true", "door: true"]) {
    assert.equal(gets(wall(solid)), false, solid);
  }
  assert.equal(gets("{min: [2, 0.7, -9], max: [2.1, 0.75, 9]}"), false, "a rail");
  assert.equal(gets(wall("passes_sound: 1")), true, "smoke");
  assert.equal(gets(wall("passes_sight: 0.3")), true, "a bush");
});

test("he slides along a slanting wall, and never through it", () => {
  const game = new Game(scenario({ level: "{walls: [{from: [-20, -11], to: [20, 9]}]}" }));
  const side = () => assert.ok(game.place[2] > game.place[0] / 2 - 1 + 0.03);
  game.walk(1, 0, 4, side).walk(1, -2, 2, side).walk(2, 0.99, 2, side);
  assert.ok(game.place[0] > 10);
});

test("he climbs stairs and a ladder, drops off a crate, and keeps off a deep edge, whichever way is up", () => {
  for (const up of ["y", "z"]) {
    const point = (x, height, side) => (up === "y" ? `[${x}, ${height}, ${side}]` : `[${x}, ${side}, ${height}]`);
    const block = (from, to, height) => `{min: ${point(from, 0, -2)}, max: ${point(to, height, 2)}}`;
    const boxes = [1, 2, 3, 4].map((i) => block(0.5 + i / 2, 4, 0.3 * i)).concat(block(7, 10, 6));
    const level = `{boxes: [${boxes}], links: [{from: ${point(6.5, 0, 0)}, to: ${point(7.5, 6, 0)}}]}`;
    const game = new Game(scenario({ level, more: `up: ${up}` }));
    const height = () => game.place[up === "y" ? 1 : 2];
    game.walk(1, 0, 1.5);
    near(height(), 1.2);
    game.walk(1, 0, 2);
    near([game.place[0], height()], [6.75, 0], 0.15);
    game.wish({ uses: true }, 3).walk(1, 0, 3);
    near([game.place[0], height()], [10, 6], 0.5);
  }
});

test("crouching lowers a thief who has no points, and he stays down under a low roof", () => {
  const game = new Game(scenario({ level: "{boxes: [{min: [1, 1.1, -2], max: [3, 3, 2]}]}" }));
  assert.ok(game.walk(1, 0, 1).place[0] < 1);
  game.wish({ togglesCrouch: true }).walk(1, 0, 1).wish({ togglesCrouch: true });
  near(game.thief.state().points[0].up, 0.66);
  game.walk(1, 0, 1.5).wish({ togglesCrouch: true });
  near(game.thief.state().points[0].up, 1.2);
});

test("a stone lands at the pointer on any storey, or at the foot of a wall, and stays in its own run", () => {
  const level = `{boxes: [${wall()}, {min: [-9, 2.8, -2], max: [-4, 3, 2]}]}`;
  const landing = (...place) =>
    new Game(scenario({ level }))
      .wish({ throws: { place: new Vector3(...place) } }, 1)
      .run.moves.find(({ stone }) => stone.lands).stone.position;
  near(landing(-6, 3, 0), [-6, 3.1, 0]);
  near(landing(-6, 0, 0), [-6, 0.1, 0]);
  near(landing(6, 0, 0), [1.7, 0.1, 0]);

  const game = new Game(scenario({})).wish({ throws: { place: null }, togglesCrouch: true });
  game.session.clear();
  const [{ stone, gait }] = game.edit(scenario({})).wish({}).run.moves;
  assert.deepEqual([stone, gait], [undefined, "standing"]);
});

test("he opens and shuts a door without a name, which scrubbing undoes and an edit to the level keeps", () => {
  const game = new Game(scenario({ level: `{boxes: [${DOORWAY}, ${door()}]}` }));
  game.walk(1, 0, 1).wish({ uses: true }).walk(1, 0, 0.5);
  assert.equal(isShut(game), false);
  const { place } = game;
  assert.equal(isShut(game.seek(0.9)), true);
  game.seek(1.6).edit(scenario({ level: `{boxes: [{min: [8, 8], max: [9, 9]}, ${door()}, ${DOORWAY}]}` }));
  assert.deepEqual([isShut(game), game.place, game.told], [false, place, []]);
  assert.ok(game.wish({ uses: true }).walk(-1, 0, 1).place[0] > 2.2);
});

test("he shuts a door that the script has swung, and a door that is a wall", () => {
  const script = "[{at: 0, occluder: {name: gate, yaw: 90}}]";
  const game = new Game(scenario({ level: `{boxes: [${DOORWAY}, ${door("name: gate")}]}`, script }));
  assert.ok(game.walk(1, 0, 0.5).wish({ uses: true }).walk(1, 0, 2).place[0] < 2);
  const flat = new Game(scenario({ level: "{walls: [{from: [1, -5], to: [1, 9], door: true}]}" }));
  assert.equal(isShut(flat.wish({ uses: true })), false);
});

test("he puts out a lamp beside him or over him, but not through a wall or a floor", () => {
  const putsOut = (position, boxes = "") =>
    !isLit(new Game(scenario({ level: `{lamps: [{position: ${position}}], boxes: [${boxes}]}` })).wish({ uses: true }));
  assert.equal(putsOut("[1, 1, 0]"), true);
  assert.equal(putsOut("[0.5, 5, 0]"), true);
  assert.equal(putsOut("[3, 1, 0]"), false);
  assert.equal(putsOut("[1, 1, 0]", "{min: [0.5, -5], max: [0.6, 5], passes_sight: 0.9}"), false);
  assert.equal(putsOut("[0.5, 5, 0]", "{min: [-5, 3, -5], max: [5, 3.2, 5]}"), false);
});

test("a guard who pursues him catches him, also in a replay, and once only", () => {
  const game = new Game(
    scenario({ actors: "guard: {profile: guard, team: guards, position: [6, 0], reacts: {reach: 2}}" }),
  );
  const caught = game.walk(0, 0, 10).playback.caughtIn(game.run);
  assert.equal(caught.by, "guard");
  near(game.run.player.actor("guard").state().position[0], 2);
  assert.equal(game.walk(0, 0, 4).run.step, caught.step + 120);
  assert.equal(game.seek(0).playback.caughtIn(game.run), undefined);
  assert.deepEqual(game.play(10).playback.caughtIn(game.run), caught);
});

test("nobody is caught through glass, from another floor, by one who does not react, or while the script plays", () => {
  const guard = (more) => `guard: {profile: guard, team: guards, ${more}}`;
  const catches = (parts) => new Game(scenario(parts)).walk(0, 0, 4).run.catches.length;
  const glass = "{walls: [{from: [0.4, -90], to: [0.4, 90], passes_sight: 0.9}]}";
  const ledge = "{boxes: [{min: [0.7, 0, -2], max: [3, 1.05, 2]}]}";
  assert.equal(catches({ actors: guard("position: [0.8, 0], reacts: true") }), 1);
  assert.equal(catches({ actors: guard("position: [0.8, 0], reacts: true"), level: glass }), 0);
  assert.equal(catches({ actors: guard("position: [0.9, 1.05, 0], reacts: true"), level: ledge }), 0);
  assert.equal(catches({ actors: guard("position: [0.8, 0]") }), 0);
  assert.equal(new Game(scenario({ actors: guard("position: [0.8, 0], reacts: true") })).play(4).run.step, 120);
});

test("handed back, he walks round walls to where the script has him, and goes on with all that it gave him", () => {
  const text = scenario({
    level: "{boxes: [{min: [2, 0, -3], max: [2.2, 3, 3]}]}",
    actors: "guard: {profile: guard, team: guards, position: [9, 9]}",
    script: `[{at: 0.5, set: {actor: thief, position: [5, 0], points: [0.4], path: {points: [[5, 20]], speed: 0.5}}},
      {at: 1, set: {actor: thief, perceivable: false}}, {at: 11, noise: {source: thief, tag: late, radius: 40}}]`,
  });
  const game = new Game(text).walk(-1, 0, 1.5);
  assert.equal(game.thief.state().perceivable, true);
  game.playback.handBack();
  let last = game.place;
  game.play(10.5, () => {
    near(game.place, last, 0.1);
    last = game.place;
    assert.ok(last[0] < 2 || last[0] > 2.2 || Math.abs(last[2]) > 3);
  });
  const scripted = new Game(text).play(12);
  assert.deepEqual(game.thief.state(), scripted.thief.state());
  const hash = game.run.hash();
  assert.equal(game.seek(3.3).seek(0.7).seek(12).run.hash(), hash);
});
