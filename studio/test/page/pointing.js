// Works the view from above with the mouse, by places in the level.
import { showing } from "./support.js";

export const nextFrames = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

/** What the corner of the view says of a pixel. */
async function positionAt(page, x, y) {
  await page.mouse.move(0, 0);
  await page.locator(".readout:empty").waitFor({ state: "attached" });
  await page.mouse.move(x, y);
  await showing(page, ".readout", /./);
  const [, numbers] = /\[(.*)\]/.exec(await page.locator(".readout").textContent()) ?? [];
  return numbers?.split(",").map(Number);
}

/** Learns the view's scale from two readings over the level. It holds until the view moves. Places are [x, z]. */
export async function mouseIn(page) {
  const { x, y, width, height } = await page.locator(".overlay").boundingBox();
  const readings = [];
  for (const shares of [
    [0.35, 0.65, 0.45, 0.42, 0.55, 0.5, 0.58],
    [0.7, 0.75, 0.6, 0.3, 0.57, 0.38, 0.53],
  ]) {
    for (const share of shares) {
      const pixel = [Math.round(x + width / 2 + (readings.length ? 20 : 0)), Math.round(y + share * height)];
      const position = await positionAt(page, ...pixel);
      if (position && !(Math.abs(pixel[1] - readings[0]?.pixel[1]) < 30)) {
        readings.push({ pixel, position });
        break;
      }
    }
  }
  const [a, b] = readings;
  const scale = (b.pixel[1] - a.pixel[1]) / (b.position[2] - a.position[2]);
  const pixelOf = ([across, down]) => [
    a.pixel[0] + scale * (across - a.position[0]),
    a.pixel[1] + scale * (down - a.position[2]),
  ];
  return {
    /** Pixels a metre. */
    scale,
    hover: (place) => page.mouse.move(...pixelOf(place)),
    read: (place) => positionAt(page, ...pixelOf(place)),
    click: (place) => page.mouse.click(...pixelOf(place)).then(() => nextFrames(page)),
    async drag(from, to, beforeRelease = () => {}) {
      await page.mouse.move(...pixelOf(from));
      await page.mouse.down();
      await page.mouse.move(...pixelOf(to), { steps: 2 });
      await beforeRelease();
      await page.mouse.up();
      await nextFrames(page);
    },
  };
}
