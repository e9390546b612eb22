// The inspector and the timeline: "why did he, or didn't he?"
import assert from "node:assert/strict";
import { wary } from "../../../bindings/js/test/support.js";
import { open, press, seek, showing, studioTest, TOP } from "./support.js";

const section = (title) => `.inspector details[aria-label=${title}]`;
const menu = (page, name) => page.getByLabel(name, { exact: true });
const inspect = (page, name) => menu(page, "Observer").selectOption(name);
const about = (page, name) => showing(page, ".pair", `${name} (auto)`);
const titles = (page) => page.locator(".inspector summary:visible").allTextContents();
const toEnd = (page) => page.getByRole("slider", { name: "Time" }).press("End");

const STONES = `wary: 1
duration: 12
profiles:
  guard:
    senses: {ears: {type: hearing, min_loudness: 0.2, awareness_gain: 0.6}}
    awareness: {decay: 0.5, forget_delay: 2}
    selectors: {focus: {}}
    search: {}
level: {walls: [{name: "?1", from: [30, -50], to: [30, 50], passes_sound: 0.1}]}
actors:
  near: {profile: guard, team: guards, position: [0, 0]}
  walled: {profile: guard, team: guards, position: [32, 0]}
  far: {profile: guard, team: guards, position: [-90, 0]}
  unknown 1: {team: thieves, position: [-17, 0]}
script:
  - {at: 1, noise: {position: [20, 0], tag: stone, radius: 40}}
  - {at: 1.5, noise: {position: [0, 20], tag: stone, radius: 40}}
  - {at: 2, noise: {source: unknown 1, tag: step, radius: 20}}
`;

studioTest("each guard tells of the noises that he heard or missed, also after scrubbing", async (page) => {
  await open(page, "stones.yaml", STONES);
  await seek(page, 12);
  await showing(page, ".event", "forgot stone 2");
  await seek(page, 3);
  await showing(page, ".noise", /^step by unknown 11 s agomissedmissed from 17 m: too faint/);
  await showing(page, ".noise", /^stone2 s agoheard/);
  await showing(page, ".noise", /^stone 21.5 s agoheard/);
  await showing(page, ".ranking", "stone 2");
  await showing(page, section("Selectors"), "chose stone");
  await showing(page, ".facts tr", /focus.target\s*stone/);
  await showing(page, ".search tr", /^Forstone/);
  assert.doesNotMatch(await page.locator(".inspector").textContent(), /\?\d/);
  await inspect(page, "walled");
  await showing(page, ".noise", /^stone2 s agomissed.*muffled by `\?1`/);
  await inspect(page, "far");
  await showing(page, ".noise", /^stone2 s agomissed.*110 m away, beyond the noise's radius of 40 m/);
  await seek(page, 1.75);
  await showing(page, ".sense", /nothing from unknown 1; it missed stone 0.\d s ago/);
});

studioTest(
  "in a crowd, any guard has his events from the start, and is asked about the nearest thief",
  async (page) => {
    const guards = Array.from(
      { length: 150 },
      (_, i) => `  g${i}: {profile: guard, team: guards, position: [${30 * i}, 0]}`,
    );
    const crowd = `wary: 1
duration: 2
profiles: {guard: {senses: {eyes: {type: sight, range: 10}}}}
actors:
  first: {team: thieves, position: [-20, 0]}
${guards.join("\n")}
  beside: {team: thieves, position: [${30 * 149 + 9.5}, 0], path: {points: [[${30 * 149 + 12}, 0]], speed: 4}}
`;
    await open(page, "many.yaml", crowd);
    await seek(page, 2);
    await inspect(page, "g149");
    await showing(page, ".event", "eyes sensed beside");
    await inspect(page, "g147");
    await showing(page, ".sense", "72 m away");
    await about(page, "beside");
    const listed = await menu(page, "Target").locator("option").allTextContents();
    assert.deepEqual(listed.slice(1, 6), ["g146", "g148", "g145", "g149", "beside"]);
  },
);

studioTest("wariness, the search, places, lamps and a sound's way show where the profile has them", async (page) => {
  const night = `wary: 1
duration: 4
profiles:
  guard: {extends: stealth_guard, places: {spot: flee}}
  camera: {senses: {eyes: {type: sight}}}
level:
  ambient: 0.1
  lamps: [{name: bulb, position: [10, 2, 1], range: 8}]
  walls: [{from: [5, -30], to: [5, 3]}]
actors:
  guard: {profile: guard, team: guards, position: [0, 0], facing: [-1, 0]}
  ally: {profile: guard, team: guards, position: [0, 1], facing: [-1, 0]}
  camera: {profile: camera, team: guards, position: [0, -9]}
  thief: {team: thieves, position: [10, 0]}
script:
  - {at: 0, set_wariness: {observer: guard, amount: 0.5, floor: 0.25}}
  - {at: 1, noise: {source: thief, tag: shot, radius: 60, loudness: 4}}
`;
  await open(page, "night.yaml", night);
  await seek(page, 2);
  await showing(page, ".doing", "Searching for thief");
  await showing(page, ".search", /Withally.*gives up in \d+ s.*Going to\[/);
  await showing(page, section("Wariness"), /rise 1\.\d+ times as fast.*floor of 0.25/);
  await showing(page, ".timeline-key", "its wariness");
  await showing(page, ".noise", /shot by thief.*came by a way of 1\d/);
  await showing(page, ".lamps", /bulb\+0\.\d/);
  await showing(page, `${section("Places")} .ranking`, /▸ \[.*score/);
  await inspect(page, "camera");
  await page.locator(section("Wariness")).waitFor({ state: "hidden" });
  assert.deepEqual(await titles(page), ["Senses", "Selectors", "Light", "Blackboard", "Events"]);
});

/** A game that answers rays itself, from 612 s on. Two guards share a name, and one of them leaves. */
function recordGame() {
  const world = wary.createWorld();
  const profile = world.addProfile("guard", {
    senses: { eyes: { type: "sight", every: 4 }, ears: { type: "hearing", awareness_gain: 0.3 } },
    awareness: {
      gain: 8,
      decay: 8,
      forget_delay: 0,
      aware_duration: 0,
      thresholds: { suspicious: 0.9, alerted: 0.92 },
    },
    places: { spot: "cover" },
  });
  world.setRayCaster(() => 1);
  const guards = [0, 1].map((z) => world.addActor({ name: "guard", team: "guards", profile, position: [0, 0, z] }));
  const thief = world.addActor({ name: "?1", team: "thieves", position: [-5, 0, 0] });
  world.step(612);
  world.startRecording();
  for (let step = 0; step < 202; step++) {
    thief.move([step % 40 < 20 && step < 190 ? -5 : 5, 0, 0]);
    if (step === 1) {
      world.noise({ position: [0, 0, 5], tag: "bottle", radius: 20 });
    } else if (step === 100) {
      guards[1].remove();
    }
    world.step(0.05);
  }
  const buffer = Buffer.from(world.readRecording());
  world.dispose();
  return { name: "game.waryrec", mimeType: "application/octet-stream", buffer };
}

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

studioTest("a recording is explained on the game's clock, and says what the game never answered", async (page) => {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 900, height: 600 });
  await page.locator("[type=file]").setInputFiles(recordGame());
  await showing(page, ".file-state", "game");
  await showing(page, "select", "guard@");
  await toEnd(page);
  await showing(page, ".clock b", "622.10");
  await showing(page, ".meter-head", /^aware/);
  await showing(page, ".sense", /eyes.*the recording cannot tell/);
  await showing(page, section("Places"), "the recording cannot tell");
  await showing(page, ".noise", /^bottle10 s agoheard/);
  await showing(page, ".event", /eyes sensed \?1/);
  await press(page, "Show earlier events");
  await showing(page, ".event", /^612.05 sears sensed bottle/);

  await page.locator(".timeline-stages [data-stage=aware]").nth(2).waitFor();
  const [frame] = await boxesOf(page, ".timeline");
  const marks = await boxesOf(page, ".timeline-stages span, .timeline-thresholds span");
  for (const mark of marks) {
    assert.ok(mark.left >= frame.left && mark.right <= frame.right, "it is cut off at the side");
    assert.ok(mark.top >= frame.top && mark.bottom <= frame.bottom, "it is cut off above or below");
    assert.equal(marks.filter((other) => overlap(mark, other)).length, 1);
  }

  await page.getByRole("slider", { name: "Time" }).fill("50");
  await showing(page, ".clock b", "614.50");
  await menu(page, "Observer").selectOption({ index: 1 });
  await toEnd(page);
  await showing(page, ".summary", /guard@\d+ is not there/);
  await page.setViewportSize(size);

  await page.locator("[type=file]").setInputFiles(`${TOP}tests/robust/version1.waryrec`);
  await showing(page, ".file-state", "version1");
  await showing(page, "[aria-label=Target]", "thief@");
});
