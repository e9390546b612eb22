// Makes a new project of picked files. Those without a scenario get one.
import type { Wary } from "wary";
import { stringify } from "yaml";
import { readLevels } from "../levels/levels.ts";
import type { Bundle, Files } from "../project/bundle.ts";
import { baseName, freeName, isLevel, isText, joinPath, stemOf } from "../project/paths.ts";
import type { Picked } from "./picked.ts";
import { likeness, peek, Placement } from "./placement.ts";
import { missingOf, needsOf, type Outline, outlineOf } from "./references.ts";
import { starterScenario } from "./starter.ts";

interface Text {
  file: Picked;
  outline: Outline | null;
}

const AWAITS_LEVEL = "# A guard and a thief are put here when the level has all its files.";
const scalar = (path: string) => (/^[\w./-]+$/.test(path) ? stringify(path).trim() : JSON.stringify(path));
const depthOf = ({ path }: Picked) => path.split("/").length;

export async function isRecording(wary: Wary, file: Picked): Promise<boolean> {
  const isCalledOne = /\.waryrec$/i.test(file.path);
  const isOne = (file.isLoose || isCalledOne) && wary.isRecording(new Uint8Array(await file.read()));
  if (isCalledOne && file.isLoose && !isOne) {
    throw new Error(`${file.path} cannot be opened: it does not start as a recording does.`);
  }
  return isOne;
}

/** The wary files among those picked: first those that no other includes, and of those the least deep in folders. */
async function textsOf(picked: Picked[]): Promise<Text[]> {
  const all = await Promise.all(picked.map(async (file) => ({ file, outline: await peek(file) })));
  const texts = all.filter(({ file, outline }) => outline?.isWary || (file.isLoose && isText(file.path)));
  const includes = ({ file: from, outline }: Text, { file }: Text) =>
    from !== file && outline?.names.some(({ written }) => likeness(file.path, joinPath(from.path, written), false));
  const included = new Set(texts.filter((text) => texts.some((other) => includes(other, text))));
  const rank = (text: Text) => (included.has(text) ? 1000 : 0) + depthOf(text.file);
  return texts.sort((a, b) => rank(a) - rank(b) || a.file.path.localeCompare(b.file.path));
}

/** The first profile in the file at `path`, or in its includes. */
function profilesAt(files: Files, path: string | undefined): { file: string; name: string } | undefined {
  const paths = path ? [path, ...needsOf(files, [path]).map((need) => need.path)] : [];
  const [name] = paths.flatMap((each) => (typeof files[each] === "string" ? outlineOf(files[each]).profiles : []));
  return path && name ? { file: path, name } : undefined;
}

const scenarioOf = (comment: string, lines: string[], profiles?: string) =>
  [comment, "wary: 1", ...lines, ...(profiles ? [`include: ${scalar(profiles)}`] : []), ""].join("\n");

function recordingScenario(recording: string, profiles?: string): string {
  const comment =
    "# Plays a recording. Profiles that this file writes or includes replace the game's of the same names.";
  return scenarioOf(comment, [`recording: ${scalar(recording)}`], profiles);
}

async function levelScenario(wary: Wary, files: Files, level: string, assets?: string): Promise<string> {
  if (missingOf(files, [level]).some(({ kind }) => kind === "buffer")) {
    return scenarioOf(AWAITS_LEVEL, ["duration: 60", `level: {meshes: [{file: ${scalar(level)}}]}`], assets);
  }
  const triangles = (await readLevels({ files })).get(level);
  if (!triangles || triangles instanceof Error) {
    throw new Error(`${level} cannot be opened: ${triangles?.message}.`);
  }
  return starterScenario({ name: level, triangles }, profilesAt(files, assets), wary);
}

/** The starter for a scenario that has only waited for the rest of its level, or null for any other. */
export async function lateStarter(wary: Wary, { entry, files }: Omit<Bundle, "title">): Promise<string | null> {
  const text = files[entry] as string;
  const named = (wanted: string) => outlineOf(text).names.find(({ kind }) => kind === wanted)?.written;
  const level = text.startsWith(AWAITS_LEVEL) && named("level");
  return level ? levelScenario(wary, files, level, named("include")) : null;
}

export async function bundleOf(wary: Wary, picked: Picked[]): Promise<Bundle> {
  const areRecordings = await Promise.all(picked.map((file) => isRecording(wary, file)));
  const recording = picked.find((_, i) => areRecordings[i]);
  const texts = await textsOf(picked.filter((_, i) => !areRecordings[i]));
  const placement = new Placement(picked);
  const { files } = placement;

  /** Other scenarios and profiles come along, with what they need, so that one of them can be chosen later. */
  async function placeWith(first: Picked, path?: string): Promise<string> {
    const placed = await placement.put(first, path);
    await placement.fill();
    for (const { file } of texts) {
      if (!placement.placed.has(file)) {
        await placement.put(file);
        await placement.fill();
      }
    }
    for (const file of placement.unplaced.filter(
      (each) => each.isLoose && (isLevel(each.path) || each === recording),
    )) {
      await placement.put(file);
    }
    await placement.fill();
    return placed;
  }
  const firstProfiles = () =>
    texts.map(({ file }) => placement.placed.get(file)).find((path) => profilesAt(files, path));
  const started = (title: string, name: string, text: string): Bundle => {
    const entry = freeName(name, Object.keys(files));
    return { title, entry, files: { [entry]: text, ...files } };
  };

  const scenario = texts.find(({ outline }) => outline?.isScenario);
  const level = picked.filter(({ path }) => isLevel(path)).sort((a, b) => depthOf(a) - depthOf(b))[0];
  if (scenario) {
    const entry = await placeWith(scenario.file);
    // Any of a folder's scenarios may be chosen later.
    const hasSeveral = texts.filter(({ outline }) => outline?.isScenario).length > 1;
    return { title: hasSeveral ? entry.split("/")[0] : baseName(entry), entry, files };
  } else if (recording) {
    const path = await placeWith(recording, `${stemOf(recording.path)}.waryrec`);
    return started(baseName(path), `${stemOf(baseName(path))}.yaml`, recordingScenario(path, firstProfiles()));
  } else if (level) {
    const path = await placeWith(level);
    const text = await levelScenario(wary, files, path, firstProfiles());
    return started(baseName(path), `${stemOf(baseName(path))}-scenario.yaml`, text);
  } else if (texts.length > 0) {
    const entry = await placeWith(texts[0].file);
    const profiles = profilesAt(files, firstProfiles());
    const title = baseName(profiles?.file ?? entry);
    // Without a profile it opens as it is, so that what is wrong with it shows in place.
    return profiles
      ? started(title, `${stemOf(title)}-scenario.yaml`, starterScenario(undefined, profiles, wary))
      : { title, entry, files };
  }
  throw new Error(
    "Open a scenario or profiles (.yaml, .json), a level (.obj, .gltf, .glb, .fbx), a recording, " +
      "or a folder or zip that has one.",
  );
}
