// Reads OBJ into the same triangles as cli/mesh/obj.c, bit for bit. The three.js loader would fill in the hollows of
// concave faces.
import type { MeshPart } from "wary";
import { type Statement, statementsOf, wordsOf } from "./obj-lines.ts";
import { transparentMaterials } from "./obj-materials.ts";
import { addPolygon } from "./polygon.ts";
import { type Beside, MAX_NODE_DEPTH, placeSurface } from "./surface.ts";
import { IDENTITY } from "./transform.ts";

/** A face, or a line or some points. Those block nothing, but count towards the centre that the mesh turns about. */
interface Element {
  line: number;
  isFace: boolean;
  corners: number[];
}

/** A run of elements under the same names. */
interface Run {
  o: string;
  g: string;
  usemtl: string;
  elements: Element[];
}

/** Some exporters write the decimal comma of their locale. Number() alone would also take the likes of "0b1". */
const DECIMAL = /^[+-]?(\d+(\.|[.,]\d+|,(?=e))?|[.,]\d+)(e[+-]?\d+)?$/i;
const CORNER = /^[+-]?\d+(\/|$)/;

/** A fourth number alone is a weight that divides the others. More are a colour. */
function addVertex(vertices: number[], { line, rest }: Statement): void {
  const words = wordsOf(rest);
  const numberAt = (i: number) => {
    const number = DECIMAL.test(words[i] ?? "") ? Number(words[i].replace(",", ".")) : NaN;
    if (!Number.isFinite(number) || (i === 3 && number === 0)) {
      throw new Error(`line ${line}: a vertex needs three numbers, but has ${words[i] ? `'${words[i]}'` : "fewer"}`);
    }
    return number;
  };
  const weight = words.length === 4 ? numberAt(3) : 1;
  vertices.push(numberAt(0) / weight, numberAt(1) / weight, numberAt(2) / weight);
}

function elementOf({ line, keyword, rest }: Statement, vertexCount: number): Element {
  const corners = wordsOf(rest).map((word) => {
    const number = CORNER.test(word) ? parseInt(word, 10) : 0;
    const corner = number < 0 ? vertexCount + number : number - 1;
    if (corner < 0) {
      throw new Error(`line ${line}: '${word}' is not the number of a vertex`);
    }
    return corner;
  });
  return { line, isFace: keyword === "f", corners };
}

/** Each corner becomes a point of its own. */
function partOf({ o, g, usemtl, elements }: Run, vertices: number[], transparent: Set<string>): MeshPart {
  const points = new Float64Array(3 * elements.reduce((sum, { corners }) => sum + corners.length, 0));
  const indices: number[] = [];
  let filled = 0;
  for (const { line, isFace, corners } of elements) {
    const first = filled / 3;
    for (const corner of corners) {
      if (3 * corner >= vertices.length) {
        throw new Error(`line ${line}: there is no vertex ${corner + 1}, as the file has only ${vertices.length / 3}`);
      }
      for (let axis = 0; axis < 3; axis++) {
        points[filled++] = vertices[3 * corner + axis];
      }
    }
    addPolygon(indices, points, first, isFace ? corners.length : 0);
  }
  // "g old oak" is two groups by the format, and one by many exporters, so it answers to all three names.
  const nodes = [o, g, ...wordsOf(g)].slice(0, MAX_NODE_DEPTH);
  const surface = { points, indices: new Uint32Array(indices), material: usemtl, transparent: transparent.has(usemtl) };
  return placeSurface(surface, IDENTITY, nodes);
}

/** `beside` gives the bytes of a material library, if they were opened too. */
export function readObj(bytes: ArrayBuffer, beside: Beside): MeshPart[] {
  if (new Uint8Array(bytes).subarray(0, -1).includes(0)) {
    throw new Error("it is UTF-16, or is not text; save it as UTF-8");
  }
  const vertices: number[] = [];
  const runs: Run[] = [{ o: "", g: "", usemtl: "", elements: [] }];
  const transparent = new Set<string>();
  for (const statement of statementsOf(bytes)) {
    const { line, keyword, rest } = statement;
    const run = runs[runs.length - 1];
    if (keyword === "v") {
      addVertex(vertices, statement);
    } else if (keyword === "f" || keyword === "l" || keyword === "p") {
      run.elements.push(elementOf(statement, vertices.length / 3));
    } else if (keyword === "surf") {
      throw new Error(`line ${line}: wary cannot read curved surfaces; export them as polygons`);
    } else if (keyword === "o" || keyword === "g" || keyword === "usemtl") {
      runs.push({ ...run, g: keyword === "o" ? "" : run.g, [keyword]: rest, elements: [] });
    } else if (keyword === "mtllib") {
      transparentMaterials(rest, beside).forEach((name) => transparent.add(name));
    } else if (/[^!-~]/.test(keyword) && /[vf]/.test(keyword)) {
      // A no-break space, say, would hide a vertex or a face.
      throw new Error(`line ${line}: '${keyword}' has a character that is not plain ASCII`);
    }
  }
  return runs.filter(({ elements }) => elements.length > 0).map((run) => partOf(run, vertices, transparent));
}
