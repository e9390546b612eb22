// Reads glTF through three.js, and refuses what that would misread. A material keeps only its name and transparency.
import { LoadingManager, MeshBasicMaterial } from "three";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { type MeshPart, partsOf } from "wary";

interface Json {
  extensionsRequired?: string[];
  materials: {
    name?: string;
    alphaMode?: string;
    extensions?: { KHR_materials_transmission?: { transmissionFactor?: number } };
  }[];
  nodes?: { mesh?: number; skin?: number; extensions?: { EXT_mesh_gpu_instancing?: object } }[];
  meshes: { primitives: { mode?: number; attributes: { JOINTS_1?: number } }[] }[];
}

const READ = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"];
/** Extensions that cannot change where a triangle is. */
const HARMLESS = /^[^_]*_(materials_|texture_|lights_|technique|packing_|xmp|audio|animation_)/;
const DRACO = "KHR_draco_mesh_compression";
const TRIANGLES = 4;

const unreadable = (extension: string) =>
  new Error(
    `it requires the extension ${extension}, which the studio cannot read; export it without ` +
      (/_(meshopt|draco)_/.test(extension) ? "compression" : "that extension"),
  );

function check({ extensionsRequired = [], nodes = [], meshes }: Json): void {
  const unknown = extensionsRequired.find((name) => !READ.includes(name) && !HARMLESS.test(name));
  if (unknown) {
    throw unreadable(unknown);
  }
  for (const { mesh, skin, extensions } of nodes) {
    const primitives = mesh === undefined ? [] : meshes[mesh].primitives;
    if (skin !== undefined && primitives.some(({ attributes }) => attributes.JOINTS_1 !== undefined)) {
      throw new Error("the studio cannot read skins of over four joints to a vertex; export it with four");
    }
    const hasLines = primitives.some(({ mode = TRIANGLES }) => mode < TRIANGLES);
    if (extensions?.EXT_mesh_gpu_instancing && (hasLines || skin !== undefined)) {
      throw new Error("the studio cannot read EXT_mesh_gpu_instancing of lines or skins; export it without instancing");
    }
  }
}

function plainMaterials({ json }: GLTFParser) {
  const { materials } = json as Json;
  check(json as Json);
  const loadMaterial = (index: number) => {
    const { name, alphaMode = "OPAQUE", extensions } = materials[index];
    const transparent = alphaMode !== "OPAQUE" || !!extensions?.KHR_materials_transmission?.transmissionFactor;
    return Promise.resolve(new MeshBasicMaterial({ name: name || `material_${index}`, transparent }));
  };
  return { name: "plain", loadMaterial };
}

/** `beside` gives the bytes of a buffer's file, if they were opened too. Nothing else is fetched. */
export async function readGltf(
  bytes: ArrayBuffer,
  beside: (name: string) => ArrayBuffer | undefined,
): Promise<MeshPart[]> {
  const made: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith("data:")) {
      return url;
    }
    const buffer = beside(decodeURIComponent(url));
    if (!buffer) {
      throw new Error(`it needs ${decodeURIComponent(url)}; open the two together`);
    }
    made.push(URL.createObjectURL(new Blob([buffer])));
    return made[made.length - 1];
  });
  try {
    const { scene } = await new GLTFLoader(manager).register(plainMaterials).parseAsync(bytes, "");
    // The loader also names objects after their meshes and scenes, which the wary command does not know.
    scene?.traverse((object) => (object.name = ""));
    return scene ? partsOf(scene) : [];
  } catch (error) {
    throw String(error).includes("DRACOLoader") ? unreadable(DRACO) : error;
  } finally {
    made.forEach((url) => URL.revokeObjectURL(url));
  }
}
