import * as abi from "./generated/abi.js";
import type { GroundLink } from "./level.js";
import type { Link } from "./link.js";
import { longOf, numberOf, putDef, readDoubles, readStruct, writeStruct } from "./structs.js";
import type { Options, Vec3, VectorLike } from "./values.js";

/** A walk. Unless its `outcome` is "found", its `distance` is Infinity and it has no points. */
export interface Route extends abi.WaryRoute {
  points: abi.WaryWaypoint[];
}

// Enough for nearly every route, which then takes one search.
const USUAL_POINTS = 64;

/** Floors, and the openings between them, worked out from the occluders for walking and for sound. */
export class Ground {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
  }

  settings(): abi.WaryGroundDef {
    const link = this.#link;
    return link.get(abi.GROUND_DEF, (...into) => link.c.wary_ground_get(link.world, ...into));
  }

  /** What is left out keeps its value. */
  set(changes: Options<abi.WaryGroundDef>): void {
    const link = this.#link;
    link.call(() => {
      const def = putDef(link, abi.GROUND_DEF, link.c.wary_ground_def_init, this.settings());
      writeStruct(link, abi.GROUND_DEF, def, changes);
      return link.c.wary_ground_set(link.world, def);
    });
  }

  /** Caps the memory of its tiles, which starts at 64 MiB. No answer depends on it. */
  setMemory(bytes: number): void {
    this.#link.check(this.#link.c.wary_ground_set_memory(this.#link.world, longOf("bytes", bytes)));
  }

  /** Builds ahead of time, as on a loading screen: the region between two corners, or without them the whole level. */
  build(min?: VectorLike, max?: VectorLike): void {
    const link = this.#link;
    link.call(() => link.c.wary_ground_build(link.world, link.putVector("min", min), link.putVector("max", max)));
  }

  usage(): abi.WaryGroundUsage {
    const link = this.#link;
    return link.get(abi.GROUND_USAGE, (...into) => link.c.wary_ground_usage_get(link.world, ...into));
  }

  /** The point that one could stand on at or under a position, or null. */
  floor(position: VectorLike): Vec3 | null {
    const link = this.#link;
    return link.engine.scope(() => {
      const floor = link.engine.borrow(24);
      const status = link.c.wary_ground_floor(link.world, link.putVector("position", position), floor);
      if (status === abi.ENUMS.status_code.not_found) {
        return null;
      }
      link.check(status);
      return readDoubles(link.engine, floor, 3) as Vec3;
    });
  }

  /** The walk between two places, through doors and links. `maxDistance` bounds the cost where there is no way. */
  route(from: VectorLike, to: VectorLike, maxDistance = Infinity): Route {
    const link = this.#link;
    const { c, engine } = link;
    const { size } = abi.WAYPOINT;
    return engine.scope(() => {
      const question = [
        link.putVector("from", from),
        link.putVector("to", to),
        numberOf("maxDistance", maxDistance),
      ] as const;
      const [route, count] = [engine.borrow(abi.ROUTE.size), engine.borrow(4)];
      const search = (room: number): number => {
        const points = engine.borrow(room * size);
        link.check(c.wary_ground_route(link.world, ...question, route, abi.ROUTE.size, points, size, room, count));
        return engine.uint(count) > room ? search(engine.uint(count)) : points;
      };
      const first = search(USUAL_POINTS);
      const points = Array.from({ length: engine.uint(count) }, (_, i) =>
        readStruct(link, abi.WAYPOINT, first + i * size),
      );
      return { ...readStruct(link, abi.ROUTE, route), points };
    });
  }

  links(): GroundLink[] {
    return this.#link.all("link");
  }

  /** A ladder, a vent or another way that the shapes do not show. */
  addLink(options: Options<abi.WaryLinkDef>): GroundLink {
    const link = this.#link;
    return link.create("link", (id) =>
      link.c.wary_link_create(link.world, putDef(link, abi.LINK_DEF, link.c.wary_link_def_init, options), id),
    );
  }
}
