// Reads OBJ and glTF into triangles. Materials are skipped, and nothing outside the bundle is fetched.
import { LoadingManager, MeshBasicMaterial, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { trianglesOf } from "wary";
import { messageOf } from "../dom.ts";
import { baseName, type Bundle, isLevel } from "./project.ts";

export type Level = ReturnType<typeof trianglesOf>;

/** Each level of a bundle by name, or why it cannot be read. */
export type Levels = Map<string, Level | Error>;

async function readGltf(bytes: ArrayBuffer, files: Bundle["files"]): Promise<Object3D> {
  const made: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith("data:")) {
      return url;
    }
    const name = baseName(decodeURIComponent(url));
    if (!Object.hasOwn(files, name)) {
      throw new Error(`it needs ${name}; open the two together`);
    }
    made.push(URL.createObjectURL(new Blob([files[name]])));
    return made[made.length - 1];
  });
  const plain = { name: "plain", loadMaterial: () => Promise.resolve(new MeshBasicMaterial()) };
  try {
    return (await new GLTFLoader(manager).register(() => plain).parseAsync(bytes, "")).scene;
  } finally {
    made.forEach((url) => URL.revokeObjectURL(url));
  }
}

function readObj(bytes: ArrayBuffer): Object3D {
  // One stray line or point would make the loader take its whole object for lines.
  const surfaces = new TextDecoder().decode(bytes).match(/^[ \t]*[vf][ \t](.*\\\r?\n)*.*/gm) ?? [];
  return new OBJLoader().parse(surfaces.join("\n").replace(/\/\S*/g, ""));
}

async function readLevel(name: string, files: Bundle["files"]): Promise<Level | Error> {
  try {
    const bytes = files[name] as ArrayBuffer;
    const level = trianglesOf(/\.obj$/i.test(name) ? readObj(bytes) : await readGltf(bytes, files));
    if (level.indices.length === 0) {
      return new Error("it has no triangles");
    }
    return level.vertices.every(Number.isFinite) ? level : new Error("a vertex is missing or is not a number");
  } catch (error) {
    return new Error(messageOf(error));
  }
}

export async function readLevels({ files }: Pick<Bundle, "files">): Promise<Levels> {
  const names = Object.keys(files).filter(isLevel);
  return new Map(await Promise.all(names.map(async (name) => [name, await readLevel(name, files)] as const)));
}
