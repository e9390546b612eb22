// Finds where on a level a first guard and thief belong: among its walls, on a floor that leads somewhere.
// The widest floor will not do, since that is often a roof, or the country round a town.
import { Triangle, Vector3 } from "three";
import type { MeshParts, Wary, World } from "wary";
import { raised } from "../play/axes.ts";

export interface StandingPlaces {
  guard: Vector3;
  facing: Vector3;
  thief: Vector3;
}

/** Walls are counted in columns this wide, as far as `AROUND` of them from a floor. */
const COLUMN = 2;
const AROUND = 7;
const MOST_SAMPLES = 1500;
const MOST_TRIED = 16;
const APART = 12;
const WAYS = Array.from({ length: 12 }, (_, i) => new Vector3().setFromCylindricalCoords(1, (i * Math.PI) / 6, 0));

const columnOf = (x: number, z: number) => `${x} ${z}`;

function columnsAlong(from: Vector3, to: Vector3): string[] {
  const steps = Math.min(2 * AROUND, Math.ceil(Math.hypot(to.x - from.x, to.z - from.z) / COLUMN));
  return Array.from({ length: steps }, (_, i) => {
    const { x, z } = from.clone().lerp(to, i / steps);
    return columnOf(Math.floor(x / COLUMN), Math.floor(z / COLUMN));
  });
}

function trianglesOf({ parts }: MeshParts): Triangle[] {
  return parts.flatMap(({ vertices, indices }) => {
    const corners = Array.from(indices ?? [], (index) => new Vector3().fromArray(vertices, 3 * index));
    return Array.from({ length: corners.length / 3 }, (_, i) => new Triangle(...corners.slice(3 * i, 3 * i + 3)));
  });
}

/** How many of the columns round a place have an upright wall at the height of a man's chest. Detail does not count. */
function wallCounter(walls: Triangle[]): (place: Vector3) => number {
  const columns = new Map<string, { low: number; high: number }[]>();
  for (const { a, b, c } of walls) {
    const span = { low: Math.min(a.y, b.y, c.y), high: Math.max(a.y, b.y, c.y) };
    const keys = [a, b, c].flatMap((from, i, corners) => columnsAlong(from, corners[(i + 1) % 3]));
    for (const key of new Set(keys)) {
      columns
        .set(key, columns.get(key) ?? [])
        .get(key)
        ?.push(span);
    }
  }
  return ({ x, y, z }) => {
    let count = 0;
    for (let i = -AROUND; i <= AROUND; i++) {
      for (let j = -AROUND; j <= AROUND; j++) {
        const spans = columns.get(columnOf(Math.floor(x / COLUMN) + i, Math.floor(z / COLUMN) + j));
        count += Number(spans?.some(({ low, high }) => low < y + 1.2 && high > y + 1.2) ?? false);
      }
    }
    return count;
  };
}

/** Floors, the most walled first, and among equals the nearest to the middle of the level. */
function likelyFloors(level: MeshParts): Vector3[] {
  const triangles = trianglesOf(level);
  const slopeOf = (triangle: Triangle) => Math.abs(triangle.getNormal(new Vector3()).y);
  const wallsRound = wallCounter(triangles.filter((triangle) => slopeOf(triangle) < 0.05));
  const floors = triangles
    .filter((triangle) => slopeOf(triangle) > 0.85 && triangle.getArea() > 0.02)
    .map((triangle) => triangle.getMidpoint(new Vector3()));
  const middle = floors.reduce((sum, floor) => sum.add(floor), new Vector3()).divideScalar(floors.length);
  const stride = Math.ceil(floors.length / MOST_SAMPLES);
  return floors
    .filter((_, i) => i % stride === 0)
    .map((floor) => ({ floor, walls: wallsRound(floor), away: floor.distanceTo(middle) }))
    .sort((a, b) => b.walls - a.walls || a.away - b.away)
    .map(({ floor }) => floor);
}

/** How far one can go from a place at a height, up to a limit. */
function freeLength(world: World, from: Vector3, way: Vector3, most: number): number {
  const [ray] = world.castRays([{ from, to: from.clone().addScaledVector(way, most), purpose: "solid" }]);
  return ray.transmission > 0 ? most : ray.fraction * most;
}

/** The floor near a point, if it is the level's own and a body has room on it. */
function roomyFloor(world: World, near: Vector3): Vector3 | null {
  const found = world.ground.floor(raised(near, 1));
  const floor = found && new Vector3(...found);
  const isRoomy = (place: Vector3) =>
    freeLength(world, raised(place, 0.5), new Vector3(0, -1, 0), 1) < 1 &&
    WAYS.every((way) => freeLength(world, raised(place, 0.9), way, 0.6) === 0.6);
  return floor && isRoomy(floor) ? floor : null;
}

/** The places round about that can be walked to. */
function walksFrom(world: World, start: Vector3): Vector3[] {
  const ends = [APART / 4, APART / 2, APART].flatMap((distance) =>
    WAYS.flatMap((way) => roomyFloor(world, start.clone().addScaledVector(way, distance)) ?? []),
  );
  return ends.filter((end) => world.ground.route(start, end, 4 * APART).outcome === "found");
}

/** The guard looks down his longest view, and the thief starts where that does not show him. */
function arrange(world: World, guard: Vector3, walks: Vector3[]): StandingPlaces {
  const eye = raised(guard, 1.6);
  const views = WAYS.map((way) => freeLength(world, eye, way, 3 * APART));
  const facing = WAYS[views.indexOf(Math.max(...views))];
  const safety = (place: Vector3) => {
    const way = raised(place, 1.2).sub(eye);
    const distance = way.length();
    const isHidden = way.normalize().dot(facing) < -0.2 || freeLength(world, eye, way, distance) < distance;
    return Math.min(distance, APART) + (isHidden ? APART : 0) - Math.abs(place.y - guard.y);
  };
  return { guard, facing, thief: walks.reduce((best, place) => (safety(place) > safety(best) ? place : best)) };
}

function bestOf(world: World, floors: Vector3[]): StandingPlaces | undefined {
  const tried: { floor: Vector3; walks: Vector3[] }[] = [];
  for (const near of floors) {
    const floor = tried.every((each) => each.floor.distanceTo(near) > APART / 3) && roomyFloor(world, near);
    if (floor && tried.push({ floor, walks: walksFrom(world, floor) }) === MOST_TRIED) {
      break;
    }
  }
  // A little more room is not worth leaving the walls for.
  const enough = 0.75 * Math.max(...tried.map(({ walks }) => walks.length));
  const best = tried.find(({ walks }) => walks.length >= Math.max(1, enough));
  return best && arrange(world, best.floor, best.walks);
}

/** Without a level, or on one that has no floor of its own, they stand on the ground's plane. */
export function standingPlaces(wary: Wary, level?: MeshParts): StandingPlaces {
  const onPlane = { guard: new Vector3(), facing: new Vector3(1, 0, 0), thief: new Vector3(-APART, 0, 0) };
  if (!level) {
    return onPlane;
  }
  const file = wary.parse("{wary: 1, duration: 1, level: {meshes: [{file: level.obj}]}, actors: {one: {}}}");
  try {
    return bestOf(file.play({ readMesh: () => level }).world, likelyFloors(level)) ?? onPlane;
  } finally {
    file.dispose();
  }
}
