// Which storey is in view: that of the thief or of what is being edited, unless the user has chosen a height.
import { Vector3 } from "three";
import { raised } from "../play/axes.ts";
import type { Floors, Storey } from "./floors.ts";

/** Indoors, the level is cut this far over the floor, or just under a roof that is lower. */
const HIGHEST_CUT = 3.5;
const UNDER_THE_ROOF = 0.15;
/** A cut that the user has set is taken to be this far over the floor that he means. */
const HEADROOM = 2.2;

/** A courtyard or a skylight counts as indoors if this share of the floor round it is under a roof. */
const COVERED = { toCut: 0.25, toStayCut: 0.1 };
const ROUND_ABOUT = Array.from({ length: 24 }, (_, i) => new Vector3().setFromCylindricalCoords(2 + i / 2, 2.4 * i, 0));

function coveredShare(floors: Floors, feet: Vector3): number {
  const storey = ROUND_ABOUT.flatMap((offset) => {
    const floor = floors.under(raised(feet, 1).add(offset));
    // A ray that starts inside something stops at once, higher than this.
    return floor && floor.y < feet.y + 1 && floor.y > feet.y - HEADROOM ? [floor] : [];
  });
  return storey.filter((floor) => floors.headroom(floor) < Infinity).length / Math.max(1, storey.length);
}

export class Roofs {
  /** The height that the user has cut the level at; null to follow. */
  chosen: number | null = null;
  #followed: Storey = { floor: 0, cut: Infinity };

  get storey(): Storey {
    const { floor } = this.#followed;
    const { chosen: cut } = this;
    return cut === null ? this.#followed : { cut, floor: floor < cut ? floor : cut - HEADROOM };
  }

  reset(): void {
    this.chosen = null;
    this.#followed = { floor: 0, cut: Infinity };
  }

  /** While the level is being built, the cut is never lowered for what can be seen as it is. */
  follow(floors: Floors, feet: Vector3, isBuilding: boolean): void {
    const headroom = floors.headroom(feet);
    const old = this.#followed.cut;
    const isIndoors =
      headroom < Infinity || coveredShare(floors, feet) >= (old === Infinity ? COVERED.toCut : COVERED.toStayCut);
    const cut = isIndoors ? feet.y + Math.min(HIGHEST_CUT, headroom - UNDER_THE_ROOF) : Infinity;
    // It stays where it is for as long as that will do, so that a doorway or a beam does not make it jump.
    const stays = cut !== Infinity && old <= cut && old > feet.y + Math.min(HEADROOM, headroom - 0.5);
    const isInSight = feet.y + 1 < old && old <= feet.y + headroom && (old < Infinity || !isIndoors);
    this.#followed = { floor: feet.y, cut: stays || (isBuilding && isInSight) ? old : cut };
  }
}
