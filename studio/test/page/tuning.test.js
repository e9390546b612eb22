// The forms.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { runNatively, wary } from "../../../bindings/js/test/support.js";
import {
  folder,
  hashInCli,
  open,
  pixelsLike,
  press,
  save,
  seek,
  setField,
  showing,
  studioTest,
  tab,
  YARD,
} from "./support.js";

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
  await seek(page, 0);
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
  await seek(page, 0);
  await seek(page, 5);
  await showing(page, ".event", /lookout chose \[/);
  await showing(page, ".event", "began to search for thief");
  await press(page, "Layers");
  for (const [layer, color] of [
    [/^Searches/, [0xb0, 0x5c, 0xf0]],
    [/^Places/, [0x4f, 0xc3, 0xc7]],
  ]) {
    const pixelsOnce = async (isChecked, isDrawn) => {
      await page.getByRole("checkbox", { name: layer }).setChecked(isChecked);
      for (let frame = 0; !isDrawn(await pixelsLike(page, color)); frame++) {
        assert.ok(frame < 60, `${layer} drew nothing`);
        await page.evaluate(() => new Promise(requestAnimationFrame));
      }
      return pixelsLike(page, color);
    };
    const drawn = await pixelsOnce(true, (count) => count > 50);
    await pixelsOnce(false, (count) => count < drawn - 50);
  }
  await page.keyboard.press("Escape");
  await seek(page, 8);
  await showing(page, ".event", "stopped searching for thief (time is up)");
});

const field = (page, id) => page.locator(`[id="${id}"]`);

studioTest("a preset and a removal go through on the heist, and what no longer fits is flagged", async (page) => {
  await tab(page, "Tune");
  await page.getByLabel("Replace the profile with a preset").selectOption("stealth_guard");
  await showing(
    page,
    ".problems",
    /line \d+\s*watchman's blackboard has no key 'quarry.position'. This entry is left out/,
  );
  await field(page, "senses.pain fold").click();
  await page
    .locator("details", { has: field(page, "senses.pain fold") })
    .getByText("Remove sense")
    .click();
  await showing(page, ".problems", "has no key 'pain.source'");
});

const SHARED = `wary: 1
duration: 1
profiles:
  base: &base
    senses:
      eyes:
        type: sight
        cones:
          - {fov: 60}    # ahead
          - {fov: 170, range: 4}   # corners
        distance_curve:
          - [0, 1]   # near
          - [9, 0.5]   # middle
          - [20, 0]   # far
      ears: {type: hearing}
    awareness: {gain: 2}
  guard:
    <<: *base
actors:
  guard: {profile: guard, team: guards}
  thief: {team: thieves, position: [14, 0]}
expect:
  - {at: 1, observer: guard, fact: ears.source, is: null}
`;

studioTest(
  "a change through << keeps the rest, comments stay on their items, and a fix gives the hash",
  async (page) => {
    await open(page, "shared.yaml", SHARED);
    await tab(page, "Tune");
    await setField(page, "Gain", "3");
    await showing(page, ".cm-line", "gain: 3");
    await page.locator("#profile").selectOption("base");
    await page.waitForFunction(() => document.getElementById("awareness.gain").value === "2");
    await press(page, "Move up");
    await page.getByRole("slider", { name: "Distance curve, key 2" }).press("Delete");
    await field(page, "senses.ears fold").click();
    await page.getByText("Remove sense").last().click();
    await showing(page, ".problems", "has no key 'ears.source'");
    await press(page, "Comment it out");
    await showing(page, ".cm-line", "# - {at: 1");
    await seek(page, 1);
    const path = await save(page);
    const wanted = SHARED.replace(/(.*ahead\n)(.*\n)/, "$2$1")
      .replace(/- (\[9|{at)/g, "# $&")
      .replace("expect:", "expect: []")
      .replace(/.*hearing}\n/, "")
      .replace("{gain: 2}", "&awareness {gain: 2}")
      .replace("*base\n", "*base\n    awareness: {<<: *awareness, gain: 3}\n");
    assert.equal(readFileSync(path, "utf8"), wanted);
    await showing(page, ".verdict code", hashInCli(path));
  },
);

studioTest(
  "a refusal shows at its field, typing outlives a redraw, and a drag ends on its last value",
  async (page) => {
    await open(page, "yard.yaml", YARD);
    await tab(page, "Tune");
    await setField(page, "FOV", "400");
    await showing(page, ".field + .refusal", "fov is 400, but must be at most 360");
    assert.equal(await field(page, "senses.eyes.fov").inputValue(), "400");
    await page.keyboard.press("Escape");
    await page.locator(".field + .refusal").waitFor({ state: "detached" });
    assert.equal(await field(page, "senses.eyes.fov").inputValue(), "60");

    // Leaving one field changes the file, and the form is redrawn while the next is typed in.
    await field(page, "senses.eyes.range").fill("13");
    await field(page, "senses.eyes.fov").evaluate((box) => {
      box.focus();
      box.select();
      document.execCommand("insertText", false, "7");
    });
    await showing(page, ".cm-line", "range: 13");
    await page.evaluate(async () => {
      for (let frame = 0; frame < 12; frame++) {
        await new Promise(requestAnimationFrame);
      }
    });
    await page.keyboard.type("5\n");
    await showing(page, ".cm-line", "range: 13, fov: 75,");

    const slider = field(page, "senses.eyes.fov slider");
    await slider.hover();
    await page.mouse.down();
    await page.mouse.move(1270, 300, { steps: 4 });
    await page.mouse.up();
    await showing(page, ".cm-line", "fov: 360,");
  },
);

studioTest("every field of the library's table has a control", async (page) => {
  const types = wary.fields("sense").find(({ name }) => name === "type").choices;
  const senses = Object.fromEntries(types.map((type) => [type, { type }]));
  const tests = [{ test: "distance" }];
  const blocks = { awareness: {}, relay: {}, wariness: {}, search: {} };
  const profile = { senses, ...blocks, selectors: { foe: { tests } }, places: { post: { tests } } };
  await open(page, "all.json", JSON.stringify({ wary: 1, duration: 1, profiles: { profile }, actors: { a: {} } }));
  await tab(page, "Tune");
  await field(page, "places.post all").waitFor({ state: "attached" });
  await page.getByText("Show all fields").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await field(page, "places.post.apart").waitFor();
  const ids = await page.locator(".form [id]").evaluateAll((all) => all.map(({ id }) => id.replace(/\[0\]$/, "")));
  const owners = [
    ...types.map((type) => ["sense", `senses.${type}.`, type]),
    ...Object.keys(blocks).map((block) => [block, `${block}.`]),
    ...Object.entries({ profile: "", selector: "selectors.foe.", test: "selectors.foe.tests[0]." }),
    ...Object.entries({ place: "places.post.", place_test: "places.post.tests[0]." }),
  ];
  const wanted = owners.flatMap(([kind, owner, type]) =>
    wary
      .fields(kind)
      .filter(({ name, flags }) => !flags.includes("key") && !(name in profile) && !["type", "tests"].includes(name))
      .flatMap(({ name, senseTypes }) => (!type || senseTypes.includes(type) ? [owner + name] : [])),
  );
  assert.deepEqual(
    wanted.filter((id) => !ids.includes(id)),
    [],
  );

  await field(page, "selectors.foe.tests[0].shape").selectOption("a curve");
  await field(page, "selectors.foe.sensed_by smell").click();
  await field(page, "dominant").selectOption("hearing");
  await field(page, "places.post.tests[0].range").fill("0.5, 2");
  await page.keyboard.press("Enter");
  const saved = JSON.parse(readFileSync(await save(page), "utf8")).profiles.profile;
  assert.deepEqual(saved.selectors.foe, {
    tests: [
      {
        test: "distance",
        shape: [
          [0, 0],
          [1, 1],
        ],
      },
    ],
    sensed_by: ["smell"],
  });
  assert.deepEqual([saved.dominant, saved.places.post.tests[0].range], ["hearing", [0.5, 2]]);
});

studioTest("the forms tune a recording's profiles once they are copied into the file", async (page) => {
  const path = join(folder, "tuned.waryrec");
  writeFileSync(join(folder, "tuned.yaml"), YARD);
  runNatively(join(folder, "tuned.yaml"), "--record", path);
  await page.locator("[type=file]").setInputFiles(path);
  await showing(page, ".file-state", "tuned");
  await tab(page, "Tune");
  await showing(page, ".form", "The game's profiles are in the recording");
  await press(page, "Copy the game's profiles");
  await setField(page, "Gain", "0.25");
  await showing(page, ".cm-line", "gain: 0.25");
});
