// Whom an observer is best asked about: what it is most aware of, or else the nearest whom it could be hostile to.
import type { Actor } from "wary";
import type { Member } from "./roster.ts";
import type { Run } from "./run.ts";

/** Another meter must be this much higher to take over, so that two that are level do not take turns. */
const METER_LEAD = 0.1;
/** Distances count for these shares of themselves: the present concern's, and that of whoever is played by hand. */
const KEPT_SHARE = 0.85;
const PLAYED_SHARE = 0.75;
const MOST_NEAR = 60;
const MOST_FOES = 12;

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

export function prospectsOf({ roster }: Run, observer: Member, played: string | null): Prospects {
  const { positions } = roster.poses;
  const along = (index: number, axis: number) => positions[3 * index + axis] - positions[3 * observer.index + axis];
  const distances = roster.members.map(({ index }) => Math.hypot(along(index, 0), along(index, 1), along(index, 2)));
  const nearestFirst = (members: Member[], most: number): Neighbour[] => {
    // Sorting a whole crowd would cost more than the rest of the panel.
    const limit = Float64Array.from(members, ({ index }) => distances[index]).sort()[most - 1] ?? Infinity;
    return members
      .filter(({ index }) => distances[index] <= limit)
      .map((member) => ({ ...member, distance: distances[member.index] }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, most);
  };
  const others = roster.members.filter((member) => member !== observer);
  const strangers = others.filter(({ team, role }) => team !== observer.team && role !== "item");
  const listed = [
    ...nearestFirst(others, MOST_NEAR),
    ...nearestFirst(strangers, MOST_NEAR),
    ...nearestFirst(
      strangers.filter(({ role }) => role === "intruder"),
      MOST_FOES,
    ),
    ...nearestFirst(
      others.filter(({ name }) => name === played),
      1,
    ),
  ];
  const near = [...new Map(listed.map((one) => [one.actor, one])).values()].sort((a, b) => a.distance - b.distance);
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
