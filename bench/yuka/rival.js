// The town's perception in Yuka, set up for speed: a spatial index for each team, and for each agent a list of only
// the obstacles near it.
import { CellSpacePartitioning, GameEntity, MemorySystem, MeshGeometry, Vector3, Vision } from "yuka";
import { STEP_SECONDS, trianglesOf } from "./town.js";

const RANGE = 30;
const COS_HALF_FOV = Math.SQRT1_2;
const EYE = 1.6;
const CHEST = 1.2;
const RELIST_AFTER = 2; // metres walked before an agent's obstacles are listed again
const CELL = 45; // a query visits every cell, so they are larger than the range

class Obstacle extends GameEntity {
  constructor(box) {
    super();
    this.box = box;
    this.geometry = new MeshGeometry(trianglesOf([box]));
    this.placement = this.worldMatrix.clone();
  }

  // Yuka's rays have no end, so only the closest hit tells whether the obstacle comes before the target.
  lineOfSightTest(ray, intersection) {
    return ray.intersectsAABB(this.geometry.aabb)
      ? this.geometry.intersectRay(ray, this.placement, true, intersection)
      : null;
  }

  distanceFrom({ x, z }) {
    const { low, high } = this.box;
    return Math.hypot(Math.max(low[0] - x, 0, x - high[0]), Math.max(low[2] - z, 0, z - high[2]));
  }
}

class Agent extends GameEntity {
  cell = -1;
  focus = null;
  chest = new Vector3();
  listedAt = new Vector3(Infinity, 0, 0);
  memory = new MemorySystem(this);
  vision = new Vision(this);

  constructor(walker, team) {
    super();
    this.walker = walker;
    this.team = team;
  }
}

export class YukaRival {
  #time = 0;
  #neighbours = [];

  /** It reads the town's walkers at each step; walking them is the caller's job. */
  constructor(town) {
    const cells = Math.ceil(town.side / CELL);
    // Yuka's index is centred on the origin, so the town is moved there.
    this.shift = town.side / 2;
    const centred = ([x, y, z]) => [x - this.shift, y, z - this.shift];
    this.obstacles = town.boxes.map(({ low, high }) => new Obstacle({ low: centred(low), high: centred(high) }));
    this.indices = [0, 1].map(() => new CellSpacePartitioning(town.side, 10, town.side, cells, 1, cells));
    this.agents = town.walkers.map((walker, index) => new Agent(walker, index % 2));
  }

  step() {
    this.#time += STEP_SECONDS;
    for (const agent of this.agents) {
      this.#place(agent);
    }
    for (const agent of this.agents) {
      this.#look(agent);
      this.#think(agent);
    }
  }

  /** How many targets are in sight, over all agents. */
  pairsSeen() {
    return this.agents.reduce((sum, agent) => sum + agent.memory.records.filter((record) => record.visible).length, 0);
  }

  #place(agent) {
    const { x, z, east, south } = agent.walker;
    agent.position.set(x - this.shift, EYE, z - this.shift);
    agent.chest.set(x - this.shift, CHEST, z - this.shift);
    agent.rotation.fromEuler(0, Math.atan2(east, south), 0);
    agent.cell = this.indices[agent.team].updateEntity(agent, agent.cell);
    if (agent.position.squaredDistanceTo(agent.listedAt) > RELIST_AFTER ** 2) {
      agent.listedAt.copy(agent.position);
      agent.vision.obstacles = this.obstacles
        .filter((obstacle) => obstacle.distanceFrom(agent.position) <= RANGE + RELIST_AFTER)
        .sort((a, b) => a.distanceFrom(agent.position) - b.distanceFrom(agent.position));
    }
  }

  // Range and cone are tested here, on the ground as wary does, which is also quicker than leaving them to Vision.
  #look(agent) {
    for (const record of agent.memory.records) {
      record.visible = false;
    }
    for (const other of this.indices[1 - agent.team].query(agent.position, RANGE, this.#neighbours)) {
      const x = other.position.x - agent.position.x;
      const z = other.position.z - agent.position.z;
      const distance = Math.sqrt(x * x + z * z);
      const inCone = distance <= RANGE && x * agent.walker.east + z * agent.walker.south >= COS_HALF_FOV * distance;
      if (inCone && agent.vision.visible(other.chest)) {
        this.#notice(agent.memory, other, distance);
      }
    }
  }

  #notice(memory, other, distance) {
    const record = memory.getRecord(other) ?? memory.createRecord(other).getRecord(other);
    record.meter ??= 0;
    record.score = 1 - (0.8 * distance) / RANGE;
    record.visible = true;
    record.timeLastSensed = this.#time;
    record.lastSensedPosition.copy(other.position);
  }

  #think(agent) {
    const { records } = agent.memory;
    let best = -1;
    let focus = null;
    for (let i = records.length - 1; i >= 0; i--) {
      const record = records[i];
      record.meter = Math.min(1, Math.max(0, record.meter + (record.visible ? 2 * record.score : -0.5) * STEP_SECONDS));
      if (this.#time - record.timeLastSensed >= agent.memory.memorySpan) {
        record.score = 0;
      }
      const rank = record.score + (record.visible ? 2 : 0) + (record.entity === agent.focus ? 0.1 : 0);
      if (record.score === 0 && record.meter === 0) {
        agent.memory.deleteRecord(record.entity);
      } else if (rank > best) {
        best = rank;
        focus = record.entity;
      }
    }
    agent.focus = focus;
  }
}
