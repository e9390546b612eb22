// The keyboard. Moves go by a key's place, so that they suit any layout; commands go by its character.
import type { Studio } from "../studio.ts";
import type { Viewport } from "../view/viewport.ts";

const MOVES: Record<string, [right: number, down: number]> = {
  ...{ KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] },
  ...{ ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] },
};

export type Commands = Record<string, (() => void) | undefined>;

const TYPING = "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable=true], dialog";

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  const ownsArrows = key.startsWith("Arrow") && within("input, .side");
  return within(TYPING) || ownsArrows || (key === " " && within("button, summary, [type=checkbox]"));
}

/** Gives the function that steers the thief, to be called every frame. */
export function listenToKeys(studio: Studio, viewport: Viewport, plain: Commands, withControl: Commands): () => void {
  const held = new Set<string>();
  const { playback } = studio;
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isChord = event.ctrlKey || event.metaKey;
    playback.thief.running = event.shiftKey;
    if (event.defaultPrevented || event.altKey || (!isChord && isTaken(event))) {
      return;
    }
    if (!isChord && event.code in MOVES && studio.run) {
      event.preventDefault();
      held.add(event.code);
      playback.takeOver(studio.run);
      return;
    }
    const command = isChord ? withControl[event.shiftKey ? `shift ${key}` : key] : plain[key];
    if (command) {
      event.preventDefault();
      command();
    }
  });
  addEventListener("keyup", (event) => {
    held.delete(event.code);
    playback.thief.running = event.shiftKey;
  });
  addEventListener("blur", () => held.clear());
  // After the mouse has used a button or a menu, the keys should go on playing rather than work it again.
  let byMouse = false;
  addEventListener("pointerdown", () => (byMouse = true), true);
  addEventListener("keydown", () => (byMouse = false), true);
  addEventListener(
    "click",
    ({ target }) => byMouse && (target as Element).closest<HTMLElement>("button, summary")?.blur(),
  );
  addEventListener("change", ({ target }) => byMouse && target instanceof HTMLSelectElement && target.blur());

  return () => {
    const sum = (axis: 0 | 1) => Math.sign([...held].reduce((total, code) => total + MOVES[code][axis], 0));
    playback.thief.heading.copy(viewport.rig.groundDirection(sum(0), sum(1)));
  };
}
