// Where opened files go, what is saved, and the undo history's arithmetic, without a browser.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { zipSync } from "fflate";
import { runNatively, wary } from "../../bindings/js/test/support.js";
import { load } from "./modules.js";
import { floor, GUARDS, scenario, unzipped, wall, written } from "./project-support.js";

const scratch = mkdtempSync(join(tmpdir(), "wary-projects-"));
after(() => rmSync(scratch, { recursive: true }));

const studio = await load(
  "gestures",
  "files/additions",
  "project/differences",
  "files/open",
  "files/picked",
  "project/project",
  "storage/release-1-0",
  "files/save",
  "project/version",
);

const bytesOf = (content) => new Uint8Array(Buffer.from(content));
const loose = (...files) =>
  files.map(([path, content]) => ({ path, isLoose: true, read: async () => bytesOf(content).buffer }));
const zipped = (files) =>
  studio.unzipped(
    "a.zip",
    zipSync(Object.fromEntries(Object.entries(files).map(([path, each]) => [path, bytesOf(each)]))),
  );
const pathsOf = ({ files }) => Object.keys(files).sort();
const projectOf = async (picked) => new studio.Project("test", await studio.bundleOf(wary, picked));
const withLevel = (path) => `${scenario(`level: {meshes: [{file: ${path}}]}`)}${GUARDS.slice(8)}`;

function runSaved(bundle) {
  const { bytes, entry } = studio.downloadOf(bundle);
  return runNatively(join(written(scratch, unzipped(bytes)), entry));
}

for (const [written, place] of [
  ["levels/x.obj", "levels/x.obj"],
  ["'..\\..\\art\\X.OBJ'", "../../art/X.OBJ"],
  ["./a/../b/x.obj", "b/x.obj"],
  ["../scenario/x.obj", "../scenario/x.obj"],
  ["C:/game/x.obj", "C:/game/x.obj"],
  ["/no/such/folder/x.obj", "/no/such/folder/x.obj"],
  ["res://maps/x.obj", "res://maps/x.obj"],
]) {
  test(`a loose level goes to ${written}, and what is saved runs`, async () => {
    const bundle = await studio.bundleOf(wary, loose(["x.obj", wall(-2)], ["night.yaml", withLevel(written)]));
    assert.deepEqual(pathsOf(bundle), [place, "night.yaml"].sort());
    assert.match(runSaved(bundle), /"hash"/);
  });
}

test("two loose files of one name each find their place, in either order", async () => {
  const near = "wary: 1\ninclude: ../common/guards.yaml\n";
  const files = [
    ["night.yaml", scenario("include: guards.yaml")],
    ["guards.yaml", GUARDS],
    ["guards.yaml", near],
  ];
  for (const order of [files, files.toReversed()]) {
    const bundle = await studio.bundleOf(wary, loose(...order));
    assert.deepEqual([bundle.files["guards.yaml"], bundle.files["../common/guards.yaml"]], [near, GUARDS]);
  }
});

test("the scenario that includes another is the one that opens, in YAML or JSON, however long", async () => {
  const crowd = Array.from({ length: 2000 }, (_, i) => `  a${i}: {position: [${i}, 0, 0]}\n`).join("");
  for (const [name, text] of [
    ["z.yaml", scenario("include: [sub/a.yaml]")],
    ["z.yaml", `${scenario("")}${crowd}include: sub/a.yaml\n`],
    ["z.json", JSON.stringify({ wary: 1, duration: 1, include: ["sub/a.yaml"] }, null, "\t")],
  ]) {
    const bundle = await studio.bundleOf(wary, loose(["a.yaml", scenario("")], [name, text]));
    assert.deepEqual([bundle.entry, ...pathsOf(bundle)], [name, "sub/a.yaml", name]);
  }
});

test("a zip keeps its folders, gives only what is wary's, and no file stands in for another folder's", async () => {
  const bundle = await studio.bundleOf(
    wary,
    zipped({
      "game/night.yaml": scenario("include: ../common/guards.yaml"),
      "game/old/guards.yaml": GUARDS,
      "game/package.json": "{}",
      "game/art/tree.obj": wall(0),
      "__MACOSX/game/._night.yaml": "wary: 1",
    }),
  );
  assert.deepEqual(pathsOf(bundle), ["game/night.yaml", "game/old/guards.yaml"]);
  assert.throws(
    () => studio.unzipped("bad.zip", bytesOf("not a zip at all, though long enough")),
    /bad.zip cannot be unzipped/,
  );
  await assert.rejects(studio.bundleOf(wary, loose(["a.png", "?"])), /Open a scenario/);
  await assert.rejects(studio.bundleOf(wary, loose(["a.glb", "?"])), /a.glb cannot be opened/);
  await assert.rejects(studio.bundleOf(wary, loose(["a.waryrec", "?"])), /a.waryrec cannot be opened/);
});

test("a recording gets a scenario, with its profiles, unless it has its own", async () => {
  const path = join(scratch, "made.waryrec");
  runNatively(join(written(scratch, { "a.yaml": scenario("") + GUARDS.slice(8) }), "a.yaml"), "--record", path);
  const recording = ["my bug.waryrec", readFileSync(path)];
  const bundle = await studio.bundleOf(wary, loose(recording, ["guards.yaml", GUARDS]));
  assert.match(bundle.files["my bug.yaml"], /recording: "my bug.waryrec"\ninclude: guards.yaml/);
  assert.match(runSaved(bundle), /"hash"/);
  const clip = await studio.bundleOf(wary, loose(recording, ["clip.yaml", "wary: 1\nrecording: my bug.waryrec\n"]));
  assert.deepEqual(pathsOf(clip), ["clip.yaml", "my bug.waryrec"]);
});

test("a level of another name and format takes the old one's place, and Undo brings that back", async () => {
  const project = await projectOf(loose(["night.yaml", withLevel("levels/x.obj")], ["x.obj", wall(2)]));
  const before = project.bundle;
  const { gltf, bin } = floor("data/new%20one.bin");
  const picked = loose(["new one.bin", bin], ["y.gltf", gltf]);
  assert.equal(await studio.additionIfMeant(wary, project, picked), null);
  project.change(await studio.replacementOf(wary, project, "levels/x.obj", picked));
  assert.deepEqual(pathsOf(project.bundle), ["levels/data/new one.bin", "levels/y.gltf", "night.yaml"]);
  assert.match(runSaved(project.bundle), /"hash"/);
  project.undo();
  assert.deepEqual(project.bundle, before);
});

test("an opened file never takes the place of edits, or of one of two namesakes", async () => {
  const night = scenario("include: guards.yaml\nlevel: {meshes: [{file: a/x.obj}, {file: b/x.obj}]}");
  const project = await projectOf(
    zipped({ "night.yaml": night, "guards.yaml": GUARDS, "a/x.obj": wall(1), "b/x.obj": wall(2) }),
  );
  const additionOf = (picked) => studio.additionIfMeant(wary, project, picked);
  await assert.rejects(additionOf(loose(["x.obj", wall(3)])), /a\/x.obj or b\/x.obj/);
  project.change({ texts: { "night.yaml": `${night}# Mine.\n`, "guards.yaml": `${GUARDS}# Mine.\n` } });
  assert.equal(await additionOf(loose(["guards.yaml", `${GUARDS}# Theirs.\n`])), null);
  const again = await additionOf(
    zipped({ "night.yaml": night, "guards.yaml": GUARDS, "a/x.obj": wall(1), "b/x.obj": wall(3) }),
  );
  assert.deepEqual(pathsOf(again), ["b/x.obj"]);
});

test("a flattened project of 1.0 gets its level at every path, even where an edit hides one", async () => {
  const night = withLevel("a/x.obj}, {file: b/x.obj");
  const flat = { entry: "night.yaml", files: { "night.yaml": night, "x.obj": bytesOf(wall(1)).buffer } };
  assert.deepEqual(pathsOf(await studio.unflattened(flat, {})), ["a/x.obj", "b/x.obj", "night.yaml"]);
  assert.ok(pathsOf(await studio.unflattened(flat, { "night.yaml": "wary: 1\nlev" })).includes("a/x.obj"));
});

test("random edits undo and redo exactly", () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const project = new studio.Project("test", { title: "", entry: "a", files: { a: GUARDS, b: GUARDS } });
  const seen = [project.bundle];
  for (let i = 0; i < 200; i++) {
    const name = "ab"[random(2)];
    let text = project.text(name);
    for (let cuts = 1 + random(3); cuts > 0; cuts--) {
      const at = random(text.length + 1);
      text = `${text.slice(0, at)}${["\n", "\r\n", "😀", "", "  x: 1\n"][random(5)]}${text.slice(at + random(6))}`;
    }
    project.change({ texts: { [name]: `${text}${i}` } });
    seen.push(project.bundle);
  }
  seen.toReversed().forEach((bundle) => (assert.deepEqual(project.bundle, bundle), project.undo()));
  assert.equal(project.isEdited, false);
  seen.forEach((bundle) => (assert.deepEqual(project.bundle, bundle), project.redo()));
});

test("the changes of one task are one step", async () => {
  const project = new studio.Project("test", { title: "", entry: "a", files: { a: "0", b: "0" } });
  const gestures = new studio.Gestures();
  const change = (texts) => project.change({ texts }, gestures.current);
  change({ a: "1" });
  await new Promise((later) => setTimeout(later));
  change({ a: "2" });
  change({ b: "2" });
  project.undo();
  assert.deepEqual(project.bundle.files, { a: "1", b: "0" });
});

test("the history holds differences, and is bounded", () => {
  const long = Array.from({ length: 20_000 }, (_, i) => `  actor${i}: {position: [${i}, 0]}\n`).join("");
  const project = new studio.Project("test", { title: "", entry: "a", files: { a: long, b: "" } });
  const size = () => JSON.stringify(project.state.history).length;
  project.change({ texts: { a: `# Top.\n${long}# End.\n` } });
  assert.ok(size() < 300, `${size()}`);
  for (let i = 0; i < 6; i++) {
    project.change({ texts: { a: i % 2 ? long : "" } });
  }
  assert.ok(size() < 2_200_000, `${size()}`);
  project.change({ texts: { a: "" } });
  for (let i = 0; i < 600; i++) {
    project.change({ texts: { b: `${i}` } });
  }
  assert.equal(project.state.history.done.length, 500);
});

test("two tabs' changes merge unless they touch one line, and an edit outweighs a removal", () => {
  const base = "a: 1\nb: 2\nc: 3\n";
  assert.equal(studio.merged(base, "a: 9\nb: 2\nc: 3\n", "a: 1\nb: 8\nc: 3\n"), "a: 9\nb: 8\nc: 3\n");
  assert.equal(studio.merged(base, "a: 9\nb: 2\nc: 7\n", "a: 9\nb: 2\nc: 3\n"), "a: 9\nb: 2\nc: 7\n");
  assert.equal(studio.merged(base, "a: 19\nb: 2\nc: 3\n", "z: 1\nb: 2\nc: 3\n"), null);
  assert.equal(studio.merged(base, `${base}d: 4\n`, `${base}e: 5\n`), null);

  const contents = new Map(Object.entries({ A: base, B: base, L1: new ArrayBuffer(1), L2: new ArrayBuffer(2) }));
  const version = (files, edits = {}) => ({ entry: "a.yaml", files: { "a.yaml": "A", ...files }, edits });
  const [mine, theirs] = [
    version({ "x.obj": "L1" }),
    version({ "b.yaml": "B", "x.obj": "L2" }, { "b.yaml": "edited" }),
  ];
  const { files, edits } = studio.mergedVersion(version({ "b.yaml": "B" }), mine, theirs, contents);
  assert.deepEqual(edits, { "b.yaml": "edited" });
  assert.deepEqual(
    ["x.obj", "x (from another tab).obj"].map((path) => contents.get(files[path]).byteLength),
    [1, 2],
  );
});
