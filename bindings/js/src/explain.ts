import type { Actor } from "./actor.js";
import type { Engine } from "./engine.js";
import * as abi from "./generated/abi.js";
import type { Link } from "./link.js";
import { orNull, readDoubles, readStruct } from "./structs.js";
import type { Layout } from "./values.js";

export interface Explanation {
  senses: abi.WarySenseReport[];
  meter: abi.WaryMeterReport;
  selectors: abi.WarySelectorReport[];
  /** All of it as lines of text. */
  text: string;
}

interface TestResults {
  /** Each test's raw value; null without data, or if it did not run. */
  values: (number | null)[];
  /** What each test added to the score. */
  contributions: number[];
}

export interface Candidate extends abi.WaryCandidate, TestResults {
  target: Actor;
}

export interface PlaceCandidate extends abi.WaryPlaceCandidate, TestResults {}

/** Makes a call that writes text, first without room to learn its length. */
function linesOf(link: Link, write: (text: number, room: number, length: number) => number): string {
  const { engine } = link;
  const measure = (length: number) => write(0, 0, length);
  const size = link.fetch(4, measure, (length) => engine.uint(length)) + 1;
  const fill = (text: number) => write(text, size, engine.borrow(4));
  return link.fetch(size, fill, (text) => engine.text(text));
}

/** @internal */
export function plansOf({ link, key }: Actor): string {
  return linesOf(link, (...into) => link.c.wary_explain_plans(link.world, key, ...into));
}

/** @internal */
export function pairOf({ link, key }: Actor, target: Actor | null): [world: number, observer: bigint, target: bigint] {
  return [link.world, key, target === null ? 0n : link.idOf("target", target)];
}

/** @internal */
export function explain(observer: Actor, target: Actor | null): Explanation {
  const { link } = observer;
  return {
    senses: observer.explainSenses(target),
    meter: observer.explainMeter(target),
    selectors: observer.explainSelectors(),
    text: linesOf(link, (...into) => link.c.wary_explain(...pairOf(observer, target), ...into)),
  };
}

function readTestResults(
  engine: Engine,
  { at }: Layout<unknown, "values" | "contributions" | "testCount">,
  candidate: number,
): TestResults {
  const perTest = (offset: number) => readDoubles(engine, candidate + offset, engine.uint(candidate + at.testCount));
  return { values: perTest(at.values).map(orNull), contributions: perTest(at.contributions) };
}

/** @internal */
export function rank(observer: Actor, selector: string): Candidate[] {
  const { link } = observer;
  const { size } = abi.CANDIDATE;
  const call = (items: number, room: number, count: number) =>
    link.c.wary_candidates(link.world, observer.key, link.name(selector), items, size, room, count);
  return link.list(size, call, (item) => ({
    ...(readStruct(link, abi.CANDIDATE, item) as Candidate),
    ...readTestResults(link.engine, abi.CANDIDATE, item),
  }));
}

/** @internal */
export function readPlaceCandidate(link: Link, address: number): PlaceCandidate {
  return {
    ...readStruct(link, abi.PLACE_CANDIDATE, address),
    ...readTestResults(link.engine, abi.PLACE_CANDIDATE, address),
  };
}

/** @internal */
export function rankPlaces({ link, key }: Actor, place: string): PlaceCandidate[] {
  const { size } = abi.PLACE_CANDIDATE;
  const call = (items: number, room: number, count: number) =>
    link.c.wary_place_candidates(link.world, key, link.name(place), items, size, room, count);
  return link.list(size, call, (item) => readPlaceCandidate(link, item));
}
