// Editing in the view.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { mouseIn } from "./pointing.js";
import { hashInCli, open, press, save, seek, setField, showing, studioTest, tab } from "./support.js";

const COURT = `# A court with a wall and a terrace.
wary: 1
duration: 12
level:
  boxes:
    - {name: wall, min: [-0.2, -9], max: [0.2, 3]}   # endless
    - {name: terrace, min: [6, 0, -9], max: [12, 1.5, -3]}
actors:
  sentry: {profile: stealth_guard, team: watch, position: [-6, -6]}   # sleepy
  thief: {team: thieves, position: [10, 6]}
`;

const saved = async (page) => parse(readFileSync(await save(page), "utf8"));

function assertNear(actual, expected, within = 0.3) {
  const isNear =
    actual.length === expected.length && actual.every((value, i) => Math.abs(value - expected[i]) < within);
  assert.ok(isNear, `[${actual}] is not near [${expected}]`);
}

studioTest("a guard, his patrol and a lamp are placed by pointer, and the command plays them alike", async (page) => {
  await open(page, "court.yaml", COURT);
  await seek(page, 1);
  const mouse = await mouseIn(page);
  await press(page, "Build");
  await showing(page, ".clock b", "0.00");
  await press(page, "Guard");
  await mouse.drag([9, -6], [9, -1]);
  await press(page, "Patrol");
  await mouse.click([-4, 0]);
  await showing(page, ".toast", "no way for guard to walk there");
  await mouse.click([-6, -6]);
  await mouse.click([0, -2]);
  await showing(page, ".toast", "no floor");
  await mouse.click([4, -1]);
  await mouse.click([4, 6]);
  await page.keyboard.press("4");
  await mouse.click([8, -4]);
  await showing(page, ".toast", "Dusk");
  await setField(page, "Range", "7,5");
  await showing(page, ".toast", "range must be a number");
  await setField(page, "Range", "7.5");

  const path = await save(page);
  const text = readFileSync(path, "utf8");
  const { actors, level } = parse(text);
  assert.deepEqual(text.match(/#.*/g), COURT.match(/#.*/g));
  assert.deepEqual(
    { ...actors.guard, position: 0 },
    { profile: "stealth_guard", team: "watch", reacts: true, position: 0, facing: [0, 0, 1] },
  );
  assertNear(actors.guard.position, [9, 1.5, -6]);
  assertNear(actors.sentry.path.points.flat(), [4, 0, -1, 4, 0, 6, -6, 0, -6]);
  assertNear([...level.lamps[0].position, level.lamps[0].range], [8, 3.9, -4, 7.5]);
  await seek(page, 12);
  await showing(page, ".verdict code", hashInCli(path));
  await page.locator(".palette").waitFor({ state: "hidden" });
});

studioTest("things are moved, turned, stretched and deleted by pointer, each in one step of undo", async (page) => {
  await open(page, "court.yaml", `${COURT}expect: [{at: 1, observer: sentry, fact: stage, is: unaware}]\n`);
  const mouse = await mouseIn(page);
  await page.keyboard.press("b");
  await showing(page, ".build-fields", "sentry");
  await mouse.drag([-6 + 40 / mouse.scale, -6], [-6, -9]);
  await mouse.drag([-6, -6], [-3, 4], () => page.keyboard.press("Escape"));
  await mouse.drag([-6, -6], [0, -2]);
  await showing(page, ".toast", "no floor");
  assert.deepEqual((await saved(page)).actors.sentry, { ...parse(COURT).actors.sentry, facing: [0, 0, -1] });
  await mouse.drag([-6, -6], [9, -6]);
  assertNear((await saved(page)).actors.sentry.position, [9, 1.5, -6]);
  await page.keyboard.press("Control+z");

  await press(page, "Box");
  await mouse.drag([-8, 1], [-4, 3]);
  await press(page, "Move");
  await mouse.drag([-6, 2], [-7, 4]);
  await mouse.drag([-5, 5], [-4, 6]);
  await mouse.drag([-4 + 40 / mouse.scale, 4.5], [-6.5, -3]);
  await page.getByLabel("Door").check();
  const { actors, level } = await saved(page);
  const { name, min, max, yaw, door } = level.boxes[2];
  assertNear([...min, ...max], [-9, 0, 3, -4, 2.5, 6]);
  assert.deepEqual([name, yaw, door, actors.sentry.position], ["door", 90, true, [-6, -6]]);

  await page.keyboard.press("Delete");
  await mouse.click([-6, -6]);
  await page.keyboard.press("Delete");
  const left = await saved(page);
  assert.deepEqual([Object.keys(left.actors), left.level.boxes.length], [["thief"], 2]);
  await tab(page, "Tune");
  await showing(page, ".problems", /line \d+.*sentry/);
});

const GALLERY = `wary: 1
duration: 2
level:
  ambient: 0.1
  boxes:
    - {name: dais, min: [-12, 0, 2], max: [-3, 1, 11]}
    - {name: parapet, min: [4, 0, 3], max: [4.5, 3, 9]}
  lamps:
    - {name: first, position: [-8, 3, -7]}
    - {name: second, position: [0, 3, -7]}
    - {name: third, position: [8, 3, -7]}
actors:
  walker: {profile: stealth_guard, position: [-9, -2], path: {points: [[9, -2], [9, 8]]}}
  dog: {profile: guard_dog, position: [0, 6], reacts: {run: 5}}
  sunk: {position: [-7, 0, 6]}
`;

studioTest("an edit keeps to what was selected, and leaves nobody in a wall or under the floor", async (page) => {
  await open(page, "gallery.yaml", GALLERY);
  const mouse = await mouseIn(page);
  await page.keyboard.press("b");
  await mouse.click([-8, -7]);
  await page.keyboard.press("Delete");
  await mouse.click([0, -7]);
  await page.keyboard.press("Control+z");
  await showing(page, ".toast", /Undone.*name: first/);
  await setField(page, "Range", "9");
  await page.keyboard.press("2");
  await mouse.click([4.25, 6]);
  await showing(page, ".toast", "no floor");
  await mouse.click([1, 1]);
  await page.keyboard.press("5");
  await mouse.drag([-4, -4], [-3, 0]);
  await showing(page, ".toast", "in the way of walker");
  await page.keyboard.press("1");
  await mouse.drag([-7, 6], [-5, 8]);
  await mouse.click([0, 6]);
  await page.getByLabel("Reacts").uncheck();
  await showing(page, ".toast", "{run: 5}");

  const { actors, level } = await saved(page);
  assert.deepEqual(
    level.lamps.map(({ range }) => range),
    [undefined, 9, undefined],
  );
  assert.deepEqual([actors.guard.profile, actors.walker.path.route], ["stealth_guard", true]);
  assertNear(actors.sunk.position, [-5, 1, 8]);
  for (let step = 0; step < 3; step++) {
    await page.keyboard.press("Control+z");
  }
  const undone = await saved(page);
  assert.deepEqual([undone.level.boxes.length, undone.actors.walker.path.route], [2, undefined]);
});
