// A newcomer's first minutes, on each of the real levels.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { unzipped, written } from "../project-support.js";
import { mouseIn } from "./pointing.js";
import { folder, hashInCli, LEVELS, press, save, seek, showing, studioTest, withLevels } from "./support.js";

/** Each level's files, and the box that its starter belongs in: under the roof, or in the town. */
const REAL_LEVELS = [
  { files: ["recast/dungeon.obj"], min: [-30, 0, -90], max: [60, 18, 10] },
  { files: ["recast/nav_test.obj"], min: [-30, -5, -50], max: [65, 3, 35] },
  { files: ["recast/undulating.obj"], min: [5000, -5, 5000], max: [5100, 5, 5100] },
  { files: ["zdm2/zdm2.glb"], min: [-20, -10, -25], max: [40, 2, 25] },
  { files: ["truck-town/town_model.gltf", "truck-town/town_model0.bin"], min: [-40, 2, -40], max: [60, 15, 60] },
];

async function savedScenario(page, name) {
  const path = join(written(folder, unzipped(readFileSync(await save(page)))), name);
  return { path, ...parse(readFileSync(path, "utf8")) };
}

/** Open floor on someone's storey, a few steps from him. */
async function placeBeside(page, mouse, [x, y, z]) {
  for (let angle = 0; angle < 6.2; angle += 0.5) {
    const place = [x + 2.5 * Math.cos(angle), z + 2.5 * Math.sin(angle)];
    const [, height] = (await mouse.read(place)) ?? [];
    if (Math.abs(height - y) < 0.4 && !(await page.locator(".readout").textContent()).includes("no room")) {
      return place;
    }
  }
  assert.fail("there is no floor beside the thief");
}

for (const { files, min, max } of REAL_LEVELS) {
  studioTest(
    `on ${files[0]}, a patrol and a lamp are placed, the thief is caught, and the command agrees`,
    withLevels,
    async (page) => {
      const name = `${/\/(\w+)/.exec(files[0])[1]}-scenario.yaml`;
      await page.locator("[type=file]").setInputFiles(files.map((file) => `${LEVELS}/${file}`));
      await showing(page, ".file-state", name);
      await press(page, "Build");
      const { guard, thief } = (await savedScenario(page, name)).actors;
      for (const { position } of [guard, thief]) {
        assert.ok(
          position.every((value, i) => min[i] <= value && value <= max[i]),
          `[${position}] is out of place`,
        );
      }
      const mouse = await mouseIn(page);
      const place = await placeBeside(page, mouse, thief.position);
      for (const tool of ["Patrol", "Lamp"]) {
        await press(page, tool);
        await mouse.click(place);
      }
      const { path, actors, level } = await savedScenario(page, name);
      assert.deepEqual([actors.guard.path.points.length, level.lamps.length], [2, 1]);
      assert.doesNotMatch(await page.locator(".problems").textContent(), /, line \d/);
      await page.getByLabel("Speed", { exact: true }).selectOption("16");
      await press(page, "Play as");
      await showing(page, ".caught", "Caught by guard");
      await press(page, "Restart (R)");
      await seek(page, 60);
      await showing(page, ".verdict code", hashInCli(path));
    },
  );
}
