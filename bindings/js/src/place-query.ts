// Asking for a place once.
import type { Actor } from "./actor.js";
import type { Engine } from "./engine.js";
import { type PlaceCandidate, readPlaceCandidate } from "./explain.js";
import { WaryFile } from "./file.js";
import { PLACE_CANDIDATE, PLACE_QUERY_DEF } from "./generated/abi.js";
import type { PlaceSpec } from "./generated/specs.js";
import type { Link } from "./link.js";
import { textOfSpec, withoutFilePlace } from "./profiles.js";
import { putDef, vectorOf } from "./structs.js";
import { refuse, type VectorLike } from "./values.js";

export interface PlaceQuery {
  /** The centre, for a place with `around: "given"`. */
  around?: VectorLike | null;
  /** The target and only threat. By default, those that the actor remembers. */
  threat?: VectorLike | null;
  /** More candidates, beside the generator's. */
  points?: readonly VectorLike[];
}

const MOST_CACHED_PLACES = 32;
const ASSET_NAME = "query";

// Reading a place costs more than finding one, and a game asks for the same few again and again.
const filesByEngine = new WeakMap<Engine, Map<string, WaryFile>>();

function defOf(engine: Engine, place: string | PlaceSpec): number {
  const isSpec = typeof place === "object" && place !== null;
  const spec = isSpec || typeof place === "string" ? place : refuse("place", place, "a preset's name or an object");
  const text = textOfSpec({ wary: 1, places: { [ASSET_NAME]: spec } });
  const files = filesByEngine.get(engine) ?? new Map<string, WaryFile>();
  filesByEngine.set(engine, files);
  let file = files.get(text);
  if (!file) {
    file = withoutFilePlace("place", () => new WaryFile(engine, text));
    if (files.size >= MOST_CACHED_PLACES) {
      files.forEach((old) => old.dispose());
      files.clear();
    }
    files.set(text, file);
  }
  return file.def("place", ASSET_NAME);
}

/** @internal */
export function askForPlace(
  link: Link,
  actor: Actor,
  place: string | PlaceSpec,
  options: PlaceQuery,
): PlaceCandidate | null {
  const { c, engine } = link;
  const { size } = PLACE_CANDIDATE;
  const { points = [], ...circumstances } = options;
  const list: unknown[] = Array.isArray(points) ? points : refuse("points", points, "an array of vectors");
  const coordinates = new Float64Array(list.flatMap((point, i) => vectorOf(link, `points[${i}]`, point)));
  const find = (result: number) => {
    const query = putDef(link, PLACE_QUERY_DEF, c.wary_place_query_def_init, { ...circumstances, actor });
    const more = engine.putBytes(coordinates);
    return c.wary_place_find(link.world, defOf(engine, place), query, more, list.length, result, size);
  };
  const found = link.fetch(size, find, (result) => readPlaceCandidate(link, result));
  return found.chosen ? found : null;
}
