import type { Engine } from "./engine.js";
import { type DefKind, ENUMS, PROFILE_DEF } from "./generated/abi.js";
import type { ProfileSpec } from "./generated/specs.js";
import { Handle } from "./handle.js";
import { WaryError } from "./values.js";

/** The senses, awareness, relay, selectors, search and places that observers share. */
export class Profile extends Handle {
  get name(): string {
    const { engine } = this.link;
    return engine.text(engine.uint(this.#def() + PROFILE_DEF.at.name));
  }

  /** What differs from the defaults, with every name and `extends` resolved. */
  spec(): ProfileSpec {
    return specOf(this.link.engine, "profile", this.#def()) as ProfileSpec;
  }

  /** Refused while an actor has it. */
  remove(): void {
    this.link.check(this.link.c.wary_profile_destroy(this.link.world, this.key));
  }

  #def(): number {
    const def = this.link.c.wary_profile_get(this.link.world, this.key);
    if (def === 0) {
      throw new WaryError("stale_id", "the profile has been removed");
    }
    return def;
  }
}

/** @internal */
export function specOf(engine: Engine, kind: DefKind, def: number): unknown {
  const write = (text: number, room: number, length: number) =>
    engine.c.wary_def_write(ENUMS.def_kind[kind], def, 0, ENUMS.format.json, text, room, length);
  return JSON.parse(engine.writtenText(write, `the ${kind} cannot be written`)) as unknown;
}

/** @internal For a file made from a spec: a line and column would be those of text that the caller never saw. */
export function withoutFilePlace<T>(label: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof WaryError && error.place
      ? new WaryError(error.code, `${label}: ${error.place.message}`)
      : error;
  }
}

/** @internal JSON has no Infinity or NaN, and would turn both into null, which a file reads as the default. */
export function textOfSpec(spec: object): string {
  return JSON.stringify(spec, (_, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? (value > 0 ? "unlimited" : String(value)) : value,
  );
}
