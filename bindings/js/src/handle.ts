import type { Link } from "./link.js";

/** Something in a world. One thing is always the same object, so handles compare with `===` and serve as keys. */
export class Handle {
  readonly id: number;
  readonly #link: unknown;

  /** @internal */
  constructor(link: Link, id: number) {
    this.#link = link;
    this.id = id;
  }

  /** @internal */
  get link(): Link {
    return this.#link as Link;
  }

  /** @internal */
  get key(): bigint {
    return BigInt(this.id);
  }
}
