// What the one who plays the thief needs over the level: his keys, his light, what he can use, and being caught.
import { brief, type Child, h, show, valueOf } from "../dom.ts";
import { ifAnswered } from "../play/answers.ts";
import type { HandRun } from "../play/earlier-runs.ts";
import type { Member } from "../play/roster.ts";
import { keepRuns } from "../play/run-keeper.ts";
import type { Run } from "../play/run.ts";
import { offerTo, type Thief } from "../play/thief.ts";
import type { Studio } from "../studio.ts";
import "../styles/play-hud.css";
import type { Viewport } from "../view/viewport.ts";
import { keyCaps } from "./help.ts";
import { claimThief, type Commands } from "./keys.ts";
import { restart } from "./transport.ts";

const HINTS = [
  ["W A S D", "be the thief"],
  ["Shift", "run"],
  ["C", "crouch"],
  ["F", "throw"],
  ["E", "use"],
];
const SECONDS_BACK = 5;

const seconds = (run: Run, step: number) => `${run.timeAt(step).toFixed(1)} s`;

function lightGem() {
  const [stone, value] = [h("i"), h("span")];
  const element = h("div", { class: "card gem", role: "meter", "aria-valuemin": 0, "aria-valuemax": 1 }, stone, value);
  function update(thief: Member | undefined): void {
    const light = (thief && ifAnswered(() => thief.actor.light())) ?? null;
    element.hidden = light === null;
    if (thief && light !== null) {
      element.title = element.ariaLabel = `The light on ${thief.name}`;
      element.ariaValueNow = brief(light);
      stone.style.setProperty("--light", String(Math.min(1, light)));
      show(value, `light ${light.toFixed(2)}`);
    }
  }
  return { element, update };
}

function earlierRuns(studio: Studio) {
  const { earlier } = studio.playback;
  const element = h("div", { class: "card earlier-runs" });
  const lengthOf = ({ moves, rate }: HandRun) => `${(moves.length / rate).toFixed(1)} s`;
  const bringBack = (index: number) => earlier.list[index] && studio.session.bringBack(earlier.list[index]);
  let shown: unknown;
  function update(): void {
    const [latest, ...older] = earlier.list;
    if (shown === earlier.list) {
      return;
    }
    shown = earlier.list;
    const onchange = (event: Event) => {
      bringBack(Number(valueOf(event)));
      (event.target as HTMLSelectElement).value = "";
    };
    show(
      element,
      latest && h("button", { class: "link", onclick: () => bringBack(0) }, `Bring back the run (${lengthOf(latest)})`),
      older.length > 0 &&
        h(
          "select",
          { "aria-label": "Older runs", onchange },
          h("option", { value: "", hidden: true }, "Older"),
          older.map((run, i) => h("option", { value: i + 1 }, lengthOf(run))),
        ),
    );
  }
  return { element, update };
}

/** `corner` goes at the bottom left of the view, and `cover` over all of it. */
export function playHud(studio: Studio, viewport: Viewport) {
  const { playback } = studio;
  keepRuns(studio);
  const [gem, earlier] = [lightGem(), earlierRuns(studio)];
  const [prompt, story] = [h("div", { class: "card prompt" }), h("div", { class: "card story" })];
  const hints = h(
    "div",
    { class: "card hints" },
    HINTS.map(([keys, what]) => h("span", {}, keyCaps(keys), what)),
  );
  const corner = h("div", { class: "play-hud" }, h("div", {}, gem.element, prompt, story, earlier.element), hints);

  const whileCaught = (act: (run: Run) => void) => () => studio.run && playback.caughtIn(studio.run) && act(studio.run);
  const goBack = whileCaught((run) => playback.seek(run, run.step - SECONDS_BACK * run.rate));
  const choice = (label: string, key: string, onclick: () => void, kind?: string) =>
    h("button", { class: kind, onclick }, label, h("kbd", { "aria-hidden": true }, key));
  const headline = h("h2");
  const cover = h(
    "div",
    { class: "caught", role: "alert", hidden: true },
    headline,
    h(
      "div",
      {},
      choice(`Go back ${SECONDS_BACK} s`, "Enter", goBack, "primary"),
      choice("Restart", "R", () => restart(studio)),
      choice(
        "Play on",
        "Space",
        whileCaught((run) => playback.toggle(run)),
      ),
    ),
  );

  const wish = (wishes: Thief["wishes"]) => claimThief(studio) && Object.assign(playback.thief.wishes, wishes);
  const offer = () => {
    const thief = studio.run && playback.intruderIn(studio.run);
    return studio.run && thief ? offerTo(studio.run, thief) : undefined;
  };
  const keys: Commands = {
    c: () => wish({ togglesCrouch: !playback.thief.wishes.togglesCrouch }),
    f: () => wish({ throws: { place: viewport.pointed?.clone() ?? null } }),
    e: () =>
      offer() || studio.run?.isRecording ? wish({ uses: true }) : studio.tell("There is no door or lamp within reach."),
    enter: goBack,
  };

  function storyOf(run: Run): Child {
    const last = run.catches.findLast(({ step }) => step <= run.step);
    const onclick = () => {
      const catches = studio.run?.catches.filter(({ step }) => step <= (studio.run?.step ?? 0)) ?? [];
      return studio.run && playback.seek(studio.run, catches.at(-1)?.step ?? 0);
    };
    return [
      last && h("button", { class: "link bad", onclick }, `Caught by ${last.by} at ${seconds(run, last.step)}`),
      playback.isReplaying(run)
        ? h(
            "span",
            {},
            playback.playing
              ? "Replaying your run: walk to take over"
              : "Play replays your run; walking replaces the rest",
          )
        : !playback.byHand && !!run.playthrough?.puppet.taken.size && h("span", {}, "Walking back into the script"),
    ];
  }

  function update(): void {
    const { run } = studio;
    const caught = run && playback.caughtIn(run);
    corner.hidden = !run || !!caught;
    cover.hidden = !caught;
    if (!run) {
      return;
    }
    const label = playback.byHand && !playback.isReplaying(run) && offer()?.label;
    const thief = playback.intruderIn(run);
    if (caught && thief) {
      // It keeps to the half of the view that he is not in.
      const pixel = viewport.rig.project(run.axes.toView(run.roster.poses.positions, thief.index));
      cover.classList.toggle("low", (pixel?.y ?? 0) < viewport.rig.size.y / 2);
    }
    hints.hidden = run.isRecording;
    gem.update(thief);
    earlier.update();
    show(prompt, label && h("span", {}, keyCaps("E"), label));
    show(story, storyOf(run));
    show(headline, caught && `Caught by ${caught.by} at ${seconds(run, caught.step)}`);
  }

  return { corner, cover, keys, update };
}
