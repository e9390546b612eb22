// The studio's page tests in one process, so that they share one browser and its compiled code. Each file also runs by
// itself. dev-server.test.js must, since serving the built studio puts the whole process in Vite's production mode.
import { readdirSync } from "node:fs";
import { test } from "node:test";

async function importAll() {
  for (const name of readdirSync(new URL(".", import.meta.url)).sort()) {
    if (name.endsWith(".test.js") && name !== "dev-server.test.js") {
      await import(`./${name}`);
    }
  }
}

// The browser is closed as soon as no test is waiting, so this one holds up the others until all are there.
const imported = importAll();
test("every file of page tests loads", () => imported);
