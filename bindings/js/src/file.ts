import { type Calming, calmingOf, type CheckOptions, type Timing, timingsOf, warningsOf } from "./check.js";
import { type Engine, wordOf } from "./engine.js";
import {
  ASSET,
  ENUMS,
  FILE_DEF,
  FILE_ERROR,
  LEVEL_WARNING,
  type WaryLevelWarning,
  type WaryWarning,
} from "./generated/abi.js";
import type {
  AwarenessSpec,
  CurveSpec,
  Pair,
  PlaceSpec,
  ProfileSpec,
  SelectorSpec,
  SenseSpec,
} from "./generated/specs.js";
import { Player, type PlayerOptions } from "./player.js";
import { specOf } from "./profiles.js";
import { answering } from "./reply.js";
import { putDef, readStruct, valueOfWord } from "./structs.js";
import { type MeshReader, replyWithMesh } from "./triangles.js";
import { type Place, refuse, WaryError } from "./values.js";

export interface AssetSpecs {
  profile: ProfileSpec;
  sense: SenseSpec;
  curve: CurveSpec | Pair[];
  awareness: AwarenessSpec;
  selector: SelectorSpec;
  place: PlaceSpec;
}

export type AssetKind = keyof AssetSpecs;

export interface Asset extends Place {
  kind: AssetKind;
  name: string;
  description: string;
  preset: boolean;
}

export interface FileOptions {
  /** Its name in errors, and the base of the paths in it. */
  path?: string;
  /** Gives a file that it includes, or its `recording`, or throws. The path is already joined to the file's folder. */
  read?: (path: string) => string | Uint8Array | undefined;
}

const bytesOf = (text: string | Uint8Array) =>
  typeof text === "string"
    ? new TextEncoder().encode(text)
    : ArrayBuffer.isView(text)
      ? text
      : refuse("the file", text, "text or bytes");

/** @internal Lends `use` a file: the one given, or one made from text for the while. */
export function withFile<T>(engine: Engine, source: string | WaryFile, use: (file: WaryFile) => T): T {
  const file = typeof source === "string" ? new WaryFile(engine, source) : source;
  try {
    return file?.engine === engine
      ? engine.scope(() => use(file))
      : refuse("the file", source, "text, or a file of the same loadWary()");
  } finally {
    if (file !== source) {
      file.dispose();
    }
  }
}

/** A YAML or JSON file of assets and perhaps a scenario, read and validated. Call `dispose()` when done with it. */
export class WaryFile {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly players = new Set<Player>();
  /** @internal */
  readonly read: FileOptions["read"];
  #file: number;
  #disposed = false;
  // Itself, and the players that it retunes, which need it until they are given another.
  #users = 1;

  /** @internal Without text, it is the presets. */
  constructor(engine: Engine, text: string | Uint8Array | null, { path, read }: FileOptions = {}) {
    this.engine = engine;
    this.read = read;
    const { c } = engine;
    const context = engine.hold(
      answering(engine, read, (reply, found) => {
        const bytes = bytesOf(found);
        c.wary_reply_text(reply, engine.putBytes(bytes), bytes.byteLength);
      }),
    );
    try {
      this.#file = engine.scope(() => {
        const bytes = text === null ? null : bytesOf(text);
        const def = putDef({ engine }, FILE_DEF, c.wary_file_def_init, { path, length: bytes?.byteLength });
        const file = engine.borrow(4);
        engine.setUint(def + FILE_DEF.at.text, bytes ? engine.putBytes(bytes) : 0);
        engine.setUint(def + FILE_DEF.at.read, c.callback_read());
        engine.setUint(def + FILE_DEF.at.readContext, context);
        engine.fileCall((...error) => c.wary_file_create(def, file, ...error));
        return engine.uint(file);
      });
    } finally {
      engine.release(context);
    }
  }

  /** @internal */
  get pointer(): number {
    if (this.#disposed) {
      throw new WaryError("stale_id", "the file has been disposed of");
    }
    return this.#file;
  }

  /** Its players go with it. Worlds keep their own copies of its profiles. */
  dispose(): void {
    this.players.forEach((player) => player.dispose());
    if (!this.#disposed) {
      this.#disposed = true;
      this.release();
    }
  }

  /** @internal */
  retain(): void {
    this.#users++;
  }

  /** @internal */
  release(): void {
    if (--this.#users === 0) {
      this.engine.c.wary_file_destroy(this.#file);
    }
  }

  get hasScenario(): boolean {
    return this.engine.c.wary_file_has_scenario(this.pointer) !== 0;
  }

  /** Its assets and those of its includes, in the order written, with the presets that its actors use. */
  assets(): Asset[] {
    const assets: Asset[] = [];
    for (let asset; (asset = this.engine.c.wary_file_asset_at(this.pointer, assets.length));) {
      const fields = readStruct(this, ASSET, asset);
      assets.push({ ...fields, kind: wordOf(ENUMS.def_kind, fields.kind) } as Asset);
    }
    return assets;
  }

  /** What differs from the defaults in an asset, with every name and `extends` resolved. */
  spec<Kind extends AssetKind>(kind: Kind, name: string): AssetSpecs[Kind] {
    return specOf(this.engine, kind, this.def(kind, name)) as AssetSpecs[Kind];
  }

  /** What cannot work in a profile that loads. Each `path` can be passed to `locate()`. */
  check(profile: string, options: CheckOptions = {}): WaryWarning[] {
    return warningsOf(this.engine, this.def("profile", profile), options);
  }

  /** The transparent materials that block all sight, because their mesh entries do not say how much gets through. */
  checkLevel(readMesh: MeshReader): WaryLevelWarning[] {
    const { engine, pointer } = this;
    const { size } = LEVEL_WARNING;
    const context = engine.hold(answering(engine, readMesh, (reply, found) => replyWithMesh(engine, reply, found)));
    const list = (items: number, capacity: number, count: number) =>
      engine.fileCall((...error) =>
        engine.c.wary_file_check_level(
          pointer,
          engine.c.callback_read(),
          context,
          items,
          size,
          capacity,
          count,
          ...error,
        ),
      );
    try {
      return engine.list(size, list, (item) => readStruct(this, LEVEL_WARNING, item));
    } finally {
      engine.release(context);
    }
  }

  /** How fast a profile notices an intruder, at round distances in full and in half light. */
  timings(profile: string, options: CheckOptions = {}): Timing[] {
    return timingsOf(this.engine, this.def("profile", profile), options);
  }

  /** How fast a profile calms down once the intruder has gone. */
  calming(profile: string, options: CheckOptions = {}): Calming {
    return calmingOf(this.engine, this.def("profile", profile), options);
  }

  /** A JSON Schema (draft 7) of the file format, for editors. It suggests the names of presets and of its own assets. */
  schema(): object {
    const { engine, pointer } = this;
    const write = (text: number, room: number, length: number) =>
      engine.c.wary_file_schema(pointer, text, room, length);
    return JSON.parse(engine.writtenText(write, "the schema cannot be written")) as object;
  }

  /** Where an asset's field, such as "senses.eyes.range", is written; or else the nearest place around it. */
  locate(kind: AssetKind, name: string, path: string): Place {
    const { engine } = this;
    let place = { file: "", line: 0, column: 0 };
    engine.fileCall((result, size) => {
      const status = engine.c.wary_file_locate(...this.#asset(kind, name), engine.putText(path), result, size);
      const { file, line, column } = readStruct(this, FILE_ERROR, result);
      place = { file, line, column };
      return status;
    });
    return place;
  }

  /** Builds its scenario in a world of its own, at time 0. */
  play(options: PlayerOptions = {}): Player {
    return new Player(this.engine, { file: this }, options);
  }

  /** @internal */
  def(kind: AssetKind, name: string): number {
    const asset = this.engine.scope(() => this.engine.c.wary_file_asset_find(...this.#asset(kind, name)));
    if (asset === 0) {
      throw new WaryError("not_found", `the file has no ${kind} called "${name}"`);
    }
    return this.engine.uint(asset + ASSET.at.def);
  }

  #asset(kind: AssetKind, name: string): [file: number, kind: number, name: number] {
    return [this.pointer, valueOfWord("kind", ENUMS.def_kind, kind), this.engine.putText(name)];
  }
}
