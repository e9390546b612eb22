import {
  LAMP_DEF,
  LINK_DEF,
  OCCLUDER_DEF,
  type WaryLampDef,
  type WaryLinkDef,
  type WaryOccluderDef,
  type WaryZoneDef,
  ZONE_DEF,
} from "./generated/abi.js";
import { Handle } from "./handle.js";
import type { Link } from "./link.js";
import { quaternionOf, writeStruct } from "./structs.js";
import type { Layout, Options, QuatLike, VectorLike } from "./values.js";

/** Triangles that any number of occluders can place. */
export class Mesh extends Handle {
  /** For drawing: those of its triangles that have an area, in no set order, as 9 coordinates each. */
  triangles(): Float32Array {
    const { link } = this;
    const { engine } = link;
    const list = (...into: [corners: number, room: number, count: number]) =>
      link.c.wary_mesh_triangles(link.world, this.key, ...into);
    const count = link.fetch(
      4,
      (counter) => list(0, 0, counter),
      (counter) => engine.uint(counter),
    );
    const copy = (corners: number) => new Float32Array(engine.bytes.buffer, corners, 9 * count).slice();
    return link.fetch(36 * count, (corners) => list(corners, count, engine.borrow(4)), copy);
  }

  /** Refused while an occluder places it. */
  remove(): void {
    this.link.check(this.link.c.wary_mesh_destroy(this.link.world, this.key));
  }
}

/** A box, sphere, wall or placed mesh that blocks sight and sound. */
export class Occluder extends Handle {
  state(): WaryOccluderDef {
    const { link } = this;
    return link.get(OCCLUDER_DEF, (...into) => link.c.wary_occluder_get(link.world, this.key, ...into));
  }

  set(changes: Options<WaryOccluderDef>): void {
    update(this, OCCLUDER_DEF, this.link.c.wary_occluder_get, this.link.c.wary_occluder_update, changes);
  }

  /** Moves and turns it, without rebuilding any mesh. What is left out keeps its value. */
  place(position?: VectorLike | null, rotation?: QuatLike | null): void {
    const { link } = this;
    link.call(() => {
      const turn = rotation ? link.engine.putBytes(new Float64Array(quaternionOf("rotation", rotation))) : 0;
      return link.c.wary_occluder_place(link.world, this.key, link.putVector("position", position), turn);
    });
  }

  remove(): void {
    this.link.check(this.link.c.wary_occluder_destroy(this.link.world, this.key));
  }
}

/** A box or sphere of light or din. */
export class Zone extends Handle {
  state(): WaryZoneDef {
    const { link } = this;
    return link.get(ZONE_DEF, (...into) => link.c.wary_zone_get(link.world, this.key, ...into));
  }

  set(changes: Options<WaryZoneDef>): void {
    update(this, ZONE_DEF, this.link.c.wary_zone_get, this.link.c.wary_zone_update, changes);
  }

  remove(): void {
    this.link.check(this.link.c.wary_zone_destroy(this.link.world, this.key));
  }
}

/** A point, spot or sun, which adds to the light and casts shadows. */
export class Lamp extends Handle {
  state(): WaryLampDef {
    const { link } = this;
    return link.get(LAMP_DEF, (...into) => link.c.wary_lamp_get(link.world, this.key, ...into));
  }

  /** Dims it, puts it out with `enabled: false`, or hands it to a `carrier`. */
  set(changes: Options<WaryLampDef>): void {
    update(this, LAMP_DEF, this.link.c.wary_lamp_get, this.link.c.wary_lamp_update, changes);
  }

  /** Moves and turns it. What is left out keeps its value. A carried lamp is put down, by default just where it is. */
  place(position?: VectorLike | null, direction?: VectorLike | null): void {
    const { link } = this;
    link.call(() =>
      link.c.wary_lamp_place(
        link.world,
        this.key,
        link.putVector("position", position),
        link.putVector("direction", direction),
      ),
    );
  }

  remove(): void {
    this.link.check(this.link.c.wary_lamp_destroy(this.link.world, this.key));
  }
}

/** A ladder, a vent or another way that the shapes do not show. */
export class GroundLink extends Handle {
  state(): WaryLinkDef {
    const { link } = this;
    return link.get(LINK_DEF, (...into) => link.c.wary_link_get(link.world, this.key, ...into));
  }

  set(changes: Options<WaryLinkDef>): void {
    update(this, LINK_DEF, this.link.c.wary_link_get, this.link.c.wary_link_update, changes);
  }

  remove(): void {
    this.link.check(this.link.c.wary_link_destroy(this.link.world, this.key));
  }
}

function update<T>(
  { link, key }: Handle,
  layout: Layout<T>,
  get: Link["c"]["wary_zone_get"],
  put: Link["c"]["wary_zone_update"],
  changes: Options<T>,
): void {
  link.call(() => {
    const def = link.engine.borrow(layout.size);
    link.check(get(link.world, key, def, layout.size));
    writeStruct(link, layout, def, changes);
    return put(link.world, key, def);
  });
}
