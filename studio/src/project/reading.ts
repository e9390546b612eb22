// Has the library read a project.
import type { Wary, WaryFile } from "wary";
import type { Problem } from "./problems.ts";
import type { Sources } from "./sources.ts";

export interface Reading {
  file: WaryFile;
  /** The scenario's text, as the library was given it. */
  text: string;
  /** What is wrong with the project, and does not keep it from running. */
  flags: Problem[];
}

/** Throws if the project cannot be read. */
export function readProject(wary: Wary, sources: Sources): Reading {
  const text = sources.text(sources.entry);
  return { file: wary.parse(text, { path: sources.entry, read: (path) => sources.text(path) }), text, flags: [] };
}
