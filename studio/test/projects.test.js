// Opening, keeping and saving work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { open, press, save, seek, setField, showing, studioTest, tab, TOP, yaml, YARD } from "./support.js";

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
