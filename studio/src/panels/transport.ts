import { brief, h, icon, iconButton, messageOf, segmented, show, showOptions, valueOf } from "../dom.ts";
import { download } from "../files/save.ts";
import type { Run } from "../play/run.ts";
import { recordRun } from "../recording/save-run.ts";
import type { Studio } from "../studio.ts";
import { verdict } from "./verdict.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const MOST_LISTED = 200;

/** Runs the file from its start, by its script; or the last good version, while the file has a mistake. */
export function restart(studio: Studio): void {
  const { run } = studio;
  studio.compile(true);
  if (studio.run === run) {
    studio.session.restart();
  }
}

async function saveRun(studio: Studio, run: Run): Promise<void> {
  const name = `${studio.sources.entry.replace(/^.*\/|\.\w+$/g, "")}-run.waryrec`;
  try {
    const { parts, seconds, hash } = await recordRun(run);
    download(name, parts);
    studio.tell(`Saved ${brief(seconds, 1)} s as ${name}. Open it here, or with wary run, which ends on ${hash}.`);
  } catch (error) {
    studio.tell(`The run was not saved: ${studio.run === run ? messageOf(error) : "the scenario changed meanwhile"}.`);
  }
}

export function transport(studio: Studio) {
  const { playback } = studio;
  const withRun = (act: (run: Run) => void) => () => void (studio.run && act(studio.run));
  const commands = {
    toggle: withRun((run) => playback.toggle(run)),
    back: withRun((run) => playback.seek(run, (playback.goal ?? run.step) - 1)),
    forward: withRun((run) => playback.stepForward(run)),
    restart: () => restart(studio),
  };
  const play = h("button", { class: "icon-button primary", onclick: commands.toggle });
  const clock = h("span", { class: "clock", role: "timer" });
  const result = h("span", { class: "verdict" });
  const mode = segmented("Who plays the intruder", { script: "Script", hand: "Play as" }, (value) =>
    value === "hand" ? withRun((run) => playback.takeOver(run))() : playback.handBack(),
  );
  let isSaving = false;
  const onclick = withRun((run) => {
    isSaving = save.disabled = true;
    void saveRun(studio, run).then(() => (isSaving = false));
  });
  const save = h("button", { title: "Download what has been played, as a recording", onclick }, "Save run");
  const intruder = h("select", {
    "aria-label": "Intruder",
    onchange: (event: Event) => (playback.intruder = valueOf(event)),
  });
  const speed = h(
    "select",
    { "aria-label": "Speed", onchange: (event: Event) => (playback.speed = Number(valueOf(event))) },
    SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const controls = h(
    "div",
    { class: "controls" },
    iconButton("restart", "Restart (R)", commands.restart),
    iconButton("back", "Step back (,)", commands.back),
    play,
    iconButton("forward", "Step forward (.)", commands.forward),
    speed,
    clock,
  );
  const who = h("div", { class: "who" }, mode.element, intruder);
  const element = h("div", { class: "transport" }, h("div", {}, controls, result, who, save));

  function update(): void {
    const { run } = studio;
    play.title = play.ariaLabel = playback.playing ? "Pause (Space)" : "Play (Space)";
    show(play, icon(playback.playing ? "pause" : "play"));
    show(
      clock,
      h("b", {}, (run?.time ?? 0).toFixed(2)),
      ` / ${run ? brief(run.timeAt(run.span), run.isRecording ? 2 : 0) : 0} s`,
    );
    show(result, run && verdict(studio.session, run));
    const isByHand = run && playback.isReplaying(run) ? run.moves[run.step] !== undefined : playback.byHand;
    mode.update(isByHand ? "hand" : "script");
    mode.element.hidden = save.hidden = run?.isRecording ?? false;
    save.disabled = isSaving || !run?.played;
    save.ariaBusy = String(isSaving);
    intruder.title = run?.isRecording ? "Whose light and danger are shown" : "";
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
