// An event in the few words that the log keeps of it, and as a line for people.
import type { Reason, Stage, Vec3, WorldEvent } from "wary";
import { brief } from "../dom.ts";

export interface Gist {
  type: WorldEvent["type"];
  target: string;
  /** The sense, selector, place, evidence, ally, or the stage that was left. */
  subject: string;
  /** The reason, the tag, or the stage that was reached. */
  detail: string;
  /** Of a place. */
  position: Vec3 | null;
}

const SEARCH_ENDINGS: Partial<Record<Reason, string>> = {
  cleared: "nowhere left to look",
  timeout: "time is up",
  unreachable: "no way there",
  relieved: "a nearer ally took over",
  diverted: "something worse came up",
  stopped: "called off",
};

export const placeText = (position: Vec3): string => `[${position.map((value) => brief(value, 1)).join(", ")}]`;

/** A gist's `subject` and `detail`. `ally` names the sender of a relayed event. */
export function wordsOf(event: WorldEvent, ally: string): [subject: string, detail: string] {
  switch (event.type) {
    case "sensed":
    case "expired":
    case "missing":
      return [event.sense, ""];
    case "lost":
      return [event.sense, event.reason];
    case "stimulus":
      // One from nobody is its own target, which is already named by the tag.
      return [event.sense, event.target?.unknownNumber ? "" : (event.tag ?? "a stimulus")];
    case "stage":
      return [event.from, event.to];
    case "target":
      return [event.selector, ""];
    case "engage":
      return [event.selector, event.value ? "on" : ""];
    case "relayed":
      return [ally, ""];
    case "evidence":
    case "place":
      return [event.name, ""];
    case "search_ended":
      return ["", event.reason];
    case "forgotten":
    case "search_began":
      return ["", ""];
  }
}

export const stageOf = ({ type, detail }: Gist): Stage | undefined =>
  type === "stage" ? (detail as Stage) : undefined;

export function describe({ type, target, subject, detail, position }: Gist): string {
  const whom = target || "nobody";
  switch (type) {
    case "sensed":
      return `${subject} sensed ${whom}`;
    case "lost":
      return `${subject} lost ${whom} (${detail})`;
    case "expired":
      return `${subject} no longer remembers ${whom}`;
    case "stage":
      return `${subject} → ${detail} about ${whom}`;
    case "forgotten":
      return `forgot ${whom}`;
    case "target":
      return `${subject} chose ${whom}`;
    case "engage":
      return `${subject} ${detail ? `engages ${whom}` : "stops engaging"}`;
    case "relayed":
      return `${subject} told of ${whom}`;
    case "evidence":
      return `found evidence: ${subject}`;
    case "stimulus":
      return `${subject} got ${[detail, target].filter(Boolean).join(" from ") || "a stimulus"}`;
    case "missing":
      return `${subject} found ${whom} gone`;
    case "search_began":
      return `began to search for ${whom}`;
    case "search_ended":
      return detail === "found"
        ? `search found ${whom}`
        : `stopped searching for ${whom} (${SEARCH_ENDINGS[detail as Reason] ?? detail})`;
    case "place":
      return position ? `${subject} chose ${placeText(position)}` : `${subject} has no place now`;
  }
}
