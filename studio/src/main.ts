import { loadWary } from "wary";
import { h, messageOf, show } from "./dom.ts";
import { buildBar } from "./panels/build-bar.ts";
import { Header } from "./panels/header.ts";
import { helpDialog } from "./panels/help.ts";
import { type Commands, listenToKeys } from "./panels/keys.ts";
import { playHud } from "./panels/play-hud.ts";
import { sidePanel } from "./panels/side.ts";
import { Timeline } from "./panels/timeline.ts";
import { transport } from "./panels/transport.ts";
import { viewTools } from "./panels/view-tools.ts";
import { Studio } from "./studio.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/header.css";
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

function viewCommands(studio: Studio, viewport: Viewport, select: (name: string) => void): Commands {
  const cycle = (by: number) => {
    const observers = studio.run?.roster.observers ?? [];
    const next = observers.at(((studio.observer?.index ?? 0) + by) % observers.length);
    return next && select(next.name);
  };
  return {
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
    studio.session.advance(Math.max(0, now - previous) / 1000);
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
    studio.session.selected = name;
    viewport.invalidate();
  };
  const viewport = new Viewport(studio, ({ name }) => select(name));
  const help = helpDialog();
  const header = new Header(studio, () => help.showModal());
  const [hud, build] = [playHud(studio, viewport), buildBar(studio, viewport)];
  const [tools, deck, timeline, side] = [
    viewTools(studio, viewport, hud.corner, build),
    transport(studio),
    new Timeline(studio),
    sidePanel(studio, select),
  ];
  await header.start();

  const plain = {
    ...viewCommands(studio, viewport, select),
    ...hud.keys,
    ...build.keys,
    ...deck.keys,
    ...{ i: () => side.open("Inspect"), t: () => side.open("Tune"), "?": () => help.showModal() },
  };
  const withControl = { ...header.chords, ...side.editor.chords };
  const steer = listenToKeys(studio, viewport, plain, withControl);

  const stage = h("div", { class: "stage" }, viewport.element, hud.cover, tools.elements, toast(studio));
  document.body.replaceChildren(
    header.element,
    h("main", {}, stage, deck.element, timeline.element),
    side.element,
    help,
  );
  const eachFrame = () => {
    steer();
    build.update();
    viewport.update();
    timeline.moveHead();
  };
  animate(studio, eachFrame, [tools, hud, deck, timeline, side]);
}

start().catch((error: unknown) => {
  const text = `The studio could not start. It needs WebGL 2 and WebAssembly with SIMD. (${messageOf(error)})`;
  document.body.replaceChildren(h("p", { class: "splash", role: "alert" }, text));
});
