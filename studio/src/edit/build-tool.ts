// The pointer in build mode. A drag shows an outline, and the scenario changes once, when it is let go.
import { type Vector2, Vector3 } from "three";
import type { Studio } from "../studio.ts";
import type { Floors } from "../view/floors.ts";
import type { Pen } from "../view/pen.ts";
import type { Drag, Tool } from "../view/pointer.ts";
import type { Viewport } from "../view/viewport.ts";
import type { Builder } from "./builder.ts";
import { drawHandles, drawOutline, drawPoint, type Handle, handleAt, HELD, REFUSED, thingAt } from "./handles.ts";
import { BOX_HEIGHT, footOf, hung, LAMP_HEIGHT, movedTo, sketch, stretchedTo, turnedTo } from "./shaping.ts";
import { isOn, type Thing } from "./things.ts";

/** With more things than these, only the selected actor's patrol has handles. */
const MOST_WITH_PATROLS = 200;
const SLAB_WIDTH = 8;

/** Such a box is a floor or a building. It must be selected before it moves, or there would be nowhere to pan by. */
const isSlab = ({ size }: Thing) => size !== undefined && Math.min(size.x, size.z) > SLAB_WIDTH;

export class BuildTool implements Tool {
  readonly #studio: Studio;
  readonly #viewport: Viewport;
  readonly #builder: Builder;
  /** What the drag would make; null while it is over no floor. */
  #ghost: Thing | null = null;

  constructor(studio: Studio, viewport: Viewport, builder: Builder) {
    this.#studio = studio;
    this.#viewport = viewport;
    this.#builder = builder;
  }

  press(pixel: Vector2): Drag | null {
    const builder = this.#builder;
    const { floors } = this.#viewport.level;
    const { handle, thing } = this.#grasped(pixel);
    const floor = builder.tool === "guard" || builder.tool === "box" ? this.#floorAt(pixel) : null;
    if (builder.selected && handle) {
      const drag = this.#dragHandle(builder.selected, handle);
      // The handle of the last lamp may lie just where the next one should go.
      return {
        ...drag,
        release: (moved) => (moved || builder.tool !== "lamp" ? drag.release(moved) : this.click(pixel)),
      };
    }
    if (thing && floors && (!isSlab(thing) || thing === builder.selected)) {
      builder.select(thing.path);
      return this.#dragThing(thing, pixel, floors);
    }
    return floor && (builder.tool === "guard" ? this.#dragNewGuard(floor) : this.#dragNewBox(floor));
  }

  click(pixel: Vector2): void {
    const builder = this.#builder;
    const { floors } = this.#viewport.level;
    const floor = this.#floorAt(pixel);
    if (builder.tool === "move") {
      builder.select(this.#grasped(pixel).thing?.path ?? null);
    } else if (!floor || !floors) {
      this.#refuse();
    } else if (builder.tool === "patrol") {
      builder.addPoint(floor);
    } else if (builder.tool === "lamp") {
      builder.addLamp(hung(floor, LAMP_HEIGHT, floors));
    } else if (builder.tool === "thief") {
      builder.placeThief(floor);
    }
  }

  cursor(pixel: Vector2): string {
    const { handle, thing } = this.#grasped(pixel);
    const { tool, selected } = this.#builder;
    if (handle || thing) {
      return thing && isSlab(thing) && thing !== selected ? "pointer" : "move";
    }
    return tool === "move" ? "" : this.#floorAt(pixel) ? "crosshair" : "not-allowed";
  }

  draw(pen: Pen): void {
    const { selected, actor } = this.#builder;
    const { pointer, level } = this.#viewport;
    const hovered = pointer.pixel && !pointer.isDragging && this.#grasped(pointer.pixel).thing;
    if (actor) {
      pen.line([actor.position, ...this.#routeOf(actor)], { color: HELD, width: 1.5, stroke: 0.8 });
    }
    this.#inView().forEach((thing) => thing.owner && drawPoint(pen, thing, thing.owner === actor));
    if (hovered && hovered !== selected) {
      drawOutline(pen, hovered, level.floors, "#ffffff", 0.6);
    }
    const held = pointer.isDragging ? this.#ghost : selected;
    if (held) {
      drawOutline(pen, held, level.floors, HELD);
      drawHandles(pen, held);
    } else if (pointer.isDragging && selected) {
      drawOutline(pen, selected, level.floors, REFUSED);
    }
  }

  /** As he will walk it, corners and all. */
  #routeOf({ name, node, points = [] }: Thing): Vector3[] {
    const { run } = this.#studio;
    const walker = run?.player.actor(name);
    const route = run && walker ? run.player.path(walker).map((point) => run.axes.toView(point)) : [];
    return isOn(node, "path", "loop") && points.length > 0 ? [...route, points[0].position] : route;
  }

  /** Those under the cut, with the points of their patrols. */
  #inView(): Thing[] {
    const { things, actor } = this.#builder;
    const all = things?.all ?? [];
    const points = (all.length > MOST_WITH_PATROLS ? [actor] : all).flatMap((thing) => thing?.points ?? []);
    const { cut } = this.#viewport.roofs.storey;
    return [...all, ...points].filter(({ kind, position }) => position.y - (kind === "lamp" ? LAMP_HEIGHT : 0) < cut);
  }

  /** Move takes hold of anything, and another tool of what it makes. */
  #grasped(pixel: Vector2): { handle?: Handle; thing?: Thing } {
    const { tool, selected } = this.#builder;
    const { rig } = this.#viewport;
    const kinds = { guard: ["actor"], patrol: ["actor", "point"], lamp: ["lamp"], box: ["box"], thief: ["actor"] };
    const suits = (thing: Thing) => tool === "move" || (tool !== null && kinds[tool].includes(thing.kind));
    const handle = selected && suits(selected) && tool !== "patrol" ? handleAt(selected, rig, pixel) : undefined;
    // Boxes are stacked and stood on, so the box tool holds only the one that is selected.
    const things = this.#inView().filter((thing) => suits(thing) && (tool !== "box" || thing === selected));
    return handle ? { handle } : { thing: thingAt(things, rig, pixel) };
  }

  #refuse(): void {
    const isCut = this.#viewport.roofs.storey.cut !== Infinity;
    this.#studio.tell(`There is no floor to stand on there.${isCut ? " For a higher storey, raise the Cut." : ""}`);
  }

  #floorAt(pixel: Vector2): Vector3 | null {
    const spot = this.#viewport.spotAt(pixel);
    return spot?.isFloor ? spot.point : null;
  }

  /** A box slides along its own height past other boxes, and past itself, rather than climb on them. */
  #floorForBox(pixel: Vector2, foot: Vector3): Vector3 | null {
    const spot = this.#viewport.spotAt(pixel);
    const under = this.#studio.run?.player.occluders().find(({ id }) => id === spot?.occluder);
    return spot?.isFloor && under?.state().shape !== "box" ? spot.point : this.#viewport.rig.unproject(pixel, foot.y);
  }

  /** `shape` gives the ghost for a pixel. Without `clicked`, a press that does not move changes nothing. */
  #drag(start: Thing, shape: (pixel: Vector2) => Thing | null, commit: (thing: Thing) => void, clicked = false): Drag {
    this.#ghost = start;
    return {
      move: (pixel) => (this.#ghost = shape(pixel)),
      release: (moved) => {
        if (!this.#ghost) {
          this.#refuse();
        } else if (moved || clicked) {
          commit(this.#ghost);
        }
      },
    };
  }

  #dragThing(thing: Thing, pressed: Vector2, floors: Floors): Drag {
    const foot = footOf(thing, floors);
    const offset = this.#viewport.rig.project(foot)?.sub(pressed);
    const shape = (pixel: Vector2) => {
      const at = offset ? pixel.clone().add(offset) : pixel;
      const floor = thing.size ? this.#floorForBox(at, foot) : this.#floorAt(at);
      return floor && movedTo(thing, foot, floor, floors);
    };
    return this.#drag(thing, shape, (moved) => this.#builder.change(thing, moved));
  }

  #dragHandle(thing: Thing, handle: Handle): Drag {
    const viewport = this.#viewport;
    const shape = (pixel: Vector2) => {
      const aim = thing.kind === "lamp" ? viewport.spotAt(pixel)?.point : undefined;
      const place = aim ?? viewport.rig.unproject(pixel, handle.place.y);
      return place && (handle.does === "turn" ? turnedTo(thing, place) : stretchedTo(thing, handle.opposite, place));
    };
    return this.#drag(thing, shape, (changed) => this.#builder.change(thing, changed));
  }

  #dragNewGuard(floor: Vector3): Drag {
    const facing = new Vector3(1, 0, 0);
    const guard = sketch("actor", floor, { direction: facing });
    const shape = (pixel: Vector2) => turnedTo(guard, this.#viewport.rig.unproject(pixel, floor.y) ?? floor);
    return this.#drag(guard, shape, ({ direction }) => this.#builder.addGuard(floor, direction ?? facing), true);
  }

  #dragNewBox(floor: Vector3): Drag {
    const crate = sketch("box", floor, { size: new Vector3(1, BOX_HEIGHT, 1) });
    const shape = (pixel: Vector2) => stretchedTo(crate, floor, this.#viewport.rig.unproject(pixel, floor.y) ?? floor);
    return this.#drag(crate, shape, (box) => this.#builder.edit((edits) => edits.addBox(box)), true);
  }
}
