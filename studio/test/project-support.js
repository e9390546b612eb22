// Small projects, and running what the studio saves.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";

export const GUARDS = `wary: 1
profiles:
  guard:
    senses: {eyes: {type: sight, range: 12, fov: 60}}
    awareness: {gain: 1}
`;

export const scenario = (lines) => `wary: 1
duration: 1
${lines}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  thief: {team: thieves, position: [14, 0]}
`;

/** It hides the thief if `z` is between -4 and 0. */
export const wall = (z) => `v 5 0 ${z}\nv 5 0 ${z + 4}\nv 5 3 ${z + 4}\nv 5 3 ${z}\nf 1 2 3 4\n`;

/** A floor, as a .gltf and its .bin. */
export function floor(uri) {
  const corners = [0, 0, 0, 0, 0, 30, 30, 0, 0];
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [30, 0, 30] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  };
  return { gltf: JSON.stringify(gltf), bin: Buffer.from(new Float32Array(corners).buffer) };
}

/** Writes files into a new folder inside `parent`, and gives that. */
export function written(parent, files) {
  const top = mkdtempSync(join(parent, "files-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), content);
  }
  return top;
}

export const unzipped = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, content]) => [path, Buffer.from(content)]));
