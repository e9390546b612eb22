// A file's YAML nodes, seen as the library sees them: through aliases and `<<`, and with every key as text.
import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";

export type Path = (string | number)[];

export interface Tree {
  root: Node;
  /** In the order written, each with the node that it stands for. */
  aliases: { alias: Alias; target: Node }[];
}

const KEPT_TREES = 4;
const trees = new Map<string, Tree>();
const targets = new WeakMap<Alias, Node>();

/** The same text at the same offsets, without the lone carriage returns that the `yaml` package cannot read. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, "\n");

/** Quoted text, a comment, a bracket or a line's end, inside brackets. */
const FLOW_TOKEN = /(?<=(?:[[{,:]|#.*)\s*)(?:"(?:\\.|[^"\\])*"|(?:'[^']*')+)|(?<=\s)#.*|[[\]{}\r\n]/g;

/** Spaces take the place of the line ends and comments in the collection that starts at an offset. */
function unwrapped(text: string, start: number): string {
  let [result, depth] = [text, 0];
  for (const { 0: token, index } of text.slice(start).matchAll(FLOW_TOKEN)) {
    depth += "[{".includes(token) ? 1 : "]}".includes(token) ? -1 : 0;
    if (depth <= 0) {
      break;
    } else if (/^[#\r\n]/.test(token)) {
      result = result.slice(0, start + index) + " ".repeat(token.length) + result.slice(start + index + token.length);
    }
  }
  return result;
}

/** The library takes lines between brackets at any indentation. The `yaml` package does not, so they are joined for it. */
function parseLeniently(text: string): Document {
  const document = parseDocument(text, { uniqueKeys: false });
  let joined = text;
  visit(document.errors.length > 0 ? document : null, {
    Collection(_, node) {
      joined = node.flow ? unwrapped(joined, startOf(node)) : joined;
      return node.flow ? visit.SKIP : undefined;
    },
  });
  return joined === text ? document : parseLeniently(joined);
}

function parseTree(text: string): Tree {
  const document = parseLeniently(withLineFeeds(text));
  const anchors = new Map<string, Node>();
  const aliases: Tree["aliases"] = [];
  visit(document, {
    Node(_, node) {
      const target = isAlias(node) && anchors.get(node.source);
      if (target) {
        targets.set(node, target);
        aliases.push({ alias: node, target });
      } else if (node.anchor) {
        anchors.set(node.anchor, node);
      }
    },
  });
  return { root: document.contents as Node, aliases };
}

/** The last few are kept, since a large file takes a second to parse. They must not be changed. */
export function treeOf(text: string): Tree {
  const tree = trees.get(text) ?? parseTree(text);
  trees.delete(text);
  trees.set(text, tree);
  [...trees.keys()].slice(0, -KEPT_TREES).forEach((old) => trees.delete(old));
  return tree;
}

export const startOf = (node: Node): number => node.range?.[0] ?? 0;

export const resolved = (node: unknown): Node | undefined =>
  isAlias(node) ? targets.get(node) : ((node as Node | null) ?? undefined);

/** A scalar as it is spelt, so that `007` is not 7. */
export function wordOf(node: unknown): string | undefined {
  const scalar = resolved(node);
  return isScalar(scalar) && scalar.value !== null ? scalar.source : undefined;
}

export const keyOf = (pair: Pair): string => wordOf(pair.key) ?? "null";

export const isMerge = ({ key }: Pair): boolean => isScalar(key) && key.type === "PLAIN" && key.source === "<<";

/** What a map's `<<` names: maps, or aliases of them. */
export function mergedInto(map: YAMLMap): Node[] {
  const value = map.items.find(isMerge)?.value as Node | undefined;
  const list = resolved(value);
  return isSeq(list) ? (list.items as Node[]) : value ? [value] : [];
}

/** A map's own pairs, and then those that `<<` brings in. Anything else has none. */
export function pairsOf(node: unknown): Map<string, Pair> {
  const map = resolved(node);
  const pairs = new Map<string, Pair>();
  if (isMap(map)) {
    const merged = mergedInto(map).flatMap((other) => [...pairsOf(other).values()]);
    for (const pair of [...map.items.filter((own) => !isMerge(own)), ...merged]) {
      pairs.set(keyOf(pair), pairs.get(keyOf(pair)) ?? pair);
    }
  }
  return pairs;
}

export function itemsOf(node: unknown): Node[] {
  const list = resolved(node);
  return isSeq(list) ? (list.items as Node[]) : [];
}

export function nodeAt(node: unknown, ...path: Path): Node | undefined {
  return path.reduce<Node | undefined>(
    (parent, key) => resolved(typeof key === "number" ? itemsOf(parent)[key] : pairsOf(parent).get(key)?.value),
    resolved(node),
  );
}

/** The path to the innermost key or item that is written at an offset. */
export function pathTo(node: unknown, offset: number): Path {
  const holds = (first: unknown, last: unknown) =>
    startOf(first as Node) <= offset && offset < ((last as Node).range?.[1] ?? 0);
  if (isSeq(node)) {
    const index = node.items.findIndex((item) => holds(item, item));
    return index < 0 ? [] : [index, ...pathTo(node.items[index], offset)];
  }
  const pair = isMap(node) ? node.items.find(({ key, value }) => holds(key, value ?? key)) : undefined;
  return pair ? [keyOf(pair), ...pathTo(pair.value, offset)] : [];
}

/** The offset of one of the library's places, whose columns count characters. */
export function offsetOf(text: string, { line, column }: { line: number; column: number }): number {
  const lines = withLineFeeds(text).split("\n");
  const before = lines.slice(0, Math.max(0, line - 1)).reduce((sum, { length }) => sum + length + 1, 0);
  return before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
}

/** A copy of a node on one line, without anchors, aliases or comments, which the library reads as the same. */
export function flowText(node: unknown): string {
  const own = resolved(node);
  if (isSeq(own)) {
    return `[${own.items.map(flowText).join(", ")}]`;
  }
  if (isMap(own)) {
    return `{${[...pairsOf(own).values()].map(({ key, value }) => `${flowText(key)}: ${flowText(value)}`).join(", ")}}`;
  }
  const word = wordOf(own);
  const isPlain = isScalar(own) && own.type === "PLAIN" && !own.tag?.endsWith("str");
  return word === undefined ? "null" : isPlain && /^-?[\w.+][\w.+-]*$/.test(word) ? word : JSON.stringify(word);
}
