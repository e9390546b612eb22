// A file's profiles as text, which outlives the file and can be sent to a worker.
import type { ProfileSpec, WaryFile } from "wary";

export interface Tuning {
  /** For `World.reload()`. */
  text: string;
  /** Whether anyone can smell, so that the thief should leave a scent. */
  smells: boolean;
}

/** Other tuning, from the end of a step on. */
export interface Retune {
  step: number;
  tuning: Tuning;
}

export function profilesOf(file: WaryFile, withPresets: boolean): Record<string, ProfileSpec> {
  const assets = file.assets().filter(({ kind, preset }) => kind === "profile" && (withPresets || !preset));
  return Object.fromEntries(assets.map(({ name }) => [name, file.spec("profile", name)]));
}

export function tuningOf(profiles: Record<string, ProfileSpec>): Tuning {
  const senses = Object.values(profiles).flatMap(({ senses }) => Object.values(senses ?? {}));
  return {
    text: JSON.stringify({ wary: 1, profiles }),
    smells: senses.some((sense) => typeof sense === "object" && sense?.type === "smell"),
  };
}
