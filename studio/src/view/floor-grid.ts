// Square cells over the part of the floor that is in view, which grow finer as the view zooms in.
import { Box2, Vector2, Vector3 } from "three";
import type { Floors, Storey } from "./floors.ts";

/** Sizes that read well in a legend, in metres. */
const SIZES = [0.1, 0.15, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 50, 100, 1000, 1e6];
/** The share of the view that is added on each side, so that a little panning needs no new grid. */
const MARGIN = 0.15;

/** What a grid should cover. The boxes are of x and z. */
export interface Coverage {
  floors: Floors;
  storey: Storey;
  view: Box2;
  level: Box2;
}

export interface Fineness {
  mostCells: number;
  smallestCell: number;
}

function layoutOf({ view, level }: Coverage, { mostCells, smallestCell }: Fineness): { area: Box2; cell: number } {
  const area = view.clone().expandByVector(view.getSize(new Vector2()).multiplyScalar(MARGIN)).intersect(level);
  const { x, y } = area.getSize(new Vector2());
  const least = Math.max(smallestCell, Math.sqrt((x * y) / mostCells), (x + y) / 2000);
  const cell = SIZES.find((size) => size >= least) ?? least;
  const snapped = area.isEmpty() ? new Box2(level.min.clone(), level.min.clone().addScalar(cell)) : area;
  snapped.min.divideScalar(cell).floor().multiplyScalar(cell);
  snapped.max.divideScalar(cell).ceil().multiplyScalar(cell);
  return { area: snapped, cell };
}

export class FloorGrid {
  readonly area: Box2;
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  readonly #floors: Floors;
  readonly #storey: Storey;
  readonly #fineness: Fineness;
  readonly #heights: Float64Array[] = [];

  constructor(coverage: Coverage, fineness: Fineness) {
    ({ area: this.area, cell: this.cell } = layoutOf(coverage, fineness));
    const { x, y } = this.area.getSize(new Vector2()).divideScalar(this.cell).round().max(new Vector2(1, 1));
    [this.columns, this.rows] = [x, y];
    this.#floors = coverage.floors;
    this.#storey = { ...coverage.storey };
    this.#fineness = fineness;
  }

  isOf(floors: Floors): boolean {
    return floors === this.#floors;
  }

  /** Whether it will still do. */
  serves(coverage: Coverage): boolean {
    const { floors, storey, view, level } = coverage;
    const shown = view.clone().intersect(level);
    const isNear = (a: number, b: number) => a === b || Math.abs(a - b) < 1;
    return (
      this.isOf(floors) &&
      (floors.plane !== null || (isNear(storey.floor, this.#storey.floor) && isNear(storey.cut, this.#storey.cut))) &&
      (shown.isEmpty() || (this.area.containsBox(shown) && layoutOf(coverage, this.#fineness).cell >= this.cell))
    );
  }

  /** The middle of each cell of a row, on the floor. Its height is NaN where there is none. */
  row(row: number): Vector3[] {
    const { min } = this.area;
    const [xOf, z] = [(column: number) => min.x + (column + 0.5) * this.cell, min.y + (row + 0.5) * this.cell];
    this.#heights[row] ??= Float64Array.from({ length: this.columns }, (_, column) =>
      this.#floors.heightAt(xOf(column), z, this.#storey),
    );
    return Array.from(this.#heights[row], (height, column) => new Vector3(xOf(column), height, z));
  }
}

/** Goes round a grid's rows, a frame's worth at a time, until each has been done since the last change. */
export class Sweep {
  readonly #rows: number;
  #next = 0;
  #stale: number;
  /** Whether every row has been done once. */
  hasCovered = false;

  constructor(rows: number) {
    this.#rows = this.#stale = rows;
  }

  get isFresh(): boolean {
    return this.#stale === 0;
  }

  restart(): void {
    this.#stale = this.#rows;
  }

  work(milliseconds: number, doRow: (row: number) => void): void {
    for (const deadline = performance.now() + milliseconds; !this.isFresh && performance.now() < deadline;) {
      doRow(this.#next);
      this.#stale--;
      this.#next = (this.#next + 1) % this.#rows;
      this.hasCovered ||= this.#next === 0;
    }
  }
}
