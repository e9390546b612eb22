// What a run was built from, to tell an edit that only retunes from one that needs a new world.
import type { MeshParts } from "wary";
import { parseDocument } from "yaml";
import type { Reading } from "../project/reading.ts";
import type { Sources } from "../project/sources.ts";
import { profilesOf } from "./tunings.ts";

/** Only the assets of an included file count, so it can only retune. */
const ASSET_KEYS = ["include", "profiles", "senses", "curves", "awareness", "selectors", "places"];
/** Reading a longer text twice would take longer than building anew. */
const LONGEST_COMPARED = 100_000;

/** All but the assets, with aliases written out, since an anchor in a profile may feed an actor. Null if unreadable. */
function scenarioPart(text: string): string | null {
  try {
    const document = parseDocument(text, { schema: "failsafe" });
    const top = document.toJS({ mapAsMap: true, maxAliasCount: 10_000 }) as Map<string, unknown>;
    ASSET_KEYS.forEach((key) => top.delete(key));
    const inOrder = (_: string, value: unknown) => (value instanceof Map ? { entries: [...value] } : value);
    return document.errors.length > 0 ? null : JSON.stringify(top, inOrder);
  } catch {
    return null;
  }
}

const profileNames = ({ file }: Reading) => JSON.stringify(Object.keys(profilesOf(file, true)).sort());

export class Blueprint {
  recordingRead: Uint8Array | null = null;
  readonly #text: string;
  readonly #profiles: string;
  readonly #sources: Sources;
  readonly #levels = new Map<string, MeshParts>();
  #scenario: string | null | undefined;

  constructor(reading: Reading, sources: Sources) {
    this.#text = reading.text;
    this.#profiles = profileNames(reading);
    this.#sources = sources;
  }

  /** Gives the same level each time, even after the project's file has been replaced. */
  readonly level = (path: string): MeshParts => {
    const level = this.#levels.get(path) ?? this.#sources.level(path);
    this.#levels.set(path, level);
    return level;
  };

  readonly recording = (path: string): Uint8Array => (this.recordingRead ??= this.#sources.bytes(path));

  get levelPaths(): string[] {
    return [...this.#levels.keys()];
  }

  /** Whether a new version differs at most in the tuning of the same profiles. */
  isRetunedBy(reading: Reading, sources: Sources): boolean {
    return (
      profileNames(reading) === this.#profiles &&
      this.#hasSameScenario(reading.text) &&
      [...this.#levels].every(([path, level]) => sources.level(path) === level)
    );
  }

  /** Where one of its lines is in a text that has only been retuned since. */
  lineIn(text: string, line: number): number {
    const [old, now] = [this.#text.split("\n"), text.split("\n")];
    const numbersIn = (lines: string[]) => lines.flatMap((each, i) => (each === old[line - 1] ? [i + 1] : []));
    return numbersIn(now)[numbersIn(old).indexOf(line)] ?? line;
  }

  #hasSameScenario(text: string): boolean {
    if (text === this.#text || text.length > LONGEST_COMPARED) {
      return text === this.#text;
    }
    this.#scenario ??= scenarioPart(this.#text);
    return this.#scenario !== null && this.#scenario === scenarioPart(text);
  }
}
