// Keeps each project's hand-played runs in the browser's storage, so that a reload or another project loses none.
import { remember } from "../storage/local-storage.ts";
import type { Studio } from "../studio.ts";
import type { HandRun } from "./earlier-runs.ts";
import { packRun, unpackRun } from "./packed-runs.ts";

const PREFIX = "wary-studio-run/";
/** In characters. Edits to files share the storage, and matter more. */
const MOST_A_PROJECT = 200_000;
const MOST_IN_ALL = 600_000;
const MILLISECONDS_BETWEEN_SAVES = 3000;

/** An entry is the time at which it was stored, and then a line for each run, the latest first. */
const linesAt = (key: string) => localStorage.getItem(key)?.split("\n") ?? [];

export function storedRuns(id: string): HandRun[] {
  try {
    return linesAt(PREFIX + id)
      .slice(1)
      .flatMap((line) => unpackRun(line) ?? []);
  } catch {
    return [];
  }
}

/** The runs of the projects that were played longest ago make room. */
function makeRoom(key: string, length: number): void {
  const others = Object.keys(localStorage).filter((other) => other.startsWith(PREFIX) && other !== key);
  let total = length;
  for (const other of others.sort((a, b) => Number(linesAt(b)[0]) - Number(linesAt(a)[0]))) {
    total += localStorage.getItem(other)?.length ?? 0;
    if (total > MOST_IN_ALL) {
      localStorage.removeItem(other);
    }
  }
}

/** False if the latest run could not be stored. */
function store(id: string, runs: HandRun[]): boolean {
  const lines = runs.map(packRun);
  let room = MOST_A_PROJECT;
  const fitting = lines.filter((line) => line.length <= room && (room -= line.length) >= 0);
  const text = [Date.now(), ...fitting].join("\n");
  try {
    makeRoom(PREFIX + id, text.length);
    localStorage.setItem(PREFIX + id, text);
    return fitting[0] === lines[0];
  } catch {
    return false;
  }
}

export function keepRuns(studio: Studio): void {
  const { earlier } = studio.playback;
  let id: string | null = null;
  let stored: unknown[] = [];
  let hasWarned = false;
  const state = () => [earlier.list, studio.run?.moves.at(-1)];

  function save(): void {
    const { run } = studio;
    const runs = [...(run?.moves.length ? [run] : []), ...earlier.list];
    if (id === null || runs.length === 0 || state().every((part, i) => part === stored[i])) {
      return;
    }
    stored = state();
    if (!store(id, runs) && !hasWarned) {
      hasWarned = true;
      studio.tell("The browser cannot keep this run past a reload. Use Save run to keep it.");
    }
  }

  // By now the session has set the last project's run aside.
  studio.on("project", () => {
    if (id !== studio.project.bundle.id) {
      save();
      id = studio.project.bundle.id;
      earlier.list = storedRuns(id);
      stored = state();
    }
  });
  studio.on("removed", () => {
    remember(PREFIX + id, null);
    id = null;
  });
  setInterval(save, MILLISECONDS_BETWEEN_SAVES);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
