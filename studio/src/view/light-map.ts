// The light over the floor, as the library works it out from the ambient, the zones and the lamps.
import * as three from "three";
import { ifAnswered } from "../play/answers.ts";
import type { Run } from "../play/run.ts";
import { type Coverage, FloorGrid, Sweep } from "./floor-grid.ts";
import { changeBetween, EVERYWHERE, type Influence } from "./lighting.ts";

const FINENESS = { mostCells: 60_000, smallestCell: 0.1 };
/** The light is read at chest height, since a shadow on the floor may be too low to hide anyone. */
export const CHEST = 1;
/** A light of 1 is this byte. A zone may be brighter. */
export const FULL_LIGHT = 200;

const byteOf = (light: number) => Math.min(255, Math.round(FULL_LIGHT * light));

class Sheet {
  readonly grid: FloorGrid;
  readonly sweep: Sweep;
  readonly texture: three.DataTexture;
  readonly #bytes: Uint8Array;
  /** For each row, the x from which and to which it is out of date. */
  readonly #stale: [from: number, to: number][];

  constructor(coverage: Coverage, ambient: number) {
    const { columns, rows } = (this.grid = new FloorGrid(coverage, FINENESS));
    this.sweep = new Sweep(rows);
    this.#bytes = new Uint8Array(columns * rows).fill(byteOf(ambient));
    this.texture = new three.DataTexture(this.#bytes, columns, rows, three.RedFormat);
    this.texture.magFilter = this.texture.minFilter = three.LinearFilter;
    this.#stale = Array.from({ length: rows }, () => [Infinity, -Infinity]);
    this.invalidate(EVERYWHERE);
  }

  invalidate({ min, max }: three.Box2): void {
    const { area, cell } = this.grid;
    this.#stale.forEach(([from, to], row) => {
      const z = area.min.y + (row + 0.5) * cell;
      if (min.y <= z && z <= max.y) {
        this.#stale[row] = [Math.min(from, min.x), Math.max(to, max.x)];
        this.sweep.restart();
      }
    });
  }

  readRow({ axes, world }: Run, row: number, storeyFloor: number): void {
    const [from, to] = this.#stale[row];
    const places = from > to ? [] : this.grid.row(row);
    const first = places.findIndex(({ x }) => x >= from);
    const stale = places.filter(({ x }) => from <= x && x <= to);
    const positions = new Float64Array(3 * stale.length);
    stale.forEach((place, i) => {
      positions.set(axes.toWorld(place.setY((Number.isNaN(place.y) ? storeyFloor : place.y) + CHEST)), 3 * i);
    });
    this.#stale[row] = [Infinity, -Infinity];
    if (stale.length === 0) {
      return;
    }
    this.#bytes.set(ifAnswered(() => world.lightAt(positions).map(byteOf)) ?? [], row * this.grid.columns + first);
    this.texture.needsUpdate = true;
  }
}

export class LightMap {
  /** The x and z of its corner, and its size along each; all 0 while there is none. */
  readonly area = { value: new three.Vector4(0, 0, 0, 0) };
  readonly texture = { value: null as three.Texture | null };
  #shown: Sheet | null = null;
  /** After the view has moved or the level has changed, the old sheet shows until this one is whole. */
  #coming: Sheet | null = null;
  #influences: Influence[] = [];

  clear(): void {
    this.#coming?.texture.dispose();
    this.#coming = null;
    this.#show(null);
  }

  /** Notes where the light may have changed. */
  follow(influences: Influence[]): void {
    const area = changeBetween(this.#influences, influences);
    this.#influences = influences;
    [this.#coming, this.#shown].forEach((sheet) => sheet?.invalidate(area));
  }

  /** Works on as many rows as fit in the time, and says whether that changed the picture. */
  refresh(run: Run, coverage: Coverage, milliseconds: number): boolean {
    // One that is under way is finished first, or a view that kept moving would never get any.
    if (this.#coming ? !this.#coming.grid.isOf(coverage.floors) : !this.#shown?.grid.serves(coverage)) {
      this.#coming?.texture.dispose();
      this.#coming = new Sheet(coverage, run.world.ambient);
    }
    const sheet = this.#coming ?? this.#shown;
    if (!sheet || sheet.sweep.isFresh) {
      return false;
    }
    sheet.sweep.work(milliseconds, (row) => sheet.readRow(run, row, coverage.storey.floor));
    if (sheet === this.#coming && (sheet.sweep.hasCovered || !this.#shown)) {
      this.#coming = null;
      this.#show(sheet);
    }
    return sheet === this.#shown;
  }

  #show(sheet: Sheet | null): void {
    const { min, max } = sheet?.grid.area ?? new three.Box2(new three.Vector2(), new three.Vector2());
    this.#shown?.texture.dispose();
    this.#shown = sheet;
    this.texture.value = sheet?.texture ?? null;
    this.area.value.set(min.x, min.y, max.x - min.x, max.y - min.y);
  }
}
