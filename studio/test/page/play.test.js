// Playing, by script and by hand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, GUARD, standoff } from "../../../bindings/js/test/support.js";
import { folder, hashInCli, open, press, seek, tab, yaml, showing, studioTest, TOP, YARD } from "./support.js";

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

const CELLAR = `wary: 1
duration: 1
profiles:
  guard: {senses: {eyes: {type: sight, range: 30, min_light: 0}}, awareness: {gain: 20}}
level:
  ambient: 0.2
  lamps: [{position: [0, 2.2, 0], range: 2}]
  walls: [{name: hatch, from: [2, -50], to: [2, 50], door: true}]
actors:
  guard: {profile: guard, team: guards, position: [4, 0], facing: [-1, 0], reacts: {run: 6}}
  thief: {team: thieves, position: [0, 0]}
expect: [{at: 1, observer: guard, target: thief, known: false}]
`;

const pressed = (page, name) => page.getByRole("button", { name, exact: true, pressed: true });

studioTest("he uses a lamp and a door, is caught, and loses nothing by Restart or a reload", async (page) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await open(page, "cellar.yaml", CELLAR);
  await showing(page, ".verdict", "1 of 1 expectations held");
  await showing(page, ".gem", "light 0.70");
  await page.locator(".overlay").press("e");
  await showing(page, ".gem", "light 0.20");
  await page.keyboard.down("d");
  await showing(page, ".prompt", "open hatch");
  await page.keyboard.press("e");
  await showing(page, ".caught", /Caught by guard at \d/);
  await page.keyboard.down("d");
  await page.keyboard.up("d");
  await showing(page, ".verdict", "Restart to run the file as written");
  const hash = await page.locator(".verdict code").textContent();
  const cutOff = await page.locator(".transport").evaluate((transport) => {
    const isOutside = (part) => part.getBoundingClientRect().right > transport.getBoundingClientRect().right;
    const parts = [...transport.querySelectorAll("div, span, button, code")];
    return parts.filter((part) => isOutside(part) || part.scrollWidth > part.clientWidth + 1).length;
  });
  assert.equal(cutOff, 0);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save run")]);
  await download.saveAs(join(folder, "run.waryrec"));
  assert.equal(hashInCli(join(folder, "run.waryrec")), hash);

  await page.keyboard.press("Enter");
  await showing(page, ".story", "Play replays your run");
  await page.keyboard.press("Space");
  await showing(page, ".caught", "Caught by guard");
  await page.keyboard.press("r");
  await showing(page, ".verdict", "1 of 1 expectations held");
  await page.reload();
  await page.getByRole("button", { name: "Bring back the run" }).click();
  await showing(page, ".caught", "Caught by guard");
  await showing(page, ".verdict code", hash);
  await press(page, "Files");
  await press(page, "Remove project");
  await showing(page, ".toast", "Removed");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("-run/"))), []);
  await page.setViewportSize({ width: 1280, height: 640 });
});

studioTest("the keys play after the mouse has used a control, but not while typing or after tabbing", async (page) => {
  await open(page, "yard.yaml", YARD.replace("duration: 2", "duration: 200"));
  const playsAfter = async (use) => {
    await press(page, "Script");
    await pressed(page, "Script").waitFor();
    await use();
    await page.keyboard.press("a");
    await pressed(page, "Play as").waitFor();
  };
  const speed = page.getByLabel("Speed");
  await playsAfter(async () => {
    await speed.click();
    await page.keyboard.press("Escape");
    await page.locator("select:open").waitFor({ state: "detached" });
  });
  await playsAfter(async () => {
    await press(page, "Layers");
    await page.getByRole("checkbox").first().click();
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Play (Space)" }).waitFor();
  });

  await press(page, "Script");
  await tab(page, "Tune");
  await yaml(page).click();
  await page.keyboard.type(" # wasd cfe");
  await press(page, "Step forward (.)");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.equal(await speed.inputValue(), "2");
  await page.getByRole("button", { name: "Play (Space)" }).waitFor();
  await pressed(page, "Script").waitFor();
});

studioTest("a file that runs only in part gets no verdict and no hash of the command's", async (page) => {
  await open(page, "gone.yaml", `${YARD}expect: [{at: 1, observer: nobody, target: thief, known: false}]\n`);
  await seek(page, 2);
  await showing(page, ".verdict", "Some lines were left out");
  assert.equal(await page.locator(".verdict > code, .verdict .good").count(), 0);
});

/** Three seconds of a game that then crashes, in the pieces that it writes. */
function crashedGame(gain) {
  const { world } = standoff({ ...GUARD, awareness: { gain } });
  const parts = [];
  world.startRecording({ write: (bytes) => parts.push(bytes) });
  Array.from({ length: 180 }, () => world.step(1 / 60));
  const written = parts.slice();
  world.dispose();
  return written;
}

studioTest(
  "a recording says where it diverges or is cut, and plays with other tuning as the command does",
  async (page) => {
    const [game, other] = [0.5, 0.2].map(crashedGame);
    writeFileSync(join(folder, "spliced.waryrec"), Buffer.concat([...game.slice(0, 60), ...other.slice(60)]));
    await page.locator("[type=file]").setInputFiles(join(folder, "spliced.waryrec"));
    await showing(page, ".recording", /From [\d.]+ s the replay diverges from the game/);
    writeFileSync(join(folder, "game.waryrec"), Buffer.concat(game));
    await page.locator("[type=file]").setInputFiles(join(folder, "game.waryrec"));
    await showing(page, ".file-state", "game");
    await showing(page, ".recording", /cut short.*ends at 3 s/);
    await page.locator(".overlay").press("w");
    await showing(page, ".toast", "This is a recording");

    await press(page, "Copy the game's profiles");
    await showing(page, ".recording", "every stage is reached when it was");
    const text = (await yaml(page).innerText()).replace("type: sight", "type: sight\n        awareness_weight: 0.8");
    await yaml(page).fill(text);
    const row = page.locator(".recording .change", { hasText: "aware 0.5 s later" });
    const time = parseFloat(await row.textContent());
    await row.click();
    await showing(page, ".clock b", time.toFixed(2));
    const path = join(folder, "game.yaml");
    writeFileSync(path, text);
    const [, stop] = /--to (\S+)/.exec(await page.locator(".verdict code").getAttribute("title"));
    const printed = execFileSync(COMMAND, ["run", path, "--to", stop], { encoding: "utf8" });
    await showing(page, ".verdict code", /Hash (\w+)/.exec(printed)[1]);
    await page.getByRole("slider", { name: "Time" }).fill("180");
    await showing(page, ".verdict code", hashInCli(path));
  },
);
