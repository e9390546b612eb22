import type { Actor } from "./actor.js";
import type { Engine } from "./engine.js";
import type { WaryFile } from "./file.js";
import * as abi from "./generated/abi.js";
import type { Link } from "./link.js";
import { countOf, numberOf, putDef } from "./structs.js";
import { type Options, refuse, WaryError } from "./values.js";
import { World } from "./world.js";

export type ReplayOptions = Options<abi.WaryReplayDef>;

/** Profiles to reload, as YAML or a file; or a function that changes the world's profiles, and nothing else. */
export type Tuning = string | WaryFile | ((world: World) => void);

/** @internal Borrows a copy of a recording. */
export function putRecording(engine: Engine, recording: Uint8Array): [bytes: number, length: bigint] {
  return ArrayBuffer.isView(recording)
    ? [engine.putBytes(recording), BigInt(recording.byteLength)]
    : refuse("the recording", recording, "a Uint8Array");
}

/** @internal A replay's world. Nobody here made its actors, so only the replay can name those that are gone. */
export function worldOf(engine: Engine, replay: number): World {
  const world = new World(engine, engine.c.wary_replay_world(replay), false);
  world.link.replay = replay;
  return world;
}

/** @internal */
export function progressOf(link: Link): abi.WaryReplayProgress {
  return link.get(abi.REPLAY_PROGRESS, (...into) => link.c.wary_replay_get(link.replay, ...into));
}

/** Plays a recording in a world of its own. Call `dispose()` when done with it. */
export class Replay {
  /** Ask it anything; a change to it makes the replay diverge. An actor's `name` is such as "guard" or "guard@7". */
  readonly world: World;
  readonly #engine: Engine;
  readonly #tuneContext: number;
  #tune: ((world: World) => void) | null = null;

  /** @internal */
  constructor(engine: Engine, recording: Uint8Array, options: ReplayOptions) {
    this.#engine = engine;
    this.world = engine.scope(() => {
      const room = abi.ENUMS.limit.message_bytes;
      const def = putDef({ engine }, abi.REPLAY_DEF, engine.c.wary_replay_def_init, options);
      const [replay, message] = [engine.borrow(4), engine.borrow(room)];
      const status = engine.c.wary_replay_create(...putRecording(engine, recording), def, replay, message, room);
      engine.check(status, () => engine.text(message));
      return worldOf(engine, engine.uint(replay));
    });
    this.#tuneContext = engine.hold(() => {
      this.#tune?.(this.world);
      return true;
    });
  }

  /** Its world goes with it. */
  dispose(): void {
    this.#engine.refuseInCallback("dispose of a replay");
    this.#engine.c.wary_replay_destroy(this.world.link.replay);
    this.#engine.release(this.#tuneContext);
    this.world.link.close();
  }

  /** Where it stands, and the first steps that diverged or asked what the game never answered. */
  get progress(): abi.WaryReplayProgress {
    return progressOf(this.#link);
  }

  /** Plays the game's next step, after which the world has its events. False if there is none. */
  step(): boolean {
    const link = this.#link;
    const status = link.c.wary_replay_step(link.replay);
    const isOver = status === abi.ENUMS.status_code.not_found;
    link.check(isOver ? abi.ENUMS.status_code.ok : status);
    return !isOver;
  }

  /** Goes to the end of the first step that ends at or after `time` on the game's clock, or as near as it can. */
  seek(time: number): void {
    this.seekStep(this.stepAt(time));
  }

  /** Goes to the end of a step, or to the start for 0. A game that loads or rolls back repeats times, but not these. */
  seekStep(step: number): void {
    const link = this.#link;
    link.check(link.c.wary_replay_seek(link.replay, countOf("step", step)));
  }

  /** The step that `seek(time)` goes to. */
  stepAt(time: number): number {
    const link = this.#link;
    const seconds = Number.isNaN(time) ? refuse("time", time, "a number") : numberOf("time", time);
    return link.c.wary_replay_step_at(link.replay, seconds);
  }

  /** The game's clock at the end of a step, or at the start for 0. */
  timeAt(step: number): number {
    const link = this.#link;
    return link.c.wary_replay_time_at(link.replay, countOf("step", step));
  }

  /**
   * What if: plays the same calls with other tuning from the present step on. The tuning is
   * applied again whenever the game makes or changes a profile. Null goes back to the game's own.
   */
  retune(tuning: Tuning | null): void {
    const link = this.#link;
    this.#engine.refuseInCallback("retune a replay");
    this.#tune = tuning === null || typeof tuning === "function" ? tuning : (world) => world.reload(tuning);
    try {
      link.check(link.c.wary_replay_retune(link.replay, this.#tune ? link.c.callback_tune() : 0, this.#tuneContext));
    } catch (error) {
      // Otherwise every later seek would fail in the same way.
      this.#tune = null;
      link.c.wary_replay_retune(link.replay, 0, 0);
      throw error;
    }
  }

  /** The name of every actor that the recording ever has. */
  cast(): string[] {
    const { c, engine, replay } = this.#link;
    const names = [];
    for (let name; (name = c.wary_replay_cast_at(replay, names.length));) {
      names.push(engine.text(name));
    }
    return names;
  }

  /** The actor that has this name at the present step, or last had it. */
  actor(name: string): Actor | null {
    const link = this.#link;
    const id = link.engine.scope(() => link.c.wary_replay_id(link.replay, link.engine.putText(name)));
    return link.handle("actor", Number(id));
  }

  get #link(): Link {
    if (this.world.link.closed) {
      throw new WaryError("stale_id", "the replay has been disposed of");
    }
    return this.world.link;
  }
}
