// The project with changes that are not yet put to work. Each change to a profile is read back by the library, and is
// taken only if the profile then resolves to exactly what was asked for.
import type { Asset, Wary, WaryFile } from "wary";
import { messageOf } from "../dom.ts";
import { readProject } from "../project/reading.ts";
import { blocksOf, holdsAssets } from "../project/sections.ts";
import type { Sources } from "../project/sources.ts";
import { editProfile } from "./profile-edit.ts";
import {
  type Change,
  firstDifference,
  isRecord,
  isSame,
  pathText,
  reorderedPart,
  specOf,
  startsWith,
  valueAt,
  withValue,
} from "./specs.ts";

/** The library's refusal of a draft, which tells where in that draft's text. */
export class Refusal extends Error {
  constructor(
    cause: unknown,
    readonly draft: Draft,
  ) {
    super(messageOf(cause), { cause });
  }
}

/** More than a profile has fields to put right. */
const MOST_CORRECTIONS = 100;
const TAG_QUERIES = ["tags", "items", "alarms"];

interface Resolved {
  spec: unknown;
  assets: Asset[];
}

function resolve(file: WaryFile, profile: string): Resolved {
  try {
    return { spec: specOf(file, profile), assets: file.assets() };
  } finally {
    file.dispose();
  }
}

export class Draft {
  readonly sources: Sources;
  readonly #wary: Wary;
  readonly #original: Sources;
  readonly #resolved = new Map<string, Resolved>();

  constructor(
    wary: Wary,
    original: Sources,
    readonly texts: Record<string, string> = {},
  ) {
    this.#wary = wary;
    this.#original = original;
    this.sources = { ...original, text: (path) => texts[original.nameOf(path)] ?? original.text(path) };
  }

  with({ file, text }: { file: string; text: string }): Draft {
    return new Draft(this.#wary, this.#original, { ...this.texts, [file]: text });
  }

  spec(profile: string): unknown {
    return this.#resolve(profile).spec;
  }

  /**
   * A named asset is changed for all who use it. But if that changes a second field of this profile, or none, fewer
   * names are followed.
   */
  changed(change: Change, names = Infinity): Draft {
    const { profile, path } = change;
    const wanted = this.#wanted(change);
    if (isSame(wanted, this.spec(profile))) {
      return this;
    }
    const edited = editProfile(this.sources, { ...change, ...this.#resolve(profile), names });
    const draft = this.with(edited);
    const difference = firstDifference(draft.spec(profile), wanted);
    const isAstray = difference && (!startsWith(difference, path) || isSame(draft.spec(profile), this.spec(profile)));
    if (isAstray && edited.namesFollowed > 0) {
      return this.changed(change, edited.namesFollowed - 1);
    }
    // A preset's name may be taken by an asset of the file's own.
    const isNamed = typeof change.value === "string" || valueAt(change.value, ["extends"]) !== undefined;
    if (difference && isNamed && typeof valueAt(wanted, path) === "object") {
      return this.changed({ ...change, value: valueAt(wanted, path) }, names);
    }
    const result = draft.#corrected(profile, wanted, edited.namesFollowed);
    const part = path.length > 0 && reorderedPart(result.spec(profile), this.spec(profile));
    if (part) {
      throw new Error(`that would put its ${part} in another order. Make this change in the YAML.`);
    }
    return result;
  }

  /** Cancels what a change has uncovered or inherited, and holds to its old value whatever shares an anchor with it. */
  #corrected(profile: string, wanted: unknown, names: number, left = MOST_CORRECTIONS): Draft {
    const resolved = this.#resolve(profile);
    const difference = firstDifference(resolved.spec, wanted);
    if (!difference) {
      return this;
    }
    // The operators of a tag query merge with inherited ones, and then read as a query of another shape.
    const query = TAG_QUERIES.includes(String(difference[2])) ? valueAt(wanted, difference.slice(0, 3)) : undefined;
    const path = isRecord(query) ? difference.slice(0, 3) : difference;
    const value = isRecord(query) ? { all: null, any: null, none: null, ...query } : (valueAt(wanted, path) ?? null);
    const edited = left > 0 && editProfile(this.sources, { profile, path, value, ...resolved, names });
    if (!edited || edited.text === this.sources.text(edited.file)) {
      throw new Error(`as the file is written, ${pathText(path)} would come out wrong. Make this change in the YAML.`);
    }
    return this.with(edited).#corrected(profile, wanted, names, left - 1);
  }

  /** The profile with the change, in the library's own spelling. It throws if that is not a sound profile. */
  #wanted({ profile, path, value }: Change): unknown {
    const profiles = { [profile]: withValue(this.spec(profile), path, value) };
    const spelt = (_: string, each: unknown) => (typeof each === "number" && !isFinite(each) ? String(each) : each);
    return resolve(this.#wary.parse(JSON.stringify({ wary: 1, profiles }, spelt)), profile).spec;
  }

  #resolve(profile: string): Resolved {
    const resolved = this.#resolved.get(profile) ?? this.#fromAssets(profile) ?? this.#fromAll(profile);
    this.#resolved.set(profile, resolved);
    return resolved;
  }

  /** Most of a large file is its scenario, which most profiles do not need. */
  #fromAssets(profile: string): Resolved | undefined {
    const { sources } = this;
    const blocks = blocksOf(sources.text(sources.entry));
    const assets = blocks.filter((block) => holdsAssets(block) || ["wary", "include"].includes(block.key));
    try {
      const options = { path: sources.entry, read: (path: string) => sources.text(path) };
      return resolve(this.#wary.parse(assets.map(({ text }) => text).join(""), options), profile);
    } catch {
      return undefined;
    }
  }

  #fromAll(profile: string): Resolved {
    try {
      return resolve(readProject(this.#wary, this.sources).file, profile);
    } catch (error) {
      throw new Refusal(error, this);
    }
  }
}
