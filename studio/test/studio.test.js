// The built studio, driven in Chromium as a designer would.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { parse } from "yaml";
import { runNatively, TOP } from "../../bindings/js/test/support.js";
import { launch } from "./browser.js";

const LEVELS = `${TOP}../shared/levels`;
const withLevels = { skip: !existsSync(LEVELS) && "SKIPPED: ../shared/levels is absent" };

const YARD = `wary: 1
duration: 2   # short
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 12, fov: 60, distance_curve: [[0, 1], [20, 1]]}   # squints
      ears: {type: hearing, min_loudness: 0.1}
    awareness: {gain: 1}
actors:
  <b>x</b>: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [14, 0], facing: [-1, 0]}
`;

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "wary-studio-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

function studioTest(name, ...rest) {
  const run = rest.pop();
  test(name, ...rest, async () => {
    const { page, close } = await browser.open({ viewport: { width: 1280, height: 640 } });
    try {
      await page.getByRole("button", { name: "Pause" }).click();
      await run(page);
    } finally {
      await close();
    }
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const yaml = (page) => page.getByRole("textbox", { name: "YAML" });
const showing = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

async function open(page, name, text) {
  await page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await showing(page, ".file-state", name.split(".")[0]);
}

async function seek(page, seconds) {
  await page.getByRole("slider", { name: "Time" }).fill(String(60 * seconds));
  await showing(page, ".clock b", new RegExp(`^${seconds.toFixed(2)}$`));
}

async function setField(page, label, value) {
  await page.getByRole("textbox", { name: label, exact: true }).first().fill(value);
  await page.keyboard.press("Enter");
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const hashInCli = (path) => JSON.parse(runNatively(path).trim().split("\n").at(-1)).hash;

studioTest("it opens on the heist, which ends on the command's hash, also after scrubbing back", async (page) => {
  await showing(page, ".hints", "be the thief");
  await seek(page, 36);
  await showing(page, ".meter-head", /^aware/);
  await showing(page, ".ranking", "thief");
  await showing(page, ".facts tr", /pain.source\s*thief/);
  await seek(page, 10);
  await showing(page, ".meter-head", "unaware");
  await press(page, "Play (Space)");
  await seek(page, 90);
  await showing(page, ".verdict code", hashInCli(`${TOP}examples/heist/heist.yaml`));
});

studioTest("walking into a cone raises the meter, and a name is only text", async (page) => {
  await open(page, "yard.yaml", YARD);
  await seek(page, 2);
  await showing(page, ".meter-head", /unaware\s*0.00/);
  assert.equal(await page.locator("[aria-label=Observer] option").textContent(), "<b>x</b>");
  assert.equal(await page.locator("b", { hasText: /^x$/ }).count(), 0);
  await page.locator(".overlay").focus();
  await page.keyboard.down("a");
  await showing(page, ".meter-head", /^(alerted|aware)/);
  await page.keyboard.up("a");
  await showing(page, ".event", "eyes sensed thief");
  await seek(page, 2);
  await showing(page, ".meter-head", /unaware\s*0.00/);
  await page.locator(".overlay").press("f");
  await showing(page, ".facts tr", /ears.tag\s*stone/);
});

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

studioTest("warnings and errors show in place, and neither a bad edit nor a reload loses work", async (page) => {
  await open(page, "yard.yaml", YARD);
  await tab(page, "Tune");
  await setField(page, "FOV", "400");
  await showing(page, ".toast", /Not changed.*fov/);
  await yaml(page).fill(YARD.replace("fov: 60", "fov: 60, lose_range: 3"));
  await showing(page, ".form .warning", "lose_range");
  await page.locator(".cm-lintRange-warning").waitFor();
  const broken = YARD.replace("fov: 60", "fvo: 60");
  await yaml(page).fill(broken);
  await showing(page, ".problems", /Error, line 6.*fvo.*still running/);
  await showing(page, ".cm-lintRange-error", "fvo");
  await seek(page, 1);
  await page.reload();
  await showing(page, ".view-error", "fvo");
  assert.equal(readFileSync(await save(page), "utf8"), broken);
  await press(page, "Revert");
  await showing(page, ".problems", "No errors or warnings");
});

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

/** How many of the overlay's pixels are close to a colour. */
const pixelsLike = (page, color) =>
  page.locator(".overlay").evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isLike = (_, at) => at % 4 === 0 && wanted.every((value, i) => Math.abs(data[at + i] - value) < 6);
    return data.filter(isLike).length;
  }, color);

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

studioTest("a scenario asks for its level, and takes it by drop", async (page) => {
  await page.locator("[type=file]").setInputFiles(`${TOP}examples/heist/heist.yaml`);
  await showing(page, ".view-error", "open or drop museum.obj");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "museum.obj"));
      return transfer;
    },
    readFileSync(`${TOP}examples/heist/museum.obj`, "utf8"),
  );
  await page.dispatchEvent(".stage", "drop", { dataTransfer });
  await showing(page, ".clock", "/ 90 s");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "bad.glb", mimeType: "text/plain", buffer: Buffer.from("?") });
  await showing(page, ".toast", "bad.glb cannot be opened");
});

studioTest("a scenario with a recording is refused, and the studio goes on", async (page) => {
  const buffer = Buffer.from("wary: 1\nrecording: bug.waryrec\n");
  await page.locator("[type=file]").setInputFiles({ name: "bug.yaml", mimeType: "text/plain", buffer });
  await showing(page, ".view-error", "the studio does not play recordings");
  await page
    .locator("[type=file]")
    .setInputFiles(["heist.yaml", "museum.obj"].map((name) => `${TOP}examples/heist/${name}`));
  await showing(page, ".clock", "/ 90 s");
});

studioTest("an FBX level opens with its parts, and its leaves are warned of", async (page) => {
  const scenario = readFileSync(`${TOP}tests/levels/house.yaml`, "utf8").replace("house.obj", "house.fbx");
  await page.locator("[type=file]").setInputFiles([
    { name: "house.yaml", mimeType: "text/plain", buffer: Buffer.from(scenario) },
    { name: "house.fbx", mimeType: "text/plain", buffer: readFileSync(`${TOP}tests/levels/houses/house.fbx`) },
  ]);
  await showing(page, ".verdict", "3 of 3 expectations held");
  await tab(page, "Tune");
  await showing(page, ".problems", "transparent material 'Leaves'");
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
