// A glTF or GLB file's JSON, its required extensions and its buffers. See cli/mesh/gltf_file.c.
import { has, itemOf, listOf, member, sizeOf, textOf } from "./gltf-json.ts";
import { type Beside, readBeside } from "./surface.ts";

const [GLB_HEADER, CHUNK_HEADER] = [12, 8];
const READ = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"];
/** Extensions that cannot change where a triangle is. */
const HARMLESS = /^[^_]*_(materials_|texture_|lights_|technique|packing_|xmp|audio|animation_)/;
const VERSION_1 = "it is glTF 1, which the studio cannot read; export it as glTF 2";

export const unreadable = (extension: string): Error =>
  new Error(
    `it requires the extension ${extension}, which the studio cannot read; export it without ` +
      (/_(meshopt|draco)_/.test(extension) ? "compression" : "that extension"),
  );

const tagAt = (file: Uint8Array, at: number) => String.fromCharCode(...file.subarray(at, at + 4));

/** By their tags. */
function chunksOf(file: Uint8Array): Map<string, Uint8Array> {
  const wordAt = (at: number) => new DataView(file.buffer).getUint32(at, true);
  if (wordAt(4) === 1) {
    throw new Error(VERSION_1);
  }
  const chunks = new Map<string, Uint8Array>();
  for (let at = GLB_HEADER; at + CHUNK_HEADER <= Math.min(wordAt(8), file.length);) {
    const [start, length] = [at + CHUNK_HEADER, wordAt(at)];
    if (start + length > file.length) {
      throw new Error("it is cut short");
    }
    chunks.set(tagAt(file, at + 4), file.subarray(start, start + length));
    at = start + Math.ceil(length / 4) * 4;
  }
  return chunks;
}

function parse(json: Uint8Array | undefined): unknown {
  if (!json) {
    throw new Error("it has no JSON chunk");
  }
  // Some exporters pad the chunk with zeros in place of spaces.
  const end = json.findLastIndex((byte) => byte !== 0) + 1;
  try {
    return JSON.parse(new TextDecoder().decode(json.subarray(0, end)));
  } catch (cause) {
    throw new Error(`it is neither GLB nor JSON in UTF-8 (${(cause as Error).message})`, { cause });
  }
}

function check(root: unknown): void {
  // Version 1 has maps where version 2 has lists, and need not state its number.
  if (has(root, "meshes") && !Array.isArray(member(root, "meshes"))) {
    throw new Error(VERSION_1);
  }
  const version = JSON.stringify(member(root, "asset", "version"))?.replaceAll('"', "") ?? "missing";
  if (!version.startsWith("2")) {
    throw new Error(`its asset.version is ${version.slice(0, 20)}, but must be 2.0`);
  }
  const required = listOf(root, "extensionsRequired").map(String);
  const unknown = required.find((name) => !READ.includes(name) && !HARMLESS.test(name));
  if (unknown !== undefined) {
    throw unreadable(unknown);
  }
}

function decodeDataUri(uri: string): Uint8Array {
  const start = uri.indexOf(";base64,");
  let text: string;
  try {
    text = atob(start < 0 ? "?" : uri.slice(start + ";base64,".length));
  } catch (cause) {
    throw new Error("a buffer's data is not base64", { cause });
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/** A % that begins no escape stands for itself, as in "100%.bin". */
const fileNameOf = (uri: string) =>
  uri.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.split("%").slice(1), (digits) => parseInt(digits, 16))),
  );

export class Gltf {
  readonly root: unknown;
  readonly #embedded?: Uint8Array;
  readonly #beside: Beside;
  /** Each is loaded when it is first needed. */
  readonly #buffers: Uint8Array[] = [];

  constructor(bytes: ArrayBuffer, beside: Beside) {
    const file = new Uint8Array(bytes);
    const chunks = file.length >= GLB_HEADER && tagAt(file, 0) === "glTF" ? chunksOf(file) : undefined;
    this.root = parse(chunks ? chunks.get("JSON") : file);
    this.#embedded = chunks?.get("BIN\0");
    this.#beside = beside;
    check(this.root);
  }

  item(list: string, index: unknown): object {
    return itemOf(this.root, list, index);
  }

  /** The bytes of the buffer view that an index names. */
  view(index: unknown): DataView {
    const view = this.item("bufferViews", index);
    const number = member(view, "buffer");
    const uri = textOf(this.item("buffers", number), "uri");
    const buffer = (this.#buffers[Number(number)] ??= this.#load(Number(number), uri));
    const [offset, length] = [sizeOf(view, "byteOffset"), sizeOf(view, "byteLength")];
    if (offset + length > buffer.length) {
      throw new Error(
        `bufferViews[${Number(index)}] runs past the end of its buffer, which has ${buffer.length} bytes`,
      );
    }
    return new DataView(buffer.buffer, buffer.byteOffset + offset, length);
  }

  #load(index: number, uri: string | undefined): Uint8Array {
    if (uri === undefined) {
      if (index > 0 || !this.#embedded) {
        throw new Error(`buffers[${index}] has no 'uri'`);
      }
      return this.#embedded;
    }
    if (uri.startsWith("data:")) {
      return decodeDataUri(uri);
    }
    const file = readBeside(this.#beside, fileNameOf(uri));
    if (!file) {
      throw new Error(`it needs ${fileNameOf(uri)}; open the two together`);
    }
    return new Uint8Array(file);
  }
}
