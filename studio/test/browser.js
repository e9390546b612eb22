// Serves the built studio on a free local port, and opens it in Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? places.find((place) => existsSync(place));
}

export const startChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader", "--disable-quic"] });

export async function launch() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  const [url] = server.resolvedUrls.local;
  const browser = await startChromium();

  /** A page with storage of its own. Closing it asserts that its console had no errors, and that it stayed at home. */
  async function open(options = {}) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
    const faults = [];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()),
    );
    await page.goto(url);
    const close = async () => {
      await page.close();
      assert.deepEqual(faults, []);
    };
    return { page, close, faults };
  }

  return { open, close: () => Promise.all([browser.close(), server.close()]) };
}
