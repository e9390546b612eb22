// node generate.js WARY.WASM writes src/generated/, so that no offset, constant or field name is typed twice.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readEnums, readFunctions, readStructs, UNSET } from "./headers.js";
import { camel, documented, pascal, union } from "./names.js";
import { profileTypes } from "./profile-types.js";

const enums = readEnums();
const structs = readStructs();

const PLAIN = {
  double: ["double", "number"],
  int32_t: ["int", "number"],
  wary_status: ["int", "number"],
  uint32_t: ["uint", "number"],
  uint64_t: ["long", "number"],
  wary_name: ["name", "string | null"],
  wary_offset: ["offset", "Offset"],
  "const char *": ["text", "string | null"],
  "double[3]": ["vector", "Vec3"],
  "double[4]": ["quaternion", "Quat"],
};

// What an id stands for, by its field's name. Any other is an actor.
const HANDLES = { mesh: "mesh", profile: "profile", lamp: "lamp", door: "occluder", link: "link" };

// Typed as numbers since release 1.0, so where C has no value they are NaN rather than null.
const MEASURES = {
  sense_report: ["cone_strength", "visible", "lit"],
  record: ["score"],
  meter_report: ["seconds_to_next"],
};

/** How a field is converted, and its type in TypeScript. One without a type is left to code written by hand. */
function classify(struct, { name, type, comment }) {
  const words = /stage$/.test(name) ? "stage" : /enum wary_(\w+)/.exec(comment)?.[1];
  if (/^(size|reserved\w*|\w+_data|\w+_count)$/.test(name) || type.includes("*") !== (type === "const char *")) {
    return { kind: "uint" };
  } else if (type === "wary_id") {
    const kind = HANDLES[name] ?? "actor";
    return { kind, script: `${kind === "link" ? "GroundLink" : pascal(kind)} | null` };
  } else if (type === "int32_t" && /^flag.*-1/.test(comment)) {
    return { kind: "optional flag", script: "boolean | null" };
  } else if (type === "int32_t" && comment.startsWith("flag")) {
    return { kind: "flag", script: "boolean" };
  } else if (type === "int32_t" && comment.startsWith("a sum of")) {
    return { kind: "words", words, script: `${pascal(words)}[]` };
  } else if (type === "int32_t" && !comment.includes("bit i") && (words || name === "shape")) {
    return { kind: "word", words: words ?? name, script: pascal(words ?? name) };
  } else if (type === "double[3]" && ["lamp_def", "place_query_def"].includes(struct.name)) {
    return { kind: "optional vector", script: "Vec3 | null" };
  } else if (MEASURES[struct.name]?.includes(name)) {
    return { kind: "measure", script: "number" };
  } else if (type.startsWith("char[")) {
    return { kind: "chars", script: "string" };
  }
  const [kind = "uint", script] = PLAIN[type] ?? [];
  const placed = name === "position" && struct.fields.some((field) => field.name === "has_position");
  return { kind, script: script && (comment.includes("WARY_UNSET") || placed) ? `${script} | null` : script };
}

function structCode(struct) {
  const fields = struct.fields.map((field) => ({ ...field, ...classify(struct, field), name: camel(field.name) }));
  const typed = fields.filter(({ script }) => script);
  const layout = {
    size: struct.size,
    at: Object.fromEntries(fields.map(({ name, offset }) => [name, offset])),
    fields: typed.map(({ name, offset, kind, words }) => ({ name, offset, kind, words })),
  };
  const members = typed.map(({ name, script, comment }) => documented(comment, `${name}: ${script};`));
  return `export interface Wary${pascal(struct.name)} {\n${members.join("\n")}\n}
/** @internal */
export const ${struct.name.toUpperCase()}: Layout<Wary${pascal(struct.name)}, ${union(Object.keys(layout.at))}> =
  ${JSON.stringify(layout)};`;
}

function signature({ name, result, parameters }) {
  const scriptType = (type) => (type === "void" ? type : /^(wary_id|uint64_t)$/.test(type) ? "bigint" : "number");
  const list = parameters.map((parameter) => `_${parameter.name}: ${scriptType(parameter.type)}`);
  return `  ${name}: (${list.join(", ")}) => ${scriptType(result)};`;
}

const abi = `import type { Actor } from "../actor.js";
import type { GroundLink, Lamp, Mesh, Occluder } from "../level.js";
import type { Profile } from "../profiles.js";
import type { Layout, Offset, Quat, Vec3 } from "../values.js";

export const UNSET = ${UNSET};
export const ENUMS = ${JSON.stringify(enums)} as const;
${Object.entries(enums)
  .map(([name, members]) => `export type ${pascal(name)} = ${union(Object.keys(members))};`)
  .join("\n")}
${structs.map(structCode).join("\n")}
/** @internal */
export interface Functions {
${readFunctions().map(signature).join("\n")}
}
`;

const folder = new URL("../src/generated/", import.meta.url);
const banner = "// Written by tools/generate.js.\n";
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("abi.ts", folder), banner + abi);
const base64 = readFileSync(process.argv[2], "base64");
writeFileSync(new URL("wasm.ts", folder), `${banner}export const BASE64: string = "${base64}";\n`);
writeFileSync(new URL("specs.ts", folder), banner + profileTypes(process.argv[2], enums, structs));
