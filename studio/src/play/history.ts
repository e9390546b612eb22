// What a run has been through: snapshots to scrub from, meters to plot and events to list.
import type { Actor, Reason, Stage, WorldEvent } from "wary";
import { brief } from "../dom.ts";
import type { Roster } from "./roster.ts";

const SNAPSHOT_BUDGET = 200e6;
const MOST_ENTRIES = 20_000;

export interface Sample {
  step: number;
  roster: Roster;
  meters: Float32Array;
}

export interface LogEntry {
  step: number;
  time: number;
  type: WorldEvent["type"];
  observer: string;
  text: string;
  stage?: Stage;
  /** The ally who passed the word. */
  from?: string;
}

const SEARCH_ENDINGS: Partial<Record<Reason, string>> = {
  cleared: "nowhere left to look",
  timeout: "time is up",
  unreachable: "no way there",
  relieved: "a nearer ally took over",
  diverted: "something worse came up",
  stopped: "called off",
};

function describe(event: WorldEvent, nameOf: (actor: Actor) => string): string {
  const target = event.target ? nameOf(event.target) : "nobody";
  switch (event.type) {
    case "sensed":
      return `${event.sense} sensed ${target}`;
    case "lost":
      return `${event.sense} lost ${target} (${event.reason})`;
    case "expired":
      return `${event.sense} no longer remembers ${target}`;
    case "stage":
      return `${event.from} → ${event.to} about ${target}`;
    case "forgotten":
      return `forgot ${target}`;
    case "target":
      return `${event.selector} chose ${target}`;
    case "engage":
      return `${event.selector} ${event.value ? `engages ${target}` : "stops engaging"}`;
    case "relayed":
      return `${nameOf(event.from)} told of ${target}`;
    case "evidence":
      return `found evidence: ${event.name}`;
    case "stimulus":
      return `${event.sense} got ${event.tag ?? "a stimulus"} from ${target}`;
    case "missing":
      return `${event.sense} found ${target} gone`;
    case "search_began":
      return `began to search for ${target}`;
    case "search_ended":
      return event.reason === "found"
        ? `search found ${target}`
        : `stopped searching for ${target} (${SEARCH_ENDINGS[event.reason] ?? event.reason})`;
    case "place":
      return event.position
        ? `${event.name} chose [${event.position.map((value) => brief(value, 1)).join(", ")}]`
        : `${event.name} has no place now`;
  }
}

export class History {
  samples: Sample[] = [];
  log: LogEntry[] = [];
  /** The furthest step that has been recorded. */
  frontier = 0;
  #snapshots: { step: number; bytes: Uint8Array }[] = [];
  #spacing: number;

  constructor(rate: number) {
    this.#spacing = Math.ceil(rate / 2);
  }

  /** A large world is saved less often, so that saving stays a small part of playing. */
  offerSnapshot(step: number, save: () => Uint8Array): void {
    const last = this.#snapshots.at(-1);
    if (last && step - last.step < Math.max(this.#spacing, last.bytes.length / 50_000)) {
      return;
    }
    this.#snapshots.push({ step, bytes: save() });
    if (this.#snapshots.reduce((sum, { bytes }) => sum + bytes.length, 0) > SNAPSHOT_BUDGET) {
      this.#snapshots = this.#snapshots.filter((_, i) => i % 2 === 0);
      this.#spacing = 2 * (step - (last?.step ?? 0));
    }
  }

  snapshotBefore(step: number): { step: number; bytes: Uint8Array } {
    return this.#snapshots.findLast((snapshot) => snapshot.step <= step) ?? this.#snapshots[0];
  }

  note(step: number, event: WorldEvent, nameOf: (actor: Actor) => string): void {
    this.log.push({
      step,
      time: event.time,
      type: event.type,
      observer: nameOf(event.observer),
      text: describe(event, nameOf),
      stage: event.type === "stage" ? event.to : undefined,
      from: event.type === "relayed" ? nameOf(event.from) : undefined,
    });
    if (this.log.length > MOST_ENTRIES) {
      this.log.splice(0, MOST_ENTRIES / 2);
    }
  }

  forgetAfter(step: number): void {
    if (step < this.frontier) {
      const past = (item: { step: number }) => item.step <= step;
      this.samples = this.samples.filter(past);
      this.log = this.log.filter(past);
      this.#snapshots = this.#snapshots.filter(past);
      this.frontier = step;
    }
  }
}
