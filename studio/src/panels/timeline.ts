// The observers' meters against the selected one's thresholds, with its events along the top. It is also the scrubber.
// It is laid out by steps, since a recording's clock may go unevenly, and labelled with that clock's times.
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { Stage } from "wary";
import { brief, h, show, valueOf } from "../dom.ts";
import { thresholdsOf } from "../history/thresholds.ts";
import type { Run } from "../play/run.ts";
import { LOOKS, stageIcon } from "../stages.ts";
import type { Studio } from "../studio.ts";
import "../styles/timeline-marks.css";
import { WARINESS } from "../view/badges.ts";
import { addIcon, type Icon, ICON_WIDTH, spread, ticksOf } from "./timeline-layout.ts";

const OTHERS = 7;
const SELECTED_COLOR = "#f1f4f9";
const OTHER_COLOR = "#66738a";
const LANE = 13;
const LABEL_HEIGHT = 13;
const MOST_TIPS = 8;
const AXIS = { stroke: "#97a1b3", font: '11px "Inter", sans-serif', ticks: { show: false }, gap: 6 };

export class Timeline {
  readonly element = h("div", { class: "timeline" });
  readonly #studio: Studio;
  readonly #plot: UPlot;
  readonly #scrubber: HTMLInputElement;
  readonly #head = h("div", { class: "playhead" });
  readonly #tip = h("div", { class: "timeline-tip" });
  readonly #key = h("div", { class: "timeline-key" });
  readonly #icons = h("div", { class: "timeline-stages" });
  readonly #labels = h("div", { class: "timeline-thresholds" });
  #thresholds: Record<string, number> = {};
  #ticks = new Map<number, number>();
  #shown: { run: Run | null; state: string } | null = null;

  constructor(studio: Studio) {
    this.#studio = studio;
    const line = (stroke: string, width: number, fill?: string) => ({ stroke, width, fill, points: { show: false } });
    this.#plot = new UPlot(
      {
        ...{
          width: 100,
          height: 100,
          padding: [2 * LANE + 2, 76, 0, 0],
          legend: { show: false },
          cursor: { show: false },
        },
        scales: { x: { time: false, range: () => [0, this.#span] }, y: { range: [0, 1] } },
        axes: [
          {
            ...AXIS,
            size: 24,
            grid: { stroke: "#222936", width: 1 },
            splits: () => this.#findTicks(),
            values: (_, steps) => steps.map((step) => `${brief(this.#ticks.get(step) ?? 0)} s`),
          },
          { ...AXIS, size: 40, splits: [0, 0.5, 1], grid: { show: false } },
        ],
        series: [
          {},
          ...Array.from({ length: OTHERS }, () => line(OTHER_COLOR, 1)),
          line(WARINESS, 1.5),
          line(SELECTED_COLOR, 2, "#f1f4f912"),
        ],
        hooks: { drawAxes: [() => this.#drawMarks()] },
      },
      [[]],
      this.element,
    );
    this.#scrubber = h("input", {
      ...{ type: "range", class: "scrubber", "aria-label": "Time", min: 0 },
      oninput: (event: Event) => studio.run && studio.playback.seek(studio.run, Number(valueOf(event))),
      onpointermove: ({ offsetX }: PointerEvent) => this.#describe(offsetX),
      onpointerleave: () => show(this.#tip),
    });
    this.#plot.over.append(this.#icons, this.#labels, this.#scrubber, this.#head, this.#tip, this.#key);
    const resize = () => this.#plot.setSize({ width: this.element.clientWidth, height: this.element.clientHeight });
    new ResizeObserver(resize).observe(this.element);
    studio.on("file", () => (this.#shown = null));
  }

  get #span(): number {
    return Math.max(1, this.#studio.run?.span ?? 1);
  }

  moveHead(): void {
    const { run, playback } = this.#studio;
    const [step, span] = [playback.goal ?? run?.step ?? 0, this.#span];
    const ariaValueText = `${(run?.time ?? 0).toFixed(2)} seconds`;
    const { max, value, ariaValueText: shown } = this.#scrubber;
    // Even the same values would have the browser paint the page again.
    if (Number(max) !== span || Number(value) !== step || shown !== ariaValueText) {
      Object.assign(this.#scrubber, { max: span, value: step, ariaValueText });
    }
    this.#head.style.left = `${(100 * step) / span}%`;
  }

  update(): void {
    const { run, selected, observer } = this.#studio.session;
    const state = JSON.stringify([run?.history.version, selected, !observer]);
    if (run !== this.#shown?.run || state !== this.#shown.state) {
      this.#shown = { run, state };
      this.#plotRun(run);
    }
  }

  #plotRun(run: Run | null): void {
    const { observer, selected } = this.#studio.session;
    const meters = run?.history.meters;
    const others = !run || run.roster.isCrowd ? [] : run.roster.observers.filter((member) => member !== observer);
    // One who is not there at this moment keeps the thresholds that were last shown.
    this.#thresholds = observer ? thresholdsOf(this.#studio.wary, observer) : run && selected ? this.#thresholds : {};
    const isWary = meters?.of(selected, "wariness").some((level) => level) ?? false;
    this.#plot.setData([
      meters?.steps ?? [],
      ...Array.from({ length: OTHERS }, (_, i) => meters?.of(others[i]?.name ?? null, "awareness") ?? []),
      meters?.of(isWary ? selected : null, "wariness") ?? [],
      meters?.of(selected, "awareness") ?? [],
    ]);
    const key = (color: string, text: string) => h("span", { style: `--color: ${color}` }, text);
    show(
      this.#key,
      selected && key(SELECTED_COLOR, selected),
      isWary && key(WARINESS, "its wariness"),
      others.length > 0 && key(OTHER_COLOR, "others"),
    );
  }

  #findTicks(): number[] {
    const { run } = this.#studio;
    this.#ticks = run ? ticksOf(run, this.#plot.bbox.width / devicePixelRatio) : new Map<number, number>();
    return [...this.#ticks.keys()];
  }

  #drawMarks(): void {
    this.#plot.ctx.save();
    this.#drawThresholds();
    this.#drawEvents();
    this.#plot.ctx.restore();
  }

  #drawThresholds(): void {
    const { ctx: pen, bbox } = this.#plot;
    const scale = devicePixelRatio;
    const levels = Object.entries(this.#thresholds).reverse() as [Stage, number][];
    pen.lineWidth = scale;
    pen.setLineDash([3 * scale, 4 * scale]);
    for (const [stage, level] of levels) {
      pen.strokeStyle = `${LOOKS[stage].color}70`;
      const y = Math.round(bbox.top + bbox.height * (1 - level)) + 0.5;
      pen.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    }
    const height = bbox.height / scale;
    const tops = spread(
      levels.map(([, level]) => height * (1 - level)),
      LABEL_HEIGHT,
      height,
    );
    show(
      this.#labels,
      levels.map(([stage], i) => h("span", { style: `top: ${tops[i]}px; color: ${LOOKS[stage].color}` }, stage)),
    );
  }

  #drawEvents(): void {
    const { ctx: pen, bbox } = this.#plot;
    const { run, selected } = this.#studio.session;
    const scale = devicePixelRatio;
    const [width, span] = [bbox.width / scale, this.#span];
    const icons: Icon[] = [];
    let marked = -1;
    pen.fillStyle = OTHER_COLOR;
    run?.history.events.forEach(selected ?? "", (step, stage) => {
      const x = (width * step) / span;
      if (stage) {
        addIcon(icons, x, stage, width);
      } else if (Math.round(x) !== marked) {
        marked = Math.round(x);
        pen.fillRect(bbox.left + (x - 1) * scale, bbox.top - (LANE + 4) * scale, 1.5 * scale, 8 * scale);
      }
    });
    show(
      this.#icons,
      icons.map(({ x, stage }) =>
        h("span", { "data-stage": stage, style: `left: ${brief(x, 1)}px` }, stageIcon(stage)),
      ),
    );
  }

  #describe(x: number): void {
    const { run, selected } = this.#studio.session;
    if (!run || selected === null) {
      return;
    }
    const { events } = run.history;
    const width = this.#scrubber.clientWidth;
    // Further to the left, since an icon may have been moved to the right of its moment.
    const [first, last] = [x - 1.5 * ICON_WIDTH, x + ICON_WIDTH / 2].map((at) => (at * this.#span) / width);
    const [start, end] = [events.countBy(selected, first), events.countBy(selected, last)];
    const near = events.slice(selected, start, end);
    const telling = new Set([...new Set([...near.filter(({ stage }) => stage), ...near])].slice(0, MOST_TIPS));
    const lines = near.filter((event) => telling.has(event));
    show(
      this.#tip,
      lines.map(({ step, lead, text }) =>
        h("div", {}, h("time", {}, `${(run.timeAt(step) - lead).toFixed(2)} s`), text),
      ),
      near.length > lines.length && h("div", { class: "faint" }, `and ${near.length - lines.length} more`),
    );
    this.#tip.style.left = `${Math.max(0, Math.min(x - 60, width - 220))}px`;
  }
}
