// Every observer's events, as rows of numbers: a crowd has too many to keep as text, and few are ever read.
import type { Stage } from "wary";
import { describe, type Gist, stageOf } from "./event-text.ts";

/** The columns. Words are kept by their number, and a place has its position from `TARGET` on. */
const [STEP, LEAD, TYPE, SUBJECT, TARGET, DETAIL, WIDTH] = [0, 1, 2, 3, 4, 5, 7];
/** At 28 bytes each, and up to half as much again in spare room. */
const MOST_EVENTS = 2_000_000;

export interface LoggedEvent {
  step: number;
  /** The seconds from the event to the end of its step. */
  lead: number;
  text: string;
  stage?: Stage;
}

interface Track {
  rows: Float32Array;
  count: number;
  /** Up to this step, some of its events were let go for lack of room; 0 if none was. */
  thinnedUntil: number;
}

const EMPTY: Track = { rows: new Float32Array(0), count: 0, thinnedUntil: 0 };

export class EventLog {
  readonly #tracks = new Map<string, Track>();
  readonly #words: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #most: number;
  #total = 0;

  constructor(most = MOST_EVENTS) {
    this.#most = most;
  }

  add(observer: string, step: number, lead: number, gist: Gist): void {
    let track = this.#tracks.get(observer);
    if (!track) {
      this.#tracks.set(observer, (track = { ...EMPTY }));
    }
    const at = WIDTH * track.count++;
    if (at === track.rows.length) {
      const grown = new Float32Array(WIDTH * Math.ceil(1.5 * track.count + 8));
      grown.set(track.rows);
      track.rows = grown;
    }
    const { rows } = track;
    rows[at + STEP] = step;
    rows[at + LEAD] = lead;
    rows[at + TYPE] = this.#numberOf(gist.type);
    rows[at + SUBJECT] = this.#numberOf(gist.subject);
    if (gist.type === "place") {
      rows.set(gist.position ?? [NaN], at + TARGET);
    } else {
      rows[at + TARGET] = this.#numberOf(gist.target);
      rows[at + DETAIL] = this.#numberOf(gist.detail);
    }
    if (++this.#total > this.#most) {
      this.#thin();
    }
  }

  /** How many events an observer has had by the end of a step. */
  countBy(observer: string, step: number): number {
    const { rows, count } = this.#trackOf(observer);
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = rows[WIDTH * middle + STEP] <= step ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** An observer's events by their place in its list, up to but not including `end`. */
  slice(observer: string, start: number, end: number): LoggedEvent[] {
    const { rows } = this.#trackOf(observer);
    return Array.from({ length: Math.max(0, end - start) }, (_, i) => {
      const row = rows.subarray(WIDTH * (start + i));
      const gist = this.#gistOf(row);
      return { step: row[STEP], lead: row[LEAD], text: describe(gist), stage: stageOf(gist) };
    });
  }

  /** Visits all of an observer's events without wording them. */
  forEach(observer: string, visit: (step: number, stage: Stage | undefined, index: number) => void): void {
    const { rows, count } = this.#trackOf(observer);
    const stageType = this.#numberOf("stage");
    for (let i = 0, at = 0; i < count; i++, at += WIDTH) {
      visit(rows[at + STEP], rows[at + TYPE] === stageType ? (this.#words[rows[at + DETAIL]] as Stage) : undefined, i);
    }
  }

  thinnedUntil(observer: string): number {
    return this.#trackOf(observer).thinnedUntil;
  }

  forgetAfter(step: number): void {
    this.#total = 0;
    this.#tracks.forEach((track, observer) => {
      track.count = this.countBy(observer, step);
      track.thinnedUntil = Math.min(track.thinnedUntil, step);
      this.#total += track.count;
    });
  }

  #trackOf(observer: string): Track {
    return this.#tracks.get(observer) ?? EMPTY;
  }

  #numberOf(word: string): number {
    let number = this.#numbers.get(word);
    if (number === undefined) {
      this.#numbers.set(word, (number = this.#words.push(word) - 1));
    }
    return number;
  }

  #gistOf(row: Float32Array): Gist {
    const [type, subject] = [this.#words[row[TYPE]] as Gist["type"], this.#words[row[SUBJECT]]];
    if (type !== "place") {
      return { type, subject, target: this.#words[row[TARGET]], detail: this.#words[row[DETAIL]], position: null };
    }
    const [x, y, z] = row.subarray(TARGET);
    return { type, subject, target: "", detail: "", position: Number.isNaN(x) ? null : [x, y, z] };
  }

  /** The busiest observers give up their oldest events, changes of stage last. The quiet ones lose nothing. */
  #thin(): void {
    const tracks = [...this.#tracks.values()].sort((a, b) => a.count - b.count);
    const stageType = this.#numberOf("stage");
    const room = Math.floor(0.75 * this.#most);
    this.#total = 0;
    tracks.forEach((track, done) => {
      const share = Math.floor((room - this.#total) / (tracks.length - done));
      if (track.count > share) {
        keepSome(track, share, (index) => track.rows[WIDTH * index + TYPE] === stageType);
      }
      this.#total += track.count;
    });
  }
}

/** Keeps `most` events: half of them the newest, and of the others the important before the rest. */
function keepSome(track: Track, most: number, isImportant: (index: number) => boolean): void {
  const newestFirst = Array.from({ length: track.count }, (_, i) => track.count - 1 - i);
  const [recent, older] = [newestFirst.slice(0, most >> 1), newestFirst.slice(most >> 1)];
  const ranked = [...recent, ...older.filter(isImportant), ...older.filter((index) => !isImportant(index))];
  const newestLost = ranked.slice(most).reduce((a, b) => Math.max(a, b));
  const rows = new Float32Array(WIDTH * most);
  Uint32Array.from(ranked.slice(0, most))
    .sort()
    .forEach((index, i) => rows.set(track.rows.subarray(WIDTH * index, WIDTH * (index + 1)), WIDTH * i));
  const thinnedUntil = Math.max(track.thinnedUntil, track.rows[WIDTH * newestLost + STEP]);
  Object.assign(track, { rows, count: most, thinnedUntil });
}
