// The doors, lamps and ladders that the thief can use, and which of them are within his reach.
import { Box3, Line3, Matrix4, Quaternion, Triangle, Vector3 } from "three";
import type { Lamp, Occluder, OccluderState, Player } from "wary";
import { raised } from "./axes.ts";
import type { Feet } from "./feet.ts";
import type { Use } from "./moves.ts";

const REACH = 1.5;
const HAND = 1;
const HIGHEST_LAMP = 8;
/** From nearer than this, he would shut the door on himself. */
const DOORWAY = 0.15;
/** An unnamed door or lamp that an edit has moved further is taken for another. */
const SAME_PLACE = 1;

/** Something in reach. He either does the `use`, or climbs to a place. */
export interface Offer {
  /** Such as "open side_door". */
  label: string;
  distance: number;
  use?: Use;
  climbsTo?: Vector3;
}

interface Switch extends Offer {
  use: Use;
  set: (on: boolean) => void;
}

type Placing = Pick<OccluderState, "position" | "rotation">;

interface Door {
  occluder: Occluder;
  /** As the file has it, which counts as shut. */
  home: OccluderState;
  /** In its own axes. */
  center: Vector3;
  nearestTo: (point: Vector3) => Vector3;
}

const vector = (values: ArrayLike<number>, index = 0) => new Vector3().fromArray(values, 3 * index);

function matrixOf({ position, rotation }: Placing): Matrix4 {
  return new Matrix4().compose(
    vector(position),
    new Quaternion().fromArray(rotation).normalize(),
    new Vector3(1, 1, 1),
  );
}

function meshShape(corners: Float32Array): Pick<Door, "center" | "nearestTo"> {
  const box = new Box3().setFromArray(corners);
  const triangles = Array.from(
    { length: corners.length / 9 },
    (_, i) => new Triangle(...[0, 1, 2].map((corner) => vector(corners, 3 * i + corner))),
  );
  const nearestTo = (point: Vector3) =>
    box.distanceToPoint(point) > REACH
      ? box.clampPoint(point, new Vector3())
      : triangles
          .map((triangle) => triangle.closestPointToPoint(point, new Vector3()))
          .reduce((a, b) => (a.distanceTo(point) <= b.distanceTo(point) ? a : b));
  return { center: box.getCenter(new Vector3()), nearestTo };
}

function shapeOf(state: OccluderState, upIndex: number): Pick<Door, "center" | "nearestTo"> {
  if (state.mesh) {
    return meshShape(state.mesh.triangles());
  }
  const flat = (point: Vector3) => point.clone().setComponent(upIndex, 0);
  const half = vector(state.halfExtents);
  const line = new Line3(flat(vector(state.from)), flat(vector(state.to)));
  const nearest = (point: Vector3) =>
    state.shape === "wall"
      ? line.closestPointToPoint(point, true, new Vector3())
      : state.shape === "sphere"
        ? point.clone().clampLength(0, state.radius)
        : point.clone().clamp(half.clone().negate(), half);
  return {
    center: state.shape === "wall" ? line.getCenter(new Vector3()) : new Vector3(),
    nearestTo:
      state.endless || state.shape === "wall"
        ? (point) => nearest(flat(point)).setComponent(upIndex, point.getComponent(upIndex))
        : nearest,
  };
}

function doorSwitch({ occluder, home, center, nearestTo }: Door, feet: Feet): Switch[] {
  const { axes } = feet;
  const hand = raised(feet.position, HAND);
  const state = occluder.state();
  const [shut, now] = [matrixOf(home), matrixOf(state)];
  const isShut = state.enabled && shut.elements.every((value, i) => Math.abs(value - now.elements[i]) < 1e-4);
  // The nearest point may be an edge that is sunk in the frame, so he also tries a little towards the middle.
  const handles = (matrix: Matrix4) => {
    const nearest = nearestTo(vector(axes.toWorld(hand)).applyMatrix4(matrix.clone().invert()));
    const inward = nearestTo(center.clone().sub(nearest).clampLength(0, 0.3).add(nearest));
    return [nearest, inward].map((point) => axes.toView(point.applyMatrix4(matrix).toArray()));
  };
  const inFrame = handles(shut);
  const touched = [...inFrame, ...(state.enabled && !isShut ? handles(now) : [])].filter(
    (point) => point.distanceTo(hand) <= REACH && (feet.obstacle(hand, point)?.blocker ?? occluder.id) === occluder.id,
  );
  if (touched.length === 0 || (!isShut && inFrame[0].distanceTo(hand) < DOORWAY)) {
    return [];
  }
  const { name, position, rotation } = home;
  return [
    {
      label: `${isShut ? "open" : "shut"} ${name ?? "the door"}`,
      distance: Math.min(...touched.map((point) => point.distanceTo(hand))),
      use: { kind: "door", name, place: center.clone().applyMatrix4(shut).toArray(), on: !isShut },
      // He opens it as guards do, by switching it off.
      set: (on) => occluder.set(on ? { enabled: true, position, rotation } : { enabled: false }),
    },
  ];
}

function lampSwitch(lamp: Lamp, feet: Feet): Switch[] {
  const { name, position, carrier, enabled } = lamp.state();
  if (!position || carrier) {
    return [];
  }
  const [from, place] = [feet.position, feet.axes.toView(position)];
  const [distance, height] = [Math.hypot(place.x - from.x, place.z - from.z), place.y - from.y];
  if (distance > REACH || height < -0.5 || height > HIGHEST_LAMP || feet.obstacle(raised(from, HAND), place)) {
    return [];
  }
  return [
    {
      label: `${enabled ? "put out" : "light"} ${name ?? "the lamp"}`,
      distance,
      use: { kind: "lamp", name, place: position, on: !enabled },
      set: (on) => lamp.set({ enabled: on }),
    },
  ];
}

export class Fixtures {
  readonly #player: Player;
  readonly #doors: Door[];

  /** The player must be at its start, where its doors are as the file has them. */
  constructor(player: Player) {
    this.#player = player;
    this.#doors = player.occluders().flatMap((occluder) => {
      const home = occluder.state();
      return home.door ? [{ occluder, home, ...shapeOf(home, player.world.up === "z" ? 2 : 1) }] : [];
    });
  }

  nearest(feet: Feet): Offer | undefined {
    const offers: Offer[] = [...this.#switches(feet), ...this.#climbs(feet)];
    return offers.sort((a, b) => a.distance - b.distance)[0];
  }

  /** False if he cannot reach it, as after an edit to the level. */
  apply({ kind, name, place, on }: Use, feet: Feet): boolean {
    const offset = ({ use }: Switch) => vector(use.place).distanceTo(vector(place));
    const [found] = this.#switches(feet)
      .filter((each) => each.use.kind === kind)
      .filter((each) => offset(each) < SAME_PLACE || (name !== null && each.use.name === name))
      .sort((a, b) => offset(a) - offset(b));
    found?.set(on);
    return found !== undefined;
  }

  #switches(feet: Feet): Switch[] {
    return [
      ...this.#doors.flatMap((door) => doorSwitch(door, feet)),
      ...this.#player.lamps().flatMap((lamp) => lampSwitch(lamp, feet)),
    ];
  }

  #climbs(feet: Feet): Offer[] {
    const { position } = feet;
    return this.#player.links().flatMap((link) => {
      const { name, enabled, walkable, oneWay, from, to } = link.state();
      const ends = [from, to].map((end) => feet.axes.toView(end));
      return (enabled && walkable ? (oneWay ? [0] : [0, 1]) : [])
        .filter((i) => ends[i].distanceTo(position) <= REACH && feet.isClear(position, ends[i]))
        .map((i) => ({
          label: `take ${name ?? "the link"}`,
          distance: ends[i].distanceTo(position),
          climbsTo: ends[1 - i],
        }));
    });
  }
}
