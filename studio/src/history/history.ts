// What a run has been through: meters to plot, events to list, noises to recall, and what to call those from nobody.
import type { Actor, WorldEvent } from "wary";
import type { Roster } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import { EventLog } from "./event-log.ts";
import { wordsOf } from "./event-text.ts";
import { Meters } from "./meters.ts";
import { nameOf, Unknowns } from "./names.ts";
import { Noises } from "./noises.ts";

/** How many calls are kept, and how far back `log` goes. */
const MOST_CALLS = 200_000;
const RECENT_SECONDS = 2;

/** One ally's word reaching another. */
export interface Call {
  step: number;
  time: number;
  observer: string;
  from: string;
}

export class History {
  readonly meters = new Meters();
  readonly events = new EventLog();
  readonly noises = new Noises();
  readonly unknowns = new Unknowns();
  /** The furthest step that has been recorded. */
  frontier = 0;
  /** Counts the changes, so that a panel can tell whether there is anything new to draw. */
  version = 0;
  #calls: Call[] = [];
  #run: Run | null = null;
  /** The names of actors, null for a target from nobody. They hold while the roster does. */
  readonly #names = new Map<Actor, string | null>();
  #namedRoster: Roster | null = null;

  /** The calls between allies in the last seconds before the run's present step. */
  get log(): Call[] {
    const { step, rate } = this.#run ?? { step: 0, rate: 0 };
    return this.#calls.slice(this.#callsBy(step - RECENT_SECONDS * rate), this.#callsBy(step));
  }

  /** After each step that is played for the first time. */
  note(run: Run): void {
    const { step, roster, time } = run;
    this.#run = run;
    this.frontier = step;
    this.version++;
    if (roster !== this.#namedRoster) {
      this.#names.clear();
      this.#namedRoster = roster;
    }
    this.meters.note(run);
    run.world.events().forEach((event) => this.#log(run, time, event));
    this.noises.note(run);
    if (this.#calls.length > MOST_CALLS) {
      this.#calls.splice(0, MOST_CALLS / 4);
    }
  }

  forgetAfter(step: number): void {
    if (step < this.frontier) {
      [this.meters, this.events, this.noises, this.unknowns].forEach((part) => part.forgetAfter(step));
      this.#calls.length = this.#callsBy(step);
      this.#names.clear();
      this.frontier = step;
      this.version++;
    }
  }

  #log(run: Run, now: number, event: WorldEvent): void {
    const { type, time, position } = event;
    const observer = this.#nameOf(run, event.observer) ?? "";
    const target = event.target
      ? (this.#nameOf(run, event.target) ?? this.unknowns.note(run, event, event.target))
      : "";
    const from = type === "relayed" ? (this.#nameOf(run, event.from) ?? "") : "";
    const [subject, detail] = wordsOf(event, from);
    this.events.add(observer, run.step, now - time, { type, target, subject, detail, position });
    if (from) {
      this.#calls.push({ step: run.step, time, observer, from });
    }
  }

  #nameOf(run: Run, actor: Actor): string | null {
    let name = this.#names.get(actor);
    if (name === undefined) {
      this.#names.set(actor, (name = actor.unknownNumber ? null : nameOf(run, actor)));
    }
    return name;
  }

  #callsBy(step: number): number {
    let [low, high] = [0, this.#calls.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = this.#calls[middle].step <= step ? [middle + 1, high] : [low, middle];
    }
    return low;
  }
}
