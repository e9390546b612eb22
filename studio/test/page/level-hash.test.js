// The hash on the page, for a level that the browser has read itself.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, hashInCli, seek, showing, studioTest, TOP, YARD } from "./support.js";

// The matrix is written to a float's precision, as exporters do, so it is not quite a rotation and a scale.
const NODES = [
  { translation: [1.1, -2.3, -0.7], rotation: [0, 0.1305262, 0, 0.9914449], scale: [1.3, 0.9, 1.1], children: [1, 2] },
  {
    matrix: [
      0.8137977, 0.4698463, -0.3420201, 0, -0.8819392, 1.765128, 0.3263518, 0, 0.3785223, 0.0180283, 0.9254166, 0, 0.3,
      0.1, -0.2, 1,
    ],
    children: [3],
  },
  { mesh: 0, scale: [1, 1, -0.7] },
  { mesh: 0, rotation: [0.258819, 0, 0, 0.9659258] },
];

studioTest("a glTF level of nested, turned and scaled nodes ends on the command's hash", async (page) => {
  const [scenario, level] = ["nested.yaml", "nested.gltf"].map((name) => join(folder, name));
  const wall = JSON.parse(readFileSync(`${TOP}tests/levels/walls/fan.gltf`, "utf8"));
  writeFileSync(scenario, `${YARD}level: {meshes: [{file: nested.gltf}]}\n`);
  writeFileSync(level, JSON.stringify({ ...wall, nodes: NODES }));
  await page.locator("[type=file]").setInputFiles([scenario, level]);
  await showing(page, ".file-state", "nested");
  await seek(page, 2);
  assert.equal(await page.locator(".verdict code").textContent(), hashInCli(scenario));
});
