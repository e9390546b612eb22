// A town of square blocks, with townsfolk walking round them and a few thieves among them.

const BLOCK = 24;
const WALKERS_A_BLOCK = 14;
const WALKERS_A_THIEF = 25;

export function crowdScenario(count: number): string {
  let seed = 1;
  const between = (low: number, high: number) => {
    seed = (seed * 48271) % 2147483647;
    return Math.round(10 * (low + ((high - low) * seed) / 2147483647)) / 10;
  };
  const side = Math.ceil(Math.sqrt(count / WALKERS_A_BLOCK));
  const cornerOf = (block: number) => [BLOCK * (block % side), BLOCK * (Math.floor(block / side) % side)];
  const point = (...numbers: number[]) => `[${numbers.map((number) => Number(number.toFixed(1))).join(", ")}]`;

  const building = (block: number) => {
    const [x, z] = cornerOf(block);
    const low = point(x + between(5, 8), 0, z + between(5, 8));
    return `    - {min: ${low}, max: ${point(x + between(16, 19), between(4, 11), z + between(16, 19))}}`;
  };
  const walker = (index: number) => {
    const [x, z] = cornerOf(index);
    const near = between(0.5, 4);
    const far = BLOCK - near;
    const loop = [
      [near, near],
      [far, near],
      [far, far],
      [near, far],
    ].map(([dx, dz]) => [x + dx, z + dz]);
    const round = between(0, 1) < 0.5 ? loop : loop.reverse();
    round.push(...round.splice(0, Math.floor(between(0, 3.9))));
    const along = between(0.1, 0.9);
    const start = round[0].map((value, axis) => value + along * (round[3][axis] - value));
    const who =
      index % WALKERS_A_THIEF === 0
        ? `thief${index / WALKERS_A_THIEF + 1}: {team: thieves`
        : `citizen${index}: {profile: citizen, team: town`;
    const points = round.map((corner) => point(...corner)).join(", ");
    return `  ${who}, position: ${point(...start)}, path: {points: [${points}], speed: ${between(0.8, 1.8)}, loop: true}}`;
  };
  const lines = (length: number, line: (index: number) => string) =>
    Array.from({ length }, (_, i) => line(i)).join("\n");

  return `# A crowd. Zoom in and click anyone; their profile is in crowd-profiles.yaml.
wary: 1
include: [crowd-profiles.yaml]
duration: 60
rate: 30
level:
  boxes:
${lines(side * side, building)}
actors:
${lines(count, walker)}
`;
}
