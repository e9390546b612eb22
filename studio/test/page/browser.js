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

// Where there is no graphics card, all but WebGL is quicker without the emulated one.
const FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
  "--disable-accelerated-2d-canvas",
  "--disable-quic",
];

export const startChromium = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });

/** Shaders are still compiled and buffers filled, but no triangle is painted. */
function skipPainting() {
  for (const call of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

const leave = (dialog) => dialog.accept();

export async function launch() {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  const [url] = server.resolvedUrls.local;
  const browser = await startChromium();

  const faults = [];
  /** By `paints`. A page is used again, since a new one must compile everything anew. */
  const pages = new Map();

  async function newPage(paints) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 640 } });
    const isAtHome = (address) => /^(blob|data):/.test(address) || address.startsWith(url);
    context.setDefaultTimeout(30_000);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => isAtHome(request.url()) || faults.push(request.url()));
    if (!paints) {
      await context.addInitScript(skipPainting);
    }
    return context.newPage();
  }

  /**
   * The studio, with empty storage. For a second tab, use `page.context().newPage()`. Closing asserts that no tab had
   * an error in its console, and that all stayed at home.
   */
  async function open({ paints = false } = {}) {
    const page = pages.get(paints) ?? (await newPage(paints));
    pages.set(paints, page);
    await page.goto(url);
    const close = async () => {
      const others = page
        .context()
        .pages()
        .filter((other) => other !== page);
      await Promise.all(others.map((other) => other.close()));
      await page.evaluate(() => sessionStorage.clear());
      page.once("dialog", leave);
      await page.goto("about:blank");
      page.off("dialog", leave);
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.clearDataForOrigin", {
        origin: new URL(url).origin,
        storageTypes: "local_storage,indexeddb",
      });
      await session.detach();
      assert.deepEqual(faults.splice(0), []);
    };
    return { page, close };
  }

  return { url, open, close: () => Promise.all([browser.close(), server.close()]) };
}
