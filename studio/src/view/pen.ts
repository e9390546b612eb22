// Draws places in the level on a 2D canvas over the 3D one, where lines and text stay crisp at any zoom.
import { Box2, Vector2, Vector3 } from "three";
import type { Drawing } from "wary";
import { INK } from "../stages.ts";
import type { CameraRig } from "./camera.ts";

export interface Style {
  color: string;
  /** Opacities. */
  stroke?: number;
  fill?: number;
  width?: number;
  dash?: number[];
}

export function circle(center: Vector3, radius: number): Vector3[] {
  return Array.from({ length: 48 }, (_, i) =>
    new Vector3().setFromCylindricalCoords(radius, (i * Math.PI) / 24, 0).add(center),
  );
}

/** The colour that the library suggests, with its opacity. */
export const colorOf = ({ color }: Drawing): string => `#${color.toString(16).padStart(8, "0")}`;

export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly rig: CameraRig;
  #labelled: Box2[] = [];

  constructor(canvas: HTMLCanvasElement, rig: CameraRig) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.rig = rig;
  }

  clear(): void {
    const { canvas } = this.context;
    const [width, height] = this.rig.size.toArray().map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    this.#labelled = [];
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, {
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
      font: '500 11px "Inter", sans-serif',
    });
  }

  line(points: Vector3[], style: Style, closed = false): void {
    const { context } = this;
    context.beginPath();
    for (const point of points.map((each) => this.rig.project(each))) {
      if (point) {
        context.lineTo(point.x, point.y);
      }
    }
    if (closed) {
      context.closePath();
    }
    this.#paint(style);
  }

  shape(points: Vector3[], style: Style): void {
    this.line(points, style, true);
  }

  /** A mark whose size is in pixels. */
  mark(place: Vector3, form: "ring" | "cross", radius: number, style: Style): void {
    const { context } = this;
    const { x, y } = this.rig.project(place) ?? { x: NaN, y: NaN };
    context.beginPath();
    if (form === "ring") {
      context.arc(x, y, radius, 0, 2 * Math.PI);
    } else {
      for (const side of [-radius, radius]) {
        context.moveTo(x - radius, y - side);
        context.lineTo(x + radius, y + side);
      }
    }
    this.#paint(style);
  }

  /** It moves a line further off, up to twice, if another label is there. */
  label(place: Vector3, text: string, color: string, below: number): void {
    const { context } = this;
    const { x, y } = this.rig.project(place) ?? { x: NaN, y: NaN };
    const short = text.length > 28 ? `${text.slice(0, 27)}…` : text;
    const box = new Box2().setFromCenterAndSize(
      new Vector2(x, y + below),
      new Vector2(context.measureText(short).width, 12),
    );
    for (let tries = 0; tries < 2 && this.#labelled.some((other) => other.intersectsBox(box)); tries++) {
      box.translate(new Vector2(0, 13 * Math.sign(below)));
    }
    this.#labelled.push(box);
    Object.assign(context, { strokeStyle: INK, fillStyle: color, lineWidth: 3, globalAlpha: 0.8 });
    context.setLineDash([]);
    context.strokeText(short, x, box.min.y + 6);
    context.globalAlpha = 1;
    context.fillText(short, x, box.min.y + 6);
  }

  #paint({ color, stroke = 1, fill = 0, width = 1, dash = [] }: Style): void {
    const { context } = this;
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width, globalAlpha: Math.min(1, fill) });
    context.setLineDash(dash);
    if (fill > 0) {
      context.fill();
    }
    context.globalAlpha = Math.min(1, stroke);
    context.stroke();
    context.globalAlpha = 1;
  }
}
