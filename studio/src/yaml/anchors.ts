// Keeps aliases working when the node that they stand for goes or changes: its first user takes over the anchor.
import type { Node } from "yaml";
import type { Layout } from "./layout.ts";
import { cut, insertAt, type Splice } from "./splice-items.ts";
import { flowText, startOf, treeOf } from "./yaml-nodes.ts";

function takeOver(layout: Layout, alias: Node, target: Node): Splice {
  return { from: startOf(alias), to: layout.end(alias), insert: `&${target.anchor} ${flowText(target)}` };
}

export const addAnchor = (layout: Layout, node: Node, name: string): Splice[] => [
  insertAt(layout.head(node), ` &${name}`),
];

/** After this, the node can change without its users. */
export function giveUpAnchor(layout: Layout, node: Node): Splice[] {
  const [from, to] = layout.property(node, "&");
  const first = treeOf(layout.text).aliases.find(
    ({ target }) => startOf(target) === startOf(node) && target.anchor === node.anchor,
  );
  const endsLine = to === layout.lineEnd(to) && layout.text[from - 1] === " ";
  return [cut(endsLine ? from - 1 : from, to), ...(first ? [takeOver(layout, first.alias, first.target)] : [])];
}

/** For stretches of the text that are about to go. */
export function rescueAnchors(layout: Layout, stretches: { start: number; end: number }[]): Splice[] {
  if (!stretches.some(({ start, end }) => layout.text.slice(start, end).includes("&"))) {
    return [];
  }
  // An anchor comes before its node, so a node that starts a stretch has its anchor outside it.
  const losesAnchor = (node: Node) => stretches.some(({ start, end }) => start < startOf(node) && startOf(node) <= end);
  const stays = (alias: Node) => !stretches.some(({ start, end }) => start <= startOf(alias) && startOf(alias) < end);
  const rescued = new Set<Node>();
  return treeOf(layout.text).aliases.flatMap(({ alias, target }) =>
    losesAnchor(target) && stays(alias) && !rescued.has(target) && rescued.add(target)
      ? [takeOver(layout, alias, target)]
      : [],
  );
}
