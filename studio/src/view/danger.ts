// The danger map: tiles on the floor, coloured by the seconds that the library says an intruder could stand there.
import * as three from "three";
import type { Stage } from "wary";
import { ifAnswered } from "../play/answers.ts";
import type { Member } from "../play/roster.ts";
import type { Run } from "../play/run.ts";
import { type Coverage, FloorGrid, Sweep } from "./floor-grid.ts";

/** From the most dangerous to the least, and from light to dark. A blind spot is left bare. */
export const DANGER_BANDS = [
  { under: 0.75, color: "#fde68a", label: "0.75" },
  { under: 1.5, color: "#fb9b4f", label: "1.5" },
  { under: 3, color: "#de4968", label: "3" },
  { under: 6, color: "#9a2f84", label: "6" },
  { under: Infinity, color: "#51288a", label: "" },
];

const FINENESS = { mostCells: 25_000, smallestCell: 0.25 };
const COLORS = DANGER_BANDS.map(({ color }) => new three.Color(color));

export interface Question {
  run: Run;
  intruder: Member;
  stage: Stage;
}

/** The map is of where he might stand in the open, so one who is hidden at present is shown for the while. */
function whileShown<T>({ run, intruder: { actor } }: Question, ask: () => T): T {
  if (actor.state().perceivable) {
    return ask();
  }
  const before = run.world.checkpoint();
  try {
    actor.set({ perceivable: true });
    return ask();
  } finally {
    before.restore();
    before.dispose();
  }
}

function secondsAt({ run, intruder, stage }: Question, places: three.Vector3[]): Float64Array | undefined {
  const positions = places.flatMap((place) => run.axes.toWorld(place));
  return ifAnswered(() => run.world.exposure(intruder.actor, positions, stage));
}

/** At this very place, and not at the middle of its tile. NaN if a recording cannot tell. */
export function dangerAt(question: Question, place: three.Vector3): number {
  return whileShown(question, () => secondsAt(question, [place])?.[0] ?? NaN);
}

export class DangerMap {
  readonly mesh: three.InstancedMesh<three.PlaneGeometry, three.MeshBasicMaterial>;
  readonly grid: FloorGrid;
  readonly sweep: Sweep;
  /** The rows that need rays which the recorded game never answered. */
  readonly #unanswered = new Set<number>();
  readonly #matrix = new three.Matrix4();

  constructor(coverage: Coverage, cut: three.Plane) {
    const { cell, columns, rows } = (this.grid = new FloorGrid(coverage, FINENESS));
    this.sweep = new Sweep(rows);
    this.mesh = new three.InstancedMesh(
      new three.PlaneGeometry(cell, cell).rotateX(-Math.PI / 2),
      new three.MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false, clippingPlanes: [cut] }),
      columns * rows,
    );
    this.mesh.frustumCulled = false;
    for (let index = 0; index < columns * rows; index++) {
      this.#paint(index, new three.Vector3(), NaN);
    }
  }

  get isAnswered(): boolean {
    return this.#unanswered.size === 0;
  }

  /** Works on as many tiles as fit in the time; a large map takes several frames. */
  refresh(question: Question, milliseconds: number): void {
    whileShown(question, () => this.sweep.work(milliseconds, (row) => this.#readRow(question, row)));
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) {
      this.mesh.instanceColor.needsUpdate = true;
    }
  }

  dispose(): void {
    [this.mesh.removeFromParent(), this.mesh.geometry, this.mesh.material].forEach((part) => part.dispose());
  }

  #readRow(question: Question, row: number): void {
    const tiles = this.grid
      .row(row)
      .map((place, column) => ({ place, index: row * this.grid.columns + column }))
      .filter(({ place }) => !Number.isNaN(place.y));
    const seconds = secondsAt(
      question,
      tiles.map(({ place }) => place),
    );
    this.#unanswered[seconds ? "delete" : "add"](row);
    tiles.forEach(({ place, index }, i) => this.#paint(index, place, seconds?.[i] ?? NaN));
  }

  #paint(index: number, { x, y, z }: three.Vector3, seconds: number): void {
    const band = DANGER_BANDS.findIndex(({ under }) => seconds < under);
    const size = band < 0 ? 0 : 1;
    // A wide tile must be higher, to clear a slope.
    this.#matrix.makeScale(size, size, size).setPosition(x, y + 0.2 * Math.min(1, this.grid.cell), z);
    this.mesh.setMatrixAt(index, this.#matrix);
    this.mesh.setColorAt(index, COLORS[Math.max(0, band)]);
  }
}
