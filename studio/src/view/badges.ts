// Names under the actors, and a meter over each observer, with his wariness under it.
import { Vector3 } from "three";
import { ifAnswered } from "../play/answers.ts";
import type { Member } from "../play/roster.ts";
import { INK, LOOKS, paintStage, STAGES } from "../stages.ts";
import { PAWN_RADIUS, ROLE_COLORS } from "./pawns.ts";
import type { Pen } from "./pen.ts";
import type { Scene } from "./perception.ts";

const BAR = 30;
export const WARINESS = "#8fb8ff";

interface Mind {
  meter: number;
  stage: number;
  wariness: number;
}

function drawMeter({ context, rig }: Pen, head: Vector3, lift: number, { meter, wariness, ...mind }: Mind): void {
  const { x, y } = rig.project(head) ?? { x: NaN, y: NaN };
  const [left, middle, stage] = [x - BAR / 2 - 12, y - lift, STAGES[mind.stage]];
  const bar = (color: string, from: number, width: number, height: number, down = 0) => {
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(from, middle + down - height / 2, width, height, Math.min(5, height / 2));
    context.fill();
  };
  const isWary = wariness >= 0.01;
  bar(`${INK}e0`, left, BAR + 25, 19);
  bar("#3a4352", left + 20, BAR, 5, isWary ? -2.5 : 0);
  bar(LOOKS[stage].color, left + 20, BAR * meter, 5, isWary ? -2.5 : 0);
  if (isWary) {
    bar("#3a4352", left + 20, BAR, 3, 4);
    bar(WARINESS, left + 20, Math.max(2, BAR * wariness), 3, 4);
  }
  paintStage(context, stage, left + 10, middle, 14);
}

/** 0 for one whose profile has none. */
export function warinessOf({ actor }: Member): number {
  const wariness = ifAnswered(() => actor.blackboard.get("wariness"));
  return typeof wariness === "number" ? wariness : 0;
}

export function drawBadges(pen: Pen, { run, layers, selected }: Scene, members: Member[], stages: Float64Array): void {
  const { roster, axes } = run;
  const meters = roster.minds.readNumbers("awareness");
  const move = run.moves[run.step - 1];
  const radius = Math.max(roster.isCrowd ? 3 : 7, PAWN_RADIUS * pen.rig.pixelsPerMeter);
  if (move?.stone) {
    pen.mark(axes.toView(move.stone.position), "ring", 3, { color: "#ffffff", fill: 1 });
  }
  for (const member of members) {
    const { index, role, name } = member;
    const feet = axes.toView(roster.poses.positions, index);
    if (member === selected) {
      pen.mark(feet, "ring", radius + 4, { color: "#ffffff", width: 1.5 });
    }
    if (!layers.has("meters")) {
      continue;
    }
    const state = move?.name === name ? move.gait : member.actor.state().perceivable ? "" : "hidden";
    const color = role === "observer" ? "#e8ecf3" : ROLE_COLORS[role];
    if (!roster.isCrowd || role !== "observer" || member === selected) {
      pen.label(feet, state && state !== "standing" ? `${name} · ${state}` : name, color, radius + 13);
    }
    if (role === "observer" && (!roster.isCrowd || meters[index] > 0 || member === selected)) {
      const lift = 17 + (pen.rig.mode === "top" ? radius : 0);
      const mind = { meter: meters[index], stage: stages[index], wariness: warinessOf(member) };
      drawMeter(pen, feet.add(new Vector3(0, 1.75, 0)), lift, mind);
    }
  }
}
