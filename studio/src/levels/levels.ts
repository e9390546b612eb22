// Reads the levels of a project into triangles. Nothing outside the project is fetched.
import type { MeshParts } from "wary";
import { messageOf } from "../dom.ts";
import { type Bundle, type Files, own } from "../project/bundle.ts";
import { isLevel, joinPath } from "../project/paths.ts";
import { readFbx } from "./fbx.ts";
import { readGltf } from "./gltf.ts";
import { readObj } from "./obj.ts";

/** Each level of a project by path, or why it cannot be read. */
export type Levels = Map<string, MeshParts | Error>;

type Beside = (name: string) => ArrayBuffer | undefined;

/** By a level's bytes: what came of them, and of which other files. A large level takes seconds to read. */
const known = new WeakMap<ArrayBuffer, { level: MeshParts | Error; used: Map<string, ArrayBuffer | undefined> }>();

async function readParts(path: string, bytes: ArrayBuffer, beside: Beside): Promise<MeshParts> {
  if (/\.fbx$/i.test(path)) {
    return { parts: readFbx(bytes), up: "y" };
  }
  return { parts: /\.obj$/i.test(path) ? readObj(bytes, beside) : await readGltf(bytes, beside) };
}

function checked(level: MeshParts): MeshParts | Error {
  if (!level.parts.some(({ indices }) => indices?.length)) {
    return new Error("it has no triangles");
  }
  const isSound = level.parts.every(({ vertices }) => Array.from(vertices).every(Number.isFinite));
  return isSound ? level : new Error("a vertex is missing or is not a number");
}

async function readLevel(path: string, bytes: ArrayBuffer, files: Files): Promise<MeshParts | Error> {
  const beside: Beside = (name) => {
    const content = own(files, joinPath(path, name));
    return typeof content === "object" ? content : undefined;
  };
  const last = known.get(bytes);
  if (last && [...last.used].every(([name, content]) => beside(name) === content)) {
    return last.level;
  }
  const used = new Map<string, ArrayBuffer | undefined>();
  const level = await readParts(path, bytes, (name) => used.set(name, beside(name)).get(name))
    .then(checked)
    .catch((error: unknown) => new Error(messageOf(error)));
  known.set(bytes, { level, used });
  return level;
}

export async function readLevels({ files }: Pick<Bundle, "files">): Promise<Levels> {
  const levels: Levels = new Map();
  for (const [path, content] of Object.entries(files)) {
    if (isLevel(path) && typeof content === "object") {
      levels.set(path, await readLevel(path, content, files));
    }
  }
  return levels;
}
