// Hand-played runs that something has replaced, so that they can be brought back.
import type { Axis } from "wary";
import type { Moves } from "./moves.ts";

const MOST = 5;

export interface HandRun {
  rate: number;
  up: Axis;
  moves: Moves;
}

/** The steps in which he did more than stand. */
const workIn = ({ moves }: HandRun) =>
  moves.filter((move) => move && (move.heading.some(Boolean) || move.use || move.stone)).length;

export class EarlierRuns {
  /** The latest first. It is replaced whenever it changes. */
  list: readonly HandRun[] = [];

  /** The longest is never the one to go, so that a few stray keys cannot push out real work. */
  keep({ rate, up, moves }: HandRun): void {
    if (moves.length === 0 || this.list.some((run) => run.moves === moves)) {
      return;
    }
    const all = [{ rate, up, moves }, ...this.list];
    const work = all.map(workIn);
    const longest = work.indexOf(Math.max(...work));
    const dropped = all.length > MOST ? all.findLastIndex((_, i) => i !== longest) : -1;
    this.list = all.filter((_, i) => i !== dropped);
  }

  remove(run: HandRun): void {
    this.list = this.list.filter((other) => other !== run);
  }
}
