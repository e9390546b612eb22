// One observer, live: why it feels as it does about a target, its selectors' tables, its blackboard and its events.
import {
  Actor,
  type Candidate,
  type Explanation,
  type Fact,
  type SelectorReport,
  type SelectorSpec,
  type TestSpec,
} from "wary";
import { brief, type Child, h, show, showOptions, table, valueOf } from "../dom.ts";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import { thresholdsOf } from "../play/thresholds.ts";
import { LOOKS, stageIcon, stageTag } from "../stages.ts";
import type { Studio } from "../studio.ts";

const FOLLOW = "its top concern";
const MOST_LISTED = 100;
const MOST_EVENTS = 40;

const sentence = (text: string) => text.replace(/(?<=^|\s)\?(\d+)/g, "unknown $1");
const note = (text: string) => h("p", { class: "note" }, text);

function card(title: Child, text: string, details?: Child): Child {
  return h("div", { class: "sense" }, h("div", { class: "title" }, title), h("p", {}, sentence(text)), details);
}

function factText(run: Run, fact: Fact): string {
  if (Array.isArray(fact)) {
    return `[${fact.map((value) => brief(value, 1)).join(", ")}]`;
  }
  return fact instanceof Actor ? run.nameOf(fact) : typeof fact === "number" ? brief(fact) : String(fact);
}

function meter({ meter: { awareness, stage, text } }: Explanation, thresholds: Record<string, number>): Child {
  const attributes = {
    class: "meter",
    role: "meter",
    "aria-label": "Awareness",
    "aria-valuemax": 1,
    "aria-valuenow": brief(awareness, 3),
  };
  const fill = h("div", {
    class: "fill",
    style: `width: ${brief(100 * awareness)}%; background: ${LOOKS[stage].color}`,
  });
  return [
    h("div", { class: "meter-head" }, stageTag(stage), h("b", {}, awareness.toFixed(2))),
    h(
      "div",
      attributes,
      fill,
      Object.entries(thresholds).map(([title, level]) => h("i", { title, style: `left: ${100 * level}%` })),
    ),
    h("p", { class: "why" }, sentence(text.replace(/^[\d.]+ \(\w+\), /, ""))),
  ];
}

function senses({ senses: reports }: Explanation): Child {
  return reports.map(({ sense, type, inContact, remembered, text }) => {
    const state = inContact ? "in contact" : remembered ? "remembered" : "nothing";
    const chip = h("span", { class: `chip ${inContact ? "on" : ""}` }, state);
    return card([h("b", {}, sense), h("small", {}, type), chip], text);
  });
}

function ranking(run: Run, { actor }: Member, { selector, text }: SelectorReport): Child {
  const name = selector ?? "";
  const spec = actor.state().profile?.spec().selectors?.[name] as SelectorSpec | undefined;
  const tests = (spec?.tests ?? []).map((test: TestSpec) => test.name ?? test.test ?? "");
  const cells = ({ target, chosen, rejection, failedTest, urgency, score, values, contributions }: Candidate) => [
    chosen ? h("b", {}, `▸ ${run.nameOf(target)}`) : run.nameOf(target),
    ...tests.map((_, i) =>
      values[i] === null || values[i] === undefined
        ? "–"
        : [brief(values[i] ?? 0), h("small", {}, ` +${brief(contributions[i])}`)],
    ),
    rejection === "none"
      ? [h("b", {}, score.toFixed(2)), urgency !== "none" && h("small", {}, ` ${urgency}`)]
      : h("small", {}, `fails ${tests[failedTest] ?? rejection}`),
  ];
  const candidates = actor.candidates(name);
  const { engage, waiting } = actor.choice(name);
  return card(
    [
      h("b", {}, name),
      engage && h("span", { class: "chip on" }, "engaging"),
      waiting && h("span", { class: "chip" }, "waiting for a slot"),
    ],
    text,
    candidates.length > 0 && table(["candidate", ...tests, "score"], candidates.map(cells), { class: "ranking" }),
  );
}

function events(studio: Studio, run: Run, { name }: Member): Child {
  const entries = run.history.log
    .filter(({ observer, step }) => observer === name && step <= run.step)
    .slice(-MOST_EVENTS);
  const rows = entries.reverse().map(({ time, text, stage, step }) =>
    h(
      "button",
      {
        class: "event",
        title: "Go to this moment",
        onclick: () => studio.run && studio.playback.seek(studio.run, step),
      },
      h("time", {}, `${time.toFixed(2)} s`),
      stage && stageIcon(stage),
      text,
    ),
  );
  return rows.length > 0 ? rows : note(run.roster.isCrowd ? "None since it was selected." : "None yet.");
}

export function inspector(studio: Studio, select: (name: string) => void) {
  let wanted = FOLLOW;
  const who = h("select", { "aria-label": "Observer", onchange: (event: Event) => select(valueOf(event)) });
  const about = h("select", { "aria-label": "Target", onchange: (event: Event) => (wanted = valueOf(event)) });
  const summary = h("div", { class: "summary" });
  const parts = Object.fromEntries(
    ["Senses", "Selectors", "Blackboard", "Events"].map((title) => [title, h("div", { class: "body" })]),
  );
  const sections = Object.entries(parts).map(([title, body]) =>
    h("details", { open: true }, h("summary", {}, title), body),
  );
  const pair = h("div", { class: "pair" }, who, "about", about);

  function targetOf(run: Run, observer: Member): Actor | undefined {
    const known = observer.actor
      .records()
      .sort((a, b) => b.awareness - a.awareness)
      .map(({ target }) => target);
    const intruder = studio.playback.intruderIn(run)?.actor;
    const others = run.roster.isCrowd ? [intruder] : run.roster.members.map(({ actor }) => actor);
    const targets = [...new Set([...known, ...others])].filter(
      (actor): actor is Actor => !!actor && actor !== observer.actor,
    );
    const picked = targets.find((actor) => run.nameOf(actor) === wanted);
    const concern =
      known.find((actor) => observer.actor.awarenessOf(actor) > 0) ??
      targets.find((actor) => actor === intruder) ??
      targets[0];
    show(
      about,
      h("option", { value: FOLLOW }, concern ? `${run.nameOf(concern)} (automatic)` : "nobody"),
      targets.slice(0, MOST_LISTED).map((actor) => h("option", { value: run.nameOf(actor) }, run.nameOf(actor))),
    );
    about.value = picked ? wanted : FOLLOW;
    return picked ?? concern;
  }

  function update(): void {
    const { run, observer } = studio;
    const names = run?.roster.observers.slice(0, MOST_LISTED).map(({ name }) => name) ?? [];
    showOptions(
      who,
      observer && !names.includes(observer.name) ? [observer.name, ...names] : names,
      observer?.name ?? null,
    );
    pair.hidden = names.length === 0;
    sections.forEach((section) => (section.hidden = !observer));
    if (!run || !observer) {
      show(
        summary,
        note(
          names.length > 0
            ? "Click a guard to see what it perceives, and why."
            : "There is nobody to inspect: no running actor has a profile.",
        ),
      );
      return;
    }
    const target = targetOf(run, observer);
    const why = target && observer.actor.explain(target);
    const facts = Object.entries(observer.actor.blackboard.all());
    show(summary, why ? meter(why, thresholdsOf(studio.wary, observer)) : note("There is nobody for it to perceive."));
    show(parts.Senses, why && senses(why));
    show(
      parts.Selectors,
      why?.selectors.map((report) => ranking(run, observer, report)),
    );
    show(
      parts.Blackboard,
      table(
        null,
        facts.map(([key, fact]) => [key, h("span", { class: fact ? "" : "faint" }, factText(run, fact))]),
        { class: "facts" },
      ),
    );
    show(parts.Events, events(studio, run, observer));
  }

  return { element: h("div", { class: "inspector scroll" }, pair, summary, sections), update };
}
