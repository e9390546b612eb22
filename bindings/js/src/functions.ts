// Functions of the game's that profiles call by name, and rays that its own physics answers.
import type { Actor } from "./actor.js";
import type { Callback } from "./engine.js";
import { RAY, UNSET, type WaryRay } from "./generated/abi.js";
import type { Link } from "./link.js";
import { readDoubles, readStruct, writeStruct } from "./structs.js";
import { refuse, type Vec3 } from "./values.js";

/** They may read the world but not change it; a custom sense may also report stimuli and write its blackboard. */
export interface HostFunctions {
  /** Maps a raw strength or a combined score. It must depend on its argument alone. */
  normalizer: (value: number) => number;
  /** A selector's test; null without data. */
  test: (observer: Actor, target: Actor) => number | null;
  /** A place's test of one position; null without data. */
  place_test: (observer: Actor, position: Vec3) => number | null;
  /** An attribute of actors that do not store it. */
  attribute: (actor: Actor) => number | null;
  /** Scores a selector's candidates in one batch, given their perception scores; null rejects one. */
  query: (observer: Actor, targets: Actor[], scores: number[]) => (number | null)[];
  /** A custom sense, called when it is due. */
  sense: (observer: Actor, sense: string) => void;
}

/** Gives a ray's transmission, from 0 (blocked) to 1 (clear), or that with what blocked it and how far along. */
export type RayCaster = (ray: WaryRay) => number | Partial<Pick<WaryRay, "transmission" | "fraction" | "blocker">>;

function adapters(link: Link): { [Kind in keyof HostFunctions]: (fn: HostFunctions[Kind]) => Callback } {
  const { engine } = link;
  const actor = (id: bigint | number) => link.known("actor", Number(id));
  return {
    normalizer: (fn) => fn,
    test: (fn) => (_: number, observer: bigint, target: bigint) => fn(actor(observer), actor(target)) ?? UNSET,
    place_test: (fn) => (_: number, observer: bigint, position: number) =>
      fn(actor(observer), readDoubles(engine, position, 3) as Vec3) ?? UNSET,
    attribute: (fn) => (_: number, id: bigint) => fn(actor(id)) ?? UNSET,
    sense: (fn) => (_: number, observer: bigint, sense: number) => fn(actor(observer), link.nameText(sense) ?? ""),
    query: (fn) => (_: number, observer: bigint, ids: number, scores: number, length: number) => {
      const targets = Array.from({ length }, (_item, i) => actor(engine.long(ids + 8 * i)));
      const answers = fn(actor(observer), targets, readDoubles(engine, scores, length));
      targets.forEach((_target, i) => engine.setDouble(scores + 8 * i, answers[i] ?? UNSET));
    },
  };
}

/** @internal */
export function register<Kind extends keyof HostFunctions>(
  link: Link,
  kind: Kind,
  name: string,
  fn: HostFunctions[Kind],
): void {
  const all = adapters(link);
  const adapt = Object.hasOwn(all, kind) ? all[kind] : refuse("kind", kind, `one of ${Object.keys(all).join(", ")}`);
  const registrars = {
    normalizer: link.c.wary_register_normalizer,
    test: link.c.wary_register_test,
    place_test: link.c.wary_register_place_test,
    attribute: link.c.wary_register_attribute,
    query: link.c.wary_register_query,
    sense: link.c.wary_register_sense,
  };
  link.install(kind, name, adapt(typeof fn === "function" ? fn : refuse(name, fn, "a function")), (...callback) =>
    registrars[kind](link.world, link.engine.putText(name), ...callback),
  );
}

/** @internal */
export function setRayCaster(link: Link, caster: RayCaster | null): void {
  const answer = (rays: number, stride: number, count: number) => {
    for (let ray = rays; caster && ray < rays + count * stride; ray += stride) {
      const result = caster(readStruct(link, RAY, ray));
      writeStruct(link, RAY, ray, typeof result === "object" ? result : { transmission: Number(result) });
    }
  };
  link.install("rays", "", answer, (fn, context) => link.c.wary_world_set_rays(link.world, caster ? fn : 0, context));
}
