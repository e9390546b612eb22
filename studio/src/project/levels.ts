// Reads the levels of a bundle into triangles. Nothing outside the bundle is fetched.
import type { MeshParts } from "wary";
import { messageOf } from "../dom.ts";
import { readFbx } from "./fbx.ts";
import { readGltf } from "./gltf.ts";
import { readObj } from "./obj.ts";
import { baseName, type Bundle, isLevel } from "./project.ts";

/** Each level of a bundle by name, or why it cannot be read. */
export type Levels = Map<string, MeshParts | Error>;

async function readParts(name: string, files: Bundle["files"]): Promise<MeshParts> {
  const bytes = files[name] as ArrayBuffer;
  const beside = (path: string) =>
    Object.hasOwn(files, baseName(path)) && files[baseName(path)] instanceof ArrayBuffer
      ? (files[baseName(path)] as ArrayBuffer)
      : undefined;
  if (/\.fbx$/i.test(name)) {
    return { parts: readFbx(bytes), up: "y" };
  }
  return { parts: /\.obj$/i.test(name) ? readObj(bytes, beside) : await readGltf(bytes, beside) };
}

async function readLevel(name: string, files: Bundle["files"]): Promise<MeshParts | Error> {
  try {
    const level = await readParts(name, files);
    if (!level.parts.some(({ indices }) => indices?.length)) {
      return new Error("it has no triangles");
    }
    const isSound = level.parts.every(({ vertices }) => Array.from(vertices).every(Number.isFinite));
    return isSound ? level : new Error("a vertex is missing or is not a number");
  } catch (error) {
    return new Error(messageOf(error));
  }
}

export async function readLevels({ files }: Pick<Bundle, "files">): Promise<Levels> {
  const names = Object.keys(files).filter(isLevel);
  return new Map(await Promise.all(names.map(async (name) => [name, await readLevel(name, files)] as const)));
}
