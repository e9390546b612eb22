// The observers' meters against the selected one's thresholds, with its events along the top. It is also the scrubber.
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { Stage } from "wary";
import { h, show, valueOf } from "../dom.ts";
import type { LogEntry } from "../play/history.ts";
import type { Run } from "../play/run.ts";
import { thresholdsOf } from "../play/thresholds.ts";
import { LOOKS, paintStage } from "../stages.ts";
import type { Studio } from "../studio.ts";

const OTHERS = 7;
const SELECTED_COLOR = "#f1f4f9";
const OTHER_COLOR = "#66738a";
const LANE = 13;
const AXIS = { stroke: "#97a1b3", font: '11px "Inter", sans-serif', ticks: { show: false }, gap: 6 };

export class Timeline {
  readonly element = h("div", { class: "timeline" });
  readonly #studio: Studio;
  readonly #plot: UPlot;
  readonly #scrubber: HTMLInputElement;
  readonly #head = h("div", { class: "playhead" });
  readonly #tip = h("div", { class: "timeline-tip" });
  readonly #key = h("div", { class: "timeline-key" });
  #thresholds: Record<string, number> = {};
  #entries: LogEntry[] = [];
  #shown = "";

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
        scales: { x: { time: false, range: () => [0, this.#seconds] }, y: { range: [0, 1] } },
        axes: [
          {
            ...AXIS,
            size: 24,
            space: 60,
            grid: { stroke: "#222936", width: 1 },
            values: (_, ticks) => ticks.map((tick) => `${tick} s`),
          },
          { ...AXIS, size: 40, splits: [0, 0.5, 1], grid: { show: false } },
        ],
        series: [
          {},
          ...Array.from({ length: OTHERS }, () => line(OTHER_COLOR, 1)),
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
    this.#plot.over.append(this.#scrubber, this.#head, this.#tip, this.#key);
    const resize = () => this.#plot.setSize({ width: this.element.clientWidth, height: this.element.clientHeight });
    new ResizeObserver(resize).observe(this.element);
    studio.on("file", () => (this.#shown = ""));
  }

  get #seconds(): number {
    const { run } = this.#studio;
    return run ? run.span / run.rate : 1;
  }

  moveHead(): void {
    const { run, playback } = this.#studio;
    const [step, span] = [playback.goal ?? run?.step ?? 0, run?.span ?? 1];
    Object.assign(this.#scrubber, { max: span, value: step, ariaValueText: `${(run?.time ?? 0).toFixed(2)} seconds` });
    this.#head.style.left = `${(100 * step) / span}%`;
  }

  update(): void {
    const { run, selected } = this.#studio.session;
    const state = JSON.stringify([run?.history.frontier, selected]);
    if (state !== this.#shown) {
      this.#shown = state;
      this.#plotRun(run);
    }
  }

  #plotRun(run: Run | null): void {
    const { observer, selected } = this.#studio.session;
    const samples = run?.history.samples ?? [];
    const others = !run || run.roster.isCrowd ? [] : run.roster.observers.filter((member) => member !== observer);
    const metersOf = (name: string | null) =>
      samples.map(({ roster, meters }) => meters[roster.find(name)?.index ?? -1] ?? null);
    this.#thresholds = observer ? thresholdsOf(this.#studio.wary, observer) : {};
    this.#entries = run?.history.log.filter((entry) => entry.observer === selected) ?? [];
    const times = samples.map(({ step }) => step / (run?.rate ?? 1));
    this.#plot.setData([
      times,
      ...Array.from({ length: OTHERS }, (_, i) => metersOf(others[i]?.name ?? null)),
      metersOf(selected),
    ]);
    const key = (color: string, text: string) => h("span", { style: `--color: ${color}` }, text);
    show(this.#key, selected && key(SELECTED_COLOR, selected), others.length > 0 && key(OTHER_COLOR, "others"));
  }

  #drawMarks(): void {
    const { ctx: pen, bbox } = this.#plot;
    const scale = devicePixelRatio;
    const right = bbox.left + bbox.width;
    pen.save();
    Object.assign(pen, {
      font: `${11 * scale}px "Inter", sans-serif`,
      textAlign: "left",
      textBaseline: "middle",
      lineWidth: scale,
    });
    for (const [stage, level] of Object.entries(this.#thresholds)) {
      const y = Math.round(bbox.top + bbox.height * (1 - level)) + 0.5;
      const { color } = LOOKS[stage as Stage];
      Object.assign(pen, { strokeStyle: `${color}70`, fillStyle: color });
      pen.setLineDash([3 * scale, 4 * scale]);
      pen.stroke(new Path2D(`M${bbox.left} ${y}H${right}`));
      pen.fillText(stage, right + 8 * scale, y);
    }
    const xOf = ({ time }: LogEntry) => bbox.left + (bbox.width * time) / this.#seconds;
    const y = bbox.top - LANE * scale;
    pen.fillStyle = OTHER_COLOR;
    this.#entries.forEach((entry) => pen.fillRect(xOf(entry) - scale, y - 4 * scale, 1.5 * scale, 8 * scale));
    this.#entries.forEach((entry) => entry.stage && paintStage(pen, entry.stage, xOf(entry), y, 14 * scale));
    pen.restore();
  }

  #describe(x: number): void {
    const perSecond = this.#scrubber.clientWidth / this.#seconds;
    const near = this.#entries.filter(({ time }) => Math.abs(time * perSecond - x) < 7).slice(0, 6);
    show(
      this.#tip,
      near.map(({ time, text }) => h("div", {}, h("time", {}, `${time.toFixed(2)} s`), text)),
    );
    this.#tip.style.left = `${Math.max(0, Math.min(x - 60, this.#scrubber.clientWidth - 220))}px`;
  }
}
