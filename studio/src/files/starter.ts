// A scenario to start from, for a level or a file of profiles that came without one.
import type { Vector3 } from "three";
import type { MeshParts, Wary } from "wary";
import { brief } from "../dom.ts";
import { standingPlaces } from "./standing-places.ts";

const GUARD = `profiles:
  guard: {extends: stealth_guard}
`;

const list = ({ x, y, z }: Vector3) => `[${brief(x)}, ${brief(y)}, ${brief(z)}]`;

export function starterScenario(
  level: { name: string; triangles: MeshParts } | undefined,
  profiles: { file: string; name: string } | undefined,
  wary: Wary,
): string {
  const { guard, facing, thief } = standingPlaces(wary, level?.triangles);
  const mesh = (name: string) => [
    "level:",
    "  meshes:",
    "    # `scale` is the metres in one of its units. Its walls pass little sound, so noises go round them.",
    `    - {file: ${JSON.stringify(name)}, scale: 1, passes_sound: 0.1}\n`,
  ];
  return [
    "# A start. Build (B) places guards, patrols, lamps and boxes by pointer, and this text follows.",
    "wary: 1",
    "duration: 60\n",
    profiles ? `include: [${JSON.stringify(profiles.file)}]\n` : GUARD,
    ...(level ? mesh(level.name) : []),
    "actors:",
    `  thief: {team: thieves, position: ${list(thief)}, points: [0.6, 1.2, 1.7]}`,
    "  guard:",
    `    profile: ${profiles ? JSON.stringify(profiles.name) : "guard"}`,
    "    team: guards",
    "    reacts: true",
    `    position: ${list(guard)}`,
    `    facing: ${list(facing)}\n`,
  ].join("\n");
}
