import type { Actor, Group, Player } from "wary";

export interface Member {
  actor: Actor;
  name: string;
  team: string | null;
  role: "observer" | "intruder" | "item";
  /** Its place in `Roster.poses`, and for an observer in `Roster.minds`. */
  index: number;
}

/** The actors that exist at one moment, observers first. */
export class Roster {
  readonly members: Member[];
  readonly observers: Member[];
  readonly poses: Group;
  readonly minds: Group;
  readonly #byName: Map<string, Member>;
  readonly #actors: Actor[];

  constructor(player: Player) {
    this.#actors = player.world.actors();
    const all = this.#actors.map((actor) => {
      const { profile, item, team } = actor.state();
      return {
        actor,
        name: player.nameOf(actor),
        team,
        role: profile ? "observer" : item ? "item" : "intruder",
      } as const;
    });
    const rank = { observer: 0, intruder: 1, item: 2 };
    this.members = all.sort((a, b) => rank[a.role] - rank[b.role]).map((member, index) => ({ ...member, index }));
    this.observers = this.members.filter(({ role }) => role === "observer");
    this.poses = player.world.group(this.members.map(({ actor }) => actor));
    this.minds = player.world.group(this.observers.map(({ actor }) => actor));
    this.#byName = new Map(this.members.map((member) => [member.name, member]));
  }

  /** Past this size, only the selected observer is drawn and logged in full. */
  get isCrowd(): boolean {
    return this.observers.length > 24;
  }

  find(name: string | null): Member | undefined {
    return name === null ? undefined : this.#byName.get(name);
  }

  describes({ world }: Player): boolean {
    const actors = world.actors();
    const same = actors.length === this.#actors.length && actors.every((actor, i) => actor === this.#actors[i]);
    return same && world.counters().observers === this.observers.length;
  }
}
