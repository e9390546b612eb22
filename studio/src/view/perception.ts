// Draws what the library reports: the ground, cones, rays, lamps, noises and their ways, scents, last known positions,
// and calls between allies.
import { Vector3 } from "three";
import type { Drawing } from "wary";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import { LOOKS } from "../stages.ts";
import { coneApex, coneOutline, type Fans } from "./cones.ts";
import type { Storey } from "./floors.ts";
import type { LevelView } from "./level.ts";
import { circle, colorOf, type Pen } from "./pen.ts";
import { drawPlaces, drawSearches } from "./plans.ts";

export const LAYERS = {
  cones: "View cones",
  rays: "Rays",
  lamps: "Lamps",
  noises: "Noises and din",
  ways: "Ways round corners",
  scents: "Scents",
  memories: "Last known positions",
  meters: "Meters and names",
  paths: "Paths",
  ground: "Ground near the selected guard",
  search: "Searches: where he could be",
  places: "Places and their candidates",
};

export type Layer = keyof typeof LAYERS;

/** The ground covers the floor, so it waits to be asked for. */
export const FIRST_LAYERS: Layer[] = (Object.keys(LAYERS) as Layer[]).filter((layer) => layer !== "ground");

export interface Scene {
  run: Run;
  level: LevelView;
  storey: Storey;
  layers: Set<Layer>;
  fans: Fans;
  selected: Member | undefined;
  /** Over the danger map, cones are only outlined. */
  outlines: boolean;
}

const NOISE = "#8fd0ff";
const SCENT = "#c39bf5";
const LAMP = "#ffd98a";
const UNLIT = "#8a8f98";
const MOST_NAMED_LAMPS = 24;
const LAMPS_OVER_THE_CUT = 2;
const CALL_SECONDS = 1.2;
const MOST_STIMULI = 400;

function drawReach(pen: Pen, { run, level, fans, selected, outlines }: Scene, drawing: Drawing): void {
  const { color } = LOOKS[drawing.stage];
  const weight = drawing.observer === selected?.actor ? 1 : 0.6;
  if (drawing.form === "cone") {
    const fill = outlines ? 0 : weight * (0.07 + 0.15 * Math.min(1, drawing.value));
    const outline = coneOutline(run, drawing, level.seeThrough);
    if (pen.rig.mode === "top") {
      pen.shape(outline, { color, fill, stroke: 0.6 * weight });
    } else {
      fans.add(coneApex(run, drawing), outline, color, 1.5 * fill);
    }
  } else {
    pen.shape(circle(run.axes.toView(drawing.from), run.axes.meters(drawing.radius)), {
      color,
      stroke: 0.35 * weight,
      dash: [2, 4],
    });
  }
}

function drawMemory(pen: Pen, { run, selected }: Scene, { observer, target, from, radius, stage }: Drawing): void {
  if (!observer || !target || observer.record(target)?.visible) {
    return;
  }
  const [place, { color }] = [run.axes.toView(from), LOOKS[stage]];
  const isSelected = observer === selected?.actor;
  pen.shape(circle(place, run.axes.meters(radius)), { color, fill: 0.08, stroke: 0.3 });
  pen.mark(place, "ring", 8, { color, dash: [3, 3], width: 1.5, stroke: isSelected ? 1 : 0.6 });
  pen.mark(place, "cross", 2.5, { color, width: 1.5 });
  if (isSelected) {
    pen.line([run.axes.toView(observer.state().position), place], { color, stroke: 0.5, dash: [1, 4] });
    pen.label(place, `last known: ${run.nameOf(target)}`, color, -17);
  }
}

function drawOne(pen: Pen, scene: Scene, drawing: Drawing): void {
  const { kind, form, value } = drawing;
  const [from, radius] = [scene.run.axes.toView(drawing.from), scene.run.axes.meters(drawing.radius)];
  if (kind === "cones") {
    drawReach(pen, scene, drawing);
  } else if (kind === "memories") {
    drawMemory(pen, scene, drawing);
  } else if (kind === "scents") {
    pen.shape(circle(from, radius), { color: SCENT, fill: 0.35 * value, stroke: 0.5 * value });
  } else if (kind === "noises") {
    pen.shape(circle(from, radius), { color: NOISE, fill: 0.06 * value, stroke: 0.7 * value });
    pen.shape(circle(from, radius * Math.max(0.02, 1 - value)), { color: NOISE, stroke: 0.6 * value, width: 2 });
    if (!drawing.target) {
      pen.label(from, drawing.text, NOISE, 16);
    }
  } else if (kind === "ways") {
    pen.line([from, scene.run.axes.toView(drawing.to)], { color: NOISE, width: 2.5 });
  } else if (form === "line") {
    const style =
      value > 0 ? { color: "#ffffff", stroke: 0.3 + 0.4 * value } : { color: "#9aa4b5", stroke: 0.45, dash: [4, 4] };
    pen.line([from, scene.run.axes.toView(drawing.to)], style);
  } else {
    pen.mark(from, "cross", 3, { color: "#d5dbe6", stroke: 0.8 });
  }
}

function drawDin(pen: Pen, { run, level }: Scene): void {
  for (const zone of level.zones.filter(({ kind }) => kind === "din")) {
    const [center, half] = [run.axes.toView(zone.position), run.axes.toView(zone.halfExtents)];
    const corners = [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ].map(([x, z]) => new Vector3(x * half.x, -half.y, z * half.z).add(center));
    const [isRound, radius] = [zone.shape === "sphere", run.axes.meters(zone.radius)];
    pen.shape(isRound ? circle(center, radius) : corners, { color: NOISE, stroke: 0.3, dash: [6, 5] });
    pen.label(
      center.add(new Vector3(0, -half.y, isRound ? radius : Math.abs(half.z))),
      `din ${zone.level}`,
      "#7fa6c4",
      -10,
    );
  }
}

/** The floor shows their light, so each is only a mark. */
function drawLamps(pen: Pen, { run, storey }: Scene): void {
  const isOnStorey = ({ from }: Drawing) => run.axes.toView(from).y < storey.cut + LAMPS_OVER_THE_CUT;
  const lamps = run.world.draw({ kinds: ["lamps"] }).filter((lamp) => lamp.form === "point" && isOnStorey(lamp));
  for (const { from, value, text, target: carrier } of lamps) {
    const [place, color] = [run.axes.toView(from), value > 0 ? LAMP : UNLIT];
    pen.mark(place, "ring", 3.5, { color, fill: value > 0 ? 1 : 0 });
    if (text && !carrier && lamps.length <= MOST_NAMED_LAMPS) {
      pen.label(place, text, color, -11);
    }
  }
}

function drawGround(pen: Pen, { run }: Scene, { actor }: Member): void {
  for (const drawing of run.world.draw({ kinds: ["ground"], observer: actor })) {
    const { from, to, text } = drawing;
    const style = { color: colorOf(drawing), width: text === "floor" || text === "edge" ? 1 : 2 };
    pen.line([run.axes.toView(from), run.axes.toView(to)], style);
  }
}

function drawCalls(pen: Pen, { run }: Scene): void {
  const { roster, time } = run;
  const placeOf = (member: Member) => run.axes.toView(roster.poses.positions, member.index).add(new Vector3(0, 1.6, 0));
  for (const call of run.history.log.filter(
    (entry) => entry.from && entry.step <= run.step && time - entry.time < CALL_SECONDS,
  )) {
    const [sender, receiver] = [roster.find(call.from ?? null), roster.find(call.observer)];
    if (sender && receiver) {
      const [from, to] = [placeOf(sender), placeOf(receiver)];
      const age = (time - call.time) / CALL_SECONDS;
      const { color } = LOOKS.alerted;
      pen.line([from, to], { color, stroke: 1 - 0.7 * age, width: 2, dash: [8, 5] });
      pen.mark(from.clone().lerp(to, Math.min(1, 0.2 + 2 * age)), "ring", 4, { color, fill: 1 });
      pen.label(from.lerp(to, 0.5), `${sender.name} calls`, color, -10);
    }
  }
}

function drawPaths(pen: Pen, { run, selected }: Scene): void {
  const { members, isCrowd } = run.roster;
  for (const { actor, name } of isCrowd ? (selected ? [selected] : []) : members) {
    const points = run.player.path(actor).map((point) => run.axes.toView(point));
    if (run.moves[run.step - 1]?.name !== name) {
      pen.line(points, { color: "#9aa4b5", stroke: 0.25 });
      points.forEach((point) => pen.mark(point, "ring", 1.5, { color: "#9aa4b5", stroke: 0.5, fill: 0.5 }));
    }
  }
}

/** `watchers` are the observers to draw in a crowd. */
export function drawPerception(pen: Pen, scene: Scene, watchers: Member[]): void {
  const { run, layers } = scene;
  const shown = <T extends Layer>(...kinds: T[]) => kinds.filter((kind) => layers.has(kind));
  if (layers.has("ground") && scene.selected) {
    drawGround(pen, scene, scene.selected);
  }
  if (layers.has("search")) {
    drawSearches(pen, scene, watchers);
  }
  if (layers.has("places")) {
    drawPlaces(pen, run, watchers, scene.selected);
  }
  if (layers.has("paths")) {
    drawPaths(pen, scene);
  }
  if (layers.has("noises")) {
    drawDin(pen, scene);
  }
  if (layers.has("lamps")) {
    drawLamps(pen, scene);
  }
  const own = watchers.flatMap(({ actor }) =>
    run.world.draw({ kinds: shown("cones", "rays", "memories", "ways"), observer: actor }),
  );
  const stimuli = run.world.draw({ kinds: shown("noises", "scents") }).slice(-MOST_STIMULI);
  const isCone = ({ kind }: Drawing) => Number(kind === "cones");
  [...own, ...stimuli].sort((a, b) => isCone(b) - isCone(a)).forEach((drawing) => drawOne(pen, scene, drawing));
  drawCalls(pen, scene);
}
