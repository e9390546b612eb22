// What the view shows.
import assert from "node:assert/strict";
import { wary } from "../../../bindings/js/test/support.js";
import { mouseIn, nextFrames } from "./pointing.js";
import { hashInCli, open, pixelsLike, press, seek, setField, showing, studioTest, tab, TOP } from "./support.js";

const mapped = (page) => page.locator(".danger-legend[aria-busy=false]").waitFor();

/** How many pixels of the level's own canvas, which is under the overlay, are close to a colour. */
async function paintedLike(page, color) {
  await nextFrames(page);
  const picture = (await page.locator(".viewport").screenshot()).toString("base64");
  return page.evaluate(
    async ([png, wanted]) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      // The legend is at the top.
      const { data } = context.getImageData(0, 100, bitmap.width, bitmap.height - 100);
      return data.filter((_, at) => at % 4 === 0 && wanted.every((value, i) => Math.abs(data[at + i] - value) < 9))
        .length;
    },
    [picture, color],
  );
}

const WATCHED = `wary: 1
duration: 2
profiles:
  guard:
    senses: {eyes: {type: sight, range: 12, fov: 60}}
    awareness: {gain: 1}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [14, 0]}
  ghost: {team: thieves, position: [14, 3], camouflage: 1}
`;

studioTest(
  "the danger map follows the intruder, and tells the time of the very spot",
  { paints: true },
  async (page) => {
    const underASecond = [0xd3, 0xc1, 0x79];
    await open(page, "watched.yaml", WATCHED);
    await seek(page, 2);
    const mouse = await mouseIn(page);
    await press(page, "Danger map");
    await mapped(page);
    await showing(page, ".danger-legend", /For thief, standing still, in tiles of 0.\d+ m/);
    assert.ok((await paintedLike(page, underASecond)) > 2000);
    // Along the end of his sight, which runs through the middle of tiles.
    for (const angle of [0.1, 0.2, 0.3, 0.4]) {
      for (const [distance, says] of [
        [11.85, /^0.5 s/],
        [12.15, /^blind spot/],
      ]) {
        await mouse.hover([distance * Math.cos(angle), distance * Math.sin(angle)]);
        await showing(page, ".readout", says);
      }
    }
    await page.getByLabel("Intruder", { exact: true }).selectOption("ghost");
    await showing(page, ".danger-legend", "For ghost");
    await mapped(page);
    assert.equal(await paintedLike(page, underASecond), 0);
  },
);

studioTest("the danger map holds for a thief who is hidden, and leaves the run as it was", async (page) => {
  const mouse = await mouseIn(page);
  await seek(page, 80);
  await press(page, "Danger map");
  await mapped(page);
  await mouse.hover([12, 6]);
  await showing(page, ".readout", /^[\d.]+ s/);
  await seek(page, 90);
  await showing(page, ".verdict code", hashInCli(`${TOP}examples/heist/heist.yaml`));
});

const TORCHLIT = `wary: 1
duration: 3
level:
  ambient: 0
  lamps: [{name: torch, carrier: walker, fov: 60, range: 8, intensity: 9}]
actors: {walker: {position: [0, 0], path: {points: [[-20, 0]], speed: 10}}}
script: [{at: 2.5, lamp: {name: torch, enabled: false}}]
`;

studioTest("a torch lights the floor, leaves no light behind it, and goes out", { paints: true }, async (page) => {
  const lit = () => paintedLike(page, [0x45, 0x3e, 0x2f]);
  const becomes = async (isRight) => {
    for (let tries = 0; !isRight(await lit()); tries++) {
      assert.ok(tries < 30, `${await lit()} pixels are lit`);
    }
  };
  await open(page, "torch.yaml", TORCHLIT);
  await seek(page, 0.5);
  const { scale } = await mouseIn(page);
  // A sixth of a circle of 7 m, out to where it begins to fade.
  const isOneBeam = (count) => Math.abs(count / scale ** 2 / 26 - 1) < 0.3;
  await becomes(isOneBeam);
  await seek(page, 1.5);
  await becomes(isOneBeam);
  await seek(page, 3);
  await becomes((count) => count < 50);
});

const STOREYS = `wary: 1
duration: 1
level:
  boxes:
    - {name: platform, min: [4, 0, -6], max: [10, 2, 6]}
    - {name: roof, min: [-10, 4, -6], max: [-2, 4.3, 6]}
    - {name: pillar, min: [0, 3], max: [2, 5]}
actors: {thief: {position: [-6, 0, 0]}}
`;

studioTest("the pointer reads the floor under it, and the cut says which storey that is", async (page) => {
  await open(page, "storeys.yaml", STOREYS);
  const mouse = await mouseIn(page);
  const heightAt = async (place) => (await mouse.read(place))[1];
  assert.deepEqual([await heightAt([7, 0]), await heightAt([1, 0]), await heightAt([-4, 3])], [2, 0, 0]);
  await mouse.hover([1, 4]);
  await showing(page, ".readout", "no room to stand");
  await page.getByLabel("Cut height").fill("5");
  assert.equal(await heightAt([-4, 3]), 4.3);
  await press(page, "Auto");
  assert.equal(await heightAt([-4, 3]), 0);
  // Just out from under the roof, he is still among roofs.
  await open(
    page,
    "porch.yaml",
    STOREYS.replace("[-6, 0, 0]", "[-1.5, 0, 0]").replace("[-10, 4, -6]", "[-20, 4, -20]"),
  );
  await showing(page, ".cut", "3.5 m");
});

studioTest("a recording in another engine's units shows its level as that changes", async (page) => {
  const world = wary.createWorld({ up: "z", unitsPerMeter: 100, leftHanded: true });
  const profile = world.addProfile("stealth_guard");
  world.addActor({ name: "guard", profile, position: [-500, -300, 0] });
  world.addActor({ name: "thief", position: [500, 300, 0] });
  world.startRecording();
  for (let step = 0; step < 120; step++) {
    if (step === 60) {
      world.setAmbient(0.1);
      world.addLamp({ position: [0, 0, 300], range: 4000, intensity: 0.5 });
      world.addOccluder({ position: [0, 0, 100], halfExtents: [200, 200, 100] });
    }
    world.step(1 / 60);
  }
  await open(page, "game.waryrec", world.readRecording());
  world.dispose();
  await seek(page, 0.5);
  const { x, y, width, height } = await page.locator(".overlay").boundingBox();
  // The view is about 24 m across, and with these axes y runs down the screen.
  await page.mouse.move(x + width / 2 + 20, y + height / 2 + 20);
  await showing(page, ".readout", /^\[1?\d\d(\.\d)?, 1?\d\d(\.\d)?, 0\]/);
  await seek(page, 1.5);
  await showing(page, ".readout", /^light 0.6 .*, 200\]/);
  await press(page, "Build");
  await showing(page, ".toast", "cannot be edited");
});

studioTest("a guard who has been alarmed shows his wariness, and his search shows unasked", async (page) => {
  const [wariness, belief] = [
    [0x8f, 0xb8, 0xff],
    [0xb0, 0x5c, 0xf0],
  ];
  await open(
    page,
    "alarm.yaml",
    `wary: 1
duration: 6
actors:
  guard: {profile: stealth_guard, team: guards, facing: [-1, 0]}
  thief: {team: thieves, position: [90, 0]}
script: [{at: 1, set_awareness: {observer: guard, target: thief, amount: 1, position: [8, 0]}}]
`,
  );
  await seek(page, 0.5);
  await nextFrames(page);
  const before = [await pixelsLike(page, wariness), await pixelsLike(page, belief)];
  await seek(page, 5);
  await showing(page, ".stage-legend", /wary$/);
  assert.ok((await pixelsLike(page, wariness)) > before[0] + 5);
  assert.ok((await pixelsLike(page, belief)) > before[1] + 50);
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

studioTest("every example runs without warnings", async (page) => {
  for (const id of ["manor", "first-guard", "relay", "hound", "firefight", "crowd"]) {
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
