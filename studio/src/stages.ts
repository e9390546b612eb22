// How the four stages look. Each has its own shape and sign as well as its colour.
import type { Stage } from "wary";
import { h, svg } from "./dom.ts";

export const STAGES: Stage[] = ["unaware", "suspicious", "alerted", "aware"];

/** Paths are in a box of 20 by 20. */
export const LOOKS: Record<Stage, { color: string; shape: string; sign: string }> = {
  unaware: { color: "#7fc4b0", shape: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14z", sign: "M7 10h6" },
  suspicious: { color: "#f5d451", shape: "M10 0l10 10-10 10L0 10z", sign: "M7.8 7.8a2.2 2.2 0 1 1 2.2 2.2v1M10 14v.1" },
  alerted: { color: "#ff9a45", shape: "M10 .5l10 18H0z", sign: "M10 7.5v4.5M10 15.3v.1" },
  aware: { color: "#ff5f68", shape: "M1.5 1.5h17v17h-17z", sign: "M7.5 5.5V11M7.5 14.5v.1M12.5 5.5V11M12.5 14.5v.1" },
};

export const INK = "#0e1116";

export function stageIcon(stage: Stage): SVGElement {
  const { color, shape, sign } = LOOKS[stage];
  return svg(
    "svg",
    { class: "stage-icon", viewBox: "0 0 20 20", "aria-hidden": true },
    svg("path", { d: shape, fill: color }),
    svg("path", { d: sign, fill: "none", stroke: INK, "stroke-width": 2, "stroke-linecap": "round" }),
  );
}

export function stageTag(stage: Stage): HTMLElement {
  return h("span", { class: "stage-tag" }, stageIcon(stage), stage);
}

export function paintStage(pen: CanvasRenderingContext2D, stage: Stage, x: number, y: number, size: number): void {
  const { color, shape, sign } = LOOKS[stage];
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, { fillStyle: color, strokeStyle: INK, lineWidth: 2, lineCap: "round" });
  pen.setLineDash([]);
  pen.fill(new Path2D(shape));
  pen.stroke(new Path2D(sign));
  pen.restore();
}
