// The occluders, light and ground of a run, as three.js objects.
import * as three from "three";
import type { Lamp, Occluder, OccluderState, ZoneState } from "wary";
import type { Run } from "../play/run.ts";
import { levelMaterial, levelUniforms, MOST_ZONES } from "./level-material.ts";
import { LightMap } from "./light-map.ts";

/** How high something endless is drawn. */
const TALL = 2.5;
const MARGIN = 3;
/** How far beyond the level its lamps are painted. */
const LIGHT_SPILL = 8;

export class LevelView {
  readonly object = new three.Group();
  readonly bounds = new three.Box3();
  readonly zones: ZoneState[];
  /** The ids of occluders that only dim the view. */
  readonly seeThrough = new Set<number>();
  readonly hasMesh: boolean;
  readonly #run: Run;
  readonly #uniforms = levelUniforms();
  readonly #cut = new three.Plane(new three.Vector3(0, -1, 0), 1e9);
  readonly #solid = levelMaterial(this.#uniforms, [0.47, 0.52, 0.61]);
  readonly #veil = levelMaterial(this.#uniforms, [0.33, 0.6, 0.45], 0.55);
  readonly #edges = new three.LineBasicMaterial({
    color: 0xaab6ca,
    transparent: true,
    opacity: 0.35,
    clippingPlanes: [this.#cut],
  });
  /** Only a shape with a name can be moved by a script. */
  readonly #movable = new Map<Occluder, three.Object3D>();
  readonly #lamps: Lamp[];
  /** Zones alone are painted exactly, without one. */
  readonly #lightMap: LightMap | null;

  constructor(run: Run) {
    this.#run = run;
    this.zones = run.player.zones().map((zone) => zone.state());
    const shapes = new three.Group().applyQuaternion(new three.Quaternion().setFromRotationMatrix(run.axes.matrix));
    const occluders = run.player.occluders().map((occluder) => ({ occluder, state: occluder.state() }));
    this.hasMesh = occluders.some(({ state }) => state.mesh);
    for (const { occluder, state } of occluders) {
      const shape = this.#shape(state);
      shapes.add(shape);
      if (state.name) {
        this.#movable.set(occluder, shape);
      }
      if (isSeeThrough(state)) {
        this.seeThrough.add(occluder.id);
      }
    }
    this.object.add(shapes);
    this.#measure();
    this.#light();
    this.#lamps = run.player.lamps();
    this.#lightMap = this.#lamps.length > 0 ? new LightMap(run, this.bounds.clone().expandByScalar(LIGHT_SPILL)) : null;
    if (this.#lightMap) {
      this.#uniforms.lightMap.value = this.#lightMap.texture;
      this.#uniforms.lightArea.value = this.#lightMap.area;
    }
  }

  /** Hides everything above a height, to look under a roof. */
  set ceiling(height: number) {
    this.#uniforms.ceiling.value = this.#cut.constant = height;
  }

  /** The height that is painted as floor. */
  set ground(height: number) {
    this.#uniforms.ground.value = this.hasMesh ? height : Math.min(0, height);
  }

  update(): void {
    this.#movable.forEach((shape, occluder) => place(shape, occluder.state()));
    this.#uniforms.ambient.value = this.#run.world.ambient;
    this.#lightMap?.follow(this.#uniforms.ground.value, this.#lighting());
  }

  /** Paints as much of a change of light as fits in the time, and says whether there was any to paint. */
  refreshLight(milliseconds: number): boolean {
    return this.#lightMap?.refresh(milliseconds) ?? false;
  }

  dispose(): void {
    this.object.removeFromParent().traverse((child) => (child as Partial<three.Mesh>).geometry?.dispose());
    [this.#solid, this.#veil, this.#edges].forEach((material) => material.dispose());
    this.#lightMap?.texture.dispose();
  }

  /** All that the light depends on and a run can change, as text to compare. */
  #lighting(): string {
    const lamps = this.#lamps.map((lamp) => {
      const { carrier, ...state } = lamp.state();
      const holder = state.enabled && carrier?.exists ? carrier.state() : null;
      return [state, holder?.position, holder?.facing];
    });
    const shapes = [...this.#movable.values()].map(({ position, quaternion, visible }) => [
      position,
      quaternion,
      visible,
    ]);
    return JSON.stringify([this.#run.world.ambient, lamps, shapes]);
  }

  #shape(state: OccluderState): three.Object3D {
    const geometry = this.#geometry(state);
    const shape = new three.Mesh(geometry, isSeeThrough(state) ? this.#veil : this.#solid);
    // Seen from above, a wall without thickness has nothing but its edges.
    if (state.shape !== "sphere" && (geometry.index?.count ?? 0) < 300_000) {
      shape.add(new three.LineSegments(new three.EdgesGeometry(geometry, 35), this.#edges));
    }
    return place(shape, state);
  }

  #geometry({ shape, mesh, halfExtents, radius, endless, ...wall }: OccluderState): three.BufferGeometry {
    const { axes, player } = this.#run;
    const standUp = (geometry: three.BufferGeometry) =>
      geometry.translate(0, TALL / 2, 0).applyMatrix4(axes.matrix.clone().invert());
    const triangles = mesh && player.triangles(mesh);
    if (triangles) {
      const positions = new three.BufferAttribute(triangles.vertices, 3);
      return new three.BufferGeometry()
        .setAttribute("position", positions)
        .setIndex(new three.BufferAttribute(triangles.indices, 1));
    }
    if (shape === "wall") {
      const [from, to] = [axes.toView(wall.from).setY(0), axes.toView(wall.to).setY(0)];
      const slab = new three.BoxGeometry(from.distanceTo(to), TALL, 0.2).rotateY(
        Math.atan2(from.z - to.z, to.x - from.x),
      );
      return standUp(slab.translate((from.x + to.x) / 2, 0, (from.z + to.z) / 2));
    }
    if (shape === "sphere") {
      return endless
        ? standUp(new three.CylinderGeometry(radius, radius, TALL, 32))
        : new three.SphereGeometry(radius, 32, 16);
    }
    const { x, z } = axes.toView(halfExtents);
    return endless
      ? standUp(new three.BoxGeometry(2 * x, TALL, 2 * Math.abs(z)))
      : new three.BoxGeometry(...halfExtents.map((half) => 2 * half));
  }

  #measure(): void {
    const { axes, roster, player } = this.#run;
    this.bounds.setFromObject(this.object);
    for (const { actor, index } of roster.members) {
      this.bounds.expandByPoint(axes.toView(roster.poses.positions, index));
      player.path(actor).forEach((point) => this.bounds.expandByPoint(axes.toView(point)));
    }
    if (this.bounds.isEmpty()) {
      this.bounds.expandByPoint(new three.Vector3());
    }
    const { x, z } = this.bounds.getSize(new three.Vector3());
    this.#uniforms.gridStep.value = Math.max(x, z) > 150 ? 10 : 2;
    if (!this.hasMesh) {
      const margin = (size: number) => Math.max(MARGIN, (24 - size) / 2);
      const floor = new three.Mesh(
        new three.PlaneGeometry(4 * x + 400, 4 * z + 400).rotateX(-Math.PI / 2),
        this.#solid,
      );
      this.bounds.expandByVector(new three.Vector3(margin(x), 0, margin(z))).getCenter(floor.position);
      floor.position.y = -0.02;
      this.object.add(floor);
    }
  }

  #light(): void {
    const { centers, extents, zoneCount } = this.#uniforms;
    const lights = this.zones.filter(({ kind }) => kind === "light").slice(-MOST_ZONES);
    lights.forEach(({ position, halfExtents, radius, shape, endless, level }, i) => {
      const center = this.#run.axes.toView(position);
      const half = shape === "sphere" ? new three.Vector3().setScalar(radius) : this.#run.axes.toView(halfExtents);
      centers.value[i].set(center.x, center.y, center.z, level);
      extents.value[i].set(half.x, endless ? 1e12 : half.y, Math.abs(half.z), Number(shape === "sphere"));
    });
    zoneCount.value = lights.length;
  }
}

function isSeeThrough({ passesSight, passesSightPerMeter }: OccluderState): boolean {
  return (passesSightPerMeter ?? passesSight) > 0;
}

function place(shape: three.Object3D, { position, rotation, enabled }: OccluderState): three.Object3D {
  shape.position.fromArray(position);
  shape.quaternion.fromArray(rotation).normalize();
  shape.visible = enabled;
  return shape;
}
