// Puts picked files at the paths by which a project names them.
import type { Content, Files } from "../project/bundle.ts";
import { baseName, freeName, isText } from "../project/paths.ts";
import type { Picked } from "./picked.ts";
import { missingOf, outlineOf, type Reference } from "./references.ts";

export function decode(bytes: ArrayBuffer, path: string): string {
  const mark = new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 1))[0];
  const encoding = mark === 0xff ? "utf-16le" : mark === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text.`);
  }
}

/** The outline of a YAML or JSON file, or null for any other. */
export async function peek(file: Picked) {
  return isText(file.path)
    ? file
        .read()
        .then((bytes) => outlineOf(decode(bytes, file.path)))
        .catch(() => null)
    : null;
}

/**
 * How surely a picked file is the one at `path`; 0 if it is not. A path that it came with must be the end of that one:
 * another folder's file of the same name would be a silent misread. `isFromElsewhere` allows the reverse too.
 */
export function likeness(picked: string, path: string, isFromElsewhere: boolean): number {
  const [have, want] = [picked, path].map((each) => `/${each.toLowerCase()}`);
  if (have === want) {
    return picked === path ? 4 : 3;
  }
  const fits = want.endsWith(have) || (isFromElsewhere && have.endsWith(want.replace(/^(\/\.\.)+/, "")));
  return fits ? (baseName(picked) === baseName(path) ? 2 : 1) : 0;
}

export class Placement {
  /** Those that were there already, and those that have been placed. */
  readonly files: Files;
  readonly placed = new Map<Picked, string>();
  readonly #picked: Picked[];
  readonly #joinsProject: boolean;

  constructor(picked: Picked[], files?: Files) {
    this.#picked = picked;
    this.#joinsProject = files !== undefined;
    this.files = { ...files };
  }

  get unplaced(): Picked[] {
    return this.#picked.filter((file) => !this.placed.has(file));
  }

  /** Without a path it keeps its own, with a number if that is taken. */
  async put(file: Picked, path = freeName(file.path, Object.keys(this.files)), asText = isText(path)): Promise<string> {
    const bytes = await file.read();
    const content: Content = asText ? decode(bytes, file.path) : bytes;
    this.files[path] = content;
    this.placed.set(file, path);
    return path;
  }

  /** Places all that the files at `roots` need, the surest first. By default, all that any file needs. */
  async fill(roots?: string[]): Promise<void> {
    for (let next; (next = await this.#surest(missingOf(this.files, roots ?? Object.keys(this.files))));) {
      await this.put(next.file, next.need.path, next.need.kind === "include");
    }
  }

  async #surest(needs: Reference[]): Promise<{ need: Reference; file: Picked } | undefined> {
    const { unplaced } = this;
    const pairs = needs
      .flatMap((need) =>
        unplaced.map((file) => ({ need, file, fit: likeness(file.path, need.path, this.#joinsProject) })),
      )
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit);
    // Of two files of one name, the one that includes its namesake is the nearer.
    const rivals = pairs.filter(({ need, fit }) => need === pairs[0].need && fit === pairs[0].fit);
    for (const pair of rivals.length > 1 ? rivals : []) {
      if ((await peek(pair.file))?.names.some(({ written }) => baseName(written) === baseName(pair.file.path))) {
        return pair;
      }
    }
    return pairs[0];
  }
}
