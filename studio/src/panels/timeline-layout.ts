// Where the timeline's labels, icons and ticks go, so that none covers another. Positions are in pixels.
import type { Stage } from "wary";
import type { Run } from "../play/run.ts";
import { STAGES } from "../stages.ts";

export const ICON_WIDTH = 15;
const TICK_SPACE = 64;
const TICK_SECONDS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600];

/** Moves ascending positions just enough to be `gap` apart, and no further than `last`. */
export function spread(wanted: number[], gap: number, last: number): number[] {
  const placed = [...wanted];
  for (let i = 1; i < placed.length; i++) {
    placed[i] = Math.max(placed[i], placed[i - 1] + gap);
  }
  for (let i = placed.length - 1; i >= 0; i--) {
    placed[i] = Math.min(placed[i], (placed[i + 1] ?? last + gap) - gap);
  }
  return placed;
}

export interface Icon {
  x: number;
  stage: Stage;
}

/** Adds a change of stage to a row. It may move aside by its own width; failing that, the graver of two stands for both. */
export function addIcon(row: Icon[], x: number, stage: Stage, width: number): void {
  const last = row.at(-1);
  const free = last ? Math.max(x, last.x + ICON_WIDTH) : x;
  if (!last || (free - x <= ICON_WIDTH && free <= width)) {
    row.push({ x: free, stage });
  } else if (STAGES.indexOf(stage) > STAGES.indexOf(last.stage)) {
    last.stage = stage;
  }
}

/** The steps to label, with their times: round times, unless the game's clock goes too unevenly for that. */
export function ticksOf(run: Run, width: number): Map<number, number> {
  const span = Math.max(1, run.span);
  const count = Math.max(1, Math.floor(width / TICK_SPACE));
  const even = Array.from({ length: count + 1 }, (_, i) => Math.round((run.span * i) / count));
  const times = even.map((step) => run.timeAt(step));
  const [start, end] = [times[0], times[count]];
  const least = (end - start) / count;
  const apart = TICK_SECONDS.find((seconds) => seconds >= least) ?? 3600 * Math.ceil(least / 3600);
  const round: [number, number][] = [];
  for (let i = Math.max(0, Math.ceil(start / apart - 1e-6)); i * apart <= end + 1e-6; i++) {
    round.push([run.stepAt(i * apart - 1e-9), i * apart]);
  }
  const goesOn = times.every((time, i) => i === 0 || time >= times[i - 1]);
  const ticks = goesOn && round.length > 1 ? round : even.map((step, i): [number, number] => [step, times[i]]);
  let previous = -Infinity;
  const hasRoom = ([step]: [number, number]) => {
    const fits = ((step - previous) * width) / span >= 0.75 * TICK_SPACE;
    previous = fits ? step : previous;
    return fits;
  };
  return new Map(ticks.filter(hasRoom));
}
