// A project's undo history, across all its files. A step holds only what differs, so that hundreds can be stored.
import { own, sizeOf } from "./bundle.ts";
import { type Hunk, hunksBetween, patched, reversed } from "./differences.ts";
import { type Contents, pathsOf, textOf, type Version, withFile } from "./version.ts";

export interface Step {
  entry?: [before: string, after: string];
  /** The keys of the files that were added, replaced or removed. */
  files: Record<string, [before: string | null, after: string | null]>;
  texts: Record<string, Hunk[]>;
}

/** The last of each list is the next to be undone or redone. */
export interface UndoHistory {
  done: Step[];
  undone: Step[];
}

const MOST_STEPS = 500;
const MOST_CHARACTERS = 2_000_000;
const MOST_BYTES_OF_OLD_FILES = 128 * 2 ** 20;

const mapValues = <T, U>(record: Record<string, T>, map: (value: T) => U) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

export const movesFiles = ({ entry, files }: Step): boolean => !!entry || Object.keys(files).length > 0;
export const isEmpty = (step: Step): boolean => !movesFiles(step) && Object.keys(step.texts).length === 0;

export function stepBetween(before: Version, after: Version, contents: Contents): Step {
  const step: Step = { files: {}, texts: {} };
  if (before.entry !== after.entry) {
    step.entry = [before.entry, after.entry];
  }
  for (const path of pathsOf(before, after)) {
    const [oldKey, newKey] = [before, after].map(({ files }) => own(files, path) ?? null);
    const hunks = hunksBetween(textOf(before, contents, path) ?? "", textOf(after, contents, path) ?? "");
    if (oldKey !== newKey) {
      step.files[path] = [oldKey, newKey];
    }
    if (hunks.length > 0) {
      step.texts[path] = hunks;
    }
  }
  return step;
}

export function reversedStep({ entry, files, texts }: Step): Step {
  return {
    ...(entry && { entry: [entry[1], entry[0]] }),
    files: mapValues(files, ([before, after]): Step["files"][string] => [after, before]),
    texts: mapValues(texts, reversed),
  };
}

export function afterStep(before: Version, step: Step, contents: Contents): Version {
  let version = { ...before, entry: step.entry?.[1] ?? before.entry };
  for (const path of Object.keys({ ...step.files, ...step.texts })) {
    const key = Object.hasOwn(step.files, path) ? (step.files[path][1] ?? undefined) : own(before.files, path);
    const text = patched(textOf(before, contents, path) ?? "", own(step.texts, path) ?? []);
    version = withFile(version, contents, path, key, text);
  }
  return version;
}

/** The history with one more step. The oldest steps go when it is too large, but never the new one. */
export function withStep({ done }: UndoHistory, step: Step, contents: Contents): UndoHistory {
  let [characters, bytes] = [0, 0];
  const steps = [...done, step].slice(-MOST_STEPS);
  const tooOld = steps.findLastIndex(({ files, texts }) => {
    Object.values(files).forEach(([old]) => (bytes += sizeOf(contents.get(old ?? ""))));
    Object.values(texts).forEach((hunks) =>
      hunks.forEach((hunk) => (characters += hunk.before.length + hunk.after.length)),
    );
    return characters > MOST_CHARACTERS || bytes > MOST_BYTES_OF_OLD_FILES;
  });
  return { done: steps.slice(Math.min(tooOld + 1, steps.length - 1)), undone: [] };
}

/** The keys of all the contents that undoing and redoing could need. */
export function keysInHistory({ done, undone }: UndoHistory): string[] {
  return [...done, ...undone].flatMap(({ files }) => Object.values(files).flat()).filter((key) => key !== null);
}
