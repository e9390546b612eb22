// Being caught: a guard who pursues the thief has come within his reach.
import type { Vector3 } from "three";
import type { Actor, Player } from "wary";
import { raised } from "./axes.ts";
import type { Feet } from "./feet.ts";

/** A guard keeps his route while his goal moves a little, so he may come to a stop this much further off. */
const GOAL_SLACK = 0.45;
const TOLERANCE = 0.02;
const SAME_FLOOR = 1;
const CHEST = 1.1;

export function captorOf(player: Player, thief: Actor, feet: Feet): Actor | undefined {
  const place = feet.position;
  const chest = (point: Vector3) => feet.axes.toWorld(raised(point, CHEST));
  const holds = (guard: Actor) => {
    const pursuit = player.pursuit(guard);
    if (pursuit?.target !== thief) {
      return false;
    }
    const { position, velocity } = guard.state();
    const from = feet.axes.toView(position);
    const reach = pursuit.reach + (Math.hypot(...velocity) === 0 ? GOAL_SLACK : TOLERANCE);
    return (
      Math.hypot(from.x - place.x, from.z - place.z) <= reach &&
      Math.abs(from.y - place.y) <= SAME_FLOOR &&
      player.world.castRays([
        { from: chest(from), to: chest(place), observer: guard, target: thief, purpose: "solid" },
      ])[0].transmission > 0
    );
  };
  return thief
    .knownBy()
    .map(({ observer }) => observer)
    .find(holds);
}
