import type { Actor } from "wary";
import type { Run } from "./run.ts";

/** A noise from nobody is "?1" in files, which would read as a fault on a page. */
export function nameOf(run: Run, actor: Actor): string {
  return run.player.nameOf(actor).replace(/^\?(\d+)$/, "unknown $1");
}
