// A project's files as the library reads them, and what to say about those that it lacks.
import { type Reference, referencesOf } from "../files/references.ts";
import type { Levels } from "../levels/levels.ts";
import { baseName, joinPath } from "./paths.ts";
import type { Problem } from "./problems.ts";
import type { Project } from "./project.ts";
import type { Sources } from "./sources.ts";

const nameOf = (path: string) => joinPath("", path);

function missing(path: string): never {
  throw new Error(`open or drop ${path} too`);
}

function lackedBy(project: Project, level: string, kind: Reference["kind"]): Reference[] {
  const references = referencesOf(level, project.original(level) ?? "");
  return references.filter((need) => need.kind === kind && project.original(need.path) === undefined);
}

/** `texts` stand in for the project's. `asked` collects the paths of the levels that are read. */
export function sourcesOf(
  project: Project,
  levels: Levels,
  texts: Record<string, string>,
  asked?: Set<string>,
): Sources {
  return {
    entry: project.entry,
    nameOf,
    text(path) {
      const name = nameOf(path);
      if (typeof project.original(name) === "object") {
        throw new Error(`${name} was not opened as text; in Files, replace it`);
      }
      return (Object.hasOwn(texts, name) ? texts[name] : project.text(name)) ?? missing(name);
    },
    level(path) {
      const name = nameOf(path);
      const level = levels.get(name);
      asked?.add(name);
      if (level instanceof Error) {
        lackedBy(project, name, "buffer").forEach((buffer) => missing(buffer.path));
        throw level;
      } else if (!level && project.original(name) !== undefined) {
        throw new Error("a level must be an .obj, .gltf, .glb or .fbx file");
      }
      return level ?? missing(name);
    },
    bytes(path) {
      const content = project.original(nameOf(path)) ?? missing(nameOf(path));
      return typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    },
  };
}

/** A level runs without its materials, so these are only warnings. */
export function missingMaterials(project: Project, levels: Set<string>): Problem[] {
  return [...levels]
    .flatMap((level) => lackedBy(project, level, "materials"))
    .map(({ from, path }) => ({
      file: project.entry,
      line: 0,
      column: 0,
      severity: "warning",
      message: `the materials of ${baseName(from)} tell what is transparent; open or drop ${path} too`,
    }));
}
