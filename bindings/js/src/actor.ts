import { type ActorOptions, type ActorState, readActor, writeActor } from "./actor-def.js";
import { Blackboard } from "./blackboard.js";
import {
  type Candidate,
  type Explanation,
  explain,
  pairOf,
  type PlaceCandidate,
  plansOf,
  rank,
  rankPlaces,
} from "./explain.js";
import * as abi from "./generated/abi.js";
import { Handle } from "./handle.js";
import { numberOf, orNull, putDef, readDoubles, readStruct } from "./structs.js";
import { wordOf } from "./engine.js";
import type { Options, Vec3, VectorLike } from "./values.js";

/** All that one observer knows of one target. */
export interface MemoryRecord extends abi.WaryRecord {
  observer: Actor;
  target: Actor;
}

/** One observer's part in a search. */
export interface Search extends abi.WarySearch {
  target: Actor;
  leader: Actor;
}

export interface RelayOptions extends Omit<Options<abi.WaryMessageDef>, "from"> {
  /** By default, its friends within `radius`. */
  to?: readonly Actor[];
}

/**
 * Anything that senses or is sensed; with a profile it is an observer. A target that is only a noise from nobody
 * is an Actor too, named "?1", "?2"..., whose `exists` is false.
 */
export class Actor extends Handle {
  #name: string | null = null;

  get exists(): boolean {
    return this.link.c.wary_actor_exists(this.link.world, this.key) !== 0;
  }

  /** For a target that is only a noise from nobody, the 1 of "?1"; otherwise 0. Each observer counts its own. */
  get unknownNumber(): number {
    return this.link.c.wary_unknown_number(this.key);
  }

  /** It keeps its name when it is removed, for the events that follow. In a replay it is the replay's name for it. */
  get name(): string {
    const { c, engine, replay } = this.link;
    const unknown = this.unknownNumber;
    const inReplay = replay ? engine.text(c.wary_replay_name(replay, this.key)) : "";
    this.#name = inReplay || (this.exists ? this.state().name : this.#name);
    return unknown ? `?${unknown}` : (this.#name ?? `actor ${this.id}`);
  }

  get blackboard(): Blackboard {
    return new Blackboard(this);
  }

  /** A copy of every field. */
  state(): ActorState {
    const { link } = this;
    const get = (def: number) => link.c.wary_actor_get(link.world, this.key, def, abi.ACTOR_DEF.size);
    return link.fetch(abi.ACTOR_DEF.size, get, (def) => readActor(link, def));
  }

  /** Changes the fields that are given. An observer keeps what it knows. */
  set(changes: ActorOptions): void {
    const { link } = this;
    link.call(() => {
      const def = link.engine.borrow(abi.ACTOR_DEF.size);
      link.check(link.c.wary_actor_get(link.world, this.key, def, abi.ACTOR_DEF.size));
      writeActor(link, def, changes);
      return link.c.wary_actor_update(link.world, this.key, def);
    });
  }

  /** What is left out keeps its value. To move many actors, use a Group. */
  move(position?: VectorLike | null, facing?: VectorLike | null, velocity?: VectorLike | null): void {
    const { link } = this;
    link.call(() => {
      const vectors = Object.entries({ position, facing, velocity }).map(([key, value]) => link.putVector(key, value));
      return link.c.wary_actor_move(link.world, this.key, vectors[0], vectors[1], vectors[2]);
    });
  }

  /** Ends every contact, record and choice that names it; their events come with the next step's. */
  remove(): void {
    this.#name = this.name;
    this.link.check(this.link.c.wary_actor_destroy(this.link.world, this.key));
  }

  attribute(name: string): number | null {
    const { link } = this;
    const get = (value: number) => link.c.wary_actor_get_attribute(link.world, this.key, link.name(name), value);
    return link.fetch(8, get, (value) => orNull(link.engine.double(value)));
  }

  /** Null removes it. */
  setAttribute(name: string, value: number | null): void {
    const { link } = this;
    link.check(
      link.c.wary_actor_set_attribute(link.world, this.key, link.name(name), numberOf(name, value ?? abi.UNSET)),
    );
  }

  /** Whether it has this tag or one below it: "pickup" for "pickup.health". */
  hasTag(tag: string): boolean {
    return this.link.c.wary_actor_has_tag(this.link.world, this.key, this.link.name(tag)) !== 0;
  }

  enableSense(sense: string, enabled: boolean): void {
    const { link } = this;
    link.check(link.c.wary_actor_enable_sense(link.world, this.key, link.name(sense), enabled ? 1 : 0));
  }

  /** The light that sight finds on it, before its camouflage: the value for a light gem. */
  light(): number {
    const { link } = this;
    const get = (light: number) => link.c.wary_actor_light(link.world, this.key, light);
    return link.fetch(8, get, (light) => link.engine.double(light));
  }

  /** What each lamp that has it in range gives it, and what casts a shadow. */
  explainLamps(): abi.WaryLampReport[] {
    const { link } = this;
    return link.structs(abi.LAMP_REPORT, (...into) => link.c.wary_explain_lamps(link.world, this.key, ...into));
  }

  /**
   * Fog of war. For each position (x, y, z, ...), the strength with which its sight would see a point `height` metres
   * above it; 0 where it would not.
   */
  sees(positions: ArrayLike<number>, height = 0): Float64Array {
    const { link } = this;
    return link.perPosition(positions, (points, ...into) =>
      link.c.wary_observer_sees(link.world, this.key, points, numberOf("height", height), ...into),
    );
  }

  relationTo(target: Actor): { relation: abi.Relation; gain: number } {
    const { link } = this;
    const get = (result: number) => link.c.wary_relation_get(...this.#about(target), result + 8, result);
    return link.fetch(16, get, (result) => ({
      relation: wordOf(abi.ENUMS.relation, link.engine.uint(result + 8)),
      gain: link.engine.double(result),
    }));
  }

  /** What it knows of the target, if anything. */
  record(target: Actor): MemoryRecord | null {
    const record = this.link.get(abi.RECORD, (...into) => this.link.c.wary_record_get(...this.#about(target), ...into));
    return record.known ? (record as MemoryRecord) : null;
  }

  /** Its meter for the target, from 0 to 1. */
  awarenessOf(target: Actor): number {
    return this.record(target)?.awareness ?? 0;
  }

  /** Its records, oldest first. */
  records(): MemoryRecord[] {
    const { link } = this;
    return link.structs(abi.RECORD, (...into) =>
      link.c.wary_records_of(link.world, this.key, ...into),
    ) as MemoryRecord[];
  }

  /** Everyone's record of it, for a stealth HUD. */
  knownBy(): MemoryRecord[] {
    const { link } = this;
    const records = link.structs(abi.RECORD, (...into) => link.c.wary_records_about(link.world, this.key, ...into));
    return records as MemoryRecord[];
  }

  /** One sense's latest stimulus from the target. */
  entry(target: Actor, sense: string): abi.WaryEntry | null {
    const { link } = this;
    const entry = link.get(abi.ENTRY, (...into) =>
      link.c.wary_entry_get(...this.#about(target), link.name(sense), ...into),
    );
    return entry.known ? entry : null;
  }

  /** Where the target would be `ahead` seconds from now, had it kept its last seen velocity for up to `limit`. */
  predict(target: Actor, ahead = 0, limit = Infinity): { position: Vec3; radius: number } | null {
    const { link } = this;
    const get = (result: number) =>
      link.c.wary_record_predict(...this.#about(target), ahead, limit, result, result + 24);
    const read = (result: number) => ({
      position: readDoubles(link.engine, result, 3) as Vec3,
      radius: link.engine.double(result + 24),
    });
    return this.record(target)?.position ? link.fetch(32, get, read) : null;
  }

  /** The scent that the target left after the one that this sense last smelled; null where the trail ends. */
  nextScent(target: Actor, sense: string): abi.WaryTrailPoint | null {
    const { link } = this;
    return link.engine.scope(() => {
      const { size } = abi.TRAIL_POINT;
      const point = link.engine.borrow(size);
      const status = link.c.wary_trail_next(
        link.world,
        this.key,
        link.name(sense),
        link.idOf("target", target),
        point,
        size,
      );
      if (status === abi.ENUMS.status_code.not_found) {
        return null;
      }
      link.check(status);
      return readStruct(link, abi.TRAIL_POINT, point);
    });
  }

  increaseAwareness(target: Actor, amount: number, options: { max?: number; position?: VectorLike } = {}): void {
    const { link } = this;
    const { max = 1, position } = options;
    link.call(() =>
      link.c.wary_awareness_increase(...this.#about(target), amount, max, link.putVector("position", position)),
    );
  }

  decreaseAwareness(target: Actor, amount: number): void {
    this.link.check(this.link.c.wary_awareness_decrease(...this.#about(target), amount));
  }

  setAwareness(target: Actor, value: number, position?: VectorLike): void {
    const { link } = this;
    link.call(() => link.c.wary_awareness_set(...this.#about(target), value, link.putVector("position", position)));
  }

  /** Sets its wariness, and the floor that it fades to, each from 0 to 1. Null keeps one. The blackboard reads them. */
  setWariness(wariness: number | null, floor: number | null = null): void {
    const levels = [numberOf("wariness", wariness ?? abi.UNSET), numberOf("floor", floor ?? abi.UNSET)] as const;
    this.link.check(this.link.c.wary_wariness_set(this.link.world, this.key, ...levels));
  }

  forget(target: Actor): void {
    this.link.check(this.link.c.wary_forget(...this.#about(target)));
  }

  forgetAll(): void {
    this.link.check(this.link.c.wary_forget(this.link.world, this.key, 0n));
  }

  /** A tracked target always has a record. Under `tracking: manual`, only such targets are sensed. */
  track(target: Actor): void {
    this.link.check(this.link.c.wary_track(...this.#about(target)));
  }

  untrack(target: Actor): void {
    this.link.check(this.link.c.wary_untrack(...this.#about(target)));
  }

  /** Tells others of every record whose meter is above 0, or only of `target`. */
  relay({ to, ...options }: RelayOptions = {}): void {
    const { link } = this;
    link.call(() => {
      const def = putDef(link, abi.MESSAGE_DEF, link.c.wary_message_def_init, { ...options, from: this });
      link.engine.setUint(def + abi.MESSAGE_DEF.at.to, to ? link.putActors("to", to) : 0);
      link.engine.setUint(def + abi.MESSAGE_DEF.at.toCount, to?.length ?? 0);
      return link.c.wary_relay(link.world, def);
    });
  }

  choice(selector = "focus"): abi.WaryChoice {
    const { link } = this;
    return link.get(abi.CHOICE, (...into) =>
      link.c.wary_choices_read(link.world, link.putActors("observer", [this]), 1, link.name(selector), ...into),
    );
  }

  /** Its records as the selector would rank them now: the candidates best first, then the rejected. */
  candidates(selector = "focus"): Candidate[] {
    return rank(this, selector);
  }

  /** Chooses for a manual selector; null clears the choice. */
  select(selector: string, target: Actor | null): void {
    const { link } = this;
    link.check(
      link.c.wary_select(link.world, this.key, link.name(selector), target ? link.idOf("target", target) : 0n),
    );
  }

  /** Its part in a search: where to go and what to look at. Null while it is in none. */
  search(): Search | null {
    const { link } = this;
    const search = link.get(abi.SEARCH, (...into) =>
      link.c.wary_searches_read(link.world, link.putActors("observer", [this]), 1, ...into),
    );
    return search.active ? (search as Search) : null;
  }

  /** The pieces of floor that its search has spread to, which all who are in that search share. */
  belief(): abi.WaryBelief[] {
    const { link } = this;
    return link.structs(abi.BELIEF, (...into) => link.c.wary_search_belief(link.world, this.key, ...into));
  }

  /** Calls it off its search, if it has one. It starts no other until it has fresh news. */
  stopSearch(): void {
    this.link.check(this.link.c.wary_search_stop(this.link.world, this.key));
  }

  /** The candidates for one of its profile's places as it would rank them now: best first, then the rejected. */
  placeCandidates(place: string): PlaceCandidate[] {
    return rankPlaces(this, place);
  }

  /** Its search, or why it has none, and each of its places with the best candidates, as lines of text. */
  explainPlans(): string {
    return plansOf(this);
  }

  /** Why it does or does not perceive, notice or choose the target. Null asks about the latest noise without a source. */
  explain(target: Actor | null): Explanation {
    return explain(this, target);
  }

  /** One part of `explain()`. The parts cost less, and in a replay one may have an answer where another has none. */
  explainSenses(target: Actor | null): abi.WarySenseReport[] {
    const { link } = this;
    return link.structs(abi.SENSE_REPORT, (...into) => link.c.wary_explain_senses(...pairOf(this, target), ...into));
  }

  explainMeter(target: Actor | null): abi.WaryMeterReport {
    const { link } = this;
    return link.get(abi.METER_REPORT, (...into) => link.c.wary_explain_meter(...pairOf(this, target), ...into));
  }

  explainSelectors(): abi.WarySelectorReport[] {
    const { link } = this;
    return link.structs(abi.SELECTOR_REPORT, (...into) => link.c.wary_explain_selectors(link.world, this.key, ...into));
  }

  /** The latest noises, heard or missed, newest first, with a report for each hearing sense. */
  explainNoises({ since = 0, withoutSource = false } = {}): abi.WaryNoiseReport[] {
    const { link } = this;
    return link.structs(abi.NOISE_REPORT, (...into) =>
      link.c.wary_explain_noises(link.world, this.key, numberOf("since", since), withoutSource ? 1 : 0, ...into),
    );
  }

  /** The points of the way round corners that a hearing sense's report tells of, from the noise to the ear. */
  explainWay(sense: string, target: Actor | null): abi.WaryWaypoint[] {
    const { link } = this;
    const id = target === null ? 0n : link.idOf("target", target);
    return link.structs(abi.WAYPOINT, (...into) =>
      link.c.wary_explain_way(link.world, this.key, link.name(sense), id, ...into),
    );
  }

  /** A warning if its eye, where it now stands, is above the ceiling or inside a wall. */
  checkEye(): abi.WaryWarning[] {
    const { link } = this;
    return link.structs(abi.WARNING, (...into) => link.c.wary_check_eye(link.world, this.key, ...into));
  }

  #about(target: Actor): [world: number, observer: bigint, target: bigint] {
    return [this.link.world, this.key, this.link.idOf("target", target)];
  }
}
