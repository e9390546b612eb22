// Playing, by script and by hand.
import assert from "node:assert/strict";
import { runNatively } from "../../bindings/js/test/support.js";
import { folder, hashInCli, open, press, seek, showing, studioTest, TOP, YARD } from "./support.js";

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

studioTest("a recording plays, and ends on the command's hash", async (page) => {
  const path = `${folder}/chase.waryrec`;
  runNatively(`${TOP}tests/scenarios/reacts-watches.yaml`, "--record", path);
  await page.locator("[type=file]").setInputFiles(path);
  await showing(page, ".file-state", "chase");
  await page.getByRole("slider", { name: "Time" }).press("End");
  await showing(page, ".verdict code", hashInCli(path));
});
