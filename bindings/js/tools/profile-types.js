// The types of profiles written as plain objects, from the library's own field table.
import { readFileSync } from "node:fs";
import { documented, pascal, union } from "./names.js";

const KINDS = [
  "profile",
  "sense",
  "cone",
  "curve",
  "awareness",
  "wariness",
  "relay",
  "selector",
  "test",
  "search",
  "place",
  "place_test",
];
const NAMED = ["profile", "sense", "curve", "awareness", "selector", "place"];
const wordOf = (members, value) => Object.keys(members).find((word) => members[word] === value);

function readTable(path, enums, structs) {
  const module = new WebAssembly.Module(readFileSync(path));
  const imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    (imports[wanted.module] ??= {})[wanted.name] = () => 0;
  }
  const { memory, wary_field_at: fieldAt } = new WebAssembly.Instance(module, imports).exports;
  const bytes = Buffer.from(memory.buffer);
  const at = Object.fromEntries(structs.find(({ name }) => name === "field").fields.map((f) => [f.name, f.offset]));
  const word = (address) => bytes.readUInt32LE(address);
  const text = (address) => bytes.toString("utf8", address, bytes.indexOf(0, address));
  const texts = (address) => (address && word(address) ? [text(word(address)), ...texts(address + 4)] : []);
  const rowAt = (row) => ({
    name: text(word(row + at.name)),
    help: text(word(row + at.help)),
    choices: texts(word(row + at.choices)),
    type: wordOf(enums.field_type, word(row + at.type)),
    child: wordOf(enums.def_kind, word(row + at.child)),
    has: (flag) => (word(row + at.flags) & enums.field_flag[flag]) !== 0,
  });
  const rowsFrom = (kind, i) => (fieldAt(kind, i) ? [rowAt(fieldAt(kind, i)), ...rowsFrom(kind, i + 1)] : []);
  return (kind) => rowsFrom(enums.def_kind[kind], 0).filter((row) => !row.has("key"));
}

function typeOf({ type, choices, child, has }) {
  const def = `${pascal(child)}Spec${child === "curve" ? " | Pair[]" : ""}${NAMED.includes(child) ? " | string" : ""}`;
  const open = choices.length === 0 ? "string" : `${union(choices)}${has("open") ? " | (string & {})" : ""}`;
  return {
    number: has("unlimited") ? 'number | "unlimited" | "forever"' : "number",
    integer: "number",
    flag: "boolean",
    choice: union(choices),
    choices: `(${union(choices)})[]`,
    pair: "Pair",
    text: open,
    texts: "string[]",
    tag_query: "TagQuery",
    keys: "Pair[]",
    attributes: "Record<string, number | null>",
    def,
    def_list: `(${def})[]`,
    def_map: `Record<string, ${def} | null>`,
  }[type];
}

/** Rows of one name are forms of one key, and a dotted name is a key of a nested object. */
function membersOf(rows) {
  return [...new Set(rows.map(({ name }) => name.split(".")[0]))].map((key) => {
    const own = rows.filter(({ name }) => name === key);
    const nested = rows.filter(({ name }) => name.startsWith(`${key}.`));
    const inner = membersOf(nested.map((row) => ({ ...row, name: row.name.slice(key.length + 1) })));
    const forms = [...new Set(own.map(typeOf)), ...(inner.length > 0 ? [`{\n${inner.join("\n")}\n}`] : [])];
    return documented(own[0]?.help ?? "", `${key}?: ${forms.join(" | ")} | null;`);
  });
}

export function profileTypes(path, enums, structs) {
  const rowsOf = readTable(path, enums, structs);
  const interfaces = KINDS.map((kind) => {
    const inherited = NAMED.includes(kind) ? ["  extends?: string;", "  description?: string;"] : [];
    const added = rowsOf(kind)
      .filter(({ name }) => name === "tests")
      .map((row) => documented("Added to the tests that it inherits.", `more_tests?: ${typeOf(row)};`));
    return `export interface ${pascal(kind)}Spec {\n${[...inherited, ...membersOf(rowsOf(kind)), ...added].join("\n")}\n}`;
  });
  return `export type Pair = readonly [number, number];
export type TagQuery = string | boolean | { all?: TagQuery[]; any?: TagQuery[]; none?: TagQuery[] };
${interfaces.join("\n")}\n`;
}
