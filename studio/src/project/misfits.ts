// Finds the entries of `script` and `expect` that name something which is gone. The library is the judge, but it stops
// at the first mistake. So it is given a few entries at a time, in a scenario cut down to what those can name.
import { type Wary, WaryError, type WaryFile } from "wary";
import { isMap, isSeq, type Node, visit, type YAMLSeq } from "yaml";
import { flowText, itemsOf, nodeAt, pairsOf, treeOf, wordOf } from "../yaml/yaml-nodes.ts";
import { profileNames } from "./problems.ts";
import { SECTIONS } from "./sections.ts";
import type { Sources } from "./sources.ts";

export interface Misfit {
  list: YAMLSeq;
  index: number;
  /** In the library's words. */
  cause: string;
}

interface Entry extends Omit<Misfit, "cause"> {
  section: string;
  text: string;
  words: string[];
  /** Other entries may rest on it: it brings an actor, a profile or a team. */
  provides: boolean;
}

/** What entries can name, as the least YAML that declares it. */
interface Declaration {
  section: string;
  name: string;
  text: string;
  isAlwaysThere: boolean;
}

const GONE = [
  /^there is no actor called /,
  /^the level has no (shape|lamp|link) called /,
  /^no actor has the team /,
  / has no (sense|selector|place) called /,
  /'s blackboard has no key /,
  /' has no profile, so /,
  /' never searches, as /,
  /' is not a custom sense; /,
];

const ENTRIES_A_TRIAL = 16;
/** So many of each kind are in every trial, for the library to suggest in place of a name that it does not know. */
const SUGGESTED = 40;
const SHAPE = { section: "walls", fields: "from: [0, 0], to: [1, 1]" };
const STAND_INS = {
  ...{ meshes: SHAPE, boxes: SHAPE, spheres: SHAPE, walls: SHAPE },
  lamps: { section: "lamps", fields: "position: [0, 0, 0]" },
  links: { section: "links", fields: "from: [0, 0], to: [1, 1]" },
};

export const isAboutSomethingGone = (error: unknown): boolean =>
  error instanceof WaryError && GONE.some((words) => words.test(error.place?.message ?? ""));

function wordsIn(node: Node | undefined): string[] {
  const words: string[] = [];
  visit(node ?? null, {
    Scalar: (_, scalar) => void words.push(wordOf(scalar) ?? ""),
    Alias: (_, alias) => void words.push(...wordsIn(nodeAt(alias))),
  });
  return words;
}

function entriesOf(root: Node): Entry[] {
  return ["script", "expect"].flatMap((section) => {
    const list = nodeAt(root, section);
    const provides = (node: Node) =>
      Boolean(nodeAt(node, "spawn") ?? nodeAt(node, "set", "profile") ?? nodeAt(node, "set", "team"));
    const entry = (node: Node) => ({ section, text: flowText(node), words: wordsIn(node), provides: provides(node) });
    return isSeq(list) ? itemsOf(list).map((node, index) => ({ list, index, ...entry(node) })) : [];
  });
}

const someOf = (map: unknown, keys: string[]) =>
  [...pairsOf(map)].flatMap(([key, { value }]) => (keys.includes(key) ? [`${key}: ${flowText(value)}`] : []));

function declarationsOf(root: Node): Declaration[] {
  // An entry may ask whether anyone has a team or a sense, so one actor of each sort is always there.
  const sorts = new Set<string>();
  const actors = [...pairsOf(nodeAt(root, "actors"))].map(([name, { key, value }], i) => {
    const sort = someOf(value, ["profile", "team"]).join(", ");
    const isAlwaysThere = i < SUGGESTED || !sorts.has(sort);
    sorts.add(sort);
    return { section: "actors", name, text: `${flowText(key)}: {${sort}}`, isAlwaysThere };
  });
  const parts = Object.entries(STAND_INS).flatMap(([key, { section, fields }]) =>
    itemsOf(nodeAt(root, "level", key))
      .map((item) => nodeAt(item, "name"))
      .filter((name) => wordOf(name) !== undefined)
      .map((name, i) => {
        const text = `{name: ${flowText(name)}, ${fields}}`;
        return { section, name: wordOf(name) ?? "", text, isAlwaysThere: i < SUGGESTED };
      }),
  );
  return [...actors, ...parts];
}

/** Makes and reads the cut-down scenarios. */
class Trials {
  readonly #wary: Wary;
  readonly #sources: Sources;
  readonly #assets: string[];
  readonly declarations: Declaration[];

  constructor(wary: Wary, sources: Sources, root: Node) {
    this.#wary = wary;
    this.#sources = sources;
    this.#assets = someOf(root, ["wary", "include", "duration", "up", ...Object.keys(SECTIONS)]);
    this.declarations = declarationsOf(root);
  }

  /** Each entry has a line of its own, from the second on. */
  read(entries: Entry[]): WaryFile {
    const words = new Set(entries.flatMap((entry) => entry.words));
    const declared = this.declarations.filter(({ name, isAlwaysThere }) => isAlwaysThere || words.has(name));
    const of = (wanted: string, items: { section: string; text: string }[], lead = "") =>
      items.flatMap(({ section, text }) => (section === wanted ? [lead + text] : [])).join(", ");
    const pairs = [
      ...this.#assets,
      `level: {${["walls", "lamps", "links"].map((key) => `${key}: [${of(key, declared)}]`).join(", ")}}`,
      `actors: {${of("actors", declared)}}`,
      ...["script", "expect"].map((key) => `${key}: [${of(key, entries, "\n")}]`),
    ];
    const sources = this.#sources;
    return this.#wary.parse(`{${pairs.join(", ")}}`, { path: sources.entry, read: (path) => sources.text(path) });
  }

  /** The profiles without their numbers, on which no entry's fit depends. */
  outline(): string {
    const file = this.read([]);
    const specs = profileNames(file).map((name) => [name, file.spec("profile", name)]);
    file.dispose();
    return JSON.stringify(specs, (_, value: unknown) => (typeof value === "number" ? 0 : value));
  }

  /** The first of the entries that the library refuses. */
  firstRefused(entries: Entry[]): { entry: Entry; error: WaryError } | undefined {
    try {
      this.read(entries).dispose();
      return undefined;
    } catch (error) {
      const entry = error instanceof WaryError && error.place && entries[error.place.line - 2];
      if (!entry) {
        throw error;
      }
      return { entry, error };
    }
  }
}

/** By entry: why it does not fit. An entry with a mistake of another kind is passed over, for the file to report. */
function causesOf(trials: Trials, entries: Entry[]): (string | undefined)[] {
  const refused = new Map<Entry, WaryError>();
  for (let first = 0; first < entries.length;) {
    const isTried = (entry: Entry, i: number) =>
      !refused.has(entry) && (entry.provides || (i >= first && i < first + ENTRIES_A_TRIAL));
    const refusal = trials.firstRefused(entries.filter(isTried));
    if (refusal) {
      refused.set(refusal.entry, refusal.error);
    }
    // Those that have passed may have rested on the one that was refused.
    first = !refusal ? first + ENTRIES_A_TRIAL : refusal.entry.provides ? 0 : first;
  }
  return entries
    .map((entry) => refused.get(entry))
    .map((error) => (isAboutSomethingGone(error) ? error?.place?.message : undefined));
}

/** A dragged slider or actor asks the same question many times a second. */
let last = { question: "", causes: [] as (string | undefined)[] };

/** None if a mistake elsewhere keeps the library from telling. */
export function findMisfits(wary: Wary, sources: Sources): Misfit[] {
  const { root } = treeOf(sources.text(sources.entry));
  const entries = isMap(root) ? entriesOf(root) : [];
  try {
    const trials = new Trials(wary, sources, root);
    const texts = [...trials.declarations, ...entries].map(({ section, text }) => section + text);
    const question = [trials.outline(), ...someOf(root, ["duration"]), ...texts].join("\n");
    last = question === last.question ? last : { question, causes: causesOf(trials, entries) };
  } catch (error) {
    if (error instanceof WaryError) {
      return [];
    }
    throw error;
  }
  return entries.flatMap(({ list, index }, i) => {
    const cause = last.causes[i];
    return cause === undefined ? [] : [{ list, index, cause }];
  });
}
