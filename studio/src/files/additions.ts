// What picked files would add to the open project, or replace in it.
import type { Wary } from "wary";
import { listed } from "../dom.ts";
import { readLevels } from "../levels/levels.ts";
import { type Content, type Files, isSameContent, own } from "../project/bundle.ts";
import { baseName, freeName, isLevel, joinPath } from "../project/paths.ts";
import type { Project, Rearrangement } from "../project/project.ts";
import { isRecording, lateStarter } from "./open.ts";
import type { Picked } from "./picked.ts";
import { likeness, peek, Placement } from "./placement.ts";
import { missingOf, needsOf, outlineOf, withNewNames } from "./references.ts";

export interface Addition extends Rearrangement {
  notice: string;
}

const isScenario = (content: Content) => typeof content === "string" && outlineOf(content).isScenario;

/** Places first what the project lacks, and then new versions of what it has. */
async function placeIn(project: Project, picked: Picked[]) {
  const { files } = project.bundle;
  const placement = new Placement(picked, files);
  await placement.fill([project.entry]);
  await placement.fill();
  const wasAskedFor = placement.placed.size > 0;
  const doubts: string[] = [];
  for (const file of placement.unplaced) {
    const fits = Object.keys(files).filter((path) => likeness(file.path, path, true) > 0);
    const paths = !file.isLoose && fits.includes(file.path) ? [file.path] : fits;
    if (paths.length > 1) {
      doubts.push(`${file.path} could be ${paths.join(" or ")}. In Files, press Replace beside the one that you mean.`);
    } else if (paths.length === 1) {
      const [path] = paths;
      await placement.put(file, path, typeof files[path] === "string");
      // Opening a file again as it was is no reason to drop the edits to it.
      if (isSameContent(placement.files[path], project.original(path))) {
        placement.files[path] = files[path];
      }
    }
  }
  await placement.fill();
  return { placement, wasAskedFor, doubts };
}

function changesTo(project: Project, after: Files): Files {
  const { files } = project.bundle;
  return Object.fromEntries(Object.entries(after).filter(([path, content]) => content !== own(files, path)));
}

/** Throws if a new level cannot be read, so that the old one stays. Gives advice about those that can. */
async function checkLevels(project: Project, after: Files): Promise<string[]> {
  const before = project.bundle.files;
  const paths = Object.keys(changesTo(project, after));
  const notes: string[] = [];
  for (const [path, level] of await readLevels({ files: after })) {
    const buffers = needsOf(after, [path]).flatMap((need) => (need.kind === "buffer" ? [need.path] : []));
    const isWhole = buffers.every((buffer) => Object.hasOwn(after, buffer));
    const old = buffers.filter((buffer) => Object.hasOwn(before, buffer) && !paths.includes(buffer));
    const advice = paths.includes(path) && old.length > 0 && `If ${listed(old)} has changed, open it as well.`;
    if (level instanceof Error && isWhole && [path, ...buffers].some((each) => paths.includes(each))) {
      throw new Error(`${path} cannot be opened: ${level.message}. ${advice ? `Open it with ${listed(old)}.` : ""}`);
    }
    notes.push(...(advice ? [advice] : []));
  }
  return notes;
}

async function additionOf(wary: Wary, project: Project, after: Files): Promise<Addition> {
  const { entry, files: before } = project.bundle;
  const notes = await checkLevels(project, after);
  const files = changesTo(project, after);
  const paths = Object.keys(files);
  const starter = project.editedNames.includes(entry) ? null : await lateStarter(wary, { entry, files: after });

  const replaced = paths.filter((path) => Object.hasOwn(before, path));
  const added = paths.filter((path) => !replaced.includes(path));
  const missing = missingOf(after, [entry]).map(({ path }) => path);
  const notice = [
    added.length > 0 && `Added ${listed(added)}.`,
    replaced.length > 0 && `Replaced ${listed(replaced)}; Undo brings the old one back.`,
    paths.length === 0 && "The project already has these files.",
    ...notes,
    missing.length > 0 && `Open or drop ${listed(missing)} too.`,
  ];
  return { files: starter ? { ...files, [entry]: starter } : files, notice: notice.filter(Boolean).join(" ") };
}

/** For files that were opened or dropped. Null if they are a project of their own. */
export async function additionIfMeant(wary: Wary, project: Project, picked: Picked[]): Promise<Addition | null> {
  const { placement, wasAskedFor, doubts } = await placeIn(project, picked);
  const changes = Object.entries(changesTo(project, placement.files));
  const replaced = changes.filter(([path]) => project.original(path) !== undefined);
  const others = await Promise.all(
    placement.unplaced.map(async (file) => ({
      isScenario: (await peek(file))?.isScenario,
      standsAlone: file.isLoose && (isLevel(file.path) || (await isRecording(wary, file))),
    })),
  );
  if (others.some((other) => other.isScenario) || replaced.some(([, content]) => isScenario(content))) {
    return null;
  } else if (doubts.length > 0) {
    throw new Error(doubts.join(" "));
  }
  const isNewExport =
    replaced.length > 0 &&
    (project.isEdited || !project.isExample) &&
    !others.some((other) => other.standsAlone) &&
    replaced.every(([path, content]) =>
      typeof content === "string" ? !project.editedNames.includes(path) : !wary.isRecording(new Uint8Array(content)),
    );
  return wasAskedFor || isNewExport ? additionOf(wary, project, placement.files) : null;
}

/** For files that are to join the project, whether or not it names them yet. Loose ones go beside the scenario. */
export async function additionOfAll(wary: Wary, project: Project, picked: Picked[]): Promise<Addition> {
  const { placement, doubts } = await placeIn(project, picked);
  if (doubts.length > 0) {
    throw new Error(doubts.join(" "));
  }
  // What names other files goes first, since that decides where they go.
  const rank = async (file: Picked) => ((await peek(file))?.isWary ? 0 : isLevel(file.path) ? 1 : 2);
  for (const turn of [0, 1, 2]) {
    for (const file of placement.unplaced) {
      if (!placement.placed.has(file) && (await rank(file)) === turn && (file.isLoose || turn < 2)) {
        await placement.put(file, freeName(joinPath(project.entry, file.path), Object.keys(placement.files)));
        await placement.fill();
      }
    }
  }
  return additionOf(wary, project, placement.files);
}

/**
 * For a file that is to stand in for the one at `path`, which may be missing; the others picked are what it needs.
 * A level keeps its own name, since that tells its format, and the scenarios are changed to name it.
 */
export async function replacementOf(wary: Wary, project: Project, path: string, picked: Picked[]): Promise<Addition> {
  const { files } = project.bundle;
  const file = isLevel(path) ? picked.find((each) => isLevel(each.path)) : picked[0];
  if (!file) {
    throw new Error(`Only a level (.obj, .gltf, .glb, .fbx) can take the place of ${path}.`);
  }
  const { [path]: old, ...others } = files;
  const newPath = isLevel(path) ? freeName(joinPath(path, baseName(file.path)), Object.keys(others)) : path;
  const isInclude = needsOf(files, Object.keys(files)).some((need) => need.path === path && need.kind === "include");
  const placement = new Placement(picked, others);
  await placement.put(file, newPath, typeof old === "string" || isInclude);
  for (const need of needsOf(placement.files, [newPath])) {
    const fresh = placement.unplaced.find((each) => likeness(each.path, need.path, true) > 0);
    await (fresh && placement.put(fresh, need.path, need.kind === "include"));
  }
  if (newPath === path) {
    return additionOf(wary, project, placement.files);
  }

  const texts: Record<string, string> = {};
  for (const name of project.textNames) {
    texts[name] = withNewNames(name, project.text(name) ?? "", (reference) =>
      reference.path === path ? reference.written.replace(/[^/\\]*$/, () => baseName(newPath)) : undefined,
    );
  }
  await checkLevels(project, placement.files);
  return {
    files: { ...changesTo(project, placement.files), [path]: null },
    texts,
    notice: `Replaced ${path} with ${newPath}; Undo brings the old one back.`,
  };
}
