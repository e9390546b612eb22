// The changes that the forms ask for: when each is made, and why the last one was refused.
import type { Studio } from "../studio.ts";
import { type Change, NAMED_PARTS, pathText, valueAt } from "../tuning/specs.ts";
import { tune } from "../tuning/tuning.ts";

/** If a change takes longer than this, a drag would stutter, so it is made only when the pointer rests or lets go. */
const QUICK_MILLISECONDS = 60;
const REST_MILLISECONDS = 250;
/** Until a change has been timed, one to a scenario of this many characters is taken to be slow. */
const LONG_TEXT = 100_000;

export interface FormRefusal {
  /** The path of the field that it is shown at. */
  id: string;
  message: string;
  /** The path that the library's message starts with, if it does. */
  field: string;
  /** What was typed. */
  text?: string;
}

export class FormChanges {
  refusal: FormRefusal | undefined;
  readonly redraw: () => void;
  readonly #studio: Studio;
  #waiting: Change | undefined;
  #timer = 0;
  /** How long the last two changes to this project took. One alone may be slow by chance. */
  #milliseconds = [0, 0];

  constructor(studio: Studio, redraw: () => void) {
    this.#studio = studio;
    this.redraw = redraw;
    studio.on("file", () => this.forgetRefusal());
    studio.on("project", () => {
      this.#waiting = undefined;
      this.#milliseconds.fill(studio.sources.text(studio.sources.entry).length > LONG_TEXT ? Infinity : 0);
    });
    // Before whatever the next key or click does, such as saving or undoing.
    for (const type of ["pointerup", "pointercancel", "pointerdown", "keyup", "focusout"]) {
      addEventListener(type, () => this.#flush(), true);
    }
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  refusalAt(id: string): FormRefusal | undefined {
    return this.refusal?.id === id ? this.refusal : undefined;
  }

  forgetRefusal(): void {
    this.refusal = undefined;
    this.redraw();
  }

  set(change: Change, text?: string): void {
    this.#flush();
    const { profile, path, value } = change;
    const start = performance.now();
    const message = tune(this.#studio, profile, path, value);
    this.#milliseconds = message ? this.#milliseconds : [this.#milliseconds[1], performance.now() - start];
    const field = message?.split(" ")[2] ?? "";
    this.refusal = message === undefined ? undefined : { id: this.#shownAt(change), message, field, text };
    this.redraw();
  }

  slide(change: Change): void {
    this.#waiting = change;
    clearTimeout(this.#timer);
    if (Math.min(...this.#milliseconds) < QUICK_MILLISECONDS) {
      this.#flush();
    } else {
      this.#timer = window.setTimeout(() => this.#flush(), REST_MILLISECONDS);
    }
  }

  #flush(): void {
    const change = this.#waiting;
    this.#waiting = undefined;
    if (change) {
      this.set(change);
    }
  }

  /** A sense, cone or test that could not be added has no place in the form, so its list stands for it. */
  #shownAt({ profile, path }: Change): string {
    const isItem = typeof path.at(-1) === "number" || (path.length === 2 && NAMED_PARTS.includes(String(path[0])));
    const isNew = isItem && valueAt(this.#studio.file?.spec("profile", profile), path) === undefined;
    return pathText(isNew ? path.slice(0, -1) : path);
  }
}
