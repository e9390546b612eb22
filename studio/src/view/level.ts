// The occluders, light and ground of a run, as three.js objects.
import * as three from "three";
import type { Occluder, OccluderState, ZoneState } from "wary";
import type { Run } from "../play/run.ts";
import type { Coverage } from "./floor-grid.ts";
import { Floors, type Storey } from "./floors.ts";
import { levelMaterial, levelUniforms, MOST_ZONES } from "./level-material.ts";
import { LightMap } from "./light-map.ts";
import { EVERYWHERE, influenceOf } from "./lighting.ts";
import { type Shape, Shapes } from "./shapes.ts";

const MARGIN = 3;
/** How far beyond a level on the plane its lamps and its danger are painted. */
const SPILL = 200;
const SAMPLED_CORNERS = 2000;

export const widthOf = (box: three.Box3): number => box.getSize(new three.Vector3()).setY(0).length();

interface Placed {
  shape: Shape;
  object: three.Mesh;
  /** Only a shape with a name can be moved by a script, and only a door be opened. */
  isMovable: boolean;
}

export class LevelView {
  readonly object = new three.Group();
  readonly bounds = new three.Box3();
  /** Clips all that is above the storey's cut. */
  readonly cut = new three.Plane(new three.Vector3(0, -1, 0), 1e9);
  /** The ids of occluders that only dim the view. */
  readonly seeThrough = new Set<number>();
  zones: ZoneState[] = [];
  hasMesh = false;
  /** Null without a run. */
  floors: Floors | null = null;
  readonly #lightMap = new LightMap();
  readonly #uniforms = levelUniforms(this.#lightMap);
  readonly #solid = levelMaterial(this.#uniforms, [0.47, 0.52, 0.61]);
  readonly #veil = levelMaterial(this.#uniforms, [0.33, 0.6, 0.45], 0.55);
  readonly #door = levelMaterial(this.#uniforms, [0.72, 0.53, 0.3]);
  readonly #edges = new three.LineBasicMaterial({
    ...{ color: 0xaab6ca, transparent: true, opacity: 0.35 },
    clippingPlanes: [this.cut],
  });
  readonly #shapes = new Shapes();
  readonly #placed = new Map<Occluder, Placed>();
  readonly #occluders = new three.Group();
  readonly #plane = new three.Mesh(new three.PlaneGeometry().rotateX(-Math.PI / 2), this.#solid);
  #hasLamps = false;

  constructor() {
    this.#occluders.matrixAutoUpdate = false;
    this.object.add(this.#occluders, this.#plane);
  }

  /** `isAnother` is false for a new version of the same project. */
  show(run: Run | null, isAnother: boolean): void {
    this.#placed.clear();
    this.#occluders.clear();
    this.seeThrough.clear();
    this.hasMesh = false;
    this.object.visible = run !== null;
    this.floors = null;
    if (isAnother) {
      this.#lightMap.clear();
    }
    if (run) {
      this.#occluders.matrix.copy(run.axes.matrix);
      this.#occluders.updateMatrixWorld(true);
      this.#list(run);
      this.#measure(run);
    }
  }

  update(run: Run, { floor, cut }: Storey): void {
    const { replayProgress } = run.player;
    if (!replayProgress) {
      this.#placed.forEach(({ object, isMovable }, occluder) => isMovable && place(object, occluder.state()));
    } else if (this.#list(run)) {
      this.#measure(run);
    }
    const lamps = run.player.lamps();
    this.#hasLamps = lamps.length > 0;
    this.#uniforms.ceiling.value = this.cut.constant = Math.min(cut, 1e9);
    this.#uniforms.ground.value = this.floors?.plane ?? floor;
    this.#uniforms.ambient.value = run.world.ambient;
    const shapes = [...this.#placed.values()].flatMap(({ object, isMovable }) =>
      isMovable || replayProgress ? [object.position, object.quaternion, object.layers.mask] : [],
    );
    if (this.#hasLamps) {
      const level = { state: JSON.stringify([run.world.ambient, shapes, this.zones]), reach: EVERYWHERE };
      this.#lightMap.follow([level, ...lamps.map((lamp) => influenceOf(run, lamp))]);
    }
  }

  /** Its bounds; or if nearly all its corners are in a small part of them, as with a town on a plain, that part. */
  busiestPart(): three.Box3 {
    const corners = [...this.#placed.values()].flatMap(({ object, shape }) => {
      const { position } = shape.faces.attributes;
      const count = Math.min(position.count, SAMPLED_CORNERS);
      const corner = (i: number) => new three.Vector3().fromBufferAttribute(position, Math.floor(i));
      return Array.from({ length: count }, (_, i) => object.localToWorld(corner((i * position.count) / count)));
    });
    const [xs, zs] = (["x", "z"] as const).map((axis) => Float64Array.from(corners, (each) => each[axis]).sort());
    const [low, high] = [0.02, 0.98].map((share) => Math.floor(share * corners.length));
    const part = this.bounds.clone();
    Object.assign(part.min, { x: xs[low], z: zs[low] });
    Object.assign(part.max, { x: xs[high], z: zs[high] });
    return widthOf(part) < 0.3 * widthOf(this.bounds) ? part.expandByScalar(0.1 * widthOf(part)) : this.bounds;
  }

  /** What grids on the floor should cover, given the x and z of what is in view. */
  coverage(storey: Storey, view: three.Box2): Coverage | null {
    const { floors, bounds } = this;
    const [min, max] = [bounds.min, bounds.max].map(({ x, z }) => new three.Vector2(x, z));
    const level = new three.Box2(min, max).expandByScalar(floors?.plane === null ? 0 : SPILL);
    return floors && { floors, storey, view, level };
  }

  /** Paints as much of a change of light as fits in the time, and says whether the picture changed. */
  refreshLight(run: Run, coverage: Coverage, milliseconds: number): boolean {
    if (this.#hasLamps) {
      return this.#lightMap.refresh(run, coverage, milliseconds);
    }
    // Zones alone are painted exactly, without a map.
    const hadMap = this.#lightMap.texture.value !== null;
    this.#lightMap.clear();
    return hadMap;
  }

  /** Takes in the level as it is now, which in a recording may be anything. It tells whether it has outgrown its bounds. */
  #list(run: Run): boolean {
    const occluders = new Set(run.player.occluders());
    const added: three.Mesh[] = [];
    for (const [occluder, { object }] of this.#placed) {
      if (!occluders.has(occluder)) {
        object.removeFromParent();
        this.#placed.delete(occluder);
      }
    }
    for (const occluder of occluders) {
      const state = occluder.state();
      const shape = this.#shapes.of(run, state);
      let placed = this.#placed.get(occluder);
      if (placed?.shape !== shape) {
        placed?.object.removeFromParent();
        placed = { shape, object: this.#objectOf(shape), isMovable: state.door || state.name !== null };
        this.#placed.set(occluder, placed);
        added.push(placed.object);
        this.hasMesh ||= state.mesh !== null;
      }
      const isSeeThrough = (state.passesSightPerMeter ?? state.passesSight) > 0;
      placed.object.material = isSeeThrough ? this.#veil : state.door ? this.#door : this.#solid;
      this.seeThrough[isSeeThrough ? "add" : "delete"](occluder.id);
      place(placed.object, state);
    }
    this.#shapes.keepOnly(new Set([...this.#placed.values()].map(({ shape }) => shape)));
    this.zones = run.player.zones().map((zone) => zone.state());
    this.#paintZones(run);
    return added.some((object) => !this.bounds.containsBox(new three.Box3().setFromObject(object)));
  }

  #objectOf({ faces, edges }: Shape): three.Mesh {
    const object = new three.Mesh(faces, this.#solid);
    this.#occluders.add(edges ? object.add(new three.LineSegments(edges, this.#edges)) : object);
    return object;
  }

  #measure(run: Run): void {
    const { axes, roster, player } = run;
    this.bounds.setFromObject(this.#occluders);
    for (const { actor, index } of roster.members) {
      this.bounds.expandByPoint(axes.toView(roster.poses.positions, index));
      player.path(actor).forEach((point) => this.bounds.expandByPoint(axes.toView(point)));
    }
    if (this.bounds.isEmpty()) {
      this.bounds.expandByPoint(new three.Vector3());
    }
    const { x, z } = this.bounds.getSize(new three.Vector3());
    const { plane } = (this.floors = new Floors(run, this.bounds, this.hasMesh));
    this.#plane.visible = plane !== null;
    if (plane !== null) {
      const margin = (size: number) => Math.max(MARGIN, (24 - size) / 2);
      this.bounds.expandByVector(new three.Vector3(margin(x), 0, margin(z))).getCenter(this.#plane.position);
      this.#plane.position.y = plane - 0.02;
      this.#plane.scale.set(4 * x + 400, 1, 4 * z + 400);
    }
  }

  set pixelsPerMeter(scale: number) {
    this.#uniforms.gridStep.value = scale < 0.8 ? 100 : scale < 6 ? 10 : 2;
  }

  #paintZones({ axes }: Run): void {
    const { centers, extents, zoneCount } = this.#uniforms;
    const lights = this.zones.filter(({ kind }) => kind === "light").slice(-MOST_ZONES);
    lights.forEach(({ position, halfExtents, radius, shape, endless, level }, i) => {
      const center = axes.toView(position);
      const half = shape === "sphere" ? new three.Vector3().setScalar(axes.meters(radius)) : axes.toView(halfExtents);
      centers.value[i].set(center.x, center.y, center.z, level);
      extents.value[i].set(half.x, endless ? 1e12 : half.y, Math.abs(half.z), Number(shape === "sphere"));
    });
    zoneCount.value = lights.length;
  }
}

function place(object: three.Object3D, { position, rotation, enabled, door }: OccluderState): void {
  object.position.fromArray(position);
  object.quaternion.fromArray(rotation).normalize();
  // A door that is open leaves its outline.
  object.visible = enabled || door;
  object.layers.set(Number(!enabled));
}
