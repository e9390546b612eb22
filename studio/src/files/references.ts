// Which files a file names. The library stops at the first mistake or missing file; this reads what it can.
import { isPair, isScalar, parseDocument, visit } from "yaml";
import { type Content, type Files, own } from "../project/bundle.ts";
import { joinPath } from "../project/paths.ts";

export interface Reference {
  path: string;
  /** The file that names it, and how. */
  from: string;
  written: string;
  kind: "include" | "level" | "recording" | "buffer" | "materials";
}

type Named = Pick<Reference, "written" | "kind">;

export interface Outline {
  /** False for the other YAML and JSON in a game's folders. */
  isWary: boolean;
  isScenario: boolean;
  profiles: string[];
  names: Named[];
}

const LONG_TEXT = 50_000;
const MOST_TEXT_REMEMBERED = 8_000_000;
const outlines = new Map<string, Outline>();
const namesInLevels = new WeakMap<ArrayBuffer, Named[]>();

const mapOf = (value: unknown) => (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
const named = (kind: Reference["kind"], values: unknown[]): Named[] =>
  values.flatMap((written) => (typeof written === "string" && written ? [{ written, kind }] : []));
const documentOf = (text: string) => parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "silent" });

function dataOf(text: string): unknown {
  const read = (yaml: string): unknown => documentOf(yaml).toJS({ maxAliasCount: -1 });
  // Thousands of actors would take seconds to read, and name no file.
  const brief = () =>
    text
      .split(/^(?=\w)/m)
      .filter((block) => !/^(actors|script|expect):/.test(block))
      .join("");
  for (const attempt of [(): unknown => JSON.parse(text), () => read(text.length > LONG_TEXT ? brief() : text)]) {
    try {
      return attempt();
    } catch {
      // The library says what is wrong with it.
    }
  }
  return null;
}

function readOutline(text: string): Outline {
  const data = mapOf(dataOf(text));
  // In a file that is too broken to read, a key still shows at the start of a line.
  const has = (key: string) => Object.hasOwn(data, key) || new RegExp(`^${key}:`, "m").test(text);
  const meshes = [mapOf(data.level).meshes].flat().map((mesh) => mapOf(mesh).file);
  return {
    isWary: has("wary"),
    isScenario: ["duration", "recording", "actors"].some(has),
    profiles: Object.keys(mapOf(data.profiles)),
    names: [
      ...named("include", [data.include].flat()),
      ...named("level", meshes),
      ...named("recording", [data.recording]),
    ],
  };
}

export function outlineOf(text: string): Outline {
  const outline = outlines.get(text) ?? readOutline(text);
  if ([...outlines.keys()].reduce((sum, known) => sum + known.length, 0) > MOST_TEXT_REMEMBERED) {
    outlines.clear();
  }
  outlines.set(text, outline);
  return outline;
}

function materialsOf(obj: ArrayBuffer): Named[] {
  const lines = [...new TextDecoder().decode(obj).matchAll(/^[ \t]*mtllib[ \t]+(.*?)([ \t]+#([ \t].*)?)?[ \t]*$/gm)];
  // A line is a list of libraries, or one name with spaces in it.
  const split = (rest: string) => (/^(\S+\.mtl(\s+|$))+$/i.test(rest) ? rest.split(/\s+/) : [rest]);
  return named(
    "materials",
    lines.flatMap(([, rest]) => split(rest)),
  );
}

function buffersOf(gltf: ArrayBuffer): Named[] {
  try {
    const isBinary = new TextDecoder().decode(gltf.slice(0, 4)) === "glTF";
    const json = isBinary ? gltf.slice(20, 20 + new DataView(gltf).getUint32(12, true)) : gltf;
    const { buffers = [] } = JSON.parse(new TextDecoder().decode(json)) as { buffers?: { uri?: string }[] };
    return named(
      "buffer",
      buffers.map(({ uri = "" }) =>
        uri.startsWith("data:") ? "" : uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent),
      ),
    );
  } catch {
    return [];
  }
}

function namesIn(path: string, content: Content): Named[] {
  if (typeof content === "string") {
    return outlineOf(content).names;
  }
  const read = /\.obj$/i.test(path) ? materialsOf : /\.(gltf|glb)$/i.test(path) ? buffersOf : () => [];
  namesInLevels.set(content, namesInLevels.get(content) ?? read(content));
  return namesInLevels.get(content) ?? [];
}

export function referencesOf(from: string, content: Content): Reference[] {
  return namesIn(from, content).map((name) => ({ ...name, from, path: joinPath(from, name.written) }));
}

/** All that the files at `roots` need, near ones first, whether it is there or not. */
export function needsOf(files: Files, roots: string[]): Reference[] {
  const needs = new Map<string, Reference>();
  const reached = new Set(roots);
  for (const from of reached) {
    for (const reference of referencesOf(from, own(files, from) ?? "")) {
      needs.set(reference.path, needs.get(reference.path) ?? reference);
      reached.add(reference.path);
    }
  }
  return [...needs.values()];
}

export function missingOf(files: Files, roots: string[]): Reference[] {
  return needsOf(files, roots).filter(({ path }) => !Object.hasOwn(files, path));
}

/** The text at `from`, with another name for each file for which `rename` gives one. */
export function withNewNames(from: string, text: string, rename: (of: Reference) => string | undefined): string {
  const names = new Map(referencesOf(from, text).map((reference) => [reference.written, rename(reference)]));
  const cuts: [start: number, end: number, name: string][] = [];
  if ([...names.values()].some(Boolean)) {
    visit(documentOf(text), {
      Scalar(_, { value, range, anchor }, ancestors) {
        const key = ancestors.findLast(isPair)?.key;
        const isPath = anchor || (isScalar(key) && ["file", "include", "recording"].includes(String(key.value)));
        const name = names.get(String(value));
        if (isPath && name && range) {
          cuts.push([range[0], range[1], JSON.stringify(name)]);
        }
      },
    });
  }
  return cuts.reduceRight((result, [start, end, name]) => result.slice(0, start) + name + result.slice(end), text);
}
