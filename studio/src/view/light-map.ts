// The light over the floor, as the library works it out from the ambient, the zones and the lamps.
import * as three from "three";
import type { Run } from "../play/run.ts";

const MOST_CELLS = 40_000;
const SMALLEST_CELL = 0.15;
/** The light is read at chest height, since a shadow on the floor may be too low to hide anyone. */
export const CHEST = 1;
/** A light of 1 is this byte. A zone may be brighter. */
export const FULL_LIGHT = 200;

export class LightMap {
  readonly texture: three.DataTexture;
  /** The x and z of its corner, and its size along each. */
  readonly area: three.Vector4;
  readonly #run: Run;
  readonly #bytes: Uint8Array;
  readonly #columns: number;
  readonly #rows: number;
  #ground = 0;
  #scene = "";
  #nextRow = 0;
  #staleRows = 0;

  constructor(run: Run, { min, max }: three.Box3) {
    const [width, depth] = [max.x - min.x, max.z - min.z];
    const cell = Math.max(SMALLEST_CELL, Math.sqrt((width * depth) / MOST_CELLS), (width + depth) / 2000);
    this.#run = run;
    this.#columns = Math.ceil(width / cell) + 1;
    this.#rows = Math.ceil(depth / cell) + 1;
    this.#bytes = new Uint8Array(this.#columns * this.#rows).fill(byteOf(run.world.ambient));
    this.area = new three.Vector4(min.x, min.z, this.#columns * cell, this.#rows * cell);
    this.texture = new three.DataTexture(this.#bytes, this.#columns, this.#rows, three.RedFormat);
    this.texture.magFilter = this.texture.minFilter = three.LinearFilter;
  }

  /** Starts again if the storey has changed, or anything in `scene`, which says what the light depends on. */
  follow(ground: number, scene: string): void {
    if (scene !== this.#scene || Math.abs(ground - this.#ground) > 0.5) {
      [this.#ground, this.#scene, this.#staleRows] = [ground, scene, this.#rows];
    }
  }

  /** Works on as many rows as fit in the time, and says whether it did any. */
  refresh(milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    const wasStale = this.#staleRows > 0;
    for (; this.#staleRows > 0 && performance.now() < deadline; this.#staleRows--) {
      this.#readRow(this.#nextRow);
      this.#nextRow = (this.#nextRow + 1) % this.#rows;
      this.texture.needsUpdate = true;
    }
    return wasStale;
  }

  #readRow(row: number): void {
    const { axes, world } = this.#run;
    const cell = this.area.z / this.#columns;
    const place = new three.Vector3(0, this.#ground + CHEST, this.area.y + (row + 0.5) * cell);
    const positions = new Float64Array(3 * this.#columns);
    for (let column = 0; column < this.#columns; column++) {
      positions.set(axes.toWorld(place.setX(this.area.x + (column + 0.5) * cell)), 3 * column);
    }
    this.#bytes.set(world.lightAt(positions).map(byteOf), row * this.#columns);
  }
}

function byteOf(light: number): number {
  return Math.min(255, Math.round(FULL_LIGHT * light));
}
