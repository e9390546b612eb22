// Writes a game's profiles into a scenario's text, where the forms can edit them.
import type { ProfileSpec } from "wary";
import { Document, isMap, isScalar, type Node, parseDocument, visit } from "yaml";
import { applySplices, Splicer } from "../yaml/splice.ts";

type Profiles = [name: string, spec: ProfileSpec][];

/** Lists go on one line each, as a curve is easiest to read so. */
function asBlock(profiles: Profiles): string {
  const document = new Document({ profiles: Object.fromEntries(profiles) }, { aliasDuplicateObjects: false });
  visit(document, { Seq: (_, list) => void (list.flow = true) });
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

export function withProfiles(text: string, isJson: boolean, profiles: Profiles): string {
  const topOf = (text: string) => parseDocument(text).contents as Node;
  const top = topOf(text);
  if (isMap(top) && !top.has("profiles")) {
    const [end, lineEnd] = [top.range?.[2] ?? text.length, text.includes("\r\n") ? "\r\n" : "\n"];
    const indent = /[ ]*$/.exec(text.slice(0, top.range?.[0]))?.[0] ?? "";
    const block = `\n${asBlock(profiles).replace(/^(?=.)/gm, indent)}`.replaceAll("\n", lineEnd);
    const splices = top.flow
      ? new Splicer(text, isJson).add(top, "profiles", Object.fromEntries(profiles))
      : [{ from: end, to: end, insert: block }];
    return applySplices(text, splices);
  }
  return profiles.reduce((sofar, [name, spec]) => {
    const map = topOf(sofar);
    const pair = isMap(map) ? map.items.find(({ key }) => isScalar(key) && key.value === "profiles") : undefined;
    return applySplices(sofar, new Splicer(sofar, isJson).add(pair?.value as Node, name, spec));
  }, text);
}
