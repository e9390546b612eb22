// A scenario with the files that it needs, as plain data.

/** Text for what the editor shows, and bytes for all else. */
export type Content = string | ArrayBuffer;

/** By path. */
export type Files = Record<string, Content>;

export interface Bundle {
  title: string;
  /** The path of the scenario that runs. */
  entry: string;
  files: Files;
}

/** Looks up a path, which may be any word at all, such as "constructor". */
export const own = <T>(record: Record<string, T>, path: string): T | undefined =>
  Object.hasOwn(record, path) ? record[path] : undefined;

export function isSameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === b || typeof a !== "object" || typeof b !== "object") {
    return a === b;
  }
  const other = new Uint8Array(b);
  return a.byteLength === b.byteLength && new Uint8Array(a).every((byte, i) => byte === other[i]);
}

export function isSameBundle(a: Bundle, b: Bundle): boolean {
  const paths = Object.keys({ ...a.files, ...b.files });
  return a.entry === b.entry && paths.every((path) => isSameContent(own(a.files, path), own(b.files, path)));
}

export const sizeOf = (content: Content = ""): number =>
  typeof content === "string" ? content.length : content.byteLength;
