import type { Actor } from "./actor.js";
import { POSE, VALUE } from "./generated/abi.js";
import type { Link } from "./link.js";

const STRIDE = POSE.size / 8;
const [ACTOR, POSITION, FACING, VELOCITY] = [POSE.at.actor, POSE.at.position, POSE.at.facing, POSE.at.velocity].map(
  (offset) => offset / 8,
);

/**
 * A fixed list of actors whose poses go in and out in one call. Each array holds x, y, z for each actor in turn, and
 * starts with the actors' present values.
 */
export class Group {
  readonly actors: readonly Actor[];
  readonly positions: Float64Array;
  readonly facings: Float64Array;
  readonly velocities: Float64Array;
  readonly #link: Link;
  readonly #ids: BigUint64Array;
  /** The array of wary_pose, with its ids filled in once. */
  readonly #poses: Float64Array;

  /** @internal */
  constructor(link: Link, actors: readonly Actor[]) {
    this.#link = link;
    this.actors = [...actors];
    [this.positions, this.facings, this.velocities] = [0, 1, 2].map(() => new Float64Array(3 * actors.length));
    this.#ids = BigUint64Array.from(actors, (actor) => link.idOf("an actor", actor));
    const poses = new BigUint64Array(STRIDE * actors.length);
    this.#ids.forEach((id, i) => (poses[STRIDE * i + ACTOR] = id));
    this.#poses = new Float64Array(poses.buffer);
    this.readPoses();
  }

  /** Moves every actor to what the arrays hold. If one pose is bad, none is applied. */
  writePoses(): void {
    const link = this.#link;
    const count = this.actors.length;
    copyVectors(count, this.positions, 0, 3, this.#poses, POSITION, STRIDE);
    copyVectors(count, this.facings, 0, 3, this.#poses, FACING, STRIDE);
    copyVectors(count, this.velocities, 0, 3, this.#poses, VELOCITY, STRIDE);
    link.call(() => link.c.wary_poses_set(link.world, link.engine.putBytes(this.#poses), POSE.size, count));
  }

  /** Fills the arrays from the world. */
  readPoses(): void {
    const link = this.#link;
    const count = this.actors.length;
    link.engine.scope(() => {
      const block = link.engine.putBytes(this.#poses);
      link.check(link.c.wary_poses_get(link.world, block, POSE.size, count));
      const poses = new Float64Array(link.engine.bytes.buffer, block, this.#poses.length);
      copyVectors(count, poses, POSITION, STRIDE, this.positions, 0, 3);
      copyVectors(count, poses, FACING, STRIDE, this.facings, 0, 3);
      copyVectors(count, poses, VELOCITY, STRIDE, this.velocities, 0, 3);
    });
  }

  /** @internal Adds to the array rather than reading it afresh, which would lose moves that are not yet written. */
  shift(offset: readonly number[]): void {
    for (let i = 0; i < this.positions.length; i++) {
      this.positions[i] += offset[i % 3];
    }
  }

  /** One blackboard key of every actor, all of which must be observers. Flags are 0 or 1, stages 0 to 3, null 0. */
  readNumbers(key: string, into: Float64Array = new Float64Array(this.actors.length)): Float64Array {
    const link = this.#link;
    const count = this.actors.length;
    const call = (values: number) =>
      link.c.wary_blackboard_read(
        link.world,
        link.engine.putBytes(this.#ids),
        count,
        link.name(key),
        values,
        VALUE.size,
      );
    return link.fetch(count * VALUE.size, call, (values) => {
      for (let i = 0; i < count; i++) {
        into[i] = link.engine.double(values + i * VALUE.size + VALUE.at.number);
      }
      return into;
    });
  }
}

function copyVectors(
  count: number,
  source: Float64Array,
  from: number,
  fromStride: number,
  target: Float64Array,
  to: number,
  toStride: number,
): void {
  for (let i = 0; i < count; i++, from += fromStride, to += toStride) {
    target[to] = source[from];
    target[to + 1] = source[from + 1];
    target[to + 2] = source[from + 2];
  }
}
