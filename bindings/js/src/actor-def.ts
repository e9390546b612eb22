// An actor's fields, with the lists that the generated layout leaves out.
import { ACTOR_DEF, ATTRIBUTE, OFFSET, type WaryActorDef } from "./generated/abi.js";
import type { Link } from "./link.js";
import { offsetOf, readOffset, readStruct, writeStruct } from "./structs.js";
import { type Offset, type OffsetLike, type Options, refuse } from "./values.js";

export interface ActorState extends WaryActorDef {
  points: Offset[];
  tags: string[];
  attributes: Record<string, number>;
}

export interface ActorOptions extends Options<WaryActorDef> {
  /** What rays aim at: by default one point 1.2 m up, or 0.1 m for an item. */
  points?: readonly OffsetLike[];
  tags?: readonly string[];
  attributes?: Readonly<Record<string, number>>;
}

const { at } = ACTOR_DEF;

/** @internal */
export function writeActor(link: Link, def: number, { points, tags, attributes, ...plain }: ActorOptions): void {
  const { engine } = link;
  const setList = (pointer: number, counter: number, items: number, count: number) => {
    engine.setUint(def + pointer, items);
    engine.setUint(def + counter, count);
  };
  const listOf = <T>(field: string, list: readonly T[]): readonly T[] =>
    Array.isArray(list) ? (list as T[]) : refuse(field, list, "a list");
  writeStruct(link, ACTOR_DEF, def, plain);
  if (points) {
    const numbers = listOf("points", points).flatMap((point) => offsetOf("a point", point));
    setList(at.points, at.pointCount, engine.putBytes(new Float64Array(numbers)), points.length);
  }
  if (tags) {
    const texts = Uint32Array.from(listOf("tags", tags), (tag) => engine.putText(tag, "a tag"));
    setList(at.tags, at.tagCount, engine.putBytes(texts), tags.length);
  }
  if (attributes) {
    const entries = Object.entries(attributes);
    const items = engine.borrow(entries.length * ATTRIBUTE.size);
    entries.forEach(([name, value], i) => writeStruct(link, ATTRIBUTE, items + i * ATTRIBUTE.size, { name, value }));
    setList(at.attributes, at.attributeCount, items, entries.length);
  }
}

/** @internal */
export function readActor(link: Link, def: number): ActorState {
  const { engine } = link;
  const items = (pointer: number, counter: number, stride: number) =>
    Array.from({ length: engine.uint(def + counter) }, (_, i) => engine.uint(def + pointer) + i * stride);
  const attributes = items(at.attributes, at.attributeCount, ATTRIBUTE.size).map((a) => readStruct(link, ATTRIBUTE, a));
  return {
    ...readStruct(link, ACTOR_DEF, def),
    points: items(at.points, at.pointCount, OFFSET.size).map((point) => readOffset(engine, point)),
    tags: items(at.tags, at.tagCount, 4).map((tag) => engine.text(engine.uint(tag))),
    attributes: Object.fromEntries(attributes.map(({ name, value }) => [name ?? "", value])),
  };
}
