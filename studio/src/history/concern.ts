// Whom an observer is best asked about: what it is most aware of, or else the nearest whom it could be hostile to.
import type { Actor } from "wary";
import type { Member, Roster } from "../play/roster.ts";
import type { Run } from "../play/run.ts";

/** Another meter must be this much higher to take over, so that two that are level do not take turns. */
const METER_LEAD = 0.1;
/** Distances count for these shares of themselves: the present concern's, and that of whoever is played by hand. */
const KEPT_SHARE = 0.85;
const PLAYED_SHARE = 0.75;
const MOST_NEAR = 60;
const MOST_STRANGERS = 20;
const POOLS = new WeakMap<Roster, Map<string | null, [number[], number][]>>();

interface Neighbour extends Member {
  distance: number;
}

export interface Prospects {
  /** What it has a record of, the highest meter first. */
  known: { actor: Actor; awareness: number }[];
  /** The nearest actors, the nearest foes and the one played by hand, nearest first. */
  near: Neighbour[];
  foes: Neighbour[];
}

/** The indices of those who are worth offering, in lists that each give their nearest. Foes may be few among many. */
function poolsOf(roster: Roster, { team }: Member): [indices: number[], most: number][] {
  const byTeam = POOLS.get(roster) ?? new Map<string | null, [number[], number][]>();
  const among = (test: (member: Member) => boolean) => roster.members.filter(test).map(({ index }) => index);
  const pools = byTeam.get(team) ?? [
    [among(() => true), MOST_NEAR],
    [among((member) => member.team !== team && member.role === "observer"), MOST_STRANGERS],
    [among((member) => member.team !== team && member.role === "intruder"), MOST_STRANGERS],
  ];
  POOLS.set(roster, byTeam.set(team, pools));
  return pools;
}

/** Sorting a whole crowd would cost more than the rest of the panel. */
function nearestOf(indices: number[], most: number, distances: Float64Array): number[] {
  const nearest: number[] = [];
  for (const index of indices) {
    if (nearest.length < most || distances[index] < distances[nearest[most - 1]]) {
      nearest.splice(nearest.findLastIndex((other) => distances[other] <= distances[index]) + 1, 0, index);
      nearest.length = Math.min(nearest.length, most);
    }
  }
  return nearest;
}

function distancesFrom(positions: Float64Array, from: number): Float64Array {
  const distances = new Float64Array(positions.length / 3);
  for (let i = 0; i < positions.length; i++) {
    const along = positions[i] - positions[3 * from + (i % 3)];
    distances[Math.floor(i / 3)] += along * along;
  }
  return distances.map(Math.sqrt);
}

export function prospectsOf({ roster }: Run, observer: Member, played: string | null): Prospects {
  const distances = distancesFrom(roster.poses.positions, observer.index);
  const listed = poolsOf(roster, observer).flatMap(([indices, most]) => nearestOf(indices, most, distances));
  const near = [...new Set([...listed, roster.find(played)?.index ?? observer.index])]
    .filter((index) => index !== observer.index)
    .map((index) => ({ ...roster.members[index], distance: distances[index] }))
    .sort((a, b) => a.distance - b.distance);
  const known = observer.actor
    .records()
    .filter(({ target }) => target.exists || target.unknownNumber > 0)
    .map(({ target, awareness }) => ({ actor: target, awareness }))
    .sort((a, b) => b.awareness - a.awareness);
  const isFoe = ({ actor, role }: Member) => role !== "item" && observer.actor.relationTo(actor).relation === "hostile";
  return { known, near, foes: near.filter(isFoe) };
}

/** `kept` is its concern of a moment ago. */
export function concernOf({ known, near, foes }: Prospects, played: string | null, kept?: Actor): Actor | undefined {
  const noticed = known.filter(({ awareness }) => awareness > 0);
  if (noticed.length > 0) {
    const holds = noticed.some(
      ({ actor, awareness }) => actor === kept && awareness + METER_LEAD > noticed[0].awareness,
    );
    return holds ? kept : noticed[0].actor;
  }
  const pools = [
    foes.filter(({ actor }) => actor.state().perceivable),
    foes,
    near.filter(({ role }) => role === "intruder"),
    near.filter(({ role }) => role === "observer"),
    near,
  ];
  const weigh = ({ actor, name, distance }: Neighbour) =>
    distance * (actor === kept ? KEPT_SHARE : 1) * (name === played ? PLAYED_SHARE : 1);
  return pools
    .find((pool) => pool.length > 0)
    ?.toSorted((a, b) => weigh(a) - weigh(b))
    .at(0)?.actor;
}
