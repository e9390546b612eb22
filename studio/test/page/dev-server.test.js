// The package under Vite 7's development server, which moves its code away from wary.wasm.
// The test is here because the studio has the browser. Vite 7 is the package's, as the studio's own is later.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createServer } from "../../../bindings/js/node_modules/vite/dist/node/index.js";
import { TOP, wary } from "../../../bindings/js/test/support.js";
import { startChromium } from "./browser.js";

const PAGE = `<script type="module">
import { loadWary } from "wary";
loadWary().then(({ version }) => version, String).then((text) => (document.title = text));
</script>`;

test("loadWary() works under Vite 7's development server", async (t) => {
  const root = mkdtempSync(join(tmpdir(), "wary-vite-"));
  // Vite leaves a linked package where it is, so this must be a copy.
  for (const name of ["package.json", "dist"]) {
    cpSync(`${TOP}bindings/js/${name}`, join(root, "node_modules/wary", name), { recursive: true });
  }
  writeFileSync(join(root, "index.html"), PAGE);
  const server = await createServer({ root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } });
  const browser = await startChromium();
  t.after(() => Promise.all([browser.close(), server.close()]).then(() => rmSync(root, { recursive: true })));
  await server.listen();
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction("document.title");
  assert.equal(await page.title(), wary.version);
});
