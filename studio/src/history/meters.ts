// Every observer's awareness and wariness over a run, for plotting. A long run is kept coarser, but keeps its peaks.
import type { Roster } from "../play/roster.ts";
import type { Run } from "../play/run.ts";

const MOST_SAMPLES = 3000;
const MOST_BYTES = 24e6;
/** A level is a byte from 1 up; 0 means that the observer was not there. */
const LEVELS = 254;

const KEYS = ["awareness", "wariness"] as const;
export type MeterKey = (typeof KEYS)[number];

interface Sample {
  step: number;
  /** How many readings it is the highest of. */
  readings: number;
  /** For each observer in turn, a level for each key. */
  levels: Uint8Array;
}

function merged(early: Sample, late: Sample): Sample {
  early.levels.forEach((level, i) => (late.levels[i] = Math.max(level, late.levels[i])));
  return { ...late, readings: early.readings + late.readings };
}

export class Meters {
  #samples: Sample[] = [];
  #readingsPerSample = 1;
  /** Where in a sample each observer's levels start, by name and by place in the latest roster. */
  readonly #columns = new Map<string, number>();
  #rosterColumns: number[] = [];
  #roster: Roster | null = null;

  get steps(): number[] {
    return this.#samples.map(({ step }) => step);
  }

  /** One value for each of `steps`; null where the observer was not there. */
  of(observer: string | null, key: MeterKey): (number | null)[] {
    const column = observer === null ? undefined : this.#columns.get(observer);
    const at = column === undefined ? Infinity : column + KEYS.indexOf(key);
    return this.#samples.map(({ levels }) => (at < levels.length && levels[at] ? (levels[at] - 1) / LEVELS : null));
  }

  note({ step, roster, rate }: Run): void {
    if (step % Math.ceil(rate / (roster.isCrowd ? 5 : 20)) !== 0) {
      return;
    }
    const reading = { step, readings: 1, levels: this.#read(roster) };
    const last = this.#samples.at(-1);
    if (last && last.readings < this.#readingsPerSample) {
      this.#samples[this.#samples.length - 1] = merged(last, reading);
    } else if (this.#samples.push(reading) > Math.min(MOST_SAMPLES, MOST_BYTES / reading.levels.length)) {
      this.#halve();
    }
  }

  forgetAfter(step: number): void {
    this.#samples = this.#samples.filter((sample) => sample.step <= step);
  }

  #read(roster: Roster): Uint8Array {
    if (roster !== this.#roster) {
      this.#roster = roster;
      this.#rosterColumns = roster.observers.map(({ name }) => {
        const column = this.#columns.get(name) ?? KEYS.length * this.#columns.size;
        this.#columns.set(name, column);
        return column;
      });
    }
    const levels = new Uint8Array(KEYS.length * this.#columns.size);
    KEYS.forEach((key, offset) =>
      roster.minds.readNumbers(key).forEach((value, i) => {
        levels[this.#rosterColumns[i] + offset] = 1 + Math.round(LEVELS * Math.max(0, Math.min(1, value)));
      }),
    );
    return levels;
  }

  #halve(): void {
    const samples = this.#samples;
    this.#samples = samples.flatMap((sample, i) =>
      i % 2 === 1 ? [] : [i + 1 < samples.length ? merged(sample, samples[i + 1]) : sample],
    );
    this.#readingsPerSample *= 2;
  }
}
