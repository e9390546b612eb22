// What an observer is about: its search, its wariness, whom its selectors choose, and where its places would put it.
import type { Candidate, PlaceSpec, Search, SelectorReport, SelectorSpec, Vec3 } from "wary";
import { brief, type Child, h, table } from "../../dom.ts";
import { placeText } from "../../history/event-text.ts";
import { nameInSentences } from "../../history/names.ts";
import { WARINESS } from "../../view/badges.ts";
import { answerOr, answerOrNote, called, card, chip, note, type Question, retell, seconds, sentence } from "./parts.ts";
import { gauge } from "./perception.ts";
import { rankingTable } from "./ranking.ts";

const MOST_PLACES = 3;
const IDLE = "not searching; ";

/** The line that `explainPlans()` has for the search or for a place. */
function lineOf(plans: string, name: string): string {
  const line = plans.split("\n").find((one) => one.startsWith(`${name}: `));
  return line?.slice(name.length + 2) ?? "";
}

function alliesIn(question: Question, { leader, searchers }: Search): string[] {
  const { run, observer } = question;
  const others = searchers > 1 ? run.roster.observers.filter((member) => member !== observer) : [];
  const searching = others.length > 0 ? run.roster.minds.readNumbers("search.active") : [];
  return others
    .filter(({ actor, index }) => searching[index] && actor.search()?.leader === leader)
    .map(({ name }) => name);
}

/** In a few words, for under the meter. */
export function doing(question: Question): Child {
  const { run, observer, profile } = question;
  const pursued = run.isRecording ? undefined : run.player.pursuit(observer.actor)?.target;
  const search = profile.search ? observer.actor.search() : null;
  const verb = search?.stage === "suspicious" || search?.target.unknownNumber ? "Looking into" : "Searching for";
  const text = search
    ? `${verb} ${called(question, search.target)}`
    : pursued && `Going after ${called(question, pursued)}`;
  return text && h("p", { class: "doing" }, text);
}

function idleness(question: Question): Child {
  const { actor } = question.observer;
  const line = lineOf(actor.explainPlans(), "search");
  const record = actor
    .records()
    .sort((a, b) => b.awareness - a.awareness)
    .find(({ target }) => line.startsWith(`${IDLE}${nameInSentences(target)} `));
  return sentence(retell(question, line, [IDLE, record?.target ?? null]));
}

export function search(question: Question): Child {
  const { run, observer } = question;
  const found = observer.actor.search();
  if (!found) {
    return idleness(question);
  }
  const here = observer.actor.state().position;
  const away = (place: Vec3) => `${brief(Math.hypot(...place.map((value, axis) => value - here[axis])), 1)} m away`;
  const left = Number.isFinite(found.until) ? `gives up in ${seconds(found.until - run.time)}` : "never gives up";
  const rows = [
    ["For", called(question, found.target)],
    ["With", alliesIn(question, found).join(", ") || "nobody"],
    ["Time", `${seconds(run.time - found.since)} so far, ${left}`],
    ["Going to", `${placeText(found.position)}, ${away(found.position)}`],
    ["Latest news", `${placeText(found.origin)}, ${seconds(run.time - found.newsTime)} ago`],
    ["Floor", `${brief(found.suspectArea, 0)} m² suspect, ${brief(found.seenArea, 0)} m² seen`],
  ];
  return table(null, rows, { class: "search" });
}

export function wariness({ observer: { actor } }: Question): Child {
  const { wariness: level, warinessFactor } = actor.explainMeter(null);
  const floor = Number(actor.blackboard.get("wariness_floor"));
  const isHeld = level > floor && actor.blackboard.get("is_alerted");
  const effect =
    warinessFactor >= 1.005 ? `Its meters rise ${brief(warinessFactor)} times as fast.` : "Its meters rise as usual.";
  const course = isHeld
    ? `It holds while alerted, then fades to a floor of ${brief(floor)}.`
    : level > floor
      ? `It fades to a floor of ${brief(floor)}.`
      : floor > 0 && "It is at its floor, and fades no further.";
  return [
    h(
      "div",
      { class: "wariness" },
      gauge("Wariness", level, WARINESS, floor > 0 ? { floor } : {}),
      h("b", {}, level.toFixed(2)),
    ),
    note(course ? `${effect} ${course}` : effect),
  ];
}

function ranking(question: Question, name: string): Child {
  const spec = question.profile.selectors?.[name] as SelectorSpec | undefined;
  const tests = (spec?.tests ?? []).map((test) => test.name ?? test.test ?? "");
  const verdict = ({ rejection, failedTest, urgency, score }: Candidate) =>
    rejection === "none"
      ? [h("b", {}, score.toFixed(2)), urgency !== "none" && h("small", {}, ` ${urgency}`)]
      : h("small", {}, `fails ${tests[failedTest] ?? rejection}`);
  const candidates = question.observer.actor.candidates(name);
  return rankingTable(
    tests,
    candidates.map((one) => ({ ...one, name: called(question, one.target), verdict: verdict(one) })),
  );
}

export function selectors(question: Question): Child {
  const { run, observer, profile } = question;
  const reports = answerOr<SelectorReport[]>(run, () => observer.actor.explainSelectors(), []);
  return Object.keys(profile.selectors ?? {}).map((name) => {
    const report = reports.find(({ selector }) => selector === name);
    const { engage, waiting, target } = observer.actor.choice(name);
    const text = report
      ? retell(question, report.text, ["chose ", report.chosen], ["; the best is ", report.best])
      : `chose ${target ? called(question, target) : "nobody"}`;
    return card(
      [h("b", {}, name), engage && chip("engaging", "on"), waiting && chip("waiting for a slot")],
      sentence(text),
      answerOrNote(run, () => ranking(question, name)),
    );
  });
}

function placeRanking({ observer, profile }: Question, name: string): Child {
  const tests = ((profile.places?.[name] as PlaceSpec).tests ?? []).map(({ test }) => test ?? "");
  const passed = observer.actor.placeCandidates(name).filter(({ rejection }) => rejection === "accepted");
  const room = MOST_PLACES - Number(passed.findIndex(({ chosen }) => chosen) >= MOST_PLACES);
  const shown = passed.filter(({ chosen }, i) => chosen || i < room);
  return rankingTable(
    tests,
    shown.map((one) => ({ ...one, name: placeText(one.position), verdict: h("b", {}, one.score.toFixed(2)) })),
  );
}

export function places(question: Question): Child {
  const { run, observer, profile } = question;
  const plans = observer.actor.explainPlans();
  return Object.keys(profile.places ?? {}).map((name) =>
    card(
      h("b", {}, name),
      sentence(lineOf(plans, name)),
      // The sentence has already said so, if the recording cannot tell.
      answerOr(run, () => placeRanking(question, name), null),
    ),
  );
}
