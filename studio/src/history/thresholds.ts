import type { Wary } from "wary";
import type { Member } from "../play/roster.ts";
import { valueAt } from "../tuning/profile-edit.ts";

/** The meter at which each stage begins for an observer; one without an awareness block has only the last. */
export function thresholdsOf(wary: Wary, { actor }: Member): Record<string, number> {
  const { awareness } = actor.state().profile?.spec() ?? {};
  const defaults = wary.fields("awareness").filter(({ name }) => name.startsWith("thresholds."));
  const levels = defaults.map(({ name, initial }) => [
    name.split(".")[1],
    valueAt(awareness, name.split(".")) ?? initial,
  ]);
  return awareness ? (Object.fromEntries(levels) as Record<string, number>) : { aware: 1 };
}
