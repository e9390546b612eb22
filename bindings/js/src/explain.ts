import type { Actor } from "./actor.js";
import * as abi from "./generated/abi.js";
import { orNull, readDoubles, readStruct } from "./structs.js";

export interface Explanation {
  senses: abi.WarySenseReport[];
  meter: abi.WaryMeterReport;
  selectors: abi.WarySelectorReport[];
  /** All of it as lines of text. */
  text: string;
}

export interface Candidate extends abi.WaryCandidate {
  target: Actor;
  /** Each test's raw value; null without data, or if it did not run. */
  values: (number | null)[];
  /** What each test added to the score. */
  contributions: number[];
}

/** These three are always numbers, so a test that never ran gives NaN rather than null. */
function withNumbers(report: abi.WarySenseReport): abi.WarySenseReport {
  const number = (value: number | null) => value ?? NaN;
  return {
    ...report,
    coneStrength: number(report.coneStrength),
    visible: number(report.visible),
    lit: number(report.lit),
  };
}

/** @internal */
export function explain(observer: Actor, target: Actor | null): Explanation {
  const { link } = observer;
  const { c, engine } = link;
  const pair = [link.world, observer.key, target === null ? 0n : link.idOf("target", target)] as const;
  const measure = (length: number) => c.wary_explain(...pair, 0, 0, length);
  const size = link.fetch(4, measure, (length) => engine.uint(length)) + 1;
  const write = (text: number) => c.wary_explain(...pair, text, size, engine.borrow(4));
  return {
    senses: link.structs(abi.SENSE_REPORT, (...into) => c.wary_explain_senses(...pair, ...into)).map(withNumbers),
    meter: link.get(abi.METER_REPORT, (...into) => c.wary_explain_meter(...pair, ...into)),
    selectors: link.structs(abi.SELECTOR_REPORT, (...into) => c.wary_explain_selectors(pair[0], pair[1], ...into)),
    text: link.fetch(size, write, (text) => engine.text(text)),
  };
}

/** @internal */
export function rank(observer: Actor, selector: string): Candidate[] {
  const { link } = observer;
  const { at, size } = abi.CANDIDATE;
  const call = (items: number, room: number, count: number) =>
    link.c.wary_candidates(link.world, observer.key, link.name(selector), items, size, room, count);
  return link.list(size, call, (item) => {
    const perTest = (offset: number) => readDoubles(link.engine, item + offset, link.engine.uint(item + at.testCount));
    const plain = readStruct(link, abi.CANDIDATE, item) as Candidate;
    return { ...plain, values: perTest(at.values).map(orNull), contributions: perTest(at.contributions) };
  });
}
