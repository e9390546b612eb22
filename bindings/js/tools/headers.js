// Reads the public headers: enums, functions, and structs with the offsets that clang gives them in WebAssembly.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const INCLUDE = fileURLToPath(new URL("../../../include/", import.meta.url));
const NAMES = readdirSync(`${INCLUDE}wary`).filter((name) => name !== "threads.h");
const SOURCE = NAMES.map((name) => readFileSync(`${INCLUDE}wary/${name}`, "utf8")).join("\n");
const CODE = SOURCE.replace(/\/\/.*|^#.*/gm, "");

export const UNSET = Number(/define WARY_UNSET \((.*)\)/.exec(SOURCE)[1]);

/** `{stage: {unaware: 0, ...}}`: the members of each enum, less the prefix that they share. */
export function readEnums() {
  const enums = {};
  for (const [, name, body] of CODE.matchAll(/enum wary_(\w+) \{([^}]*)\}/g)) {
    const members = [...body.matchAll(/(\w+) = (\d+)/g)].map(([, member, value]) => [member.split("_"), Number(value)]);
    const [first] = members[0];
    const shared = first.findIndex((word, i) => i === first.length - 1 || members.some(([other]) => other[i] !== word));
    enums[name] = Object.fromEntries(members.map(([words, n]) => [words.slice(shared).join("_").toLowerCase(), n]));
  }
  return enums;
}

export function readFunctions() {
  return [...CODE.matchAll(/WARY_API ([^;(]*?)(wary_\w+)\(([^)]*)\);/g)].map(([, result, name, list]) => ({
    name,
    result: result.trim(),
    parameters: list === "void" ? [] : list.split(",").map(readParameter),
  }));
}

function readParameter(text) {
  const [, type, name, array] = /^\s*(.*?)(\w+)(\[\d+\])?$/s.exec(text);
  return { name, type: array ? "*" : type.trim() };
}

export function readStructs() {
  const flags = "--target=wasm32-wasi -fsyntax-only -Xclang -fdump-record-layouts-complete -xc -".split(" ");
  const input = NAMES.map((name) => `#include "wary/${name}"\n`).join("");
  const dump = execFileSync("clang", [`-I${INCLUDE}`, ...flags], { input, encoding: "utf8" });
  return [...dump.matchAll(/\| struct wary_(\w+)\n(.*?)\[sizeof=(\d+)/gs)].map(([, name, rows, size]) => {
    const body = new RegExp(`typedef struct wary_${name} \\{(.*?)\\n\\}`, "s").exec(SOURCE)[1];
    const fields = [...rows.matchAll(/(\d+) \| {3}(\S.*) (\w+)$/gm)].map(([, offset, type, field]) => ({
      name: field,
      type: type.replace("struct ", ""),
      offset: Number(offset),
      comment: new RegExp(`[ *]${field}(?:\\[\\w+\\])?; *// (.*)`).exec(body)?.[1] ?? "",
    }));
    return { name, size: Number(size), fields };
  });
}
