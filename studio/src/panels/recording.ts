// For a recording: what cannot be trusted in it, and what other tuning changes.
import type { Change, ProfileSpec } from "wary";
import { brief, type Child, h, messageOf, show } from "../dom.ts";
import type { Run } from "../play/run.ts";
import { profilesOf, tuningOf } from "../play/tunings.ts";
import { withProfiles } from "../recording/copy-profiles.ts";
import type { Survey, SurveyRequest } from "../recording/survey.ts";
import { stageIcon } from "../stages.ts";
import type { Studio } from "../studio.ts";
import "../styles/recording.css";

const MOST_ROWS = 200;
/** A slider changes the tuning many times a second. */
const MILLISECONDS_OF_QUIET = 150;

/** Gives a function that asks for a survey, and calls off the one before. A failure comes as its message. */
function surveyor(done: (result: Survey | string) => void): (request: SurveyRequest | null) => void {
  let [worker, timer] = [null as Worker | null, 0];
  const start = (request: SurveyRequest) => {
    worker = new Worker(new URL("../recording/survey-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = worker.onerror = (event: MessageEvent<Survey | string> | ErrorEvent) => {
      worker?.terminate();
      done("data" in event ? event.data : event.message || "its script did not load");
    };
    worker.postMessage(request);
  };
  return (request) => {
    worker?.terminate();
    clearTimeout(timer);
    timer = window.setTimeout(() => request && start(request), MILLISECONDS_OF_QUIET);
  };
}

export function recordingPanel(studio: Studio, select: (name: string) => void, onCopied: () => void) {
  const { session, playback } = studio;
  const [status, body] = [h("span"), h("div", { class: "scroll" })];
  const element = h("details", { class: "recording", open: true }, h("summary", {}, "Recording", status), body);
  let shown: Run | null = null;
  let written: Record<string, ProfileSpec> = {};
  const ask = surveyor((result) => shown && shown === studio.run && draw(shown, result));

  const goTo = (step: number) => studio.run && playback.seek(studio.run, step);
  const moment = (run: Run, step: number) =>
    h("button", { class: "link", onclick: () => goTo(step) }, `${brief(run.timeAt(step))} s`);

  function copy(profiles: Survey["profiles"]): void {
    const { entry } = studio.sources;
    try {
      studio.change({ [entry]: withProfiles(studio.sources.text(entry), /\.json$/i.test(entry), profiles) });
      onCopied();
    } catch (error) {
      studio.tell(`Not copied: ${messageOf(error)}`);
    }
  }

  function doubts(run: Run, { game, tuned }: Survey): Child[][] {
    const asked = tuned ?? game;
    return [
      game?.cutShort && ["It was cut short, as by a crash, and ends at ", moment(run, run.length), "."],
      game?.divergedStep && [
        "From ",
        moment(run, game.divergedStep),
        ` the replay diverges from the game: ${game.divergence}.`,
        game.otherRelease && ` It was recorded with wary ${game.version}.`,
      ],
      asked?.unansweredStep && [
        "From ",
        moment(run, asked.unansweredStep),
        ` nothing is certain: this tuning takes ${asked.question}, which the game never answered.`,
      ],
      asked?.unanswered &&
        !asked.unansweredStep && [
          `This tuning asks what the game never answered, so ${asked.unansweredChoices ? "choices of target, " : ""}searches and places may be wrong. The meters are right.`,
        ],
    ].filter((doubt) => Array.isArray(doubt));
  }

  function occludersBox({ canUseOccluders }: Survey): Child {
    const onchange = () => session.useOccluders(!session.usesOccluders);
    return (
      (canUseOccluders || session.usesOccluders) &&
      h(
        "label",
        { title: "The game's own physics may have answered otherwise" },
        h("input", { type: "checkbox", checked: session.usesOccluders, onchange }),
        "Let the level answer rays that the game did not",
      )
    );
  }

  function row(run: Run, { before, after, stage, observer, target, text }: Change): Child {
    const time = after ?? before ?? 0;
    const step = run.stepAt(time);
    const onclick = () => {
      select(observer);
      goTo(step);
    };
    const about = target.startsWith("?") || !target ? "a noise" : target;
    const what = h("span", {}, `${observer} about ${about}: `, h("b", {}, text));
    return h("button", { class: "change", onclick }, h("time", {}, `${time.toFixed(2)} s`), stageIcon(stage), what);
  }

  function tuning(run: Run, { profiles, tuned, changes }: Survey): Child {
    // A profile such as "guard+senses.eyes=sharp" follows from "guard".
    const names = [...Object.keys(written), ...profiles.map(([name]) => name)];
    const isDerived = (name: string) => names.some((base) => name.startsWith(`${base}+`));
    const missing = profiles.filter(([name]) => !Object.hasOwn(written, name) && !isDerived(name));
    const upTo = tuned?.unansweredStep ? ` before ${brief(tuned.unansweredTime)} s` : "";
    const count = changes.length === 1 ? "1 thing goes" : `${changes.length} things go`;
    return [
      !tuned &&
        h(
          "p",
          { class: "note" },
          profiles.length > 0
            ? "It plays as the game did. To try other tuning on the same movements, edit a copy of its profiles."
            : "It plays as the game did. It has no profiles with names, so none can be tuned.",
        ),
      missing.length > 0 &&
        h("button", { onclick: () => copy(missing) }, `Copy the game's ${tuned ? "other " : ""}profiles`),
      tuned &&
        h(
          "p",
          { class: "note" },
          changes.length > 0
            ? `With this file's tuning, ${count} differently${upTo}:`
            : `With this file's tuning, every stage is reached when it was in the game${upTo}.`,
        ),
      changes.slice(0, MOST_ROWS).map((change) => row(run, change)),
      changes.length > MOST_ROWS && h("p", { class: "note" }, "`wary whatif` lists the rest."),
    ];
  }

  function draw(run: Run, result: Survey | string): void {
    element.ariaBusy = "false";
    const isFailure = typeof result === "string";
    const warnings = isFailure ? [[`It cannot be played to its end: ${result}`]] : doubts(run, result);
    show(status, warnings.length > 0 && h("span", { class: "chip warn" }, "in doubt"));
    // A button that looks the same may now do something else, so none is kept.
    body.replaceChildren();
    show(
      body,
      warnings.map((warning) => h("p", { class: "doubt" }, warning)),
      !isFailure && [occludersBox(result), tuning(run, result)],
    );
  }

  function update(): void {
    const { run, file } = studio;
    const { recording } = session;
    if (run === shown) {
      return;
    }
    shown = run;
    written = recording && file ? profilesOf(file, false) : {};
    element.hidden = !recording;
    element.classList.toggle("tuned", Object.keys(written).length > 0);
    element.ariaBusy = "true";
    const text = Object.keys(written).length > 0 ? tuningOf(written).text : null;
    ask(recording && { recording, tuning: text, useOccluders: session.usesOccluders });
  }

  element.hidden = true;
  studio.on("project", () => {
    show(status);
    show(body, h("p", { class: "note" }, "Checking the recording…"));
  });
  return { element, update };
}
