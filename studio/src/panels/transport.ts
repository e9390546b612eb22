import { type Child, h, icon, iconButton, segmented, show, showOptions, valueOf } from "../dom.ts";
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const MOST_LISTED = 200;

/** At the end of a run of the file alone: its expectations, and the hash that `wary run` prints too. */
function verdict(run: Run): Child {
  if (run.step !== run.length) {
    return null;
  }
  if (run.retuned || run.moves.length > 0) {
    return "Restart to run the file as written";
  }
  const all = run.player.expectations();
  const missed = all.filter(({ outcome }) => outcome !== "held");
  const title = missed
    .map(({ line, subject, expected, actual }) => `Line ${line}: ${subject}: expected ${expected}, got ${actual}`)
    .join("\n");
  return [
    all.length > 0 &&
      h(
        "span",
        { class: missed.length > 0 ? "bad" : "good", title },
        `${all.length - missed.length} of ${all.length} expectations held`,
      ),
    h("code", { title: "The state's hash, as wary run prints it" }, run.finalHash),
  ];
}

export function transport(studio: Studio) {
  const { playback } = studio;
  const withRun = (act: (run: Run) => void) => () => void (studio.run && act(studio.run));
  const commands = {
    toggle: withRun((run) => playback.toggle(run)),
    back: withRun((run) => playback.seek(run, (playback.goal ?? run.step) - 1)),
    forward: withRun((run) => playback.stepForward(run)),
    restart: () => studio.compile(true),
  };
  const play = h("button", { class: "icon-button primary", onclick: commands.toggle });
  const clock = h("span", { class: "clock", role: "timer" });
  const result = h("span", { class: "verdict" });
  const mode = segmented("Who plays the intruder", { script: "Script", hand: "Play as" }, (value) => {
    playback.byHand = false;
    withRun((run) => value === "hand" && playback.takeOver(run))();
  });
  const intruder = h("select", {
    "aria-label": "Intruder",
    onchange: (event: Event) => (playback.intruder = valueOf(event)),
  });
  const speed = h(
    "select",
    { "aria-label": "Speed", onchange: (event: Event) => (playback.speed = Number(valueOf(event))) },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const element = h(
    "div",
    { class: "transport" },
    iconButton("restart", "Restart (R)", commands.restart),
    iconButton("back", "Step back (,)", commands.back),
    play,
    iconButton("forward", "Step forward (.)", commands.forward),
    speed,
    clock,
    result,
    mode.element,
    intruder,
  );

  function update(): void {
    const { run } = studio;
    play.title = play.ariaLabel = playback.playing ? "Pause (Space)" : "Play (Space)";
    show(play, icon(playback.playing ? "pause" : "play"));
    show(clock, h("b", {}, (run?.time ?? 0).toFixed(2)), ` / ${run ? Math.round(run.timeAt(run.span)) : 0} s`);
    show(result, run && verdict(run));
    mode.update(playback.byHand ? "hand" : "script");
    const members = run?.roster.members ?? [];
    const playable = ["intruder", "observer"].flatMap((role) => members.filter((member) => member.role === role));
    showOptions(
      intruder,
      playable.slice(0, MOST_LISTED).map(({ name }) => name),
      playback.intruder,
    );
  }

  const keys = { " ": commands.toggle, ",": commands.back, ".": commands.forward, r: commands.restart };
  return { element, update, keys };
}
