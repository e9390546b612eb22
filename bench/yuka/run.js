// node run.js AGENTS WARM_UP STEPS prints Yuka's milliseconds per step, and the pairs in sight at the end.
import { YukaRival } from "./rival.js";
import { Town } from "./town.js";

const [agents = 1000, warmUp = 150, steps = 30] = process.argv.slice(2).map(Number);
const town = new Town(agents);
const rival = new YukaRival(town);
let milliseconds = 0;
for (let step = -warmUp; step < steps; step++) {
  town.walk();
  const start = performance.now();
  rival.step();
  milliseconds += step >= 0 ? performance.now() - start : 0;
}
console.log(milliseconds / steps, rival.pairsSeen());
