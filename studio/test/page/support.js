// Drives the built studio in Chromium, as a designer would.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { runNatively, TOP } from "../../../bindings/js/test/support.js";
import { launch } from "./browser.js";

export { TOP };
export const LEVELS = `${TOP}../shared/levels`;
export const withLevels = { skip: !existsSync(LEVELS) && "SKIPPED: ../shared/levels is absent" };

export const YARD = `wary: 1
duration: 2   # short
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 12, fov: 60, distance_curve: [[0, 1], [20, 1]]}   # squints
      ears: {type: hearing, min_loudness: 0.1}
    awareness: {gain: 1}
actors:
  <b>x</b>: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [14, 0], facing: [-1, 0]}
`;

export const browser = await launch();
/** For downloads, and for files to open. */
export const folder = mkdtempSync(join(tmpdir(), "wary-studio-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** A test that starts with empty storage, on the heist, paused. With `paints`, WebGL really draws, which is slow. */
export function studioTest(name, ...rest) {
  const run = rest.pop();
  const [{ paints, ...options } = {}] = rest;
  test(name, options, async () => {
    const { page, close } = await browser.open({ paints });
    try {
      await page.locator(".overlay").waitFor();
      await page.keyboard.press("Space");
      await run(page);
    } finally {
      await close();
    }
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const yaml = (page) => page.getByRole("textbox", { name: "YAML" });
export const showing = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

export async function open(page, name, text) {
  await page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await showing(page, ".file-state", name.split(".")[0]);
}

export async function seek(page, seconds) {
  await page.getByRole("slider", { name: "Time" }).fill(String(60 * seconds));
  await showing(page, ".clock b", new RegExp(`^${seconds.toFixed(2)}$`));
}

export async function setField(page, label, value) {
  await page.getByRole("textbox", { name: label, exact: true }).first().fill(value);
  await page.keyboard.press("Enter");
}

export async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const hashInCli = (path) => JSON.parse(runNatively(path).trim().split("\n").at(-1)).hash;

/** How many of the overlay's pixels are close to a colour. */
export const pixelsLike = (page, color) =>
  page.locator(".overlay").evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isLike = (_, at) => at % 4 === 0 && wanted.every((value, i) => Math.abs(data[at + i] - value) < 6);
    return data.filter(isLike).length;
  }, color);
