// What the inspector's sections share.
import type { Actor, ProfileSpec } from "wary";
import { brief, type Child, h } from "../../dom.ts";
import { nameInSentences, nameOf } from "../../history/names.ts";
import { ifAnswered } from "../../play/answers.ts";
import type { Member } from "../../play/roster.ts";
import type { Run } from "../../play/run.ts";

/** Who is asked about whom, at the run's present step. */
export interface Question {
  run: Run;
  observer: Member;
  profile: ProfileSpec;
  target: Actor | undefined;
}

export const UNANSWERED = "The recording cannot tell: this takes a ray or a function that the game never answered.";

export const note = (text: string) => h("p", { class: "note" }, text);
export const chip = (text: string, kind = "") => h("span", { class: `chip ${kind}` }, text);
export const seconds = (span: number) => `${brief(Math.max(0, span), span < 10 ? 1 : 0)} s`;
export const called = ({ run, observer }: Question, actor: Actor) => nameOf(run, actor, observer.actor);

export const card = (title: Child, ...body: Child[]): Child =>
  h("div", { class: "sense" }, h("div", { class: "title" }, title), body);

/** One of the library's sentences, which start in lower case. */
export const sentence = (text: string) => h("p", { class: "sentence" }, text);

/** What a recording cannot tell should cost only that part of the panel. In a live run, the same error is a fault. */
export function answerOr<T>(run: Run, ask: () => T, otherwise: T): T {
  const answered = run.isRecording ? ifAnswered(() => ({ answer: ask() })) : { answer: ask() };
  return answered ? answered.answer : otherwise;
}

export const answerOrNote = (run: Run, ask: () => Child): Child => answerOr(run, ask, note(UNANSWERED));

/**
 * Gives the actors in a sentence the page's names. Each is looked for only after the words that lead up to it, so a
 * name of the user's that merely looks like "?1" is left alone.
 */
export function retell(question: Question, text: string, ...mentions: [lead: string, actor: Actor | null][]): string {
  let [told, rest] = ["", text];
  for (const [lead, actor] of mentions) {
    const written = actor && lead + nameInSentences(actor);
    const at = written ? rest.indexOf(written) : -1;
    if (actor && written && at >= 0) {
      told += rest.slice(0, at) + lead + called(question, actor);
      rest = rest.slice(at + written.length);
    }
  }
  return told + rest;
}
