// The saves that a run scrubs from.
import type { Saved } from "./playthrough.ts";

const BUDGET = 200e6;

export class Snapshots {
  #kept: Saved[] = [];
  #spacing: number;

  constructor(rate: number) {
    this.#spacing = Math.ceil(rate / 2);
  }

  /** A large world is saved less often, so that saving stays a small part of playing. */
  offer(step: number, save: () => Saved): void {
    const last = this.#kept.at(-1);
    if (last && step - last.step < Math.max(this.#spacing, last.bytes.length / 50_000)) {
      return;
    }
    this.#kept.push(save());
    if (this.#kept.reduce((sum, { bytes }) => sum + bytes.length, 0) > BUDGET) {
      this.#kept = this.#kept.filter((_, i) => i % 2 === 0);
      this.#spacing = 2 * (step - (last?.step ?? 0));
    }
  }

  before(step: number): Saved {
    return this.#kept.findLast((snapshot) => snapshot.step <= step) ?? this.#kept[0];
  }

  forgetAfter(step: number): void {
    this.#kept = this.#kept.filter((snapshot) => snapshot.step <= step);
  }
}
