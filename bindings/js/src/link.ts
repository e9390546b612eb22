// What a World and its handles share: the C world, its names, and the shapes that its calls come in.
import { Actor } from "./actor.js";
import type { Callback, CallbackKind, Engine } from "./engine.js";
import { type Axis, ENUMS, WORLD_DEF } from "./generated/abi.js";
import { Handle } from "./handle.js";
import { GroundLink, Lamp, Mesh, Occluder, Zone } from "./level.js";
import { Profile } from "./profiles.js";
import { readStruct, vectorOf } from "./structs.js";
import { type Layout, refuse, type VectorLike, WaryError } from "./values.js";
import { WeakValues } from "./weak-values.js";

interface Handles {
  actor: Actor;
  lamp: Lamp;
  link: GroundLink;
  mesh: Mesh;
  occluder: Occluder;
  profile: Profile;
  zone: Zone;
}

/** @internal */
export type HandleKind = keyof Handles;

const RECENT_HANDLES = 4096;
const MOST_CACHED_NAMES = 4096;
const CLASSES = {
  actor: Actor,
  lamp: Lamp,
  link: GroundLink,
  mesh: Mesh,
  occluder: Occluder,
  profile: Profile,
  zone: Zone,
};

/** Names come and go with a game's actors, so a full cache starts again with those that are still in use. */
function cacheName<Key, Value>(cache: Map<Key, Value>, key: Key, value: Value): void {
  if (cache.size >= MOST_CACHED_NAMES) {
    cache.clear();
  }
  cache.set(key, value);
}

/** @internal */
export class Link {
  readonly link = this;
  readonly c: Engine["c"];
  readonly up: Axis;
  readonly unitsPerMeter: number;
  readonly leftHanded: boolean;
  /** The C replay whose world this is, or 0. */
  replay = 0;
  #world: number;
  #names = new Map<string, number>();
  #texts = new Map<number, string>();
  #contexts = new Map<string, number>();
  // Weak, so that a handle stays the same object while anyone holds it, through removal and rollback.
  #handles = new WeakValues<Handle>();
  // By the low bits of the id, since following a weak reference costs more than the rest of an event.
  #recent = new Array<Handle | undefined>(RECENT_HANDLES).fill(undefined);

  constructor(
    readonly engine: Engine,
    world: number,
  ) {
    this.c = engine.c;
    this.#world = world;
    const settings = this.get(WORLD_DEF, (def, size) => this.c.wary_world_get(world, def, size));
    ({ up: this.up, unitsPerMeter: this.unitsPerMeter, leftHanded: this.leftHanded } = settings);
  }

  get world(): number {
    if (this.closed) {
      throw new WaryError("stale_id", "the world has been disposed of");
    }
    return this.#world;
  }

  get closed(): boolean {
    return this.#world === 0;
  }

  close(): void {
    this.#contexts.forEach((context) => this.engine.release(context));
    this.#world = this.replay = 0;
  }

  check(status: number): void {
    this.engine.check(status, () => this.engine.text(this.c.wary_world_error(this.world)));
  }

  /** Makes a call that returns a status. Its arguments may borrow memory. */
  call(call: () => number): void {
    this.engine.scope(() => this.check(call()));
  }

  /** Makes a call that fills in `size` bytes, and reads them. */
  fetch<T>(size: number, call: (result: number) => number, read: (result: number) => T): T {
    return this.engine.scope(() => {
      const result = this.engine.borrow(size);
      this.check(call(result));
      return read(result);
    });
  }

  get<T>(layout: Layout<T>, call: (result: number, size: number) => number): T {
    const read = (result: number) => readStruct(this, layout, result);
    return this.fetch(layout.size, (result) => call(result, layout.size), read);
  }

  create<Kind extends HandleKind>(kind: Kind, call: (id: number) => number): Handles[Kind] {
    return this.fetch(8, call, (id) => this.known(kind, this.engine.long(id)));
  }

  list<T>(
    stride: number,
    call: (items: number, capacity: number, count: number) => number,
    read: (item: number) => T,
  ): T[] {
    return this.engine.list(stride, (...into) => this.check(call(...into)), read);
  }

  structs<T>(layout: Layout<T>, call: (items: number, stride: number, room: number, count: number) => number): T[] {
    const read = (item: number) => readStruct(this, layout, item);
    return this.list(layout.size, (items, room, count) => call(items, layout.size, room, count), read);
  }

  /** All that the world holds of one kind. */
  all<Kind extends HandleKind>(kind: Kind): Handles[Kind][] {
    return this.list(
      8,
      (...into) => this.c.wary_world_list(this.world, ENUMS.def_kind[kind], ...into),
      (id) => this.known(kind, this.engine.long(id)),
    );
  }

  known<Kind extends HandleKind>(kind: Kind, id: number): Handles[Kind] {
    const place = id & (RECENT_HANDLES - 1);
    const recent = this.#recent[place];
    let handle = recent?.id === id ? recent : this.#handles.get(id);
    if (!handle) {
      handle = new CLASSES[kind](this, id);
      this.#handles.set(id, handle);
    }
    this.#recent[place] = handle;
    return handle as Handles[Kind];
  }

  handle<Kind extends HandleKind>(kind: Kind, id: number): Handles[Kind] | null {
    return id === 0 ? null : this.known(kind, id);
  }

  idOf(field: string, value: unknown): bigint {
    return value instanceof Handle && value.link === this ? value.key : refuse(field, value, "something of this world");
  }

  name(text: string): number {
    let name = this.#names.get(text);
    if (name === undefined) {
      // Finding only reads, so it is allowed inside a callback.
      const intern = (result: number) => this.c.wary_name_intern(this.world, this.engine.putText(text), result);
      name = this.engine.scope(() => this.c.wary_name_find(this.world, this.engine.putText(text)));
      name ||= this.fetch(4, intern, (result) => this.engine.uint(result));
      cacheName(this.#names, text, name);
    }
    return name;
  }

  nameText(name: number): string | null {
    if (name !== 0 && !this.#texts.has(name)) {
      cacheName(this.#texts, name, this.engine.text(this.c.wary_name_text(this.world, name)));
    }
    return this.#texts.get(name) ?? null;
  }

  putVector(field: string, vector: VectorLike | null | undefined): number {
    const given = vector !== null && vector !== undefined;
    return given ? this.engine.putBytes(new Float64Array(vectorOf(this, field, vector))) : 0;
  }

  /** Makes a call that gives one number for each position (x, y, z, ...). */
  perPosition(
    positions: ArrayLike<number>,
    call: (points: number, results: number, count: number) => number,
  ): Float64Array {
    const { engine } = this;
    const { length } = positions;
    const count = length % 3 === 0 ? length / 3 : refuse("the number of coordinates", length, "a multiple of 3");
    const fill = (results: number) => call(engine.putBytes(new Float64Array(positions)), results, count);
    return this.fetch(8 * count, fill, (results) => new Float64Array(engine.bytes.buffer, results, count).slice());
  }

  putActors(field: string, actors: readonly Actor[]): number {
    return this.engine.putBytes(BigUint64Array.from(actors, (actor) => this.idOf(field, actor)));
  }

  /** Hands C a callback, in place of any earlier one of that kind and name. */
  install(kind: CallbackKind, name: string, callback: Callback, call: (fn: number, context: number) => number): void {
    const key = `${kind} ${name}`;
    let unused = this.engine.hold(callback);
    try {
      const context = unused;
      this.call(() => call(this.c[`callback_${kind}`](), context));
      unused = this.#contexts.get(key) ?? 0;
      this.#contexts.set(key, context);
    } finally {
      this.engine.release(unused);
    }
  }

  /** Lets go of a callback that C no longer has. */
  uninstall(kind: CallbackKind, name: string): void {
    const key = `${kind} ${name}`;
    this.engine.release(this.#contexts.get(key) ?? 0);
    this.#contexts.delete(key);
  }

  /** Makes a call that measures with NULL and otherwise writes bytes. */
  bytes(call: (bytes: number, capacity: bigint, length: number) => number): Uint8Array<ArrayBuffer> {
    const measure = (length: number) => call(0, 0n, length);
    const size = this.fetch(8, measure, (length) => this.engine.long(length));
    const write = (bytes: number) => call(bytes, BigInt(size), this.engine.borrow(8));
    return this.fetch(size, write, (bytes) => this.engine.bytes.slice(bytes, bytes + size));
  }
}
