// An observer's events and its blackboard.
import { Actor, type Fact } from "wary";
import { brief, type Child, h, table } from "../../dom.ts";
import { placeText } from "../../history/event-text.ts";
import { stageIcon } from "../../stages.ts";
import { called, note, type Question } from "./parts.ts";

function factText(question: Question, fact: Fact): string {
  if (Array.isArray(fact)) {
    return placeText(fact);
  }
  return fact instanceof Actor ? called(question, fact) : typeof fact === "number" ? brief(fact) : String(fact);
}

export function blackboard(question: Question): Child {
  const facts = Object.entries(question.observer.actor.blackboard.all());
  return table(
    null,
    facts.map(([key, fact]) => [key, h("span", { class: fact ? "" : "faint" }, factText(question, fact))]),
    { class: "facts" },
  );
}

export interface EventControls {
  /** How many to list, from the newest. */
  most: number;
  showMore: () => void;
  seek: (step: number) => void;
}

export function events({ run, observer: { name } }: Question, { most, showMore, seek }: EventControls): Child {
  const log = run.history.events;
  const count = log.countBy(name, run.step);
  const rows = log
    .slice(name, Math.max(0, count - most), count)
    .reverse()
    .map(({ step, lead, text, stage }) =>
      h(
        "button",
        { class: "event", title: "Go to this moment", "data-step": step, onclick: () => seek(step) },
        h("time", {}, `${Math.max(0, run.timeAt(step) - lead).toFixed(2)} s`),
        stage && stageIcon(stage),
        text,
      ),
    );
  const thinnedUntil = log.thinnedUntil(name);
  return [
    count > 0 ? rows : thinnedUntil === 0 && note("None yet."),
    count > most && h("button", { class: "link", onclick: showMore }, "Show earlier events"),
    thinnedUntil > 0 && note(`To save memory, some events before ${brief(run.timeAt(thinnedUntil), 0)} s were let go.`),
  ];
}
