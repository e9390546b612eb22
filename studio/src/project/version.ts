// A project's files at one moment. A version is small and never changes: it holds the edits, and keys to all else.
import { type Content, own } from "./bundle.ts";
import { merged } from "./differences.ts";
import { freeName, stemOf } from "./paths.ts";

export interface Version {
  entry: string;
  /** For each path, the key to its content as it was opened. */
  files: Record<string, string>;
  /** The texts that differ from that. */
  edits: Record<string, string>;
}

/** By key. What a key stands for never changes. */
export type Contents = Map<string, Content>;

export const OTHER_TAB = " (from another tab)";

/** `crypto.randomUUID` is not there for a page served over plain HTTP. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

export const pathsOf = (...versions: Version[]): string[] => [
  ...new Set(versions.flatMap(({ files }) => Object.keys(files))),
];

export function textOf({ files, edits }: Version, contents: Contents, path: string): string | undefined {
  const content = own(edits, path) ?? contents.get(own(files, path) ?? "");
  return typeof content === "string" ? content : undefined;
}

/** Gives the key to a new content. */
export function keep(contents: Contents, content: Content): string {
  const key = randomId();
  contents.set(key, content);
  return key;
}

/** The version with another file at `path`, or without a key, none. `text` is that file as edited. */
export function withFile(version: Version, contents: Contents, path: string, key?: string, text?: string): Version {
  const [files, edits] = [{ ...version.files }, { ...version.edits }];
  delete edits[path];
  if (key === undefined) {
    delete files[path];
  } else {
    files[path] = key;
    if (text !== undefined && typeof contents.get(key) === "string" && text !== contents.get(key)) {
      edits[path] = text;
    }
  }
  return { entry: version.entry, files, edits };
}

/** Both tabs' changes to `base`. Where they clash, mine stays in place and theirs is kept as a file beside it. */
export function mergedVersion(base: Version, mine: Version, theirs: Version, contents: Contents): Version {
  const changed = <T>(was: T, my: T, their: T) => (my === was ? their : my);
  let version = { ...mine, entry: changed(base.entry, mine.entry, theirs.entry) };
  for (const path of pathsOf(base, mine, theirs)) {
    const [wasKey, myKey, theirKey] = [base, mine, theirs].map(({ files }) => own(files, path));
    const [was, my, their] = [base, mine, theirs].map((each) => textOf(each, contents, path));
    const bothChanged = my !== was && their !== was && my !== their;
    let [key, text] = [changed(wasKey, myKey, theirKey), changed(was, my, their)];
    let lost: Content | undefined;
    if (bothChanged && (my === undefined || their === undefined)) {
      // An edit outweighs a removal.
      [key, text] = [myKey ?? theirKey, my ?? their];
    } else if (bothChanged && my !== undefined && their !== undefined) {
      const both = merged(was ?? "", my, their);
      [text, lost] = both === null ? [my, their] : [both, undefined];
    } else if (my === undefined && myKey && theirKey && new Set([wasKey, myKey, theirKey]).size === 3) {
      lost = contents.get(theirKey);
    }
    version = withFile(version, contents, path, key ?? (path === version.entry ? (myKey ?? theirKey) : key), text);
    if (lost !== undefined) {
      const copy = stemOf(path) + OTHER_TAB + path.slice(stemOf(path).length);
      version = withFile(version, contents, freeName(copy, pathsOf(version, theirs)), keep(contents, lost));
    }
  }
  return version;
}
