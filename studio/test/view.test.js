// What the view shows.
import assert from "node:assert/strict";
import { LEVELS, open, press, seek, setField, showing, studioTest, tab, withLevels, YARD } from "./support.js";

studioTest("the danger map tells a watched spot from a blind one", async (page) => {
  await open(page, "yard.yaml", YARD);
  await seek(page, 2);
  await press(page, "Danger map");
  await page.locator(".danger-legend[aria-busy=false]").waitFor();
  const { width, height } = await page.locator(".overlay").boundingBox();
  await page.locator(".overlay").hover({ position: { x: width / 2, y: height / 2 } });
  await showing(page, ".readout", /^0.5 s/);
  await page.locator(".overlay").hover({ position: { x: width / 2, y: height / 4 } });
  await showing(page, ".readout", "blind spot");
});

studioTest("the light under the pointer follows a lamp, and a preset guard is timed at two speeds", async (page) => {
  const night = `wary: 1
duration: 2
profiles: {guard: {extends: stealth_guard}}
level: {ambient: 0.1, lamps: [{name: bulb, position: [0, 1, 0], range: 1000, intensity: 0.5}]}
actors: {guard: {profile: guard, position: [-5, 0]}, thief: {position: [5, 0]}}
script: [{at: 1, lamp: {name: bulb, enabled: false}}]
`;
  await open(page, "night.yaml", night);
  for (const [time, light] of [
    [0.5, "light 0.6"],
    [1.5, "light 0.1"],
  ]) {
    await seek(page, time);
    await page.locator(".overlay").hover();
    await showing(page, ".readout", light);
  }
  await tab(page, "Tune");
  await page.getByText("Time to notice").click();
  await showing(page, ".ranking", "walking");
  await setField(page, "Fade", "60");
  await showing(page, ".cm-content", "fade: 60");
});

studioTest("dungeon.obj opens, and glTF levels do", withLevels, async (page) => {
  for (const files of [
    ["recast/dungeon.obj"],
    ["zdm2/zdm2.glb"],
    ["truck-town/town_model.gltf", "truck-town/town_model0.bin"],
  ]) {
    await page.locator("[type=file]").setInputFiles(files.map((file) => `${LEVELS}/${file}`));
    await showing(page, ".file-state", `${/\/(\w+)/.exec(files[0])[1]}-scenario.yaml`);
    await showing(page, ".sense", /eyes.* m\b/);
    await page.locator(".view-error").waitFor({ state: "hidden" });
  }
  await page
    .locator("[type=file]")
    .setInputFiles([`${LEVELS}/../cases/level-dungeon.yaml`, `${LEVELS}/recast/dungeon.obj`]);
  await showing(page, ".verdict", "6 of 6 expectations held");
});

studioTest("every example runs without warnings", async (page) => {
  for (const id of ["first-guard", "relay", "hound", "firefight", "crowd"]) {
    await page.getByLabel("Scenario", { exact: true }).selectOption(id);
    await showing(page, ".file-state", `${id}.yaml`);
    await showing(page, ".clock b", /^(?!0.00)/);
    assert.equal(await page.locator(".problems").textContent(), "No errors or warnings.");
  }
  await showing(page, ".stage-legend b", ",");
  const counts = await page.locator(".stage-legend b").allTextContents();
  assert.equal(
    counts.reduce((sum, count) => sum + Number(count.replace(",", "")), 0),
    4800,
  );
});
