// The town of ../town.c, number for number: 40 m blocks of three buildings and two low walls, with about 17 other
// walkers within 30 m of each. Walkers with even and odd indices are the two teams.

export const STEP_SECONDS = 1 / 60;
export const BLOCK = 40;
export const BOXES_PER_BLOCK = 5;

const SPEED = 1.5;

// Bit k of a corner's number says whether it is high on axis k.
const BOX_CORNERS = [
  0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
];

/** The corners of the boxes' triangles: nine numbers to a triangle. */
export function trianglesOf(boxes) {
  const cornerOf = (box, corner) => [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? box.high : box.low)[axis]);
  return new Float32Array(boxes.flatMap((box) => BOX_CORNERS.flatMap((corner) => cornerOf(box, corner))));
}

export class Town {
  /** Block by block, each `{low: [x, y, z], high: [x, y, z]}`. */
  boxes = [];
  /** Each `{x, z, east, south}`: its position on the ground, and its facing. */
  walkers = [];
  #seed = 1n;

  constructor(count) {
    this.side = Math.max(BLOCK, Math.sqrt((count * Math.PI * 30 * 30) / 17));
    this.blocks = Math.ceil(this.side / BLOCK);
    for (let block = 0; block < this.blocks ** 2; block++) {
      this.#buildBlock((block % this.blocks) * BLOCK, Math.floor(block / this.blocks) * BLOCK);
    }
    while (this.walkers.length < count) {
      this.#tryWalker(this.#between(0, this.side), this.#between(0, this.side));
    }
  }

  /** Everyone turns a little and takes a step, or turns back from a wall. */
  walk() {
    for (const walker of this.walkers) {
      const east = walker.east * walker.turnCos - walker.south * walker.turnSin;
      const south = walker.east * walker.turnSin + walker.south * walker.turnCos;
      const x = walker.x + east * SPEED * STEP_SECONDS;
      const z = walker.z + south * SPEED * STEP_SECONDS;
      Object.assign(walker, this.#isOpen(x, z) ? { x, z, east, south } : { east: -east, south: -south });
    }
  }

  #between(low, high) {
    this.#seed = BigInt.asUintN(64, this.#seed * 6364136223846793005n + 1442695040888963407n);
    return low + (high - low) * (Number(this.#seed >> 11n) / 2 ** 53);
  }

  #addBox(x, z, width, depth, height) {
    const low = [x + this.#between(2, 18 - width), 0, z + this.#between(2, 18 - depth)];
    this.boxes.push({ low: low.map(Math.fround), high: [low[0] + width, height, low[2] + depth].map(Math.fround) });
  }

  #addBuilding(x, z) {
    this.#addBox(x, z, this.#between(6, 14), this.#between(6, 14), this.#between(4, 12));
  }

  #buildBlock(x, z) {
    this.#addBuilding(x, z);
    this.#addBuilding(x + 20, z);
    this.#addBuilding(x, z + 20);
    this.#addBox(x + 20, z + 20, 8, 0.4, this.#between(1, 1.5));
    this.#addBox(x + 20, z + 20, 0.4, 8, this.#between(1, 1.5));
  }

  #isOpen(x, z) {
    if (x < 0 || z < 0 || x >= this.side || z >= this.side) {
      return false;
    }
    const first = (Math.floor(z / BLOCK) * this.blocks + Math.floor(x / BLOCK)) * BOXES_PER_BLOCK;
    return this.boxes
      .slice(first, first + BOXES_PER_BLOCK)
      .every(({ low, high }) => x < low[0] - 0.3 || x > high[0] + 0.3 || z < low[2] - 0.3 || z > high[2] + 0.3);
  }

  #tryWalker(x, z) {
    if (this.#isOpen(x, z)) {
      const heading = this.#between(0, 2 * Math.PI);
      const turn = this.#between(-1, 1) * STEP_SECONDS;
      const [east, south] = [Math.cos(heading), Math.sin(heading)];
      this.walkers.push({ x, z, east, south, turnCos: Math.cos(turn), turnSin: Math.sin(turn) });
    }
  }
}
