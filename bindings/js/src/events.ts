import type { Actor } from "./actor.js";
import { ENUMS, EVENT, type EventType, type Reason, type Stage } from "./generated/abi.js";
import type { Link } from "./link.js";
import { readDoubles } from "./structs.js";
import type { Vec3 } from "./values.js";

interface Happening {
  /** When it happened, which may be inside the step. */
  time: number;
  observer: Actor;
  /**
   * Where the observer takes the stimulus to be: that of the event's sense, or else the one that best places the target.
   * For a search it is where the news put the target, and for a place the new choice, or null.
   */
  position: Vec3 | null;
  /** The stimulus's raw strength. */
  strength: number;
  tag: string | null;
}

/** The fields are those of the JSON lines of `wary run`. An event may name an actor that is gone. */
export type WorldEvent = Happening &
  (
    | { type: "sensed" | "expired" | "missing"; target: Actor; sense: string }
    | { type: "stimulus"; target: Actor | null; sense: string }
    | { type: "lost"; target: Actor; sense: string; reason: Reason }
    | { type: "stage"; target: Actor; from: Stage; to: Stage }
    | { type: "forgotten"; target: Actor; reason: Reason }
    | { type: "target"; target: Actor | null; selector: string; previous: Actor | null; score: number }
    | { type: "engage"; target: Actor | null; selector: string; value: boolean }
    | { type: "relayed"; target: Actor; from: Actor }
    | { type: "evidence"; target: Actor; name: string }
    | { type: "search_began"; target: Actor }
    | { type: "search_ended"; target: Actor; reason: Reason }
    | { type: "place"; target: null; name: string; score: number }
  );

// These enums count from 0, so a value is an index.
const TYPES = Object.keys(ENUMS.event_type) as EventType[];
const STAGES = Object.keys(ENUMS.stage);
const REASONS = Object.keys(ENUMS.reason);
const { at, size } = EVENT;

// Written out, since a crowd has hundreds of events a step and each needs few of the struct's fields.
function readEvent(link: Link, address: number): unknown {
  const { engine } = link;
  const type = TYPES[engine.uint(address + at.type)];
  const event = {
    type,
    time: engine.double(address + at.time),
    observer: link.handle("actor", engine.long(address + at.observer)),
    target: link.handle("actor", engine.long(address + at.target)),
    position: engine.uint(address + at.hasPosition) ? readDoubles(engine, address + at.position, 3) : null,
    strength: engine.double(address + at.strength),
    tag: link.nameText(engine.uint(address + at.tag)),
  };
  return Object.assign(event, detailsOf(link, type, address));
}

function detailsOf(link: Link, type: EventType, address: number): object {
  const { engine } = link;
  const other = link.handle("actor", engine.long(address + at.other));
  const name = link.nameText(engine.uint(address + at.name));
  const reason = REASONS[engine.uint(address + at.reason)];
  switch (type) {
    case "sensed":
    case "expired":
    case "stimulus":
    case "missing":
      return { sense: name };
    case "lost":
      return { sense: name, reason };
    case "stage":
      return { from: STAGES[engine.uint(address + at.fromStage)], to: STAGES[engine.uint(address + at.toStage)] };
    case "forgotten":
    case "search_ended":
      return { reason };
    case "target":
      return { selector: name, previous: other, score: engine.double(address + at.score) };
    case "engage":
      return { selector: name, value: engine.uint(address + at.engage) !== 0 };
    case "relayed":
      return { from: other };
    case "evidence":
      return { name };
    case "search_began":
      return {};
    case "place":
      return { name, score: engine.double(address + at.score) };
  }
}

/** @internal */
export function readEvents(link: Link): WorldEvent[] {
  const call = (items: number, room: number, count: number) =>
    link.c.wary_events_read(link.world, items, size, room, count);
  return link.list(size, call, (event) => readEvent(link, event) as WorldEvent);
}
