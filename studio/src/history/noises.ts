// What each observer made of the latest noises. The world holds each actor's latest noise, and so do its saves. Those
// without a source push each other out, so they are noted here as they land.
import type { Actor, NoiseReport } from "wary";
import { brief } from "../dom.ts";
import type { Member, Roster } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import { nameOf } from "./names.ts";

const MOST_REPORTS = 100_000;
/** Steps' times are sums, so they may be this far from a noise's. */
const ROUNDING = 1e-6;
/** How many steps with such noises are looked back through. */
const MOST_RECALLED = 6;

export interface ToldNoise extends NoiseReport {
  /** Of the observer's record that it went into, if it has no source and was heard. */
  recordName?: string;
}

interface Landing {
  step: number;
  /** One report of each noise. */
  noises: NoiseReport[];
  /** By observer, for all who were there; in a crowd, only for those whom the noises could reach. */
  reports: Map<Actor, ToldNoise[]>;
  isCrowd: boolean;
  size: number;
}

export const noiseKey = ({ source, time, tag, position }: NoiseReport): string =>
  JSON.stringify([source?.id, time, tag, position]);

const distinct = (reports: NoiseReport[]) => [...new Map(reports.map((one) => [noiseKey(one), one])).values()];

function outOfEarshot(noise: NoiseReport, sense: string): NoiseReport {
  const text = `missed: out of range: beyond the noise's radius of ${brief(noise.radius)} m`;
  return { ...noise, sense, text, reason: "range", cameRound: false };
}

function withRecordName(run: Run, observer: Actor, report: NoiseReport): ToldNoise {
  const records = report.reason === "none" ? observer.records().filter(({ target }) => target.unknownNumber) : [];
  const matches = records.flatMap(({ target }) => {
    const { tag, time, position } = observer.entry(target, report.sense ?? "") ?? { time: -Infinity };
    const isOfIt = position && tag === report.tag && time >= report.time - ROUNDING;
    return isOfIt ? [{ target, off: Math.hypot(...position.map((value, axis) => value - report.position[axis])) }] : [];
  });
  const nearest = matches.sort((a, b) => a.off - b.off).at(0);
  return nearest ? { ...report, recordName: nameOf(run, nearest.target, observer) } : report;
}

export class Noises {
  #landings: Landing[] = [];
  #size = 0;
  #roster: Roster | null = null;
  #scouts: Actor[] = [];

  note(run: Run): void {
    const { step, roster, world } = run;
    const since = step === 0 ? 0 : run.timeAt(step - 1) - ROUNDING;
    const ask = (observer: Actor) => observer.explainNoises({ since, withoutSource: true });
    const noises = distinct(this.#scoutsOf(run).flatMap(ask));
    // A step that takes no time, in a game's pause, leaves the same noises to be found again.
    const isNoted = (noise: NoiseReport) =>
      this.#landings.at(-1)?.noises.some((old) => noiseKey(old) === noiseKey(noise));
    if (noises.every(isNoted)) {
      return;
    }
    const near = new Set(noises.flatMap(({ position, radius }) => world.actorsNear(position, Math.min(radius, 1e6))));
    const asked = roster.observers.filter(({ actor }) => !roster.isCrowd || near.has(actor));
    const reports = new Map(
      asked.map(({ actor }) => [actor, ask(actor).map((one) => withRecordName(run, actor, one))]),
    );
    const size = [...reports.values()].reduce((sum, own) => sum + own.length + 1, 0);
    this.#landings.push({ step, noises, reports, isCrowd: roster.isCrowd, size });
    for (this.#size += size; this.#size > MOST_REPORTS && this.#landings.length > 1;) {
      this.#size -= this.#landings.shift()?.size ?? 0;
    }
  }

  /** Newest first, as of the run's present step. `ears` are the observer's hearing senses. */
  latest(run: Run, { actor }: Member, ears: string[]): ToldNoise[] {
    const end = this.#landings.findLastIndex(({ step }) => step <= run.step) + 1;
    const landings = this.#landings.slice(Math.max(0, end - MOST_RECALLED), end).reverse();
    const noted = landings.flatMap(
      ({ reports, noises, isCrowd }) =>
        reports.get(actor) ?? (isCrowd ? noises.flatMap((noise) => ears.map((ear) => outOfEarshot(noise, ear))) : []),
    );
    const notedKeys = new Set(landings.flatMap(({ noises }) => noises.map(noiseKey)));
    const others = actor.explainNoises().filter((report) => !notedKeys.has(noiseKey(report)));
    // Where the game has loaded a save, some were noted at times that are now in its future.
    return [...noted, ...others].filter(({ time }) => time <= run.time + ROUNDING).sort((a, b) => b.time - a.time);
  }

  forgetAfter(step: number): void {
    this.#landings = this.#landings.filter((landing) => landing.step <= step);
    this.#size = this.#landings.reduce((sum, { size }) => sum + size, 0);
  }

  /** Who is asked after every step. Anyone with ears can tell of every noise, so one of each profile will do. */
  #scoutsOf({ roster, step, rate }: Run): Actor[] {
    // An observer may be given another profile, which leaves the roster as it is.
    if (roster !== this.#roster || step % Math.ceil(roster.isCrowd ? 60 * rate : rate) === 0) {
      this.#scouts = [...new Map(roster.observers.map(({ actor }) => [actor.state().profile, actor])).values()];
      this.#roster = roster;
    }
    return this.#scouts;
  }
}
