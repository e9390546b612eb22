// The pointer over the view. A tool has the first say on a press; what it leaves moves the camera, or is a click.
import { Vector2 } from "three";
import type { Pen } from "./pen.ts";

const CLICK_PIXELS = 5;

export interface Drag {
  move(pixel: Vector2): void;
  /** `moved` is false for a click. */
  release(moved: boolean): void;
}

export interface Tool {
  press(pixel: Vector2): Drag | null;
  click(pixel: Vector2): void;
  /** The CSS cursor. */
  cursor(pixel: Vector2): string;
  draw?(pen: Pen): void;
}

export class Pointer {
  /** Null while it is elsewhere. */
  pixel: Vector2 | null = null;
  #drag: Drag | null = null;
  #pressed: Vector2 | null = null;
  #moved = false;

  /** `frame` is round the canvas, and so hears of a press before the camera's controls do. */
  constructor(frame: HTMLElement, canvas: HTMLElement, tool: () => Tool, changed: () => void) {
    const follow = ({ offsetX, offsetY }: PointerEvent) => (this.pixel = new Vector2(offsetX, offsetY));
    const press = (event: PointerEvent) => {
      this.#pressed = event.button === 0 && event.isPrimary ? follow(event) : null;
      this.#moved = false;
      this.#drag = this.#pressed && tool().press(this.#pressed);
      if (this.#drag) {
        event.stopPropagation();
        canvas.setPointerCapture(event.pointerId);
        changed();
      }
    };
    frame.addEventListener("pointerdown", press, true);
    canvas.addEventListener("pointermove", (event) => {
      const pixel = follow(event);
      this.#moved ||= this.#pressed !== null && this.#pressed.distanceTo(pixel) >= CLICK_PIXELS;
      if (this.#moved) {
        this.#drag?.move(pixel);
      }
      canvas.style.cursor = event.buttons === 0 ? tool().cursor(pixel) : canvas.style.cursor;
      changed();
    });
    canvas.addEventListener("pointerup", () => {
      const [drag, pressed] = [this.#drag, this.#pressed];
      this.cancel();
      if (drag) {
        drag.release(this.#moved);
      } else if (pressed && !this.#moved) {
        tool().click(pressed);
      }
      changed();
    });
    canvas.addEventListener("pointercancel", () => this.cancel());
    canvas.addEventListener("pointerleave", () => {
      this.pixel = null;
      changed();
    });
  }

  get isDragging(): boolean {
    return this.#drag !== null;
  }

  cancel(): void {
    this.#drag = this.#pressed = null;
  }
}
