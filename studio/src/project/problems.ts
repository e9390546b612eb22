// Errors and the checker's warnings, each at its place in the project.
import { type Place, type Warning, WaryError, type WaryFile } from "wary";
import { messageOf } from "../dom.ts";
import { levelWarnings } from "./level-warnings.ts";
import type { Sources } from "./sources.ts";

export interface Problem extends Place {
  severity: "error" | "warning";
  message: string;
  /** For the checker's: the profile, and the field's path in it. */
  profile?: string;
  path?: string;
  /** A change to the files that would put it right. */
  fix?: { label: string; texts: () => Record<string, string> };
}

export function profileNames(file: WaryFile | null): string[] {
  return file?.assets().flatMap(({ kind, name }) => (kind === "profile" ? [name] : [])) ?? [];
}

export function problemOf(error: unknown, sources: Sources): Problem {
  const place = error instanceof WaryError ? error.place : null;
  return {
    line: 0,
    column: 0,
    message: messageOf(error),
    ...place,
    file: place?.file ? sources.nameOf(place.file) : sources.entry,
    severity: "error",
  };
}

export function warningsOf(file: WaryFile, sources: Sources): Problem[] {
  const problem = (profile: string, { path, message, remedy }: Warning): Problem => {
    const place = file.locate("profile", profile, path);
    return {
      ...place,
      file: sources.nameOf(place.file),
      severity: "warning",
      message: `${path} ${message}; ${remedy}`,
      profile,
      path,
    };
  };
  const ofLevel = levelWarnings(file, sources).map(({ file: where, line, column, path, message, remedy }): Problem => ({
    file: sources.nameOf(where),
    line,
    column,
    severity: "warning",
    message: `${path} ${message}; ${remedy}`,
  }));
  const ofProfile = (profile: string) => file.check(profile).map((warning) => problem(profile, warning));
  return [...profileNames(file).flatMap(ofProfile), ...ofLevel];
}
