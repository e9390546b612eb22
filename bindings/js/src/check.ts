// The checker, for a profile's def.
import type { Engine } from "./engine.js";
import * as abi from "./generated/abi.js";
import { readDoubles, readStruct } from "./structs.js";

/** Seconds for each stage; Infinity for never. */
export type StageTimes = Record<abi.Stage, number>;

/** How long an intruder who appears straight ahead, in the open, takes to raise each stage. */
export interface Timing {
  distance: number;
  light: number;
  seconds: StageTimes;
}

function stageTimes(engine: Engine, address: number): StageTimes {
  const stages = Object.keys(abi.ENUMS.stage);
  return Object.fromEntries(
    readDoubles(engine, address, stages.length).map((time, i) => [stages[i], time]),
  ) as StageTimes;
}

function listOf<T>(
  engine: Engine,
  call: typeof engine.c.wary_check,
  def: number,
  stride: number,
  read: (item: number) => T,
): T[] {
  const cause = () => "the profile cannot be checked, as it needs a registered function";
  return engine.list(
    stride,
    (items, room, count) => engine.check(call(def, 0, items, stride, room, count), cause),
    read,
  );
}

/** @internal */
export function warningsOf(engine: Engine, def: number): abi.WaryWarning[] {
  return listOf(engine, engine.c.wary_check, def, abi.WARNING.size, (item) =>
    readStruct({ engine }, abi.WARNING, item),
  );
}

/** @internal */
export function timingsOf(engine: Engine, def: number): Timing[] {
  const { at, size } = abi.TIMING;
  return listOf(engine, engine.c.wary_check_timings, def, size, (item) => ({
    distance: engine.double(item + at.distance),
    light: engine.double(item + at.light),
    seconds: stageTimes(engine, item + at.seconds),
  }));
}
