// One observer, live: why it feels as it does about a target, what it heard, what it is doing, and what has happened.
import { type Child, h, show } from "../dom.ts";
import { nameAsSeenBy } from "../history/names.ts";
import { thresholdsOf } from "../history/thresholds.ts";
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";
import { blackboard, type EventControls, events } from "./inspector/journal.ts";
import { observerMenu, targetMenu } from "./inspector/menus.ts";
import { answerOrNote, note, type Question } from "./inspector/parts.ts";
import { light, meter, noises, senses, sensesOfType } from "./inspector/perception.ts";
import { doing, places, search, selectors, wariness } from "./inspector/plans.ts";

const FIRST_EVENTS = 40;
/** Places are ranked in full to be shown, which is too costly to do at every update while time runs. */
const MILLISECONDS_A_RANKING = 400;

interface Section {
  title: string;
  applies: (question: Question) => unknown;
  content: (question: Question) => Child;
  isCostly?: (question: Question) => boolean;
}

const hasAny = (block: object | null | undefined) => Object.keys(block ?? {}).length > 0;
const hasPlaces = ({ profile }: Question) => hasAny(profile.places);
const seesByLamps = (question: Question) =>
  question.target?.exists && sensesOfType(question, "sight").length > 0 && question.run.world.lamps().length > 0;

/** The most useful first. */
const sectionsWith = (controls: EventControls): Section[] => [
  { title: "Senses", applies: ({ profile }) => hasAny(profile.senses), content: senses },
  { title: "Noises", applies: (question) => sensesOfType(question, "hearing").length > 0, content: noises },
  { title: "Search", applies: ({ profile }) => profile.search, content: search, isCostly: hasPlaces },
  { title: "Wariness", applies: ({ profile }) => profile.wariness, content: wariness },
  { title: "Selectors", applies: ({ profile }) => hasAny(profile.selectors), content: selectors },
  { title: "Places", applies: hasPlaces, content: places, isCostly: hasPlaces },
  { title: "Light", applies: seesByLamps, content: light },
  { title: "Blackboard", applies: () => true, content: blackboard },
  { title: "Events", applies: () => true, content: (question) => events(question, controls) },
];

function absence({ run, session: { selected } }: Studio): string {
  if (run && selected !== null && run.isRecording) {
    return `${selected} is not there at this moment.`;
  }
  return run?.roster.observers.length
    ? "Click a guard to see what it perceives, and why."
    : "There is nobody to inspect: no running actor has a profile.";
}

export function inspector(studio: Studio, select: (name: string) => void) {
  /** What the panel shows, so that nothing is asked again while it stays the same. */
  let shown: { run: Run | null; state: string } | null = null;
  let [askedOf, rankedAt] = ["", -Infinity];
  const refresh = () => (shown = null);
  const controls: EventControls = {
    most: FIRST_EVENTS,
    showMore: () => {
      controls.most = 5 * controls.most;
      refresh();
    },
    seek: (step) => studio.run && studio.playback.seek(studio.run, step),
  };
  const [who, about] = [observerMenu(select), targetMenu(refresh)];
  const pair = h("div", { class: "pair" }, who.element, "about", about.element);
  const summary = h("div", { class: "summary" });
  const sections = sectionsWith(controls).map((section) => {
    const body = h("div", { class: "body" });
    const attributes = { open: true, "aria-label": section.title, ontoggle: refresh };
    return { ...section, body, element: h("details", attributes, h("summary", {}, section.title), body) };
  });
  nameAsSeenBy(() => studio.observer?.actor);
  studio.on("file", refresh);

  function answer(question: Question, mayRank: boolean): void {
    const { run, observer } = question;
    const thresholds = thresholdsOf(studio.wary, observer);
    show(
      summary,
      answerOrNote(run, () => meter(question, thresholds)),
      doing(question),
    );
    for (const { element, body, applies, content, isCostly } of sections) {
      element.hidden = !applies(question);
      if (!element.hidden && element.open && (mayRank || !isCostly?.(question))) {
        show(
          body,
          answerOrNote(run, () => content(question)),
        );
      }
    }
  }

  function update(): void {
    const { run, observer, playback, session } = studio;
    const played = playback.byHand ? playback.intruder : null;
    const isMoving = playback.playing || playback.goal !== null;
    const state = JSON.stringify([run?.step, run?.history.version, session.selected, played, isMoving]);
    if (shown?.run === run && shown.state === state) {
      return;
    }
    const isNew = shown?.run !== run || askedOf !== observer?.name;
    controls.most = askedOf === observer?.name ? controls.most : FIRST_EVENTS;
    [shown, askedOf] = [{ run, state }, observer?.name ?? ""];
    who.update(run, observer);
    pair.hidden = !run?.roster.observers.length;
    about.element.disabled = !observer;
    if (!run || !observer) {
      sections.forEach(({ element }) => (element.hidden = true));
      show(summary, note(absence(studio)));
      return;
    }
    const mayRank = isNew || !isMoving || performance.now() - rankedAt >= MILLISECONDS_A_RANKING;
    rankedAt = mayRank ? performance.now() : rankedAt;
    const profile = observer.actor.state().profile?.spec() ?? {};
    answer({ run, observer, profile, target: about.update(run, observer, played) }, mayRank);
  }

  const elements = sections.map(({ element }) => element);
  return { element: h("div", { class: "inspector scroll" }, pair, summary, elements), update };
}
