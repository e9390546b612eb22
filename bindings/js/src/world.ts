import { type ActorOptions, writeActor } from "./actor-def.js";
import type { Actor, MemoryRecord } from "./actor.js";
import { Checkpoint } from "./checkpoint.js";
import type { Engine } from "./engine.js";
import { readEvents, type WorldEvent } from "./events.js";
import type { PlaceCandidate } from "./explain.js";
import { type AssetKind, type WaryFile, withFile } from "./file.js";
import { type HostFunctions, type RayCaster, register, setRayCaster } from "./functions.js";
import * as abi from "./generated/abi.js";
import type { PlaceSpec, ProfileSpec } from "./generated/specs.js";
import { Ground } from "./ground.js";
import { Group } from "./group.js";
import type { Lamp, Mesh, Occluder, Zone } from "./level.js";
import { Link } from "./link.js";
import { askForPlace, type PlaceQuery } from "./place-query.js";
import { type Profile, textOfSpec, withoutFilePlace } from "./profiles.js";
import { Recorder, type RecordingOptions, type RecordingStatus } from "./recording.js";
import { countOf, numberOf, putDef, readStruct, valueOfWord, vectorOf, writeStruct } from "./structs.js";
import { type MeshSource, putMesh } from "./triangles.js";
import { type Layout, type Options, refuse, type VectorLike } from "./values.js";
import { WeakValues } from "./weak-values.js";

export type WorldOptions = Options<Omit<abi.WaryWorldDef, "seed">> & { seed?: number | bigint };
export type RelationOptions = Options<abi.WaryRelationDef>;

/** A profile or a mesh that a save uses. */
export interface SaveNeed extends abi.WaryNeed {
  kind: "profile" | "mesh";
}

/** Actors, a level and what the observers know. Call `dispose()` when done with it, as its memory is not collected. */
export class World {
  /** @internal */
  readonly link: Link;
  /** Floors and routes. */
  readonly ground: Ground;
  /** @internal */
  readonly recorder: Recorder;
  readonly #owned: boolean;
  // For shift(). Weak, since a game makes a new group whenever its list changes.
  readonly #groups = new WeakValues<Group>();
  #groupsMade = 0;

  /** @internal */
  constructor(engine: Engine, world: number, owned: boolean) {
    this.link = new Link(engine, world);
    this.ground = new Ground(this.link);
    this.recorder = new Recorder(this.link);
    this.#owned = owned;
  }

  /** @internal */
  static create(engine: Engine, options: WorldOptions): World {
    return engine.scope(() => {
      const room = abi.ENUMS.limit.message_bytes;
      const def = putDef({ engine }, abi.WORLD_DEF, engine.c.wary_world_def_init, options as Options<abi.WaryWorldDef>);
      const [world, message] = [engine.borrow(4), engine.borrow(room)];
      engine.check(engine.c.wary_world_create(def, world, message, room), () => engine.text(message));
      return new World(engine, engine.uint(world), true);
    });
  }

  /** Frees it and all that is in it. That of a player or a replay goes with its owner. */
  dispose(): void {
    if (this.#owned && !this.link.closed) {
      this.link.check(this.link.c.wary_world_destroy(this.link.world));
      this.link.close();
    }
  }

  get up(): abi.Axis {
    return this.link.up;
  }

  /** With `up` and `leftHanded`, this tells how to read the positions of a recording from another engine. */
  get unitsPerMeter(): number {
    return this.link.unitsPerMeter;
  }

  get leftHanded(): boolean {
    return this.link.leftHanded;
  }

  /** Seconds since the world began. */
  get time(): number {
    return this.link.c.wary_world_time(this.link.world);
  }

  /** Steps since the world began, other than pauses. */
  get steps(): number {
    return Number(this.link.c.wary_world_steps(this.link.world));
  }

  /** Advances by `dt` seconds: senses check, meters move, selectors choose. */
  step(dt: number): void {
    this.link.check(this.link.c.wary_step(this.link.world, numberOf("dt", dt)));
  }

  /** The events of the latest step, in order of time. */
  events(): WorldEvent[] {
    return readEvents(this.link);
  }

  counters(): abi.WaryCounters {
    return this.link.get(abi.COUNTERS, (...into) => this.link.c.wary_world_counters(this.link.world, ...into));
  }

  /** Limits the rays that sight and proximity cast in one step; 0 is no limit. */
  setRayBudget(rays: number): void {
    this.link.check(this.link.c.wary_world_set_ray_budget(this.link.world, countOf("rays", rays)));
  }

  /**
   * Adds `offset` to every position in the world and in its groups' arrays, for a game that moves its origin. Nothing
   * counts as having moved. Vectors that you put on blackboards stay as they are.
   */
  shift(offset: VectorLike): void {
    const { link } = this;
    const vector = vectorOf(link, "offset", offset);
    link.call(() => link.c.wary_world_shift(link.world, link.putVector("offset", vector)));
    this.#groups.values().forEach((group) => group.shift(vector));
  }

  /**
   * Frees the memory that it no longer needs, as after a level has been unloaded. No actor, record or event is lost.
   * It changes the hash, so lockstep peers must all call it together.
   */
  trim(): void {
    this.link.check(this.link.c.wary_world_trim(this.link.world));
  }

  /**
   * Makes a profile from a plain object with a file's field names, or without one from the preset of that name.
   * A profile that has the name already is retuned, and its observers keep what they know.
   */
  addProfile(name: string, spec?: ProfileSpec): Profile {
    const text = textOfSpec({ wary: 1, profiles: spec ? { [name]: spec } : {} });
    return withoutFilePlace(name, () => withFile(this.link.engine, text, (file) => this.#profileFrom(file, name)));
  }

  /** The world's profile of that name, or null. */
  findProfile(name: string): Profile | null {
    const { c, engine, world } = this.link;
    return this.link.handle("profile", Number(engine.scope(() => c.wary_profile_find(world, engine.putText(name)))));
  }

  /** Makes every profile of a file, or of YAML text. Loading an edited file again retunes them. */
  loadProfiles(source: string | WaryFile): Record<string, Profile> {
    return withFile(this.link.engine, source, (file) => {
      this.reload(file);
      const names = file.assets().flatMap(({ kind, name }) => (kind === "profile" ? [name] : []));
      return Object.fromEntries(names.map((name) => [name, this.#profileFrom(file, name)]));
    });
  }

  /** Retunes the profiles that the world and the file both have, all or none, and gives how many differed. */
  reload(source: string | WaryFile): number {
    const { c, engine, world } = this.link;
    return withFile(engine, source, (file) => {
      const changed = engine.borrow(4);
      engine.fileCall((...error) => c.wary_file_reload(file.pointer, world, changed, ...error));
      return engine.uint(changed);
    });
  }

  /** Gives one observer a preset, or an asset of `file`. A sense, selector or place replaces the one called `slot`. */
  apply(observer: Actor, kind: AssetKind, name: string, options: { file?: WaryFile; slot?: string } = {}): void {
    const { c, engine, world } = this.link;
    withFile(engine, options.file ?? "wary: 1", (file) => {
      const asset = [file.pointer, valueOfWord("kind", abi.ENUMS.def_kind, kind), engine.putText(name)] as const;
      const id = this.link.idOf("observer", observer);
      engine.fileCall((...error) => c.wary_file_apply(...asset, world, id, engine.putText(options.slot), ...error));
    });
  }

  /** Register a function before making the profiles that name it. */
  register<Kind extends keyof HostFunctions>(kind: Kind, name: string, fn: HostFunctions[Kind]): void {
    register(this.link, kind, name, fn);
  }

  addActor(options: ActorOptions = {}): Actor {
    const { link } = this;
    return link.create("actor", (id) => {
      const def = putDef(link, abi.ACTOR_DEF, link.c.wary_actor_def_init, {});
      writeActor(link, def, options);
      return link.c.wary_actor_create(link.world, def, id);
    });
  }

  actors(): Actor[] {
    return this.#actors((...into) => this.link.c.wary_actors(this.link.world, ...into));
  }

  profiles(): Profile[] {
    return this.link.all("profile");
  }

  meshes(): Mesh[] {
    return this.link.all("mesh");
  }

  occluders(): Occluder[] {
    return this.link.all("occluder");
  }

  zones(): Zone[] {
    return this.link.all("zone");
  }

  lamps(): Lamp[] {
    return this.link.all("lamp");
  }

  /** The actors within `radius` metres, perceived or not. */
  actorsNear(position: VectorLike, radius: number): Actor[] {
    const { link } = this;
    return this.#actors((...into) =>
      link.c.wary_actors_near(link.world, link.putVector("position", position), radius, ...into),
    );
  }

  /** For moving many actors through typed arrays. Make a new one when the list changes. */
  group(actors: readonly Actor[]): Group {
    const group = new Group(this.link, actors);
    this.#groups.set(this.#groupsMade++, group);
    return group;
  }

  /** Overrides how a team or actor regards another, one way. Without `relation` and `gain` it removes the override. */
  setRelation(options: RelationOptions): void {
    this.#send(abi.RELATION_DEF, this.link.c.wary_relation_def_init, this.link.c.wary_relation_set, options);
  }

  noise(options: Options<abi.WaryNoiseDef>): void {
    this.#send(abi.NOISE_DEF, this.link.c.wary_noise_def_init, this.link.c.wary_report_noise, options);
  }

  hit(options: Options<abi.WaryHitDef>): void {
    this.#send(abi.HIT_DEF, this.link.c.wary_hit_def_init, this.link.c.wary_report_hit, options);
  }

  scent(options: Options<abi.WaryScentDef>): void {
    this.#send(abi.SCENT_DEF, this.link.c.wary_scent_def_init, this.link.c.wary_report_scent, options);
  }

  stimulus(options: Options<abi.WaryStimulusDef>): void {
    this.#send(abi.STIMULUS_DEF, this.link.c.wary_stimulus_def_init, this.link.c.wary_report_stimulus, options);
  }

  /** Triangles for occluders to place. A three.js object is taken as it stands, in world coordinates. */
  addMesh(source: MeshSource, name?: string): Mesh {
    const { link } = this;
    return link.create("mesh", (id) => link.c.wary_mesh_create(link.world, putMesh(link.engine, source, name), id));
  }

  /** With a `mesh`, the shape is "mesh" by default. */
  addOccluder(options: Options<abi.WaryOccluderDef>): Occluder {
    const { link } = this;
    return link.create("occluder", (id) => {
      const def = putDef(link, abi.OCCLUDER_DEF, link.c.wary_occluder_def_init, {
        shape: options.mesh ? "mesh" : "box",
        ...options,
      });
      return link.c.wary_occluder_create(link.world, def, id);
    });
  }

  addZone(options: Options<abi.WaryZoneDef>): Zone {
    const { link } = this;
    return link.create("zone", (id) =>
      link.c.wary_zone_create(link.world, putDef(link, abi.ZONE_DEF, link.c.wary_zone_def_init, options), id),
    );
  }

  /** With a `direction` and an `fov` it is a spot, and with a `direction` and no `position` a sun. */
  addLamp(options: Options<abi.WaryLampDef>): Lamp {
    const { link } = this;
    return link.create("lamp", (id) =>
      link.c.wary_lamp_create(link.world, putDef(link, abi.LAMP_DEF, link.c.wary_lamp_def_init, options), id),
    );
  }

  /** The light where no zone holds. It starts at 1, to which lamps add nothing. */
  get ambient(): number {
    return this.link.c.wary_world_ambient(this.link.world);
  }

  setAmbient(level: number): void {
    this.link.check(this.link.c.wary_world_set_ambient(this.link.world, numberOf("level", level)));
  }

  /** The light at each position (x, y, z, ...). */
  lightAt(positions: ArrayLike<number>): Float64Array {
    return this.link.perPosition(positions, (...into) => this.link.c.wary_light_at(this.link.world, ...into));
  }

  /** Sets the din that is everywhere. */
  setDin(level: number): void {
    this.link.check(this.link.c.wary_world_set_din(this.link.world, numberOf("level", level)));
  }

  /** Has your own physics answer every ray in place of the occluders; null goes back to them. */
  setRayCaster(caster: RayCaster | null): void {
    setRayCaster(this.link, caster);
  }

  /** Answers rays as the senses' are answered, with what blocks each first. */
  castRays(
    rays: readonly Options<Pick<abi.WaryRay, "from" | "to" | "observer" | "target" | "purpose">>[],
  ): abi.WaryRay[] {
    const { link } = this;
    const { size } = abi.RAY;
    const cast = (block: number) => {
      rays.forEach((ray, i) => writeStruct<abi.WaryRay>(link, abi.RAY, block + i * size, ray));
      return link.c.wary_rays_cast(link.world, block, size, rays.length, 1);
    };
    return link.fetch(rays.length * size, cast, (block) =>
      rays.map((_, i) => readStruct(link, abi.RAY, block + i * size)),
    );
  }

  /**
   * A danger map. For each position (x, y, z, ...), the seconds that the intruder could stand there before any
   * observer reached the stage by sight or proximity; Infinity where none would.
   */
  exposure(intruder: Actor, positions: ArrayLike<number>, stage: abi.Stage = "suspicious"): Float64Array {
    const { link } = this;
    const level = valueOfWord("stage", abi.ENUMS.stage, stage);
    return link.perPosition(positions, (...into) =>
      link.c.wary_exposure(link.world, link.idOf("intruder", intruder), level, ...into),
    );
  }

  /**
   * Asks once for a position that an actor can walk to, by a preset's name, such as "cover", or by a file's fields;
   * null if there is none. The actor needs no profile. It keeps off allies' places, but claims none.
   */
  findPlace(actor: Actor, place: string | PlaceSpec, query: PlaceQuery = {}): PlaceCandidate | null {
    return askForPlace(this.link, actor, place, query);
  }

  /** For each target that a team knows of, the record of the member that places it best, with the highest meter. */
  teamRecords(team: string): MemoryRecord[] {
    const { link } = this;
    return link.structs(abi.RECORD, (...into) =>
      link.c.wary_team_records(link.world, link.name(team), ...into),
    ) as MemoryRecord[];
  }

  /** Fog of war: `Actor.sees()`, by whichever member sees each position best. */
  teamSees(team: string, positions: ArrayLike<number>, height = 0): Float64Array {
    const { link } = this;
    return link.perPosition(positions, (points, ...into) =>
      link.c.wary_team_sees(link.world, link.name(team), points, numberOf("height", height), ...into),
    );
  }

  /** A base-wide alarm: `Actor.setWariness()` for every member whose profile has a `wariness` block. */
  setTeamWariness(team: string, wariness: number | null, floor: number | null = null): void {
    const { link } = this;
    const levels = [numberOf("wariness", wariness ?? abi.UNSET), numberOf("floor", floor ?? abi.UNSET)] as const;
    link.check(link.c.wary_team_set_wariness(link.world, link.name(team), ...levels));
  }

  /** Lines, shapes and labels that show what the observers perceive. */
  draw(options: Options<abi.WaryDrawDef> = {}): abi.WaryDrawing[] {
    const { link } = this;
    return link.structs(abi.DRAWING, (...into) =>
      link.c.wary_draw(link.world, putDef(link, abi.DRAW_DEF, link.c.wary_draw_def_init, options), ...into),
    );
  }

  /** 16 hex digits over all changing state: the same for the same inputs on every platform. */
  hash(): string {
    return BigInt.asUintN(64, this.link.c.wary_world_hash(this.link.world)).toString(16).padStart(16, "0");
  }

  /** A copy in memory, for rollback. */
  checkpoint(): Checkpoint {
    return new Checkpoint(this.link);
  }

  /** A save that any platform can load. */
  save(): Uint8Array<ArrayBuffer> {
    return this.link.bytes((...into) => this.link.c.wary_save(this.link.world, ...into));
  }

  /** The profiles and meshes that a save uses. It loads if each is `inWorld` or `inSave`. */
  saveNeeds(save: Uint8Array): SaveNeed[] {
    const { link } = this;
    return link.engine.scope(() => {
      const bytes = this.#putSave(save);
      return link.structs(abi.NEED, (...into) => link.c.wary_save_needs(link.world, ...bytes, ...into)) as SaveNeed[];
    });
  }

  /** Replaces the state with a save's. First make the profiles and meshes that it does not hold: see `saveNeeds`. */
  load(save: Uint8Array): void {
    const { link } = this;
    link.call(() => link.c.wary_load(link.world, ...this.#putSave(save)));
  }

  /** Starts recording at any moment: by default to a ring that keeps the last minute, or else to `write`. */
  startRecording(options: RecordingOptions = {}): void {
    this.recorder.start(options, this.link.c.wary_recording_def_init);
  }

  /** A copy of the ring, as a whole recording. It goes on recording. */
  readRecording(): Uint8Array<ArrayBuffer> {
    return this.link.bytes((...into) => this.link.c.wary_recording_read(this.link.world, ...into));
  }

  /** How much has been recorded, and why the recording ended if it did so early. */
  recordingStatus(): RecordingStatus {
    return this.recorder.status();
  }

  /** Ends the recording and frees its ring, as `dispose()` does. If it had ended early, this throws the cause. */
  stopRecording(): void {
    this.recorder.stop();
  }

  #putSave(save: Uint8Array): [bytes: number, length: bigint] {
    return ArrayBuffer.isView(save)
      ? [this.link.engine.putBytes(save), BigInt(save.byteLength)]
      : refuse("the save", save, "a Uint8Array");
  }

  #actors(call: (ids: number, room: number, count: number) => number): Actor[] {
    return this.link.list(8, call, (id) => this.link.known("actor", this.link.engine.long(id)));
  }

  #send<T>(
    layout: Layout<T>,
    init: (def: number, size: number) => void,
    call: (world: number, def: number) => number,
    options: Options<T>,
  ): void {
    this.link.call(() => call(this.link.world, putDef(this.link, layout, init, options)));
  }

  #profileFrom(file: WaryFile, name: string): Profile {
    const { c, engine, world } = this.link;
    const id = engine.borrow(8);
    engine.fileCall((...error) => c.wary_file_profile(file.pointer, engine.putText(name), world, id, ...error));
    return this.link.known("profile", engine.long(id));
  }
}
