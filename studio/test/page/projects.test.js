// Opening, keeping and saving work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { floor, GUARDS, scenario, unzipped, wall, written } from "../project-support.js";
import { browser, folder, hashInCli, open, press, save, seek, setField, showing, studioTest } from "./support.js";
import { tab, TOP, yaml, YARD } from "./support.js";

const uploads = (files) =>
  Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
const pick = (page, files) => page.locator("[type=file]").setInputFiles(uploads(files));
const chooser = (page) => page.getByLabel("Scenario", { exact: true });
const field = (page, name) => page.getByRole("textbox", { name, exact: true }).first();
const inYaml = (page, text) => showing(page, ".cm-content", text);
const savedText = async (page) => readFileSync(await save(page), "utf8");
const savedFiles = async (page) => unzipped(readFileSync(await save(page)));
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function choose(page, label) {
  await chooser(page).selectOption(label);
  await page.waitForFunction((name) => document.title.startsWith(name), label);
}

async function pickAfter(page, name, files) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  await picker.setFiles(typeof files === "string" ? files : uploads(files));
}

/** Saves, and checks that the wary command ends on the studio's hash. */
async function savedAndRun(page, entry, seconds) {
  const files = await savedFiles(page);
  await seek(page, seconds);
  await showing(page, ".verdict code", hashInCli(join(written(folder, files), entry)));
  return files;
}

/** Types into a field of the forms, once they have been drawn with the value that it should have, without Enter. */
async function type(page, name, from, to) {
  await field(page, name)
    .and(page.locator(`[value="${from}"]`))
    .fill(to);
}

/** Keeps the projects' storage busy, as a slow disk would, until the function that it gives is called. */
async function stallStorage(page) {
  await page.evaluate(async () => {
    const request = indexedDB.open("wary-studio-projects");
    await new Promise((opened) => (request.onsuccess = opened));
    const store = request.result.transaction("projects", "readwrite").objectStore("projects");
    const spin = () => (window.isStalled ? (store.count().onsuccess = spin) : request.result.close());
    window.isStalled = true;
    await new Promise((started) => (store.count().onsuccess = () => started(spin())));
  });
  return () => page.evaluate(() => (window.isStalled = false));
}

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
  assert.equal(await savedText(page), broken);
  await press(page, "Revert");
  await showing(page, ".problems", "No errors or warnings");
  await press(page, "Undo");
  await showing(page, ".cm-lintRange-error", "fvo");
  await page.keyboard.press("Control+z");
  await inYaml(page, "lose_range");

  await yaml(page).fill(`${YARD}script:\n  - {at: 1, set: {actor: nobody, perceivable: false}}\n`);
  await save(page);
  await showing(page, ".toast", "The wary command refuses it");
  await page.locator(".problems .fix").first().click();
  await showing(page, ".problems", "No errors or warnings");
  assert.match(await savedText(page), /#.*nobody/);
});

studioTest("what is being typed is taken in by Save, by Undo, by another project and by a reload", async (page) => {
  await open(page, "yard.yaml", YARD);
  await tab(page, "Tune");
  await type(page, "Range", 12, "13");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.match(readFileSync(await download.path(), "utf8"), /range: 13/);
  await type(page, "Range", 13, "14");
  await page.keyboard.press("Control+z");
  await showing(page, ".toast", /Undone: yard.yaml, line 6.*range: 13/);
  await page.keyboard.press("Control+Shift+z");
  await type(page, "Range", 14, "15");
  await choose(page, "relay");
  await choose(page, "yard.yaml");
  await stallStorage(page);
  await type(page, "Range", 15, "16");
  await page.reload();
  await tab(page, "Tune");
  await inYaml(page, "range: 16");
  await press(page, "Undo");
  await inYaml(page, "range: 15");
});

studioTest("a drag, a held key and a run of typing are one step each, in whichever file", async (page) => {
  const far = `{type: sight, fov: 60, ${" ".repeat(150)}range: 12}`;
  const guards = GUARDS.replace(/\{type.*?\}/, far).replace("profiles", `${"# A line.\n".repeat(80)}profiles`);
  const night = scenario("include: guards.yaml");
  await pick(page, { "night.yaml": night, "guards.yaml": guards });
  await showing(page, ".file-state", "night");
  await tab(page, "Tune");
  await yaml(page).press("Control+End");
  await page.keyboard.press("Tab");
  await page.keyboard.type("#was");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.ok(await yaml(page).evaluate((editor) => editor !== document.activeElement));

  await type(page, "FOV", 60, "70");
  const slider = page.getByRole("slider", { name: "range slider", exact: true }).first();
  await slider.hover();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 0.8 * width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  const dragged = await slider.inputValue();
  await field(page, "Range")
    .and(page.locator(`[value="${dragged}"]`))
    .waitFor();
  await page.keyboard.press("Tab");
  await slider.focus();
  for (let i = 0; i < 3; i++) {
    await page.keyboard.down("ArrowRight");
  }
  await page.keyboard.up("ArrowRight");
  await page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop > 500);
  assert.equal(await page.locator(".cm-scroller").evaluate(({ scrollLeft }) => scrollLeft), 0);

  await tab(page, "Inspect");
  for (const place of [`guards.yaml, line 84.*range: ${dragged}}`, "range: 12}", "fov: 60", "night.yaml, line 7"]) {
    await press(page, "Undo");
    await showing(page, ".toast", new RegExp(place));
  }
  const files = await savedFiles(page);
  assert.deepEqual([`${files["night.yaml"]}`, `${files["guards.yaml"]}`], [`${night}  `, guards]);
});

studioTest("two tabs follow each other, and keep both versions of a line that both change at once", async (page) => {
  await open(page, "yard.yaml", YARD);
  await tab(page, "Tune");
  const other = await page.context().newPage();
  await other.goto(browser.url);
  await tab(other, "Tune");
  await other.keyboard.press("Space");
  await setField(page, "Range", "13");
  await type(other, "Range", 13, "14");
  await other.keyboard.press("Enter");
  await inYaml(page, "range: 14");
  await press(page, "Undo");
  await inYaml(other, "range: 13");

  const resume = await stallStorage(page);
  await yaml(page).fill(YARD.replace("range: 12", "range: 21"));
  await yaml(other).fill(YARD.replace("range: 12", "range: 22"));
  await resume();
  await Promise.all([page, other].map((each) => showing(each, ".toast", "kept as yard (from another tab).yaml")));
  const ranges = Object.values(await savedFiles(page)).map((text) => /range: (\d+)/.exec(text)[1]);
  assert.deepEqual(ranges.sort(), ["21", "22"]);

  await setField(page, "FOV", "70");
  await inYaml(other, "fov: 70");
  await Promise.all([page, other].map((each) => press(each, "Files")));
  await pickAfter(page, "Add files…", { "x.obj": wall(2) });
  await showing(other, ".files li", "x.obj");
  await press(other, "Remove project");
  await showing(other, ".files", "never downloaded");
  await press(other, "Remove anyway");
  await showing(page, ".toast", "yard.yaml was removed in another tab");
  assert.doesNotMatch(await chooser(page).textContent(), /yard/);
});

studioTest("missing files are asked for by path, edits stay, and the zip runs in the command", async (page) => {
  const night = scenario("include: guards.yaml\nlevel: {meshes: [{file: levels/x.obj}]}");
  await pick(page, { "night.yaml": night, "guards.yaml": "wary: 1\ninclude: ../common/guards.yaml\n" });
  await showing(page, ".view-error", "open or drop ../common/guards.yaml");
  await yaml(page).fill(`${night}# Mine.\n`);
  await pick(page, { "guards.yaml": GUARDS });
  await showing(page, ".view-error", "open or drop levels/x.obj");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "x.obj"));
      return transfer;
    },
    `mtllib x.mtl\n${wall(2)}`,
  );
  await page.dispatchEvent(".stage", "drop", { dataTransfer });
  await showing(page, ".problems", "open or drop levels/x.mtl");
  await showing(page, ".file-state", "edited");
  await press(page, "Files");
  await pickAfter(page, "Find levels/x.mtl", { "any.mtl": "newmtl stone\n" });
  await showing(page, ".files", "Added levels/x.mtl");
  await press(page, "Close");
  await setField(page, "Range", "15");
  await press(page, "Restart (R)");
  const files = await savedAndRun(page, "scenario/night.yaml", 1);
  assert.match(`${files["scenario/night.yaml"]}`, /# Mine/);
  assert.match(`${files["common/guards.yaml"]}`, /range: 15/);

  await pick(page, { "x.obj": "?" });
  await showing(page, ".toast", "levels/x.obj cannot be opened");
  await pick(page, { "x.obj": wall(-2) });
  await showing(page, ".toast", "Replaced levels/x.obj");
  const replaced = { ...files, "scenario/levels/x.obj": Buffer.from(wall(-2)) };
  assert.deepEqual(await savedAndRun(page, "scenario/night.yaml", 1), replaced);

  for (let i = 0; i < 8; i++) {
    await pick(page, { "night.yaml": `${YARD}# ${i}\n` });
  }
  await showing(page, "select", "night (9).yaml");
  await page.reload();
  await chooser(page).selectOption("night.yaml");
  await showing(page, ".file-state", "edited");
  assert.equal(await page.locator("optgroup[label='Your files'] option").count(), 9);
  await press(page, "Undo");
  assert.deepEqual(await savedFiles(page), files);
});

studioTest("a folder opens with its scenarios, a .bin follows its .gltf, and a recording opens", async (page) => {
  const game = written(folder, {
    "maps/base.yaml": scenario("include: ../guards.yaml"),
    "maps/night.yaml": scenario("include: base.yaml").replace("duration: 1", "duration: 3"),
    "guards.yaml": GUARDS,
  });
  await pickAfter(page, "Open a folder…", game);
  await showing(page, ".clock", "/ 3 s");
  await press(page, "Files");
  await page.getByRole("button", { name: /^Run .*base.yaml/ }).click();
  await showing(page, ".clock", "/ 1 s");
  await button(page, "Remove project").dblclick();
  await button(page, "Add files…").waitFor();
  await press(page, "Close");

  const { gltf, bin } = floor("floor.bin");
  await pick(page, { "floor.gltf": gltf });
  await showing(page, ".view-error", "open or drop floor.bin");
  await pick(page, { "floor.bin": bin });
  await showing(page, ".clock", "/ 60 s");
  await inYaml(page, "team: thieves");

  const recording = readFileSync(`${TOP}tests/robust/version1.waryrec`);
  await pick(page, { "bug.dat": recording });
  await showing(page, ".file-state", "bug.yaml");
  assert.deepEqual((await savedFiles(page))["bug.waryrec"], recording);
});

studioTest("an FBX level opens with its parts, and its leaves are warned of", async (page) => {
  await pick(page, {
    "house.yaml": readFileSync(`${TOP}tests/levels/house.yaml`, "utf8").replace("house.obj", "house.fbx"),
    "house.fbx": readFileSync(`${TOP}tests/levels/houses/house.fbx`),
  });
  await showing(page, ".verdict", "3 of 3 expectations held");
  await tab(page, "Tune");
  await showing(page, ".problems", "transparent material 'Leaves'");
});

studioTest(
  "storage that is full, or that a later release takes over, is told of, and no edit is lost",
  async (page) => {
    await open(page, "yard.yaml", YARD);
    await tab(page, "Tune");
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await setField(page, "Range", "13");
    await showing(page, ".toast", "storage is full");
    await choose(page, "relay");
    await choose(page, "yard.yaml");
    await showing(page, ".file-state", "not stored");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
    await Promise.all([asked, page.reload()]);
    await tab(page, "Tune");
    await inYaml(page, "range: 13");

    await page.evaluate(
      () => new Promise((upgraded) => (indexedDB.open("wary-studio-projects", 99).onsuccess = upgraded)),
    );
    await setField(page, "Range", "14");
    await showing(page, ".toast", "a newer studio");
    assert.match(await savedText(page), /range: 14/);
  },
);

/** Puts a fixture's storage in place of the page's. The connection stays open, as a tab of release 1.0 leaves its own. */
async function restore(page, name) {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }),
  );
  await page.goto(`${browser.url}blank`);
  await page.unroute("**/blank");
  await page.evaluate(
    async (json) => {
      const stored = JSON.parse(json, (_, value) =>
        value?.bytes ? new TextEncoder().encode(value.bytes).buffer : value,
      );
      const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
      const database = stored.bundles ? "wary-studio" : "wary-studio-projects";
      await done(indexedDB.deleteDatabase(database));
      const request = indexedDB.open(database, 1);
      request.onupgradeneeded = () => {
        const create = (store, options) => request.result.createObjectStore(store, options);
        if (stored.bundles) {
          const bundles = create("bundles", { keyPath: "id" });
          stored.bundles.forEach((bundle) => bundles.put(bundle));
        } else {
          const [projects, contents] = [create("projects", { keyPath: "id" }), create("contents")];
          projects.createIndex("listing", ["state.created", "state.title"]);
          stored.projects.forEach((project) => projects.put(project));
          stored.contents.forEach(([key, content]) => contents.put(content, key));
        }
      };
      await done(request);
      Object.assign(localStorage, stored.localStorage);
    },
    readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"),
  );
}

// Both fixtures are the storage that the studio of that release left after some use. Never edit them.
studioTest("projects that release 1.0 stored open whole, while one of its tabs is still open", async (oldTab) => {
  await restore(oldTab, "storage-1.0.json");
  const page = await oldTab.context().newPage();
  await page.goto(browser.url);
  await showing(page, ".file-state", /night.yaml.*edited/);
  await page.keyboard.press("Space");
  const files = await savedAndRun(page, "scenario/night.yaml", 2);
  assert.match(`${files["common/guards.yaml"]}`, /range: 15/);
  await choose(page, "day.yaml");
  await showing(page, ".clock", "/ 3 s");
  await choose(page, "heist");
  await showing(page, ".clock", "/ 60 s");
  await tab(page, "Tune");
  await type(page, "FOV", 77, "78");
  await page.reload();
  await showing(page, ".clock", "/ 60 s");
  assert.match(`${(await savedFiles(page))["heist.yaml"]}`, /fov: 78/);
});

studioTest("projects that release 1.1 stored open whole, with their history", async (page) => {
  await restore(page, "storage-1.1.json");
  await page.goto(browser.url);
  await showing(page, ".clock", "/ 1 s");
  const now = await savedFiles(page);
  assert.match(`${now["common/guards.yaml"]}`, /range: 15, fov: 70/);
  assert.equal(`${now["scenario/levels/x.obj"]}`, wall(-2));
  for (let i = 0; i < 3; i++) {
    await press(page, "Undo");
  }
  const opened = await savedFiles(page);
  assert.deepEqual([`${opened["common/guards.yaml"]}`, `${opened["scenario/levels/x.obj"]}`], [GUARDS, wall(2)]);
  assert.ok(await button(page, "Undo").isDisabled());
});
