// A scenario to start from, for a level or a file of profiles that came without one.
import { Triangle, Vector3 } from "three";
import type { MeshPart, MeshParts } from "wary";
import { brief } from "../dom.ts";

const APART = 12;

const GUARD = `profiles:
  guard:
    senses:
      eyes: {type: sight, range: 20, fov: 100, distance_curve: [[4, 1], [20, 0.3]]}
      ears: {type: hearing}
    awareness: {gain: 0.6}
`;

function facesOf({ vertices, indices }: MeshPart) {
  const corners = Array.from(indices ?? [], (index) => new Vector3().fromArray(vertices, 3 * index));
  return Array.from({ length: corners.length / 3 }, (_, face) => {
    const triangle = new Triangle(...corners.slice(3 * face, 3 * face + 3));
    const isFloor = triangle.getNormal(new Vector3()).y > 0.9;
    return { middle: triangle.getMidpoint(new Vector3()), room: isFloor ? triangle.getArea() : 0 };
  });
}

/** The middle of the widest piece of floor, and another place on that storey. */
function standingPlaces({ parts }: MeshParts): [Vector3, Vector3] {
  const faces = parts.flatMap(facesOf);
  const [{ middle: first }, ...rest] = faces.sort((a, b) => b.room - a.room).slice(0, 200);
  const misfit = ({ middle, room }: (typeof faces)[number]) =>
    Math.abs(middle.distanceTo(first) - APART) + 10 * Math.abs(middle.y - first.y) + (room > 0 ? 0 : 1000);
  return [first, rest.sort((a, b) => misfit(a) - misfit(b))[0]?.middle ?? first.clone().setX(first.x + APART)];
}

export function starterScenario(
  level?: { name: string; triangles: MeshParts },
  profiles?: { file: string; name: string },
): string {
  const [guard, thief] = level ? standingPlaces(level.triangles) : [new Vector3(), new Vector3(APART, 0, 0)];
  const facing = thief.clone().sub(guard).setY(0);
  const list = (vector: Vector3) =>
    `[${vector
      .toArray()
      .map((value) => brief(value))
      .join(", ")}]`;
  return [
    "# A start. The corner of the view shows the position under the pointer, for placing more actors.",
    "wary: 1",
    "duration: 60\n",
    profiles ? `include: [${JSON.stringify(profiles.file)}]\n` : GUARD,
    ...(level ? ["level:", `  meshes: [{file: ${JSON.stringify(level.name)}, scale: 1}]\n`] : []),
    "actors:",
    "  guard:",
    `    profile: ${profiles ? JSON.stringify(profiles.name) : "guard"}`,
    "    team: guards",
    `    position: ${list(guard)}`,
    `    facing: ${list(facing.length() > 0.1 ? facing.normalize() : new Vector3(1, 0, 0))}`,
    `  thief: {team: thieves, position: ${list(thief)}, points: [0.6, 1.2, 1.7]}\n`,
  ].join("\n");
}
