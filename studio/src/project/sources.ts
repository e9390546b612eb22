import type { MeshParts } from "wary";

/** A project's files, for whatever reads them. A `path` is as the library gives it, joined to its file's folder. */
export interface Sources {
  /** The scenario's name in the project. */
  entry: string;
  /** The name in the project of the file at a path. */
  nameOf(path: string): string;
  /** These three throw if the file is missing or cannot be read. */
  text(path: string): string;
  level(path: string): MeshParts;
  bytes(path: string): Uint8Array;
}
