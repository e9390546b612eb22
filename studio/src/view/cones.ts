// View cones as fans on the floor, cut short where the library's rays are blocked.
import { BufferGeometry, Color, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { Drawing } from "wary";
import { ifAnswered } from "../play/answers.ts";
import { UP } from "../play/axes.ts";
import type { Run } from "../play/run.ts";

const DEGREES_A_RAY = 2;

/** The share of a line that can be seen along. Behind a hedge or smoke, the real blocker is found by halving. */
function clearShare(run: Run, { observer }: Drawing, from: Vector3, to: Vector3, seeThrough: Set<number>): number {
  const cast = (share: number) =>
    run.world.castRays([
      { from: run.axes.toWorld(from), to: run.axes.toWorld(from.clone().lerp(to, share)), observer },
    ])[0];
  const { transmission, blocker, fraction } = cast(1);
  if (transmission > 0 || !seeThrough.has(blocker)) {
    return transmission > 0 ? 1 : fraction;
  }
  let [clear, blocked] = [fraction, 1];
  for (let i = 0; i < 7; i++) {
    const middle = (clear + blocked) / 2;
    [clear, blocked] = cast(middle).transmission > 0 ? [middle, blocked] : [clear, middle];
  }
  return clear;
}

/** A cone starts at the observer's position or at its eye, but is always shown at the height of its feet. */
export function coneApex(run: Run, { from, observer }: Drawing): Vector3 {
  return run.axes.toView(from).setY(run.axes.toView(observer?.state().position ?? from).y);
}

/**
 * The cone's outline at the height of the observer's feet; what blocks it is judged at its eye. It is whole if that
 * takes rays which a recorded game never answered.
 */
export function coneOutline(run: Run, cone: Drawing, seeThrough: Set<number>): Vector3[] {
  const apex = coneApex(run, cone);
  const facing = run.axes.toView(cone.to).setY(0).setLength(run.axes.meters(cone.radius));
  const eye = apex.clone().addScaledVector(UP, cone.observer?.state().eye.up ?? 0);
  const rays = Math.max(1, Math.ceil(cone.fov / DEGREES_A_RAY));
  const ways = Array.from({ length: rays + 1 }, (_, i) =>
    facing.clone().applyAxisAngle(UP, ((i / rays - 0.5) * cone.fov * Math.PI) / 180),
  );
  const shares = ifAnswered(() => ways.map((way) => clearShare(run, cone, eye, eye.clone().add(way), seeThrough)));
  const rim = ways.map((way, i) => apex.clone().addScaledVector(way, shares?.[i] ?? 1));
  return cone.fov < 360 ? [apex, ...rim] : rim;
}

/** The fans of the 3D view, which walls in front of them must hide. */
export class Fans {
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false, side: DoubleSide }),
  );
  #positions: number[] = [];
  #colors: number[] = [];

  add(apex: Vector3, outline: Vector3[], color: string, opacity: number): void {
    const paint = [...new Color(color), opacity];
    for (const { x, y, z } of outline.slice(1).flatMap((point, i) => [apex, outline[i], point])) {
      this.#positions.push(x, y + 0.08, z);
      this.#colors.push(...paint);
    }
  }

  /** Shows what was added since the last call. */
  flush(): void {
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 4));
    [this.#positions, this.#colors] = [[], []];
  }
}
