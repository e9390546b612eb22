// What floats over the level: the view's switches, the legends, the key hints and the pointer's position.
import type { Stage } from "wary";
import { brief, h, iconButton, options, segmented, show, valueOf } from "../dom.ts";
import { ifAnswered } from "../play/answers.ts";
import { raised } from "../play/axes.ts";
import { STAGES, stageTag } from "../stages.ts";
import type { Studio } from "../studio.ts";
import { WARINESS, warinessOf } from "../view/badges.ts";
import { DANGER_BANDS, dangerAt } from "../view/danger.ts";
import { CHEST } from "../view/light-map.ts";
import { type Layer, LAYERS } from "../view/perception.ts";
import type { Viewport } from "../view/viewport.ts";

/** A level that rises less than this many metres has one storey. */
const WORTH_CUTTING = 7;

interface BuildControls {
  button: HTMLElement;
  palette: HTMLElement;
  corner: HTMLElement;
}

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
  return [
    h("button", { popovertarget: "layers" }, "Layers"),
    h("div", { id: "layers", class: "menu", popover: "auto" }, layers),
  ];
}

/** A slider beside the view, for the height above which the level is cut away. */
function cutSlider(viewport: Viewport) {
  const { roofs, level } = viewport;
  const choose = (height: number | null) => {
    roofs.chosen = height;
    viewport.invalidate();
  };
  const slider: HTMLInputElement = h("input", {
    ...{ type: "range", step: 0.1, "aria-label": "Cut height", title: "Cut away all above this height" },
    oninput: () => choose(slider.value === slider.max ? Infinity : slider.valueAsNumber),
  });
  const height = h("span");
  const title = "Cut just over the thief, or over what is being built, while he is under a roof";
  const automatic = h(
    "button",
    { title, onclick: () => choose(roofs.chosen === null ? roofs.storey.cut : null) },
    "Auto",
  );
  const element = h("div", { class: "card cut" }, "Cut", slider, height, automatic);

  function update(): void {
    const { cut, floor } = roofs.storey;
    const [min, max] = [Math.floor(level.bounds.min.y), Math.ceil(level.bounds.max.y) + 1];
    element.hidden = !level.floors || (cut === Infinity && roofs.chosen === null && max - floor < WORTH_CUTTING);
    if (!element.hidden) {
      Object.assign(slider, { min, max, value: Math.min(cut, max) });
    }
    show(height, cut === Infinity ? "none" : `${cut.toFixed(1)} m`);
    automatic.ariaPressed = String(roofs.chosen === null);
  }

  return { element, update };
}

function dangerLegend(viewport: Viewport) {
  const onchange = (event: Event) => (viewport.dangerStage = valueOf(event) as Stage);
  const band = (color: string, label: string) =>
    h("span", { class: "band", style: `--color: ${color}` }, h("span", {}, label));
  const note = h("small");
  const element = h(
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
    note,
  );

  function update(): void {
    const { danger, dangerQuestion: question, showsDanger } = viewport;
    element.hidden = !showsDanger;
    element.ariaBusy = String(question !== undefined && danger?.sweep.isFresh !== true);
    const tiles = danger && `, in tiles of ${danger.grid.cell} m. Point at a spot for its own time.`;
    const whom = question && `For ${question.intruder.name}, standing still${tiles ?? ""}`;
    const doubt = danger?.isAnswered === false && "This recording cannot tell: the game answered rays itself.";
    show(note, doubt || whom || "There is no intruder to map at this moment.");
  }

  return { element, update };
}

function readout({ run }: Studio, viewport: Viewport): string {
  const { pointer, dangerQuestion } = viewport;
  const spot = pointer.pixel && viewport.spotAt(pointer.pixel);
  if (!run || !pointer.pixel || !spot) {
    return run && pointer.pixel ? "no floor" : "";
  }
  const seconds = dangerQuestion && spot.isFloor ? dangerAt(dangerQuestion, spot.point) : NaN;
  const [light = 1] = ifAnswered(() => run.world.lightAt(run.axes.toWorld(raised(spot.point, CHEST)))) ?? [];
  const position = run.axes.toWorld(spot.point).map((value) => brief(value, 1));
  return [
    !spot.isFloor && "no room to stand",
    seconds === Infinity ? "blind spot" : seconds >= 0 && `${brief(seconds, 1)} s`,
    spot.isFloor && light !== 1 && `light ${brief(light, 2)}`,
    `[${position.join(", ")}]`,
  ]
    .filter(Boolean)
    .join("  ·  ");
}

export function viewTools(studio: Studio, viewport: Viewport, hints: HTMLElement, build: BuildControls) {
  const mode = segmented("View", { top: "Top", "3d": "3D" }, (value) => viewport.setMode(value));
  const danger = h(
    "button",
    { title: "Danger map (M)", onclick: () => (viewport.showsDanger = !viewport.showsDanger) },
    "Danger map",
  );
  const [legend, cut] = [dangerLegend(viewport), cutSlider(viewport)];
  const stages = h("div", { class: "card stage-legend" });
  const position = h("output", { class: "readout", "aria-live": "off" });
  const error = h("div", { class: "view-error", role: "alert" });
  const tools = h(
    "div",
    { class: "tools" },
    mode.element,
    iconButton("fit", "Fit the actors, or the whole level, in view (0)", () => viewport.fit()),
    layersMenu(viewport),
    danger,
    build.button,
  );

  function update(): void {
    const { run, error: problem } = studio;
    mode.update(viewport.rig.mode);
    danger.ariaPressed = String(viewport.showsDanger);
    legend.update();
    cut.update();
    const isWary = run?.roster.observers.slice(0, 50).some((observer) => warinessOf(observer) >= 0.01);
    const count = (index: number) => viewport.stages.filter((stage) => stage === index).length.toLocaleString("en");
    show(
      stages,
      run && STAGES.map((stage, i) => h("span", {}, stageTag(stage), run.roster.isCrowd && h("b", {}, count(i)))),
      isWary && h("span", { class: "wariness-key", style: `--color: ${WARINESS}` }, "wary"),
    );
    show(position, readout(studio, viewport));
    show(error, !run && problem && [h("h2", {}, "This scenario cannot run yet"), h("p", {}, problem.message)]);
  }

  return {
    elements: [
      h("div", { class: "view-top" }, tools, stages, legend.element),
      build.palette,
      cut.element,
      h("div", { class: "view-bottom" }, build.corner, hints, position),
      error,
    ],
    update,
  };
}
