// Moves the projects that release 1.0 stored onto today's shelf. It kept each project's files, by their last names alone,
// in the IndexedDB "wary-studio", and each edited text whole in localStorage, under "wary-studio/ID/NAME".
import { type IDBPDatabase, openDB } from "idb";
import { Placement } from "../files/placement.ts";
import { missingOf, outlineOf, type Reference } from "../files/references.ts";
import { type Bundle, type Files, own } from "../project/bundle.ts";
import { baseName } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import type { Projects } from "../project/projects.ts";
import { recall, remember, rememberedKeys } from "./local-storage.ts";

type OldBundle = Bundle & { id: string };
type Texts = Record<string, string>;

const PREFIX = "wary-studio/";

/** By project, and then by file. */
function oldEdits(): Map<string, Texts> {
  const edits = new Map<string, Texts>();
  for (const key of rememberedKeys(PREFIX)) {
    const [[, id, name], text] = [key.split("/"), recall(key)];
    if (name && text !== null) {
      edits.set(id, { ...edits.get(id), [name]: text });
    }
  }
  return edits;
}

/** The files at the paths by which the edited texts name them, and where each name has gone. */
export async function unflattened({ entry, files: flat }: Bundle, edits: Texts) {
  const picked = Object.entries({ ...flat, ...edits }).map(([path, content]) => ({
    path,
    isLoose: true,
    read: () => Promise.resolve(typeof content === "string" ? new TextEncoder().encode(content).buffer : content),
  }));
  const placement = new Placement(picked);
  const { files, placed } = placement;
  await placement.put(picked.find(({ path }) => path === entry) ?? picked[0]);
  await placement.fill();
  const places = () => [...placed].map(([file, path]) => [file.path, path] as const);
  const withTexts = (texts: Files) =>
    places().forEach(([name, path]) => (files[path] = own(texts, name) ?? files[path]));
  // An edit that is half typed may hide a name that the original shows.
  withTexts(flat);
  await placement.fill();
  for (const file of placement.unplaced) {
    await placement.put(file);
  }
  // One level served every path that ended in its name.
  withTexts(edits);
  const isServed = ({ path }: Reference) => typeof own(flat, baseName(path)) === "object";
  for (let need; (need = missingOf(files, [entry]).find(isServed));) {
    files[need.path] = flat[baseName(need.path)];
  }
  withTexts(flat);
  return { files, paths: new Map(places()) };
}

async function moved(projects: Projects, id: string, bundle: OldBundle | undefined, edits: Texts): Promise<Project> {
  // It is there already if it is an example, or if a tab of 1.0 has gone on working since the last move.
  const known = await projects.get(id);
  if (known) {
    const pathOf = (name: string) => known.paths.find((path) => baseName(path) === name);
    const files: Files = bundle ? (await unflattened(bundle, edits)).files : {};
    known.change({
      files: Object.fromEntries(Object.entries(files).filter(([path]) => !pathOf(baseName(path)))),
      texts: Object.fromEntries(Object.entries(edits).map(([name, text]) => [pathOf(name) ?? name, text])),
    });
    return known;
  }
  // Edits have no bundle if the browser refused that, and are then a project by themselves.
  const names = Object.keys(edits);
  const entry = bundle?.entry ?? names.find((name) => outlineOf(edits[name]).isScenario) ?? names[0];
  const old = bundle ?? { title: entry, entry, files: edits };
  const { files, paths } = await unflattened(old, edits);
  const project = projects.create(id, { title: old.title, entry, files }, Number(id.replace("opened-", "")) || 0);
  project.change({ texts: Object.fromEntries(names.map((name) => [paths.get(name) ?? name, edits[name]])) });
  // 1.0 wrote edits into the bundle when a file was added, so any of its projects may hold work.
  project.keeper.set({ ...project.state, hasUnsavedWork: true });
  return project;
}

/** The old copy of a project goes only once the new one is stored. */
export async function moveOldProjects(projects: Projects): Promise<void> {
  const upgrade = (created: IDBPDatabase) => void created.createObjectStore("bundles", { keyPath: "id" });
  const database = await Promise.resolve()
    .then(() => openDB("wary-studio", undefined, { upgrade }))
    .catch(() => null);
  try {
    const bundles = ((await database?.getAll("bundles")) ?? []) as OldBundle[];
    const edits = oldEdits();
    for (const id of new Set([...bundles.map((bundle) => bundle.id), ...edits.keys()])) {
      const texts = edits.get(id) ?? {};
      const bundle = bundles.find((each) => each.id === id);
      const { keeper } = await moved(projects, id, bundle, texts);
      await keeper.sync();
      if (!keeper.failure || keeper.handOver()) {
        Object.keys(texts).forEach((name) => remember(`${PREFIX}${id}/${name}`, null));
      }
      if (!keeper.failure) {
        await database?.delete("bundles", id);
      }
    }
  } finally {
    database?.close();
  }
}
