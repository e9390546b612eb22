// The checker, for a profile's def.
import type { Engine } from "./engine.js";
import * as abi from "./generated/abi.js";
import { numberOf, putDef, readDoubles, readStruct } from "./structs.js";
import { refuse } from "./values.js";
import { World } from "./world.js";

export interface CheckOptions {
  /** The observer's; 1 by default. */
  acuity?: number;
  /** The intruder's in timings, in metres a second, for a `motion_curve`; 0 by default. */
  speed?: number;
  /** In metres, to time at; by default, round numbers out to the longest range. */
  distances?: readonly number[];
  /** Called on each scratch world that a timing is run in: register the profile's normalizers here. */
  setup?: (world: World) => void;
}

/** Seconds for each stage; Infinity for never. */
export type StageTimes = Record<abi.Stage, number>;

/** How long an intruder who appears straight ahead, in the open, takes to raise each stage. */
export interface Timing {
  distance: number;
  light: number;
  seconds: StageTimes;
}

/** How long a full meter takes to fall back to each stage once the intruder has gone, and to be forgotten. */
export interface Calming {
  seconds: StageTimes;
  forgotten: number;
}

function stageTimes(engine: Engine, address: number): StageTimes {
  const stages = Object.keys(abi.ENUMS.stage);
  return Object.fromEntries(
    readDoubles(engine, address, stages.length).map((time, i) => [stages[i], time]),
  ) as StageTimes;
}

/** Lends `work` a wary_check_def that holds the options. */
function withOptions<T>(
  engine: Engine,
  { acuity, speed, distances = [], setup }: CheckOptions,
  work: (def: number) => T,
): T {
  const { at } = abi.CHECK_DEF;
  const worlds: World[] = [];
  const context = engine.hold((pointer: number) => {
    const world = new World(engine, pointer, false);
    worlds.push(world);
    setup?.(world);
  });
  try {
    return engine.scope(() => {
      const metres = Array.isArray(distances) ? (distances as number[]) : refuse("distances", distances, "a list");
      const def = putDef({ engine }, abi.CHECK_DEF, engine.c.wary_check_def_init, { acuity, speed });
      engine.setUint(def + at.distances, engine.putBytes(Float64Array.from(metres, (n) => numberOf("a distance", n))));
      engine.setUint(def + at.distanceCount, metres.length);
      engine.setUint(def + at.setup, engine.c.callback_setup());
      engine.setUint(def + at.context, context);
      return work(def);
    });
  } finally {
    worlds.forEach((world) => world.link.close());
    engine.release(context);
  }
}

function requireOk(engine: Engine, status: number): void {
  engine.check(status, () =>
    status === abi.ENUMS.status_code.not_found
      ? "the profile cannot be checked, as it needs a registered function: register it in `setup`"
      : status === abi.ENUMS.status_code.invalid
        ? "the profile cannot be checked, as `acuity`, `speed` or one of `distances` is out of range"
        : "there is no room to check the profile",
  );
}

function listOf<T>(
  engine: Engine,
  call: typeof engine.c.wary_check,
  profile: number,
  options: CheckOptions,
  stride: number,
  read: (item: number) => T,
): T[] {
  return withOptions(engine, options, (def) =>
    engine.list(
      stride,
      (items, room, count) => requireOk(engine, call(profile, def, items, stride, room, count)),
      read,
    ),
  );
}

/** @internal */
export function warningsOf(engine: Engine, profile: number, options: CheckOptions): abi.WaryWarning[] {
  return listOf(engine, engine.c.wary_check, profile, options, abi.WARNING.size, (item) =>
    readStruct({ engine }, abi.WARNING, item),
  );
}

/** @internal */
export function timingsOf(engine: Engine, profile: number, options: CheckOptions): Timing[] {
  const { at, size } = abi.TIMING;
  return listOf(engine, engine.c.wary_check_timings, profile, options, size, (item) => ({
    distance: engine.double(item + at.distance),
    light: engine.double(item + at.light),
    seconds: stageTimes(engine, item + at.seconds),
  }));
}

/** @internal */
export function calmingOf(engine: Engine, profile: number, options: CheckOptions): Calming {
  const { at, size } = abi.CALMING;
  return withOptions(engine, options, (def) => {
    const result = engine.borrow(size);
    requireOk(engine, engine.c.wary_check_calming(profile, def, result, size));
    return { seconds: stageTimes(engine, result + at.seconds), forgotten: engine.double(result + at.forgotten) };
  });
}
