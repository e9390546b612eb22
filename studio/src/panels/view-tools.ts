// What floats over the level: the view's switches, the legends, the key hints and the pointer's position.
import type { Stage } from "wary";
import { brief, h, iconButton, options, segmented, show, valueOf } from "../dom.ts";
import { STAGES, stageTag } from "../stages.ts";
import type { Studio } from "../studio.ts";
import { DANGER_BANDS } from "../view/danger.ts";
import { CHEST } from "../view/light-map.ts";
import { type Layer, LAYERS } from "../view/perception.ts";
import type { Viewport } from "../view/viewport.ts";

function layersMenu(viewport: Viewport): HTMLElement[] {
  const box = (label: string, checked: boolean, set: (on: boolean) => void) => {
    const onchange = (event: Event) => {
      set((event.target as HTMLInputElement).checked);
      viewport.invalidate();
    };
    return h("label", {}, h("input", { type: "checkbox", checked, onchange }), label);
  };
  const layers = (Object.keys(LAYERS) as Layer[]).map((layer) =>
    box(LAYERS[layer], viewport.layers.has(layer), (on) => viewport.layers[on ? "add" : "delete"](layer)),
  );
  const roofs = box("Cut away roofs indoors", viewport.cutsRoofs, (on) => (viewport.cutsRoofs = on));
  return [
    h("button", { popovertarget: "layers" }, "Layers"),
    h("div", { id: "layers", class: "menu", popover: "auto" }, layers, h("hr"), roofs),
  ];
}

function dangerLegend(viewport: Viewport): HTMLElement {
  const onchange = (event: Event) => {
    viewport.dangerStage = valueOf(event) as Stage;
    viewport.invalidate();
  };
  const band = (color: string, label: string) =>
    h("span", { class: "band", style: `--color: ${color}` }, h("span", {}, label));
  return h(
    "div",
    { class: "card danger-legend" },
    h(
      "label",
      {},
      "Seconds until someone is ",
      h("select", { onchange }, options(STAGES.slice(1), viewport.dangerStage)),
    ),
    h(
      "div",
      { class: "bands" },
      DANGER_BANDS.map(({ color, label }) => band(color, label)),
      h("span", { class: "band never" }, h("span", {}, "never")),
    ),
  );
}

function readout({ run }: Studio, { pointed, danger }: Viewport): string {
  if (!run || !pointed) {
    return "";
  }
  const seconds = danger?.secondsAt(pointed) ?? NaN;
  const verdict = Number.isNaN(seconds) ? "" : seconds === Infinity ? "blind spot  ·  " : `${brief(seconds, 1)} s  ·  `;
  const [light] = run.world.lightAt(run.axes.toWorld(pointed.clone().setY(pointed.y + CHEST)));
  return `${verdict}${light === 1 ? "" : `light ${brief(light, 2)}  ·  `}[${run.axes
    .toWorld(pointed)
    .map((value) => brief(value, 1))
    .join(", ")}]`;
}

export function viewTools(studio: Studio, viewport: Viewport, hints: HTMLElement) {
  const mode = segmented("View", { top: "Top", "3d": "3D" }, (value) => viewport.setMode(value));
  const danger = h(
    "button",
    { title: "Danger map (M)", onclick: () => (viewport.showsDanger = !viewport.showsDanger) },
    "Danger map",
  );
  const legend = dangerLegend(viewport);
  const stages = h("div", { class: "card stage-legend" });
  const position = h("output", { class: "readout", "aria-live": "off" });
  const error = h("div", { class: "view-error", role: "alert" });
  const tools = h(
    "div",
    { class: "tools" },
    mode.element,
    iconButton("fit", "Fit the level in view (0)", () => viewport.fit()),
    layersMenu(viewport),
    danger,
  );

  function update(): void {
    const { run, error: problem } = studio;
    mode.update(viewport.rig.mode);
    danger.ariaPressed = String(viewport.showsDanger);
    legend.hidden = !viewport.showsDanger;
    legend.ariaBusy = String(viewport.danger?.isFresh !== true);
    const count = (index: number) => viewport.stages.filter((stage) => stage === index).length.toLocaleString("en");
    show(
      stages,
      run && STAGES.map((stage, i) => h("span", {}, stageTag(stage), run.roster.isCrowd && h("b", {}, count(i)))),
    );
    show(position, readout(studio, viewport));
    show(error, !run && problem && [h("h2", {}, "This scenario cannot run yet"), h("p", {}, problem.message)]);
  }

  return {
    elements: [
      h("div", { class: "view-top" }, tools, stages, legend),
      h("div", { class: "view-bottom" }, hints, position),
      error,
    ],
    update,
  };
}
