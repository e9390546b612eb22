// The actor played by hand: turns the keys into a move for each step.
import { Vector3 } from "three";
import { Feet } from "./feet.ts";
import type { Offer } from "./fixtures.ts";
import type { Gait, Move, Stone } from "./moves.ts";
import { endOf } from "./puppet.ts";
import type { Member } from "./roster.ts";
import type { Run } from "./run.ts";
import { flown, landingOf } from "./stone.ts";

const THROW_AHEAD = 8;

/** What E would do now. */
export function offerTo(run: Run, { actor }: Member): Offer | undefined {
  return run.playthrough?.puppet.fixtures.nearest(new Feet(run.world, actor));
}

/** A crouch, a climb and a stone in the air go on from the move before, so they belong to the run and its moment. */
export class Thief {
  /** The way to go over the ground; zero to stand. */
  readonly heading = new Vector3();
  running = false;
  /** Keys that were pressed since the last move. Without a place, he throws straight ahead. */
  wishes: { togglesCrouch?: boolean; uses?: boolean; throws?: { place: Vector3 | null } } = {};
  /** A key that is down for less than a step still takes him one. */
  readonly tapped = new Vector3();

  move(run: Run, member: Member): Move {
    const { axes, rate } = run;
    const last = run.moves[run.step - 1];
    const previous = last?.name === member.name ? last : undefined;
    const feet = new Feet(run.world, member.actor);
    const heading = this.heading.lengthSq() > 0 ? this.heading : this.tapped;
    const offer = this.wishes.uses ? offerTo(run, member) : undefined;
    const isClimbing = previous?.climbsTo && !axes.toView(previous.climbsTo).equals(feet.position);
    const intent = {
      name: member.name,
      gait: this.#gait(previous?.gait === "crouching", heading.lengthSq() > 0, feet),
      heading: axes.toWorld(heading),
      climbsTo: isClimbing ? previous.climbsTo : offer?.climbsTo && axes.toWorld(offer.climbsTo),
      stone: flown(previous?.stone, axes, rate) ?? this.#thrown(run, member, feet),
      use: offer?.use,
    };
    this.forgetKeys();
    return { ...intent, position: axes.toWorld(endOf(intent, feet, rate)) };
  }

  forgetKeys(): void {
    this.wishes = {};
    this.tapped.set(0, 0, 0);
  }

  #gait(wasCrouching: boolean, moves: boolean, feet: Feet): Gait {
    const wantsToCrouch = wasCrouching !== !!this.wishes.togglesCrouch && !(moves && this.running);
    const crouches = wantsToCrouch || (wasCrouching && feet.lacksHeadroom(feet.position));
    return crouches ? "crouching" : !moves ? "standing" : this.running ? "running" : "walking";
  }

  #thrown({ axes, rate }: Run, { actor }: Member, feet: Feet): Stone | undefined {
    const { throws } = this.wishes;
    if (!throws) {
      return undefined;
    }
    const place = throws.place ?? axes.toView(actor.state().facing).setY(0).setLength(THROW_AHEAD).add(feet.position);
    const [from, to] = [feet.position, landingOf(feet, place)].map((point) => axes.toWorld(point));
    return flown({ from, to, age: 0, lands: false }, axes, rate);
  }
}
