// A curve whose keys are dragged, or moved with the arrow keys.
import type { Pair } from "wary";
import { brief, h, show, svg } from "../dom.ts";

const [WIDTH, HEIGHT] = [290, 120];
const BOX = { left: 28, right: WIDTH - 10, top: 10, bottom: HEIGHT - 20 };

export interface CurveOptions {
  id: string;
  label: string;
  unit: string;
  keys: Pair[];
  interpolation: string;
  change: (keys: Pair[]) => void;
  /** For one of the many places that a dragged key passes through. */
  slide: (keys: Pair[]) => void;
}

/** The least of 1, 2, 5, 10... that is at least the value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 5, 10].find((factor) => factor * power >= value) ?? 10) * power;
}

class Axis {
  readonly low: number;
  readonly high: number;
  readonly step: number;
  readonly #pixels: Pair;

  constructor(values: number[], room: number, pixels: Pair) {
    const greatest = Math.max(1, ...values);
    this.low = Math.min(0, ...values);
    this.step = roundUp((greatest - this.low) / 200);
    this.high = Math.ceil((room * greatest) / (10 * this.step) - 1e-9) * 10 * this.step;
    this.#pixels = pixels;
  }

  pixelOf(value: number): number {
    return this.#pixels[0] + ((this.#pixels[1] - this.#pixels[0]) * (value - this.low)) / (this.high - this.low);
  }

  valueAt(pixel: number): number {
    return this.low + ((this.high - this.low) * (pixel - this.#pixels[0])) / (this.#pixels[1] - this.#pixels[0]);
  }

  snap(value: number, least = this.low, most = this.high): number {
    return Number(brief(Math.max(least, Math.min(most, Math.round(value / this.step) * this.step)), 6));
  }
}

function outline(points: number[][], interpolation: string): string {
  const segments = points.slice(1).map(([x, y], i) => {
    const [fromX, fromY] = points[i];
    const third = (x - fromX) / 3;
    return (
      { step: `H${x}V${y}`, smooth: `C${fromX + third} ${fromY} ${x - third} ${y} ${x} ${y}` }[interpolation] ??
      `L${x} ${y}`
    );
  });
  return `M${BOX.left} ${points[0][1]}H${points[0][0]}${segments.join("")}H${BOX.right}`;
}

export function curveEditor({ id, label, unit, interpolation, change, slide, ...given }: CurveOptions): HTMLElement {
  let { keys } = given;
  const xs = new Axis(
    keys.map(([x]) => x),
    unit ? 1.2 : 1,
    [BOX.left, BOX.right],
  );
  const ys = new Axis(
    keys.map(([, y]) => y),
    1.2,
    [BOX.bottom, BOX.top],
  );
  const [area, line] = [svg("path", { class: "area" }), svg("path", { class: "line" })];
  const caption = h("small", {}, "Drag a key. Double-click to add or remove one.");

  const pointed = ({ clientX, clientY }: MouseEvent): Pair => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM()?.inverse());
    return [xs.valueAt(x), ys.valueAt(y)];
  };
  const move = (i: number, [x, y]: Pair) => {
    const [least, most] = [
      i > 0 ? keys[i - 1][0] + xs.step : xs.low,
      i + 1 < keys.length ? keys[i + 1][0] - xs.step : xs.high,
    ];
    slide((keys = keys.with(i, [least <= most ? xs.snap(x, least, most) : keys[i][0], ys.snap(y)])));
    show(caption, `${keys[i][0]} ${unit} → ${keys[i][1]}`);
    draw();
  };
  const remove = (i: number) => keys.length > 1 && change(keys.toSpliced(i, 1));
  const add = ([x, y]: Pair) =>
    change(
      [...keys.filter(([other]) => other !== xs.snap(x)), [xs.snap(x), ys.snap(y)] as const].sort(
        (a, b) => a[0] - b[0],
      ),
    );
  const press = (i: number, event: KeyboardEvent) => {
    const [x, y] = keys[i];
    const [dx, dy] = [xs.step, ys.step].map((step) => step * (event.shiftKey ? 10 : 2));
    const act = {
      ...{ ArrowLeft: () => move(i, [x - dx, y]), ArrowRight: () => move(i, [x + dx, y]) },
      ...{ ArrowUp: () => move(i, [x, y + dy]), ArrowDown: () => move(i, [x, y - dy]) },
      ...{
        Delete: () => remove(i),
        Backspace: () => remove(i),
        Enter: () => add([(x + (keys[i + 1]?.[0] ?? xs.high)) / 2, y]),
      },
    }[event.key];
    if (act) {
      event.preventDefault();
      act();
    }
  };

  const handles = keys.map((_, i) => {
    const handle: SVGCircleElement = svg("circle", {
      ...{ id: `${id}.${i}`, r: 5.5, tabindex: 0, role: "slider", "aria-label": `${label}, key ${i + 1}` },
      onpointerdown: ({ pointerId }: PointerEvent) => handle.setPointerCapture(pointerId),
      onpointermove: (event: PointerEvent) => handle.hasPointerCapture(event.pointerId) && move(i, pointed(event)),
      onkeydown: (event: KeyboardEvent) => press(i, event),
    });
    return handle;
  });
  const rule = (y: number) => [
    svg("path", { class: "rule", d: `M${BOX.left} ${ys.pixelOf(y)}H${BOX.right}` }),
    svg("text", { x: BOX.left - 7, y: ys.pixelOf(y) + 3, "text-anchor": "end" }, brief(y)),
  ];
  const tick = (x: number, anchor: string) =>
    svg("text", { x: xs.pixelOf(x), y: HEIGHT - 5, "text-anchor": anchor }, `${brief(x)} ${unit}`);
  const ondblclick = (event: MouseEvent) => {
    const index = handles.indexOf(event.target as SVGCircleElement);
    return index < 0 ? add(pointed(event)) : remove(index);
  };
  const ticks = [tick(xs.low, "start"), tick((xs.low + xs.high) / 2, "middle"), tick(xs.high, "end")];
  const chart: SVGSVGElement = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, ondblclick },
    [0, 0.5, 1].map((share) => rule(share * Math.max(1, ...keys.map(([, y]) => y)))),
    ticks,
    area,
    line,
    handles,
  );

  function draw(): void {
    const points = keys.map(([x, y]) => [xs.pixelOf(x), ys.pixelOf(y)]);
    line.setAttribute("d", outline(points, interpolation));
    area.setAttribute("d", `${outline(points, interpolation)}V${ys.pixelOf(0)}H${BOX.left}z`);
    handles.forEach((handle, i) => {
      [handle.cx.baseVal.value, handle.cy.baseVal.value] = points[i];
      handle.ariaValueText = `${keys[i][1]} at ${keys[i][0]} ${unit}`;
    });
  }

  draw();
  return h("div", { class: "curve" }, chart, caption);
}
