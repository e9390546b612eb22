// What an observer makes of the target: its meter, its senses, the latest noises, and the light that it sees him by.
import type { LampReport, SenseReport, SenseSpec, SenseType } from "wary";
import { brief, type Child, h, table } from "../../dom.ts";
import { noiseKey, type ToldNoise } from "../../history/noises.ts";
import { LOOKS, stageTag } from "../../stages.ts";
import { called, card, chip, note, type Question, retell, seconds, sentence, UNANSWERED } from "./parts.ts";

const MOST_NOISES = 5;
const MOST_LAMPS = 6;

export const sensesOfType = ({ profile }: Question, type: SenseType): string[] =>
  Object.entries(profile.senses ?? {}).flatMap(([name, sense]) => ((sense as SenseSpec).type === type ? [name] : []));

export function gauge(label: string, level: number, color: string, marks: Record<string, number>): Child {
  return h(
    "div",
    { class: "meter", role: "meter", "aria-label": label, "aria-valuemax": 1, "aria-valuenow": brief(level, 3) },
    h("div", { class: "fill", style: `width: ${brief(100 * level)}%; background: ${color}` }),
    Object.entries(marks).map(([title, mark]) => h("i", { title, style: `left: ${100 * mark}%` })),
  );
}

export function meter(question: Question, thresholds: Record<string, number>): Child {
  const { observer, target } = question;
  if (!target) {
    return note("There is nobody for it to perceive.");
  }
  const { awareness, stage, text, toldBy } = observer.actor.explainMeter(target);
  return [
    h("div", { class: "meter-head" }, stageTag(stage), h("b", {}, awareness.toFixed(2))),
    gauge("Awareness", awareness, LOOKS[stage].color, thresholds),
    h("p", { class: "why" }, retell(question, text.replace(/^[\d.e-]+ \(\w+\), /, ""), ["; told by ", toldBy])),
  ];
}

const latestNoises = (question: Question) =>
  question.run.history.noises.latest(question.run, question.observer, sensesOfType(question, "hearing"));

const noiseName = (question: Question, { tag, source, recordName }: ToldNoise) =>
  `${recordName ?? tag ?? "a noise"}${source ? ` by ${called(question, source)}` : ""}`;

/** Silence from the target says nothing of the stone that he has just thrown. */
function silence(question: Question, name: string, sense: string | null): string {
  const other = latestNoises(question).find((noise) => noise.sense === sense && noise.reason !== "unanswered");
  const outcome = other && `${other.reason === "none" ? "heard" : "missed"} ${noiseName(question, other)}`;
  return `nothing from ${name}${other ? `; it ${outcome} ${seconds(question.run.time - other.time)} ago` : ""}`;
}

function stateOf({ inContact, remembered, reason }: SenseReport): Child {
  if (inContact) {
    return chip("in contact", "on");
  }
  return chip(remembered ? "remembered" : reason === "unanswered" ? "not recorded" : "nothing");
}

export function senses(question: Question): Child {
  const { observer, target } = question;
  if (!target) {
    return note("There is nobody for it to perceive.");
  }
  return observer.actor.explainSenses(target).map((report) => {
    const { sense, type, reason, text } = report;
    const isSilent = type === "hearing" && reason === "nothing" && target.exists;
    return card(
      [h("b", {}, sense), h("small", {}, type), stateOf(report)],
      sentence(isSilent ? silence(question, called(question, target), sense) : text),
    );
  });
}

function noise(question: Question, reports: ToldNoise[]): Child {
  const first = reports.find(({ recordName }) => recordName) ?? reports[0];
  const isHeard = reports.some(({ reason }) => reason === "none");
  const isUnanswered = reports.some(({ reason }) => reason === "unanswered");
  const lines = reports.map(({ sense, reason, text }) => {
    const words = reason === "unanswered" ? UNANSWERED : text;
    return reports.length > 1 ? h("p", {}, `${sense}: ${words}`) : sentence(words);
  });
  return h(
    "div",
    { class: "noise" },
    h(
      "div",
      { class: "title" },
      h("b", {}, noiseName(question, first)),
      h("small", {}, `${seconds(question.run.time - first.time)} ago`),
      isHeard ? chip("heard", "on") : isUnanswered ? chip("not recorded") : chip("missed", "warn"),
    ),
    lines,
  );
}

export function noises(question: Question): Child {
  const byNoise = new Map<string, ToldNoise[]>();
  for (const report of latestNoises(question)) {
    const others = byNoise.get(noiseKey(report))?.filter(({ sense }) => sense !== report.sense) ?? [];
    byNoise.set(noiseKey(report), [...others, report]);
  }
  // Footsteps are always the newest, and must not push the stone off the list; nor may friends' push off a foe's.
  const all = [...byNoise.values()];
  const latestStray = all.find(([{ source }]) => !source);
  const rank = (reports: ToldNoise[]) =>
    reports === latestStray ? 0 : reports.every(({ reason }) => reason === "relation") ? 2 : 1;
  const shown = new Set(all.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_NOISES));
  return all.length > 0
    ? all.filter((reports) => shown.has(reports)).map((reports) => noise(question, reports))
    : note("None yet.");
}

function lampRow(question: Question, { lamp, light, unshadowed, blocker }: LampReport): Child[] {
  const { run } = question;
  const { name, carrier, position } = lamp?.state() ?? {};
  const label = name || (carrier ? `the lamp of ${called(question, carrier)}` : position ? "a lamp" : "the sun");
  // A game that answers rays itself numbers what they hit in its own way.
  const isOurs = blocker !== 0 && !run.player.replayProgress?.hasHostRays;
  const shade = isOurs
    ? run.world
        .occluders()
        .find(({ id }) => id === blocker)
        ?.state().name
    : null;
  const shaded = light < unshadowed && `of ${brief(unshadowed)}, shaded${shade ? ` by ${shade}` : ""}`;
  return [label, [`+${brief(light)}`, shaded && h("small", {}, ` ${shaded}`)]];
}

export function light(question: Question): Child {
  const { target } = question;
  if (!target) {
    return null;
  }
  const lamps = target.explainLamps().sort((a, b) => b.light - a.light || b.unshadowed - a.unshadowed);
  const total = `The light on ${called(question, target)} is ${brief(target.light())}.`;
  return [
    note(lamps.length > 0 ? total : `${total} No lamp reaches there.`),
    lamps.length > 0 &&
      table(
        null,
        lamps.slice(0, MOST_LAMPS).map((report) => lampRow(question, report)),
        { class: "lamps" },
      ),
    lamps.length > MOST_LAMPS && note(`And ${lamps.length - MOST_LAMPS} fainter.`),
  ];
}
