// A scenario's player with what a designer adds to it: moves, and other tuning on the way. The same of those always
// give the same world, which scrubbing and "Save run" rely on.
import { type Place, type Player, WaryError, type WaryFile } from "wary";
import { captorOf } from "./capture.ts";
import { Feet } from "./feet.ts";
import type { Move } from "./moves.ts";
import { Puppet, type TakenActors } from "./puppet.ts";
import { profilesOf, type Retune, type Tuning, tuningOf } from "./tunings.ts";

/** Until he has been free for this long, he has not been caught anew. */
const SECONDS_TO_GET_AWAY = 3;

/** A script entry that failed, or a move that could not be done as it first was. */
export type Mishap = { step: number } & ({ entry: Place & { message: string } } | { strayed: string });

export interface Saved {
  step: number;
  bytes: Uint8Array;
  tuning: Tuning;
  taken: TakenActors;
  heldAt: number;
}

export class Playthrough {
  readonly player: Player;
  readonly puppet: Puppet;
  step = 0;
  /** The name of whoever caught the thief in the latest step. */
  captor: string | null = null;
  #tuning: Tuning;
  #heldAt = -Infinity;
  readonly #report: (mishap: Mishap) => void;

  constructor(file: WaryFile, player: Player, report: (mishap: Mishap) => void = () => {}) {
    this.player = player;
    this.puppet = new Puppet(player, (strayed) => report({ step: this.step, strayed }));
    this.#tuning = tuningOf(profilesOf(file, true));
    this.#report = report;
  }

  /** Whether it changed anything. */
  tune(tuning: Tuning): boolean {
    const old = this.#tuning;
    const changed = tuning.text === old.text ? 0 : this.player.world.reload(tuning.text);
    this.#tuning = tuning;
    return changed > 0 || tuning.smells !== old.smells;
  }

  /** Applies those that were made at the present step. */
  catchUp(retunes: readonly Retune[]): void {
    retunes.filter(({ step }) => step === this.step).forEach(({ tuning }) => this.tune(tuning));
  }

  advance(move: Move | undefined): void {
    this.puppet.perform(move, { step: this.step, leavesScent: this.#tuning.smells });
    this.#stepPastFailures();
    this.step++;
    this.captor = move ? this.#newCaptor(move.name) : null;
  }

  save(): Saved {
    const { step, player, puppet } = this;
    return { step, bytes: player.save(), tuning: this.#tuning, taken: puppet.taken, heldAt: this.#heldAt };
  }

  load({ step, bytes, tuning, taken, heldAt }: Saved): void {
    this.tune(tuning);
    this.player.load(bytes);
    this.puppet.taken = taken;
    this.step = step;
    this.#heldAt = heldAt;
  }

  /** After an entry fails, the player's next call goes on with the rest of that step. */
  #stepPastFailures(): void {
    while (this.player.progress.step === this.step) {
      try {
        this.player.step();
      } catch (error) {
        if (!(error instanceof WaryError && error.place?.line)) {
          throw error;
        }
        this.#report({ step: this.step, entry: error.place });
      }
    }
  }

  #newCaptor(name: string): string | null {
    const { player } = this;
    const thief = player.actor(name);
    const captor = thief?.exists && captorOf(player, thief, new Feet(player.world, thief));
    if (!captor) {
      return null;
    }
    const wasFree = this.step - this.#heldAt > SECONDS_TO_GET_AWAY * player.progress.rate;
    this.#heldAt = this.step;
    return wasFree ? player.nameOf(captor) : null;
  }
}
