// Reads FBX through three.js, into metres with y up.
import { Group, Loader, LoadingManager, Matrix4, type Mesh, Texture } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { type MeshPart, partsOf } from "wary";
import { messageOf } from "../dom.ts";

class BlankTextures extends Loader<Texture> {
  override load(): Texture {
    return new Texture();
  }
}

/** The loader does not pass on the file's axes, so they are looked up in its text or its binary records. */
function axisSetting(file: string, name: string, otherwise: number): number {
  const [, written] = new RegExp(`"${name}",[^\\n]*,\\s*(-?\\d+)`).exec(file) ?? [];
  const [, stored] = new RegExp(`\\0${name}S.{4}intS.{4}\\w*?S.{4}A?I(.)`, "s").exec(file) ?? [];
  // The first byte tells these small numbers apart, and is 255 for -1.
  return written ? Number(written) : stored ? (stored.charCodeAt(0) << 24) >> 24 : otherwise;
}

function toMetresWithYUp(bytes: ArrayBuffer, centimetres: number): Matrix4 {
  const file = new TextDecoder("latin1").decode(bytes);
  const matrix = new Matrix4().makeScale(0, 0, 0);
  ["CoordAxis", "UpAxis", "FrontAxis"].forEach((name, row) => {
    const sign = axisSetting(file, `${name}Sign`, 1);
    matrix.elements[4 * axisSetting(file, name, row) + row] = (Math.sign(sign) * centimetres) / 100;
  });
  if (!(Math.abs(matrix.determinant()) > 0)) {
    throw new Error("its unit or its axes make no sense");
  }
  return matrix;
}

function parse(bytes: ArrayBuffer): Group {
  try {
    return new FBXLoader(new LoadingManager().addHandler(/./, new BlankTextures())).parse(bytes, "");
  } catch (cause) {
    throw new Error(`the studio cannot read this FBX file (${messageOf(cause)}); export it as glTF`, { cause });
  }
}

export function readFbx(bytes: ArrayBuffer): MeshPart[] {
  const scene = parse(bytes);
  scene.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    if (geometry?.morphAttributes.position) {
      throw new Error(
        `the mesh '${object.name}' has blend shapes, which wary cannot read from FBX; ` +
          "export the level without them, or as glTF",
      );
    }
    object.name = "";
    [material].flat().forEach((each) => each.name === Loader.DEFAULT_MATERIAL_NAME && (each.name = ""));
  });
  // The loader turns a file with z up, ignoring the other two axes. It does so by overwriting the scene's rotation,
  // which is that of the file's top node if it has only one. The matrix is still the file's own.
  scene.matrixAutoUpdate = false;
  const root = new Group().add(scene);
  root.matrixAutoUpdate = false;
  root.matrix.copy(toMetresWithYUp(bytes, Number(scene.userData.unitScaleFactor ?? 1)));
  root.updateMatrixWorld(true);
  return partsOf(root);
}
