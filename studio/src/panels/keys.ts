// The keyboard. Moves go by a key's place, so that they suit any layout; commands go by its character.
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";
import type { Viewport } from "../view/viewport.ts";

const MOVES: Record<string, [right: number, down: number]> = {
  ...{ KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] },
  ...{ ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] },
};

/** Holding one of these down does not do it again. */
const ONCE = [" ", "enter", "c", "e", "f", "r"];

export type Commands = Record<string, (() => void) | undefined>;

const CONTROL = "button, summary, select, input:is([type=range], [type=checkbox], [type=radio], [type=file])";

const isWithin = (target: EventTarget | null, selector: string) =>
  target instanceof Element && !!target.closest(selector);

function isTyping(target: EventTarget | null): boolean {
  const isEditable = target instanceof HTMLElement && target.isContentEditable;
  return isEditable || (isWithin(target, "input, textarea") && !isWithin(target, CONTROL));
}

/** Whether a control that was reached by the keyboard has its own use for the key. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  const isArrow = key.startsWith("Arrow");
  const presses = (key === " " || key === "Enter") && isWithin(target, "button, summary, a, input:not([type=range])");
  return presses || isWithin(target, "select") || (isArrow && isWithin(target, "input, .side"));
}

/**
 * A control that the mouse has used keeps the focus, but must not keep the keys. A menu that is shut with Esc, or on
 * the same entry, gives no event, so the control is let go of at the next key. Gives a test for such a key.
 */
function freeKeysFromMouse(): (event: KeyboardEvent) => boolean {
  let byMouse = false;
  const isLeftOver = ({ target }: Event) =>
    byMouse && isWithin(target, CONTROL) && !isWithin(target, "dialog:modal") && !isOpenMenu(target);
  addEventListener("pointerdown", () => (byMouse = true), true);
  addEventListener("click", ({ target }) => {
    if (byMouse && target instanceof Element) {
      target.closest<HTMLElement>("button, summary")?.blur();
    }
  });
  addEventListener("keydown", (event) => (byMouse &&= event.key !== "Tab"), true);
  return (event) => {
    const isFreed = isLeftOver(event);
    if (isFreed && event.key !== "Shift") {
      (event.target as HTMLElement).blur();
    }
    return isFreed;
  };
}

function isOpenMenu(target: EventTarget | null): boolean {
  return CSS.supports("selector(:open)") && isWithin(target, "select:open");
}

/** Gives the function that steers the thief, to be called every frame. */
export function listenToKeys(studio: Studio, viewport: Viewport, plain: Commands, withControl: Commands): () => void {
  const held = new Set<string>();
  const { playback } = studio;
  const { thief } = playback;
  const isFreed = freeKeysFromMouse();
  const heading = () => {
    const sum = (axis: 0 | 1) => Math.sign([...held].reduce((total, code) => total + MOVES[code][axis], 0));
    return viewport.rig.groundDirection(sum(0), sum(1));
  };

  function walk({ code, repeat }: KeyboardEvent, run: Run): void {
    // A key that is still down from before a pause, a scrub or a catch must not start play again.
    if (repeat && !(playback.playing && playback.byHand && !playback.isReplaying(run))) {
      return;
    }
    held.add(code);
    if (!repeat && claimThief(studio)) {
      thief.tapped.copy(heading());
    }
  }

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isChord = event.ctrlKey || event.metaKey;
    const isTaken = () =>
      isTyping(event.target) || !!document.querySelector("dialog:modal") || (!isFreed(event) && isForControl(event));
    thief.running = event.shiftKey && !isTyping(event.target);
    if (event.defaultPrevented || event.altKey || (!isChord && isTaken())) {
      return;
    }
    if (!isChord && event.code in MOVES) {
      event.preventDefault();
      return studio.run && walk(event, studio.run);
    }
    const command = isChord ? withControl[event.shiftKey ? `shift ${key}` : key] : plain[key];
    if (command) {
      event.preventDefault();
    }
    if (command && (isChord || !event.repeat || !ONCE.includes(key))) {
      command();
    }
  });
  addEventListener("keyup", (event) => {
    held.delete(event.code);
    thief.running &&= event.shiftKey;
  });
  addEventListener("blur", () => held.clear());
  addEventListener("focusin", ({ target }) => (isTyping(target) || isWithin(target, "dialog")) && held.clear());

  return () => void thief.heading.copy(heading());
}

/** For a key that plays the thief. False if it cannot, or while being caught waits for an answer. */
export function claimThief(studio: Studio): boolean {
  const { run, playback } = studio;
  if (run?.isRecording) {
    studio.tell("This is a recording: everyone moves as they did in the game.");
  } else if (run && !playback.intruderIn(run)) {
    studio.tell(`${playback.intruder ?? "The thief"} is not in the level at this moment.`);
  }
  return run !== null && !playback.caughtIn(run) && playback.takeOver(run);
}
