// The tarball, installed outside the checkout, runs the guide's examples and type-checks them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { TOP, wary } from "./support.js";

const PACKAGE = `${TOP}bindings/js`;
const guide = readFileSync(`${TOP}docs/javascript.md`, "utf8");
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

test("the guide works from an empty folder", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "wary-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8" });
  run("npm", "pack", "--ignore-scripts", "--silent", PACKAGE);
  run("npm", "init", "--yes");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./wary-${wary.version}.tgz`);
  assert.deepEqual(readdirSync(join(folder, "node_modules")), [".package-lock.json", "wary"]);

  const [first] = blocks("js");
  writeFileSync(join(folder, "guard.mjs"), first);
  assert.equal(run("node", "guard.mjs"), blocks("text")[0]);

  const mistake = '// @ts-expect-error\nworld.addProfile("p", { senses: { eyes: { type: "sihgt" } } });\n';
  writeFileSync(join(folder, "all.mjs"), blocks("js").join("\n"));
  writeFileSync(join(folder, "all.mts"), blocks("js").join("\n") + mistake);
  run("node", "all.mjs");
  run(`${PACKAGE}/node_modules/.bin/tsc`, ..."--strict --noEmit --module nodenext --target es2022 all.mts".split(" "));
});
