// Reads OBJ by the same rules as the wary command. The three.js loader would fill in the hollows of concave faces.
import { ShapeUtils, Vector2, Vector3 } from "three";
import type { MeshPart } from "wary";

interface Statement {
  line: number;
  keyword: string;
  rest: string;
}

/** A run of faces under the same names. */
interface Run {
  nodes: string[];
  material: string;
  faces: { line: number; corners: number[] }[];
}

const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

function* statementsOf(bytes: ArrayBuffer): Generator<Statement> {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    // A # that begins a word may be part of a name: exporters write "usemtl Material #25".
    const comment = /^\s*(o|g|usemtl|mtllib|newmtl)\s/.test(lines[i]) ? /\s#(\s.*)?$/ : /#.*/;
    let text = lines[i];
    while (!comment.test(text) && /\\\s*$/.test(text) && i + 1 < lines.length) {
      text = text.replace(/\\\s*$/, " ") + lines[++i];
    }
    const [, keyword, rest] = /^(\S*)\s*(.*)/s.exec(text.replace(comment, "").trim()) ?? [];
    yield { line, keyword, rest };
  }
}

/** Exporters disagree on which way `Tr` runs, so `d` decides where there are both. */
function transparentMaterials(library: ArrayBuffer): string[] {
  const materials: Map<string, string>[] = [];
  for (const { keyword, rest } of statementsOf(library)) {
    if (keyword === "newmtl") {
      materials.push(new Map());
    }
    materials.at(-1)?.set(keyword, rest);
  }
  const opacity = (keys: Map<string, string>) =>
    keys.has("d") ? parseFloat(keys.get("d") ?? "") : 1 - parseFloat(keys.get("Tr") ?? "0");
  return materials.filter((keys) => keys.has("map_d") || opacity(keys) < 1).map((keys) => keys.get("newmtl") ?? "");
}

/** A fourth number alone is a weight that divides the others. More are a colour. */
function vertexOf({ line, rest }: Statement): Vector3 {
  const numbers = wordsOf(rest).map((word) => Number(word.replace(/,(?=.)/, ".")));
  const vertex = new Vector3().fromArray(numbers).divideScalar(numbers.length === 4 ? numbers[3] : 1);
  if (!vertex.toArray().every(Number.isFinite)) {
    throw new Error(`line ${line}: a vertex needs three numbers`);
  }
  return vertex;
}

function triangulate(points: Vector3[]): number[] {
  const after = (i: number) => points[(i + 1) % points.length];
  const normal = points.reduce((sum, point, i) => sum.add(point.clone().cross(after(i))), new Vector3());
  const turn = (a: Vector3, b: Vector3, c: Vector3) => b.clone().sub(a).cross(c.clone().sub(b)).dot(normal);
  if (points.length < 4 || points.every((point, i) => turn(point, after(i), after(i + 1)) >= 0)) {
    return points.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  }
  const lengths = normal.toArray().map(Math.abs);
  const dropped = lengths.indexOf(Math.max(...lengths));
  const flat = points.map((point) => new Vector2(...point.toArray().filter((_, axis) => axis !== dropped)));
  return ShapeUtils.triangulateShape(flat, []).flatMap(([a, b, c]) =>
    turn(points[a], points[b], points[c]) < 0 ? [a, c, b] : [a, b, c],
  );
}

function partOf({ nodes, material, faces }: Run, all: Vector3[], transparent: Set<string>): MeshPart {
  const [vertices, indices]: number[][] = [[], []];
  for (const { line, corners } of faces) {
    const points = corners.map((corner) => all[corner]);
    if (!points.every(Boolean)) {
      throw new Error(`line ${line}: a face names a vertex that the file lacks`);
    }
    triangulate(points).forEach((corner) => indices.push(vertices.length / 3 + corner));
    points.forEach((point) => vertices.push(...point));
  }
  return { vertices, indices, nodes, material, transparent: transparent.has(material) };
}

/** `beside` gives the bytes of a material library, if they were opened too. */
export function readObj(bytes: ArrayBuffer, beside: (name: string) => ArrayBuffer | undefined): MeshPart[] {
  if (new Uint8Array(bytes).subarray(0, -1).includes(0)) {
    throw new Error("it is UTF-16, or is not text; save it as UTF-8");
  }
  const vertices: Vector3[] = [];
  const runs: Run[] = [{ nodes: [], material: "", faces: [] }];
  const transparent = new Set<string>();
  let names = { o: "", g: "", usemtl: "" };
  for (const statement of statementsOf(bytes)) {
    const { line, keyword, rest } = statement;
    if (keyword === "v") {
      vertices.push(vertexOf(statement));
    } else if (keyword === "f") {
      const numbers = wordsOf(rest).map((word) => Number(word.split("/")[0]));
      const corners = numbers.map((number) => (number < 0 ? vertices.length + number : number - 1));
      runs[runs.length - 1].faces.push({ line, corners });
    } else if (keyword === "surf") {
      throw new Error(`line ${line}: wary cannot read curved surfaces; export them as polygons`);
    } else if (keyword === "mtllib") {
      const libraries = [rest, ...wordsOf(rest)].flatMap((name) => beside(name) ?? []);
      libraries.flatMap(transparentMaterials).forEach((name) => transparent.add(name));
    } else if (Object.hasOwn(names, keyword)) {
      names = { ...names, g: keyword === "o" ? "" : names.g, [keyword]: rest };
      runs.push({ nodes: [names.o, names.g, ...wordsOf(names.g)], material: names.usemtl, faces: [] });
    }
  }
  return runs.filter(({ faces }) => faces.length > 0).map((run) => partOf(run, vertices, transparent));
}
