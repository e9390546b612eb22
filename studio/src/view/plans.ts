// Draws searches and places: where a lost target could be, where searchers go and look, and the positions chosen.
import { Vector3 } from "three";
import type { Actor } from "wary";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import type { Storey } from "./floors.ts";
import { colorOf, type Pen } from "./pen.ts";
import type { Scene } from "./perception.ts";

// Not the library's red, which here is the colour of an aware guard's cone.
const SUSPECT = "#b05cf0";
const GOAL = "#f2913a";
const LOOK = "#f2d94e";
const FAINTEST = 0.05;
const CORNERS = [new Vector3(1, 0, 1), new Vector3(-1, 0, 1), new Vector3(-1, 0, -1), new Vector3(1, 0, -1)];

/** A piece of floor comes as a point and an area. Its square is a little smaller, so that few overlap. */
function drawBelief(pen: Pen, { axes }: Run, searcher: Actor, { cut }: Storey): void {
  for (const { position, area, weight } of searcher.belief().filter(({ weight }) => weight > FAINTEST)) {
    const [center, half] = [axes.toView(position), 0.45 * Math.sqrt(area)];
    const square = CORNERS.map((corner) => center.clone().addScaledVector(corner, half));
    if (center.y < cut) {
      pen.shape(square, { color: SUSPECT, fill: 0.28 * weight, stroke: 0 });
    }
  }
}

/** Several beliefs would hide the floor, so it draws that of the selected guard's search, or else of the first. */
export function drawSearches(pen: Pen, { run, selected, storey }: Scene, watchers: Member[]): void {
  const searches = watchers.flatMap(({ actor, index }) => {
    const search = actor.search();
    return search ? [{ ...search, feet: run.axes.toView(run.roster.poses.positions, index) }] : [];
  });
  const leader = (selected?.actor.search() ?? searches.at(0))?.leader;
  if (leader) {
    drawBelief(pen, run, leader, storey);
  }
  for (const { feet, position, look } of searches) {
    const goal = run.axes.toView(position);
    pen.line([feet, run.axes.toView(look)], { color: LOOK, stroke: 0.7, dash: [1, 4] });
    pen.line([feet, goal], { color: GOAL, width: 1.5, dash: [6, 4] });
    pen.mark(goal, "ring", 5, { color: GOAL, fill: 0.5, width: 2 });
  }
}

/** The candidates are the selected observer's alone: the better the more solid, and the rejected grey. */
export function drawPlaces(pen: Pen, { world, axes }: Run, watchers: Member[], selected: Member | undefined): void {
  const others = new Set<Actor | null>(watchers.filter((member) => member !== selected).map(({ actor }) => actor));
  const drawings = [
    ...(selected ? world.draw({ kinds: ["places"], observer: selected.actor }) : []),
    ...world.draw({ kinds: ["places"] }).filter(({ observer }) => others.has(observer)),
  ];
  for (const drawing of drawings) {
    const [from, color] = [axes.toView(drawing.from), colorOf(drawing)];
    if (drawing.form === "point") {
      pen.mark(from, "ring", 2.5, { color, fill: 1, stroke: 0 });
    } else if (drawing.form === "line") {
      pen.line([from, axes.toView(drawing.to)], { color, width: 1.5, dash: [6, 4] });
    } else {
      pen.mark(from, "ring", 6, { color, fill: 0.5, width: 2 });
      pen.label(from, drawing.text, color, 15);
    }
  }
}
