// Hand-played runs as short text, for the browser's storage. Steps that go on in the same way share one entry.
import type { Axis, Vec3 } from "wary";
import { Axes } from "./axes.ts";
import type { HandRun } from "./earlier-runs.ts";
import { GAITS, type Move, type Moves } from "./moves.ts";
import { flown } from "./stone.ts";

/** Well within what counts as being on track. */
const TOLERANCE = 0.005;
const MOST_STEPS = 10_000_000;

/** The moves from step `at` on, whose positions go from `position` by `stride` each. */
interface Stretch extends Move {
  at: number;
  count: number;
  stride?: Vec3;
}

const isVector = (value: unknown) => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
const rounded = (vector: number[], digits: number) => vector.map((value) => Number(value.toFixed(digits))) as Vec3;

function positionIn({ position, stride }: Stretch, index: number): Vec3 {
  return position.map((value, i) => value + index * (stride?.[i] ?? 0)) as Vec3;
}

function extend(stretch: Stretch, move: Move, step: number): boolean {
  const manner = ({ name, gait, heading, climbsTo }: Move) => JSON.stringify([name, gait, heading, climbsTo]);
  if (step !== stretch.at + stretch.count || move.use || move.stone?.age === 1 || manner(move) !== manner(stretch)) {
    return false;
  }
  stretch.stride ??= rounded(
    move.position.map((value, i) => value - stretch.position[i]),
    6,
  );
  const fits = positionIn(stretch, stretch.count).every((value, i) => Math.abs(value - move.position[i]) < TOLERANCE);
  stretch.count += Number(fits);
  return fits;
}

export function packRun({ rate, up, moves }: HandRun): string {
  const stretches: Stretch[] = [];
  moves.forEach((move, at) => {
    const last = stretches.at(-1);
    if (move && !(last && extend(last, move, at))) {
      const stone = move.stone?.age === 1 ? move.stone : undefined;
      stretches.push({ ...move, position: rounded(move.position, 6), stone, at, count: 1 });
    }
  });
  return JSON.stringify({ rate, up, stretches });
}

function isSound({ at, count, name, gait, heading, position, stride, climbsTo, stone, use }: Stretch): boolean {
  const optional = [stride, climbsTo].filter((vector) => vector !== undefined);
  const vectors = [
    heading,
    position,
    ...optional,
    ...(stone ? [stone.from, stone.to, stone.position] : []),
    ...(use ? [use.place] : []),
  ];
  return (
    [at, count].every((number) => Number.isInteger(number) && number >= 0) &&
    at + count <= MOST_STEPS &&
    typeof name === "string" &&
    Object.hasOwn(GAITS, gait) &&
    vectors.every(isVector)
  );
}

/** Null if the text is not a run. */
export function unpackRun(text: string): HandRun | null {
  try {
    const { rate, up, stretches } = JSON.parse(text) as { rate: number; up: Axis; stretches: Stretch[] };
    if (!(rate > 0) || stretches.length === 0 || !stretches.every(isSound)) {
      return null;
    }
    const [moves, axes] = [[] as Moves, new Axes(up)];
    for (const stretch of stretches) {
      const { at, count, name, gait, heading, climbsTo } = stretch;
      for (let i = 0; i < count; i++) {
        const previous = moves[at + i - 1];
        const inFlight = previous?.name === name ? flown(previous.stone, axes, rate) : undefined;
        const { stone = inFlight, use } = i === 0 ? stretch : { stone: undefined, use: undefined };
        moves[at + i] = { name, gait, heading, climbsTo, stone, use, position: positionIn(stretch, i) };
      }
    }
    return { rate, up, moves };
  } catch {
    return null;
  }
}
