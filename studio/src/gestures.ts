// What the user does in one go, so that it can be undone in one go: a press of the pointer up to its release, a key
// held down, or else whatever happens in one task. It also knows of text that is typed but not yet entered.

type Field = HTMLInputElement | HTMLTextAreaElement;

const NOT_TYPED = ["range", "checkbox", "radio", "file", "color"];

const isField = (target: unknown): target is Field =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !NOT_TYPED.includes(target.type));

export class Gestures {
  #current: object | null = null;
  /** What keeps the gesture going: "pointer", or a key's code. */
  #holder: string | null = null;
  #typedIn: Field | null = null;

  /** The same object for as long as one gesture lasts. */
  get current(): object {
    if (!this.#current) {
      this.#current = {};
      this.#release();
    }
    return this.#current;
  }

  get isTyping(): boolean {
    return this.#typedIn?.isConnected ?? false;
  }

  watch(page: Window): void {
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => unknown) =>
      page.addEventListener(type, listener, true);
    const releasePointer = () => this.#holder === "pointer" && this.#release();
    on("pointerdown", ({ target }) => {
      // What was typed is a step of its own, before whatever this press does.
      if (target !== this.#typedIn) {
        this.enterTyping();
      }
      // A menu that the browser draws swallows the release.
      this.#begin(target instanceof HTMLSelectElement ? null : "pointer");
    });
    on("pointermove", ({ buttons }) => buttons === 0 && releasePointer());
    on("pointerup", releasePointer);
    on("pointercancel", releasePointer);
    on("keydown", ({ code, repeat }) => !repeat && this.#holder !== "pointer" && this.#begin(code));
    on("keyup", ({ code }) => code === this.#holder && this.#release());
    on("blur", ({ target }) => target === page && this.#release());
    on("input", ({ target }) => {
      this.#typedIn = isField(target) ? target : this.#typedIn;
      this.#current = this.#holder ? this.#current : null;
    });
    for (const type of ["change", "focusout"] as const) {
      on(type, ({ target }) => target === this.#typedIn && (this.#typedIn = null));
    }
  }

  /** Has the field that is being typed in take its value, as Enter would. */
  enterTyping(): void {
    const field = this.#typedIn;
    if (!field?.isConnected) {
      return;
    }
    this.#begin(null);
    field.blur();
    // A page that is closing, or in the background, may have no focus to lose.
    if (this.#typedIn === field) {
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }
    field.focus({ preventScroll: true });
  }

  #begin(holder: string | null): void {
    this.#current = holder ? {} : null;
    this.#holder = holder;
  }

  /** The gesture lasts to the end of the task, so that it takes in what its release and its click do. */
  #release(): void {
    const ending = this.#current;
    this.#holder = null;
    setTimeout(() => this.#current === ending && (this.#current = null));
  }
}
