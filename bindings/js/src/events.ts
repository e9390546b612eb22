import type { Actor } from "./actor.js";
import { ENUMS, EVENT, type EventType, type Reason, type Stage } from "./generated/abi.js";
import type { Link } from "./link.js";
import { readDoubles } from "./structs.js";
import type { Vec3 } from "./values.js";

interface Happening {
  /** When it happened, which may be inside the step. */
  time: number;
  observer: Actor;
  /** Where the observer takes the stimulus to be: that of the event's sense, or else the one that best places the target. */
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
  );

// These enums count from 0, so a value is an index.
const TYPES = Object.keys(ENUMS.event_type) as EventType[];
const STAGES = Object.keys(ENUMS.stage);
const REASONS = Object.keys(ENUMS.reason);
const { at, size } = EVENT;

// Written out, since a crowd has hundreds of events a step and each needs few of the struct's fields.
function readEvent(link: Link, event: number): unknown {
  const { engine } = link;
  const type = TYPES[engine.uint(event + at.type)];
  const time = engine.double(event + at.time);
  const observer = link.handle("actor", engine.long(event + at.observer));
  const target = link.handle("actor", engine.long(event + at.target));
  const other = link.handle("actor", engine.long(event + at.other));
  const name = link.nameText(engine.uint(event + at.name));
  const reason = REASONS[engine.uint(event + at.reason)];
  const position = engine.uint(event + at.hasPosition) ? readDoubles(engine, event + at.position, 3) : null;
  const strength = engine.double(event + at.strength);
  const tag = link.nameText(engine.uint(event + at.tag));
  switch (type) {
    case "sensed":
    case "expired":
    case "stimulus":
    case "missing":
      return { type, time, observer, target, position, strength, tag, sense: name };
    case "lost":
      return { type, time, observer, target, position, strength, tag, sense: name, reason };
    case "stage": {
      const [from, to] = [STAGES[engine.uint(event + at.fromStage)], STAGES[engine.uint(event + at.toStage)]];
      return { type, time, observer, target, position, strength, tag, from, to };
    }
    case "forgotten":
      return { type, time, observer, target, position, strength, tag, reason };
    case "target":
      return {
        type,
        time,
        observer,
        target,
        position,
        strength,
        tag,
        selector: name,
        previous: other,
        score: engine.double(event + at.score),
      };
    case "engage":
      return {
        type,
        time,
        observer,
        target,
        position,
        strength,
        tag,
        selector: name,
        value: engine.uint(event + at.engage) !== 0,
      };
    case "relayed":
      return { type, time, observer, target, position, strength, tag, from: other };
    case "evidence":
      return { type, time, observer, target, position, strength, tag, name };
  }
}

/** @internal */
export function readEvents(link: Link): WorldEvent[] {
  const call = (items: number, room: number, count: number) =>
    link.c.wary_events_read(link.world, items, size, room, count);
  return link.list(size, call, (event) => readEvent(link, event) as WorldEvent);
}
