// node town.js [AGENTS] steps the benchmark's town in wary and in Yuka, turn about in one process.
import { loadWary } from "wary";
import { YukaRival } from "../../../bench/yuka/rival.js";
import { STEP_SECONDS, Town, trianglesOf } from "../../../bench/yuka/town.js";

const WARM_UP = 150;
const ROUNDS = 15;
const STEPS_A_ROUND = 20;

const GUARD = {
  senses: {
    eyes: {
      type: "sight",
      range: 30,
      fov: 90,
      memory: 1,
      distance_curve: [
        [0, 1],
        [30, 0.2],
      ],
    },
  },
  awareness: { gain: 2, decay: 0.5, forget_delay: 0, aware_duration: 0 },
  selectors: { focus: { switch: { delta: 0.1 } } },
};

/** A whole frame's work: poses in, the step, and the events out as objects. */
class WaryTown {
  constructor(wary, town) {
    this.town = town;
    this.world = wary.createWorld();
    this.world.addOccluder({ mesh: this.world.addMesh({ vertices: trianglesOf(town.boxes) }) });
    const profile = this.world.addProfile("guard", GUARD);
    this.group = this.world.group(town.walkers.map((_, i) => this.world.addActor({ profile, team: `team ${i % 2}` })));
  }

  step() {
    const { positions, facings } = this.group;
    this.town.walkers.forEach(({ x, z, east, south }, i) => {
      positions[3 * i] = x;
      positions[3 * i + 2] = z;
      facings[3 * i] = east;
      facings[3 * i + 2] = south;
    });
    this.group.writePoses();
    this.world.step(STEP_SECONDS);
    this.events = this.world.events();
  }

  pairsSeen() {
    return this.group.actors.flatMap((actor) => actor.records()).filter(({ visible }) => visible).length;
  }
}

function millisecondsPerStep({ town, game }, steps) {
  let total = 0;
  for (let step = 0; step < steps; step++) {
    town.walk();
    const start = performance.now();
    game.step();
    total += performance.now() - start;
  }
  return total / steps;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const agents = Number(process.argv[2] ?? 1000);
const wary = await loadWary();
const sides = [(town) => new WaryTown(wary, town), (town) => new YukaRival(town)].map((create) => {
  const town = new Town(agents);
  return { town, game: create(town) };
});

sides.forEach((side) => millisecondsPerStep(side, WARM_UP));
const rounds = Array.from({ length: ROUNDS }, () => sides.map((side) => millisecondsPerStep(side, STEPS_A_ROUND)));
console.log(`${agents} agents, node ${process.version}, medians of ${ROUNDS} rounds of ${STEPS_A_ROUND} steps`);
for (const [i, name] of ["wary", "Yuka"].entries()) {
  console.log(
    `${name}  ${median(rounds.map((round) => round[i])).toFixed(3)} ms a step, ${sides[i].game.pairsSeen()} pairs in sight`,
  );
}
console.log(`wary is ${median(rounds.map(([ours, theirs]) => theirs / ours)).toFixed(1)} times as fast`);
