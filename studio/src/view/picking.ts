// Clicking a guard to inspect him.
import type { Vector2 } from "three";
import { raised } from "../play/axes.ts";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import type { Studio } from "../studio.ts";
import type { CameraRig } from "./camera.ts";
import type { Tool } from "./pointer.ts";

const PICK_PIXELS = 28;

/** Where the middle of an actor is on the screen. */
export function pixelOf(rig: CameraRig, run: Run, { index }: Member): Vector2 | null {
  return rig.project(raised(run.axes.toView(run.roster.poses.positions, index), 0.9));
}

export function pickingTool(studio: Studio, rig: CameraRig, picked: (member: Member) => void): Tool {
  function observerAt(pixel: Vector2): Member | undefined {
    const { run } = studio;
    let [nearest, least] = [undefined as Member | undefined, PICK_PIXELS];
    for (const member of run?.roster.observers ?? []) {
      const distance = (run && pixelOf(rig, run, member)?.distanceTo(pixel)) ?? Infinity;
      [nearest, least] = distance < least ? [member, distance] : [nearest, least];
    }
    return nearest;
  }

  return {
    press: () => null,
    click(pixel) {
      const member = observerAt(pixel);
      return member && picked(member);
    },
    cursor: (pixel) => (observerAt(pixel) ? "pointer" : ""),
  };
}
