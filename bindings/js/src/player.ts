import type { Actor } from "./actor.js";
import type { Engine } from "./engine.js";
import { type WaryFile, withFile } from "./file.js";
import * as abi from "./generated/abi.js";
import type { GroundLink, Lamp, Mesh, Occluder, Zone } from "./level.js";
import type { RecordingOptions } from "./recording.js";
import { progressOf, putRecording, worldOf } from "./replay.js";
import { answering } from "./reply.js";
import { countOf, numberOf, putDef, readDoubles, readStruct } from "./structs.js";
import { type MeshReader, readMesh, replyWithMesh } from "./triangles.js";
import { type Options, refuse, type Vec3, WaryError } from "./values.js";
import { World } from "./world.js";

export type RecordingPlayerOptions = Options<Pick<abi.WaryPlayerDef, "sample" | "simd" | "useOccluders">>;

export interface PlayerOptions extends RecordingPlayerOptions, Options<Pick<abi.WaryPlayerDef, "rate" | "keyframes">> {
  /** In place of the file's. */
  seed?: number | bigint;
  /** Gives the triangles of a mesh that the level names, in metres, or throws. */
  readMesh?: MeshReader;
  /** Gives the bytes of the scenario's `recording`, or throws. By default it is the file's `read`. */
  readRecording?: (path: string) => Uint8Array | undefined;
  /** Called on the new, empty world: register here the functions that the profiles name. A recording needs none. */
  setup?: (world: World) => void;
}

/** A time may be this share of a step late by rounding, and still be that step's. */
const STEP_SLACK = 1e-6;

function replyWithRecording(engine: Engine, reply: number, found: string | Uint8Array): void {
  if (!ArrayBuffer.isView(found)) {
    throw new Error("a recording must be read as a Uint8Array");
  }
  engine.c.wary_reply_text(reply, engine.putBytes(found), found.byteLength);
}

/** Plays a recording, or a file's scenario: moves its actors, applies its script and checks its expectations. */
export class Player {
  /** Read it freely, and change a scenario's; but let the player step it. */
  world!: World;
  readonly #file: WaryFile | undefined;
  readonly #engine: Engine;
  #player = 0;
  #tuning: WaryFile | null = null;

  /** @internal It is given a file or a recording. */
  constructor(
    engine: Engine,
    { file, recording }: { file?: WaryFile; recording?: Uint8Array },
    { readMesh: read, readRecording, setup, ...options }: PlayerOptions,
  ) {
    const { c } = (this.#engine = engine);
    this.#file = file;
    const answerMesh = answering(engine, read, (reply, found) => replyWithMesh(engine, reply, found));
    const answerRecording = answering(engine, readRecording ?? file?.read, (reply, found) =>
      replyWithRecording(engine, reply, found),
    );
    // Meshes go into a world that has been set up, whereas a recording is read before there is one.
    const answer = (path: number, reply: number) => (this.world ? answerMesh : answerRecording)(path, reply);
    const prepare = (world: number) => {
      this.world = new World(engine, world, false);
      setup?.(this.world);
    };
    // The two callbacks share a context, and only the one for reading has a reply.
    const context = engine.hold((first: number, reply?: number) => (reply ? answer(first, reply) : prepare(first)));
    try {
      engine.fileCall((...error) => {
        const settings = { ...options, replaceSeed: options.seed !== undefined } as Options<abi.WaryPlayerDef>;
        const [def, player] = [putDef({ engine }, abi.PLAYER_DEF, c.wary_player_def_init, settings), engine.borrow(4)];
        engine.setUint(def + abi.PLAYER_DEF.at.readMesh, c.callback_read());
        engine.setUint(def + abi.PLAYER_DEF.at.setup, c.callback_setup());
        engine.setUint(def + abi.PLAYER_DEF.at.context, context);
        const status = file
          ? c.wary_player_create(file.pointer, def, player, ...error)
          : c.wary_player_open(...putRecording(engine, recording as Uint8Array), def, player, ...error);
        this.#player = engine.uint(player);
        return status;
      });
      this.world ??= worldOf(engine, c.wary_player_replay(this.#player));
      file?.players.add(this);
    } catch (error) {
      this.dispose();
      throw error;
    } finally {
      engine.release(context);
    }
  }

  /** Its world goes with it. */
  dispose(): void {
    this.#engine.refuseInCallback("dispose of a player");
    this.#engine.c.wary_player_destroy(this.#player);
    this.#player = 0;
    this.#file?.players.delete(this);
    this.#keepTuning(null);
    this.world?.link.close();
  }

  get progress(): abi.WaryProgress {
    return this.world.link.get(abi.PROGRESS, (...into) => this.#engine.c.wary_player_progress(this.#pointer, ...into));
  }

  /** For a recording, where it diverged or asked what the game never answered; otherwise null. */
  get replayProgress(): abi.WaryReplayProgress | null {
    return this.#engine.c.wary_player_replay(this.#pointer) ? progressOf(this.world.link) : null;
  }

  /** Plays one step. A scenario may go on past its end, but a recording cannot. */
  step(): void {
    this.#engine.fileCall((...error) => this.#engine.c.wary_player_step(this.#pointer, ...error));
  }

  /** Going back replays the file from a keyframe, which undoes what you did to the world since that keyframe. */
  seek(time: number): void {
    this.#engine.fileCall((...error) => this.#engine.c.wary_player_seek(this.#pointer, time, ...error));
  }

  /** Likewise to the end of a step. A recording of a game that loads or rolls back repeats times, but not these. */
  seekStep(step: number): void {
    const engine = this.#engine;
    engine.fileCall((...error) => engine.c.wary_player_seek_step(this.#pointer, countOf("step", step), ...error));
  }

  /** The time at the end of a step, or at the start for 0. For a recording it is on the game's clock. */
  timeAt(step: number): number {
    const replay = this.#engine.c.wary_player_replay(this.#pointer);
    const played = countOf("step", step);
    return replay ? this.#engine.c.wary_replay_time_at(replay, played) : played / this.progress.rate;
  }

  /** The first step that ends at or after a time, or the nearest there is. */
  stepAt(time: number): number {
    const replay = this.#engine.c.wary_player_replay(this.#pointer);
    const seconds = Number.isNaN(time) ? refuse("time", time, "a number") : numberOf("time", time);
    return replay
      ? this.#engine.c.wary_replay_step_at(replay, seconds)
      : Math.max(0, Math.ceil(seconds * this.progress.rate - STEP_SLACK));
  }

  /** A save of the world with the player's place, for any player of the same scenario and rate. */
  save(): Uint8Array<ArrayBuffer> {
    this.#refuseForRecording("be saved; seek instead");
    return this.world.link.bytes((...into) => this.#engine.c.wary_player_save(this.#pointer, ...into));
  }

  load(save: Uint8Array): void {
    const engine = this.#engine;
    engine.fileCall((...error) =>
      engine.c.wary_player_load(this.#pointer, engine.putBytes(save), BigInt(save.byteLength), ...error),
    );
  }

  /** The latest step's JSON lines, as `wary run --json` prints them. */
  lines(): string {
    const engine = this.#engine;
    const get = (text: number) => engine.c.wary_player_lines(this.#pointer, text, 0);
    return this.world.link.fetch(4, get, (text) => engine.text(engine.uint(text)));
  }

  /** Every actor's name in the scenario, those that the script spawns included. */
  cast(): string[] {
    return this.#each(this.#engine.c.wary_player_cast_at).map((name) => this.#engine.text(name));
  }

  /** The actor that has, or last had, this name. */
  actor(name: string): Actor | null {
    const id = this.#engine.scope(() => this.#engine.c.wary_player_id(this.#pointer, this.#engine.putText(name)));
    return this.world.link.handle("actor", Number(id));
  }

  /** An actor's name in the scenario, even after the script has removed it. */
  nameOf(actor: Actor): string {
    return this.#engine.text(this.#engine.c.wary_player_name(this.#pointer, this.world.link.idOf("actor", actor)));
  }

  /** While taken, an actor ignores its path and the script, so that you can play it. */
  take(name: string, taken = true): void {
    this.#refuseForRecording("hand over an actor");
    const engine = this.#engine;
    const status = engine.scope(() => engine.c.wary_player_take(this.#pointer, engine.putText(name), taken ? 1 : 0));
    engine.check(status, () => `the scenario has no actor called "${name}"`);
  }

  /** Where the script alone would have an actor in the next step, had it never been taken; or where it removed it. */
  scriptedPose(name: string): abi.WaryPose {
    const engine = this.#engine;
    return engine.scope(() => {
      const pose = engine.borrow(abi.POSE.size);
      this.#consultScript(name, (text) => engine.c.wary_player_scripted_pose(this.#pointer, text, pose, abi.POSE.size));
      return readStruct(this.world.link, abi.POSE, pose);
    });
  }

  /**
   * Ends `take()`, and gives the actor the pose, path and fields that the script alone would have by now. So that it
   * does not jump, first walk it to its `scriptedPose()`.
   */
  handBack(name: string): void {
    this.#consultScript(name, (text) => this.#engine.c.wary_player_hand_back(this.#pointer, text));
  }

  /** Whom an actor with `reacts` pursues now, and how near it comes to him; null if nobody. */
  pursuit(actor: Actor): { target: Actor; reach: number } | null {
    const { link } = this.world;
    return link.engine.scope(() => {
      const reach = link.engine.borrow(8);
      const id = link.c.wary_player_pursued(this.#pointer, link.idOf("actor", actor), reach);
      const target = link.handle("actor", Number(id));
      return target && { target, reach: link.engine.double(reach) };
    });
  }

  occluders(): Occluder[] {
    return this.#each(this.#engine.c.wary_player_occluder_at).map((id) => this.world.link.known("occluder", id));
  }

  zones(): Zone[] {
    return this.#each(this.#engine.c.wary_player_zone_at).map((id) => this.world.link.known("zone", id));
  }

  links(): GroundLink[] {
    return this.#each(this.#engine.c.wary_player_link_at).map((id) => this.world.link.known("link", id));
  }

  lamps(): Lamp[] {
    return this.#each(this.#engine.c.wary_player_lamp_at).map((id) => this.world.link.known("lamp", id));
  }

  /** A copy of the triangles of one of the level's meshes, for drawing. */
  triangles(mesh: Mesh): { vertices: Float32Array; indices: Uint32Array } | null {
    const def = this.#engine.c.wary_player_mesh(this.#pointer, this.world.link.idOf("mesh", mesh));
    return def ? readMesh(this.#engine, def) : null;
  }

  /** The points of the path that an actor is on. */
  path(actor: Actor): Vec3[] {
    const engine = this.#engine;
    return engine.scope(() => {
      const count = engine.borrow(4);
      const points = engine.c.wary_player_path(this.#pointer, this.world.link.idOf("actor", actor), count);
      return Array.from({ length: engine.uint(count) }, (_, i) => readDoubles(engine, points + 24 * i, 3) as Vec3);
    });
  }

  /** The file's `expect` entries, as judged so far. */
  expectations(): abi.WaryExpectation[] {
    const engine = this.#engine;
    return engine.scope(() => {
      const { size } = abi.EXPECTATION;
      const [all, one] = [[] as abi.WaryExpectation[], engine.borrow(size)];
      while (engine.c.wary_player_expectation(this.#pointer, all.length, one, size) === abi.ENUMS.status_code.ok) {
        all.push(readStruct({ engine }, abi.EXPECTATION, one));
      }
      return all;
    });
  }

  /** `World.startRecording()`, with the cast in the player's order. Read and stop the recording on its world. */
  startRecording(options: RecordingOptions = {}): void {
    this.world.recorder.start(options, (...def) => this.#engine.c.wary_player_recording_def(this.#pointer, ...def));
  }

  /**
   * What if, for a recording: plays on from the present step with the profiles that a file, or YAML
   * text, writes. Null goes back to the game's own tuning, and so does a file that fits none of its profiles.
   */
  retune(source: string | WaryFile | null): void {
    const engine = this.#engine;
    engine.refuseInCallback("retune a player");
    const give = (file: WaryFile | null) => {
      engine.fileCall((...error) => engine.c.wary_player_retune(this.#pointer, file?.pointer ?? 0, ...error));
      this.#keepTuning(file);
    };
    return source === null ? give(null) : withFile(engine, source, give);
  }

  /**
   * Plays this player and another of the same movements side by side, from the step at which both stand, and gives the
   * rises of stage that came at other times. It stops at `until`, the end, or a question that the game never answered.
   */
  compare(after: Player, until = Infinity): abi.WaryChange[] {
    const engine = this.#engine;
    const { c } = engine;
    if (!(after instanceof Player) || after.#engine !== engine) {
      refuse("the other player", after, "a player of the same loadWary()");
    }
    return engine.scope(() => {
      const count = engine.borrow(4);
      const pair = [this.#pointer, after.#pointer] as const;
      engine.fileCall((...error) => c.wary_player_compare(...pair, numberOf("until", until), count, ...error));
      return Array.from({ length: engine.uint(count) }, (_, i) =>
        after.world.link.get(abi.CHANGE, (...into) => c.wary_player_change(after.#pointer, i, ...into)),
      );
    });
  }

  #consultScript(name: string, call: (name: number) => number): void {
    this.#refuseForRecording("hand over an actor");
    const engine = this.#engine;
    const status = engine.scope(() => call(engine.putText(name)));
    engine.check(status, () => `the script has had no actor called "${name}" so far`);
  }

  #keepTuning(file: WaryFile | null): void {
    file?.retain();
    this.#tuning?.release();
    this.#tuning = file;
  }

  #refuseForRecording(act: string): void {
    if (this.world.link.replay) {
      throw new WaryError("invalid", `the player of a recording cannot ${act}`);
    }
  }

  get #pointer(): number {
    if (this.#player === 0) {
      throw new WaryError("stale_id", "the player has been disposed of");
    }
    return this.#player;
  }

  #each(itemAt: (player: number, index: number) => number | bigint): number[] {
    const items = [];
    for (let item; (item = itemAt(this.#pointer, items.length));) {
      items.push(Number(item));
    }
    return items;
  }
}
