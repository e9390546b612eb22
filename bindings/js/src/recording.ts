// A world's recording, to a ring or to the game's writer.
import { ENUMS, RECORDING_DEF, RECORDING_STATUS, type WaryRecordingDef } from "./generated/abi.js";
import type { StatusCode, WaryRecordingStatus } from "./generated/abi.js";
import { wordOf } from "./engine.js";
import type { Link } from "./link.js";
import { putDef } from "./structs.js";
import { type Options, refuse, WaryError } from "./values.js";

export interface RecordingOptions extends Options<WaryRecordingDef> {
  /**
   * Takes the next bytes, about once a step, in place of the ring. It may keep them, and may only read the world.
   * If it throws, the recording ends there and the game goes on.
   */
  write?: (bytes: Uint8Array<ArrayBuffer>) => void;
  /** Called once after the last `write`, however the recording ends, unless it could not start. */
  close?: () => void;
  /** Actors' names, in the order in which a replay lists them. */
  cast?: readonly string[];
}

export interface RecordingStatus extends Omit<WaryRecordingStatus, "failure"> {
  /** Null unless it ended early. */
  failure: StatusCode | null;
}

function checkOptions({ write, close, cast }: RecordingOptions): void {
  if ((write !== undefined || close !== undefined) && typeof write !== "function") {
    refuse("write", write, "a function");
  } else if (close !== undefined && typeof close !== "function") {
    refuse("close", close, "a function");
  } else if (cast !== undefined && !Array.isArray(cast)) {
    refuse("cast", cast, "an array of names");
  }
}

/** @internal */
export class Recorder {
  readonly #link: Link;
  // The first thing that the writer threw, of which C knows only that the writer failed.
  #thrown: { error: unknown } | null = null;

  constructor(link: Link) {
    this.#link = link;
  }

  start(options: RecordingOptions, init: (def: number, size: number) => void): void {
    checkOptions(options);
    const link = this.#link;
    const { engine } = link;
    const { at } = RECORDING_DEF;
    const { write, close, cast, ...settings } = options;
    const take = (bytes: number, length: bigint) => {
      try {
        if (length > 0) {
          write?.(engine.bytes.slice(bytes, bytes + Number(length)));
        } else {
          close?.();
        }
        return true;
      } catch (error) {
        this.#thrown ??= { error };
        return false;
      }
    };
    link.install("write", "", take, (fn, context) => {
      const def = putDef(link, RECORDING_DEF, init, settings);
      engine.setUint(def + at.write, write ? fn : 0);
      engine.setUint(def + at.context, context);
      if (cast) {
        const names = Uint32Array.from(cast, (name) => engine.putText(name, "a name in cast"));
        engine.setUint(def + at.cast, engine.putBytes(names));
        engine.setUint(def + at.castCount, names.length);
      }
      // A start that is refused leaves an earlier recording, and the cause of its failure, as they are.
      const hasEarlier = this.status().failure !== null;
      const status = link.c.wary_recording_start(link.world, def);
      return hasEarlier ? status : this.#withCause(status);
    });
  }

  status(): RecordingStatus {
    const link = this.#link;
    const status = link.get(RECORDING_STATUS, (...into) => link.c.wary_recording_get(link.world, ...into));
    const failure = status.failure ? wordOf(ENUMS.status_code, status.failure) : null;
    return { ...status, failure, cause: this.#explained(status.cause) };
  }

  stop(): void {
    const link = this.#link;
    const status = link.c.wary_recording_stop(link.world);
    const isStopped = status !== ENUMS.status_code.busy;
    if (isStopped) {
      link.uninstall("write", "");
    }
    link.check(isStopped ? this.#withCause(status) : status);
  }

  #explained(cause: string): string {
    const error = this.#thrown?.error;
    return cause && this.#thrown ? `${cause}: ${error instanceof Error ? error.message : String(error)}` : cause;
  }

  /** For a recording that is over: throws if its writer ended it, and otherwise passes the status on. */
  #withCause(status: number): number {
    const thrown = this.#thrown;
    if (!thrown) {
      return status;
    }
    const { c, engine, world } = this.#link;
    const message = this.#explained(engine.text(c.wary_world_error(world)));
    this.#thrown = null;
    throw Object.assign(new WaryError(wordOf(ENUMS.status_code, status), message), { cause: thrown.error });
  }
}
