// What a run has been through: meters to plot and events to list.
import type { Actor, Reason, Stage, WorldEvent } from "wary";
import { brief } from "../dom.ts";
import type { Roster } from "./roster.ts";
import type { Run } from "./run.ts";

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

  /** After each step that is played for the first time. */
  note(run: Run): void {
    const { step, roster } = run;
    this.frontier = step;
    if (step % Math.ceil(run.rate / (roster.isCrowd ? 5 : 20)) === 0) {
      this.samples.push({ step, roster, meters: new Float32Array(roster.minds.readNumbers("awareness")) });
    }
    run.world.events().forEach((event) => this.#log(step, event, run.nameOf));
  }

  #log(step: number, event: WorldEvent, nameOf: (actor: Actor) => string): void {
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
      this.frontier = step;
    }
  }
}
