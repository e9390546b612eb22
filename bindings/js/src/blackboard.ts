import type { Actor } from "./actor.js";
import { wordOf } from "./engine.js";
import { ENUMS, type Relation, type Stage, VALUE, type WaryValue } from "./generated/abi.js";
import { Handle } from "./handle.js";
import { writeStruct } from "./structs.js";
import type { Options, Vec3, VectorLike } from "./values.js";

export type Fact = null | boolean | number | string | Vec3 | Actor;

/** What a key holds, as far as its name tells. */
export type FactOf<Key extends string> = Key extends "stage"
  ? Stage
  : Key extends "awareness" | "wariness" | "wariness_floor" | `${string}.score`
    ? number
    : Key extends
          | `is_${Exclude<Stage, "unaware">}`
          | `${string}.${"visible" | "engage" | "missing" | "waiting"}`
          | "search.active"
      ? boolean
      : Key extends `${string}.${"target" | "source"}`
        ? Actor | null
        : Key extends `${string}.${"position" | "via"}` | "search.look"
          ? Vec3 | null
          : Key extends `${string}.relation`
            ? Relation | null
            : Fact;

function factOf({ type, number, name, id, vector }: WaryValue): Fact {
  switch (type) {
    case "stage":
    case "relation":
      return wordOf<string>(ENUMS[type], number);
    default:
      return { null: null, flag: number !== 0, number, id, vector, name }[type];
  }
}

function valueOf(fact: Fact | VectorLike): Options<WaryValue> {
  if (fact === null) {
    return { type: "null" };
  } else if (typeof fact === "boolean" || typeof fact === "number") {
    return { type: typeof fact === "number" ? "number" : "flag", number: Number(fact) };
  } else if (typeof fact === "string") {
    return { type: "name", name: fact };
  }
  return fact instanceof Handle ? { type: "id", id: fact } : { type: "vector", vector: fact };
}

/** What a state machine or behaviour tree reads of one observer: "stage", "focus.target", "ears.position"... */
export class Blackboard {
  readonly #observer: Actor;

  /** @internal */
  constructor(observer: Actor) {
    this.#observer = observer;
  }

  get<Key extends string>(key: Key): FactOf<Key> {
    const { link, key: observer } = this.#observer;
    const value = link.get(VALUE, (...into) =>
      link.c.wary_blackboard_get(link.world, observer, link.name(key), ...into),
    );
    return factOf(value) as FactOf<Key>;
  }

  /** Writes a key of your own; null removes it. */
  set(key: string, fact: Fact | VectorLike): void {
    const { link, key: observer } = this.#observer;
    link.call(() => {
      const value = link.engine.borrow(VALUE.size);
      writeStruct(link, VALUE, value, valueOf(fact));
      return link.c.wary_blackboard_set(link.world, observer, link.name(key), value, VALUE.size);
    });
  }

  /** The built-in keys, then your own. */
  keys(): string[] {
    const { link, key: observer } = this.#observer;
    const read = (name: number) => link.nameText(link.engine.uint(name)) ?? "";
    return link.list(4, (...into) => link.c.wary_blackboard_keys(link.world, observer, ...into), read);
  }

  all(): Record<string, Fact> {
    return Object.fromEntries(this.keys().map((key) => [key, this.get(key)]));
  }
}
