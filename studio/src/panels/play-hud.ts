// What the one who plays the thief needs over the level: his keys.
import { h } from "../dom.ts";
import type { Studio } from "../studio.ts";
import type { Viewport } from "../view/viewport.ts";
import { keyCaps } from "./help.ts";
import type { Commands } from "./keys.ts";

const HINTS = [
  ["W A S D", "be the thief"],
  ["Shift", "run"],
  ["C", "crouch"],
  ["F", "throw a stone"],
];

/** `corner` goes at the bottom left of the view, and `cover` over all of it. */
export function playHud(studio: Studio, viewport: Viewport) {
  const { playback } = studio;
  const corner = h(
    "div",
    { class: "card hints" },
    HINTS.map(([keys, what]) => h("span", {}, keyCaps(keys), what)),
  );
  const keys: Commands = {
    c: () => {
      playback.thief.crouching = !playback.thief.crouching;
      return studio.run && playback.takeOver(studio.run);
    },
    f: () => studio.run && playback.throwStone(studio.run, viewport.pointed),
  };
  return { corner, cover: h("div"), keys, update: () => void (corner.hidden = !studio.run) };
}
