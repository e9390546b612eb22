// The studio's TypeScript, in Node.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runnerImport } from "vite";
import { TOP } from "../../bindings/js/test/support.js";

/** All that these modules export, such as "play/run". They are loaded together, so that they share what they use. */
export async function load(...paths) {
  const folder = mkdtempSync(join(tmpdir(), "wary-modules-"));
  const index = join(folder, "index.js");
  const exportOf = (path, i) => `export * as module${i} from ${JSON.stringify(`${TOP}studio/src/${path}.ts`)};\n`;
  try {
    writeFileSync(index, paths.map(exportOf).join(""));
    const { module } = await runnerImport(index, { configFile: false, root: `${TOP}studio` });
    return Object.assign({}, ...Object.values(module));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
