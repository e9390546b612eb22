// The danger map: tiles on the floor, coloured by the seconds that the library says an intruder could stand there.
import * as three from "three";
import type { Stage } from "wary";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import type { LevelView } from "./level.ts";

/** From the most dangerous to the least, and from light to dark. A blind spot is left bare. */
export const DANGER_BANDS = [
  { under: 0.75, color: "#fde68a", label: "0.75" },
  { under: 1.5, color: "#fb9b4f", label: "1.5" },
  { under: 3, color: "#de4968", label: "3" },
  { under: 6, color: "#9a2f84", label: "6" },
  { under: Infinity, color: "#51288a", label: "" },
];

const MOST_TILES = 20_000;
const SMALLEST_TILE = 0.25;
const TILES_A_CALL = 100;

const COLORS = DANGER_BANDS.map(({ color }) => new three.Color(color));

/** The floor under each place: on the storey of `height` if there is one, else the topmost. */
function floorsUnder(run: Run, { bounds }: LevelView, places: three.Vector3[], height: number): three.Vector3[] {
  const [bottom, top] = [bounds.min.y - 1, bounds.max.y + 1];
  const floorFrom = (place: three.Vector3, start: number) => {
    const [from, to] = [start, bottom].map((y) => run.axes.toWorld(place.clone().setY(y)));
    const [{ blocker, fraction }] = run.world.castRays([{ from, to }]);
    return blocker ? start + fraction * (bottom - start) : null;
  };
  return places.flatMap((place) => {
    const floor = floorFrom(place, height + 0.6) ?? floorFrom(place, top);
    return floor === null ? [] : [place.setY(floor)];
  });
}

export class DangerMap {
  readonly mesh: three.InstancedMesh<three.PlaneGeometry, three.MeshBasicMaterial>;
  /** The height of the storey that it maps. */
  readonly height: number;
  readonly #run: Run;
  readonly #tile: number;
  readonly #places: three.Vector3[];
  readonly #positions: Float64Array;
  readonly #seconds: Float64Array;
  readonly #matrix = new three.Matrix4();
  #next = 0;
  #stale = 0;

  constructor(run: Run, level: LevelView, height: number) {
    const { min, max } = level.bounds;
    const tile = Math.max(
      SMALLEST_TILE,
      Math.sqrt(((max.x - min.x) * (max.z - min.z)) / MOST_TILES),
      (max.x - min.x + max.z - min.z) / 2000,
    );
    const grid = [];
    for (let z = min.z + tile / 2; z < max.z; z += tile) {
      for (let x = min.x + tile / 2; x < max.x; x += tile) {
        grid.push(new three.Vector3(x, height, z));
      }
    }
    this.#run = run;
    this.#tile = tile;
    this.height = height;
    this.#places = level.hasMesh ? floorsUnder(run, level, grid, height) : grid;
    this.#positions = new Float64Array(this.#places.flatMap((place) => run.axes.toWorld(place)));
    this.#seconds = new Float64Array(this.#places.length).fill(NaN);
    const material = new three.MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false });
    this.mesh = new three.InstancedMesh(
      new three.PlaneGeometry(tile, tile).rotateX(-Math.PI / 2),
      material,
      this.#places.length,
    );
    this.mesh.frustumCulled = false;
    this.#places.forEach((_, index) => this.#paint(index, NaN));
    this.invalidate();
  }

  get isFresh(): boolean {
    return this.#stale <= 0;
  }

  invalidate(): void {
    this.#stale = this.#places.length;
  }

  /** Works on as many tiles as fit in the time; a large map takes several frames. */
  refresh({ actor }: Member, stage: Stage, milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    while (!this.isFresh && performance.now() < deadline) {
      const positions = this.#positions.subarray(3 * this.#next, 3 * (this.#next + TILES_A_CALL));
      const seconds = this.#run.world.exposure(actor, positions, stage);
      seconds.forEach((value, i) => this.#paint(this.#next + i, value));
      this.#stale -= seconds.length;
      this.#next = (this.#next + seconds.length) % this.#places.length;
    }
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) {
      this.mesh.instanceColor.needsUpdate = true;
    }
  }

  secondsAt({ x, z }: three.Vector3): number | undefined {
    const half = this.#tile / 2;
    return this.#seconds[
      this.#places.findIndex((place) => Math.abs(place.x - x) <= half && Math.abs(place.z - z) <= half)
    ];
  }

  dispose(): void {
    [this.mesh.removeFromParent(), this.mesh.geometry, this.mesh.material].forEach((part) => part.dispose());
  }

  #paint(index: number, seconds: number): void {
    const band = DANGER_BANDS.findIndex(({ under }) => seconds < under);
    const { x, y, z } = this.#places[index];
    const size = band < 0 ? 0 : 1;
    this.#seconds[index] = seconds;
    this.mesh.setMatrixAt(index, this.#matrix.makeScale(size, size, size).setPosition(x, y + 0.05, z));
    this.mesh.setColorAt(index, COLORS[Math.max(0, band)]);
  }
}
