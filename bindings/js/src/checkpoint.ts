import type { Link } from "./link.js";
import { WaryError } from "./values.js";

/** A copy of one world's state. Taking it again reuses its memory. */
export class Checkpoint {
  readonly #link: Link;
  #checkpoint: number;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
    const create = (result: number) => link.c.wary_checkpoint_create(link.world, result);
    this.#checkpoint = link.fetch(4, create, (result) => link.engine.uint(result));
    this.take();
  }

  take(): void {
    this.#link.check(this.#link.c.wary_checkpoint_take(this.#link.world, this.#pointer()));
  }

  /** Refused if a profile was retuned since it was taken; a save survives that. */
  restore(): void {
    this.#link.check(this.#link.c.wary_checkpoint_restore(this.#link.world, this.#pointer()));
  }

  dispose(): void {
    this.#link.c.wary_checkpoint_destroy(this.#checkpoint);
    this.#checkpoint = 0;
  }

  #pointer(): number {
    if (this.#checkpoint === 0) {
      throw new WaryError("stale_id", "the checkpoint has been disposed of");
    }
    return this.#checkpoint;
  }
}
