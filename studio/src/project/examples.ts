import firefight from "../../../examples/firefight/firefight.yaml?raw";
import heist from "../../../examples/heist/heist.yaml?raw";
import museum from "../../../examples/heist/museum.obj?raw";
import crowdProfiles from "../../examples/crowd-profiles.yaml?raw";
import firstGuard from "../../examples/first-guard.yaml?raw";
import hound from "../../examples/hound.yaml?raw";
import manor from "../../examples/manor.yaml?raw";
import relay from "../../examples/relay.yaml?raw";
import type { Files } from "./bundle.ts";
import { crowdScenario } from "./crowd.ts";
import type { Example } from "./projects.ts";

function example(id: string, title: string, text: string, others: Files = {}): Example {
  return { id, title, entry: `${id}.yaml`, files: { [`${id}.yaml`]: text, ...others } };
}

export const EXAMPLES: Example[] = [
  example("heist", "The museum heist", heist, { "museum.obj": new TextEncoder().encode(museum).buffer }),
  example("manor", "The manor, yours to play", manor),
  example("first-guard", "One guard, light and cover", firstGuard),
  example("relay", "Passing the word", relay),
  example("hound", "A hound on the trail", hound),
  example("firefight", "A firefight, with cover and flanking", firefight),
  example("crowd", "A crowd of 5,000", crowdScenario(5000), { "crowd-profiles.yaml": crowdProfiles }),
];
