// The forms.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { hashInCli, open, pixelsLike, press, save, seek, setField, showing, studioTest, tab, YARD } from "./support.js";

studioTest("editing the range changes the outcome, and the saved file has that hash in the command", async (page) => {
  await open(page, "yard.yaml", YARD);
  await seek(page, 1);
  await tab(page, "Tune");
  await setField(page, "Range", "15");
  await page.getByRole("slider", { name: "Distance curve, key 2" }).press("ArrowDown");
  await showing(page, ".cm-line", "[20, 0.99]");
  await tab(page, "Inspect");
  await seek(page, 2);
  await showing(page, ".meter-head", /^aware\s*0.99/);
  await press(page, "Restart (R)");
  await showing(page, ".clock b", "0.00");
  await seek(page, 2);
  await showing(page, ".meter-head", /^aware\s*1.00/);
  const path = await save(page);
  assert.equal(readFileSync(path, "utf8"), YARD.replace("range: 12", "range: 15").replace("[20, 1]", "[20, 0.99]"));
  await showing(page, ".verdict code", hashInCli(path));
});

const HUNT = `wary: 1
duration: 8
places:
  post: {generator: ring, radius: 3}
profiles:
  guard:
    senses: {eyes: {type: sight, range: 12, fov: 60}}
    awareness: {gain: 1}
    places: {lookout: post}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [8, 0], path: {points: [[8, 0], [8, 20]], speed: 3}}
`;

studioTest("forms edit searches and places, whose events are logged and whose layers draw", async (page) => {
  await open(page, "hunt.yaml", HUNT);
  await seek(page, 1);
  await tab(page, "Tune");
  await press(page, "+ Add search");
  await setField(page, "Duration", "5");
  await setField(page, "Radius", "25");
  await page.locator('[id="places.lookout.radius"]').fill("4");
  await page.keyboard.press("Enter");
  await page.locator('[id="places.lookout.tests[0]"]').click();
  await page.getByLabel("Add a place…").selectOption("cover");
  await page.locator('[id="places.cover.radius"]').fill("9");
  await page.keyboard.press("Enter");
  await showing(page, ".problems", "No errors or warnings");
  const { places, profiles } = parse(readFileSync(await save(page), "utf8"));
  assert.deepEqual(places.post, { generator: "ring", radius: 4, tests: [{ test: "walk", factor: -1 }] });
  assert.deepEqual(profiles.guard.search, { duration: 5, radius: 25 });
  assert.deepEqual(profiles.guard.places, { lookout: "post", cover: { extends: "cover", radius: 9 } });

  await tab(page, "Inspect");
  await press(page, "Restart (R)");
  await showing(page, ".clock b", "0.00");
  await seek(page, 5);
  await showing(page, ".event", /lookout chose \[/);
  await showing(page, ".event", "began to search for thief");
  await press(page, "Layers");
  for (const [layer, color] of [
    [/^Searches/, [0xb0, 0x5c, 0xf0]],
    [/^Places/, [0x4f, 0xc3, 0xc7]],
  ]) {
    const before = await pixelsLike(page, color);
    await page.getByRole("checkbox", { name: layer }).check();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    assert.ok((await pixelsLike(page, color)) > before + 50, `${layer} drew nothing`);
  }
  await page.keyboard.press("Escape");
  await seek(page, 8);
  await showing(page, ".event", "stopped searching for thief (time is up)");
});
