import { Engine } from "./engine.js";
import { type Field, readFields } from "./fields.js";
import { type FileOptions, WaryFile } from "./file.js";
import type { DefKind } from "./generated/abi.js";
import { Player, type RecordingPlayerOptions } from "./player.js";
import { putRecording, Replay, type ReplayOptions } from "./replay.js";
import { refuse, WaryError } from "./values.js";
import { World, type WorldOptions } from "./world.js";

/** The loaded library. One serves any number of worlds. */
export class Wary {
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get version(): string {
    return this.#engine.text(this.#engine.c.wary_version());
  }

  createWorld(options: WorldOptions = {}): World {
    return World.create(this.#engine, options);
  }

  /** Reads and validates YAML or JSON. */
  parse(text: string | Uint8Array, options: FileOptions = {}): WaryFile {
    return new WaryFile(this.#engine, text ?? refuse("the file", text, "text or bytes"), options);
  }

  /** The built-in presets, as a file. */
  presets(): WaryFile {
    return new WaryFile(this.#engine, null);
  }

  /** Whether these bytes start as a recording does. The first 8 are enough. */
  isRecording(bytes: Uint8Array): boolean {
    const engine = this.#engine;
    const start = ArrayBuffer.isView(bytes) ? bytes.subarray(0, 8) : bytes;
    return engine.scope(() => engine.c.wary_is_recording(...putRecording(engine, start))) !== 0;
  }

  /** Opens a recording from any platform, before its first step. One that was cut short plays up to the cut. */
  openReplay(recording: Uint8Array, options: ReplayOptions = {}): Replay {
    return new Replay(this.#engine, recording, options);
  }

  /** Plays a recording as `wary run` does: with JSON lines, and comparisons between tunings. */
  playRecording(recording: Uint8Array, options: RecordingPlayerOptions = {}): Player {
    return new Player(this.#engine, { recording }, options);
  }

  /** The fields of a profile, sense, selector and so on, in the order that a form shows them. */
  fields(kind: DefKind): Field[] {
    return readFields(this.#engine, kind);
  }
}

async function fetchBytes(url: string | URL): Promise<BufferSource> {
  if (String(url).startsWith("file:")) {
    // Named at run time, so that bundlers for the browser leave it alone.
    const name = "node:fs/promises";
    const files = (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ name
    )) as typeof import("node:fs/promises");
    return files.readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`wary could not fetch ${String(url)}: ${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}

/** A server that lacks the file often answers with a page, which the compiler's own error does not explain. */
function compile(code: BufferSource, origin: string): Promise<WebAssembly.Module> {
  const bytes = ArrayBuffer.isView(code)
    ? new Uint8Array(code.buffer, code.byteOffset, code.byteLength)
    : new Uint8Array(code);
  const start = new TextDecoder().decode(bytes.subarray(0, 15));
  if (!start.startsWith("\0asm")) {
    throw new WaryError(
      "bad_data",
      `${origin} is not WebAssembly: it begins ${JSON.stringify(start)}. ` +
        'Give loadWary() the URL or the bytes of "wary/wary.wasm"',
    );
  }
  return WebAssembly.compile(code);
}

/** Loads the library: by default from the wary.wasm beside this module, or else from a URL, bytes or a module. */
export async function loadWary(source?: string | URL | BufferSource | WebAssembly.Module): Promise<Wary> {
  source ??= new URL("./wary.wasm", import.meta.url);
  if (typeof source === "string" || source instanceof URL) {
    source = await compile(await fetchBytes(source), String(source).slice(0, 200));
  }
  const module = source instanceof WebAssembly.Module ? source : await compile(source, "what loadWary() was given");
  return new Wary(await Engine.create(module));
}
