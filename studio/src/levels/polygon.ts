// Cuts polygons into the same triangles as cli/mesh/polygon.c, in the same order, by clipping ears.

/** A corner of what is left of the polygon, which is flattened so that it runs anticlockwise. */
class Corner {
  before: Corner = this;
  after: Corner = this;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly index: number,
  ) {}
}

/** Above 0 for a turn to the left. */
const turn = (a: Corner, b: Corner, c: Corner) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const turnAt = (corner: Corner) => turn(corner.before, corner, corner.after);
const coincide = (a: Corner, b: Corner) => a.x === b.x && a.y === b.y;

/** Returns the first corner of the ring. */
function flatten(points: Float64Array, first: number, count: number): Corner {
  const along = (corner: number, axis: number) => points[3 * (first + corner) + (axis % 3)];
  const reach = (corner: number, axis: number) => along(corner, axis) - along(0, axis);
  const normal = [0, 0, 0];
  for (let i = 1; i + 1 < count; i++) {
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] += reach(i, axis + 1) * reach(i + 1, axis + 2) - reach(i, axis + 2) * reach(i + 1, axis + 1);
    }
  }
  let facing = Math.abs(normal[1]) > Math.abs(normal[0]) ? 1 : 0;
  facing = Math.abs(normal[2]) > Math.abs(normal[facing]) ? 2 : facing;
  const sign = normal[facing] < 0 ? -1 : 1;
  const ring: Corner[] = [];
  for (let i = 0; i < count; i++) {
    ring.push(new Corner(sign * along(i, facing + 1), along(i, facing + 2), first + i));
  }
  ring.forEach((corner, i) => {
    corner.after = ring[(i + 1) % count];
    corner.after.before = corner;
  });
  return ring[0];
}

/** A polygon with a hole passes some points twice, and those do not spoil an ear that they are corners of. */
function isEar(b: Corner): boolean {
  const { before: a, after: c } = b;
  if (!(turn(a, b, c) > 0)) {
    return false;
  }
  for (let other = c.after; other !== a; other = other.after) {
    const isInside = turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
    if (isInside && !coincide(other, a) && !coincide(other, b) && !coincide(other, c)) {
      return false;
    }
  }
  return true;
}

/** Without an ear, what is left is flat or crosses itself, and the corner that changes it least goes next. */
function nextToClip(start: Corner): Corner {
  let [flattest, at] = [start, start];
  do {
    if (isEar(at)) {
      return at;
    }
    flattest = Math.abs(turnAt(at)) < Math.abs(turnAt(flattest)) ? at : flattest;
    at = at.after;
  } while (at !== start);
  return flattest;
}

/** Adds the triangles of the polygon whose corners are `count` points from `first` on. Points and lines add none. */
export function addPolygon(indices: number[], points: Float64Array, first: number, count: number): void {
  if (count === 3) {
    indices.push(first, first + 1, first + 2);
  } else if (count > 3) {
    let start = flatten(points, first, count).after;
    for (let left = count; left > 2; left--) {
      const { before, index, after } = left === 3 ? start : nextToClip(start);
      indices.push(before.index, index, after.index);
      before.after = start = after;
      after.before = before;
    }
  }
}
