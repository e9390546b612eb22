import { loadWary } from "wary";
import { h, messageOf, show } from "./dom.ts";
import { Header } from "./panels/header.ts";
import { helpDialog } from "./panels/help.ts";
import { type Commands, listenToKeys } from "./panels/keys.ts";
import { sidePanel } from "./panels/side.ts";
import { Timeline } from "./panels/timeline.ts";
import { transport } from "./panels/transport.ts";
import { viewTools } from "./panels/view-tools.ts";
import { Studio } from "./studio.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/view.css";
import "./styles/timeline.css";
import "./styles/help.css";
import "./styles/side.css";
import "./styles/inspector.css";
import "./styles/tuner.css";
import "./styles/editor.css";
import { Viewport } from "./view/viewport.ts";

/** Text that changed in every frame could not be read. */
const MILLISECONDS_A_PANEL_UPDATE = 80;

function toast(studio: Studio): HTMLElement {
  const element = h("div", { class: "toast", role: "status" });
  let timer = 0;
  studio.on("notice", () => {
    show(element, studio.notice);
    clearTimeout(timer);
    timer = window.setTimeout(() => show(element), 2500 + 60 * studio.notice.length);
  });
  return element;
}

function playCommands(studio: Studio, viewport: Viewport, select: (name: string) => void): Commands {
  const { playback } = studio;
  const cycle = (by: number) => {
    const observers = studio.run?.roster.observers ?? [];
    const next = observers.at(((studio.observer?.index ?? 0) + by) % observers.length);
    return next && select(next.name);
  };
  return {
    c: () => {
      playback.thief.crouching = !playback.thief.crouching;
      return studio.run && playback.takeOver(studio.run);
    },
    f: () => studio.run && playback.throwStone(studio.run, viewport.pointed),
    v: () => viewport.setMode(viewport.rig.mode === "top" ? "3d" : "top"),
    m: () => (viewport.showsDanger = !viewport.showsDanger),
    "[": () => cycle(-1),
    "]": () => cycle(1),
    "0": () => viewport.fit(),
    "-": () => viewport.rig.zoom(1 / 1.4),
    "+": () => viewport.rig.zoom(1.4),
    "=": () => viewport.rig.zoom(1.4),
  };
}

function animate(studio: Studio, eachFrame: () => void, panels: { update: () => void }[]): void {
  let [previous, updated] = [performance.now(), 0];
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    studio.advance(Math.max(0, now - previous) / 1000);
    previous = now;
    eachFrame();
    if (now - updated >= MILLISECONDS_A_PANEL_UPDATE) {
      updated = now;
      panels.forEach((panel) => panel.update());
    }
  });
}

async function start(): Promise<void> {
  const [wary] = await Promise.all([loadWary(), document.fonts.load("12px Inter")]);
  const studio = new Studio(wary);
  const select = (name: string) => {
    studio.selected = name;
    viewport.invalidate();
  };
  const viewport = new Viewport(studio, ({ name }) => select(name));
  const help = helpDialog();
  const header = new Header(studio, () => help.showModal());
  const [tools, deck, timeline, side] = [
    viewTools(studio, viewport),
    transport(studio),
    new Timeline(studio),
    sidePanel(studio, select),
  ];
  await header.start();

  const { toggle, back, forward, restart } = deck.commands;
  const { undo, redo } = side.editor;
  const plain = {
    ...playCommands(studio, viewport, select),
    ...{ " ": toggle, ",": back, ".": forward, r: restart },
    ...{ i: () => side.open("Inspect"), t: () => side.open("Tune"), "?": () => help.showModal() },
  };
  const withControl = { s: () => header.save(), o: () => header.picker.click(), z: undo, y: redo, "shift z": redo };
  const steer = listenToKeys(studio, viewport, plain, withControl);

  const stage = h("div", { class: "stage" }, viewport.element, tools.elements, toast(studio));
  document.body.replaceChildren(
    header.element,
    h("main", {}, stage, deck.element, timeline.element),
    side.element,
    help,
  );
  const eachFrame = () => {
    steer();
    viewport.update();
    timeline.moveHead();
  };
  animate(studio, eachFrame, [tools, deck, timeline, side]);
}

start().catch((error: unknown) => {
  const text = `The studio could not start. It needs WebGL 2 and WebAssembly with SIMD. (${messageOf(error)})`;
  document.body.replaceChildren(h("p", { class: "splash", role: "alert" }, text));
});
