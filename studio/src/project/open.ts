// Turns the files of a picker or a drop into a bundle.
import type { Wary } from "wary";
import { stringify } from "yaml";
import { readLevels } from "./levels.ts";
import { baseName, type Bundle, isLevel, isText } from "./project.ts";
import { starterScenario } from "./starter.ts";

type Files = Bundle["files"];

function decode(bytes: ArrayBuffer, name: string): string {
  const mark = new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 1))[0];
  try {
    return new TextDecoder(mark === 0xff ? "utf-16le" : mark === 0xfe ? "utf-16be" : "utf-8", { fatal: true }).decode(
      bytes,
    );
  } catch {
    throw new Error(`${name} is not UTF-8 text.`);
  }
}

export async function readFiles(wary: Wary, picked: File[]): Promise<Files> {
  const files: Files = {};
  for (const file of picked) {
    const { name } = file;
    const isRecording = wary.isRecording(new Uint8Array(await file.slice(0, 8).arrayBuffer()));
    if (isRecording || isText(name) || isLevel(name) || /\.(bin|mtl)$/i.test(name)) {
      const bytes = await file.arrayBuffer();
      files[name] = isText(name) ? decode(bytes, name) : bytes;
    }
  }
  return files;
}

function recordingScenario(recording: string, profiles?: string): string {
  const scalar = (path: string) => stringify(path, { lineWidth: 0 }).trim();
  return [
    "# Plays a recording of the game. Profiles that this file writes or includes replace the game's of the same names.",
    "wary: 1",
    `recording: ${scalar(recording)}`,
    ...(profiles ? [`include: ${scalar(profiles)}`] : []),
    "",
  ].join("\n");
}

/** Null for a file that does not load, which is opened as it is so that its error shows in place. */
function inspect(wary: Wary, name: string, files: Files): { hasScenario: boolean; profile?: string } | null {
  try {
    const file = wary.parse(files[name] as string, { path: name, read: (path) => files[baseName(path)] as string });
    const found = {
      hasScenario: file.hasScenario,
      profile: file.assets().find(({ kind }) => kind === "profile")?.name,
    };
    file.dispose();
    return found;
  } catch {
    return null;
  }
}

export async function bundleOf(wary: Wary, files: Files): Promise<Bundle> {
  const id = `opened-${Date.now()}`;
  const texts = Object.keys(files)
    .filter(isText)
    .map((name) => ({ name, found: inspect(wary, name, files) }));
  const entry = texts.find(({ found }) => found?.hasScenario) ?? texts.find(({ found }) => !found);
  if (entry) {
    return { id, title: entry.name, entry: entry.name, files };
  }

  const assets = texts.find(({ found }) => found?.profile);
  const [recording] =
    Object.entries(files).find(([, bytes]) => typeof bytes !== "string" && wary.isRecording(new Uint8Array(bytes))) ??
    [];
  if (recording) {
    const name = `${recording.replace(/\.\w+$/, "")}.yaml`;
    const entry = name in files ? name.replace(/\.yaml$/, "-scenario.yaml") : name;
    return { id, title: recording, entry, files: { [entry]: recordingScenario(recording, assets?.name), ...files } };
  }

  const [levelName, triangles] = [...(await readLevels({ files }))][0] ?? [];
  if (triangles instanceof Error) {
    throw new Error(`${levelName} cannot be opened: ${triangles.message}.`);
  }
  const title = triangles ? levelName : assets?.name;
  if (!title) {
    throw new Error("Open a .yaml or .json file with a scenario or profiles, or an .obj, .gltf, .glb or .fbx level.");
  }
  const profiles = assets && { file: assets.name, name: assets.found?.profile ?? "" };
  const name = title.replace(/\.\w+$/, "-scenario.yaml");
  const text = starterScenario(triangles && { name: levelName, triangles }, profiles, wary);
  return { id, title, entry: name, files: { [name]: text, ...files } };
}
