// What the page calls actors. A noise, hit or stimulus from nobody is "?1" in files, and goes by its tag here.
import type { Actor, SenseSpec, WorldEvent } from "wary";
import type { Run } from "../play/run.ts";

/** What one without a tag is called, by the type of the sense that got it. */
const KINDS: Record<string, string | undefined> = {
  hearing: "noise",
  damage: "hit",
  custom: "stimulus",
  smell: "scent",
};
/** For each observer. The events keep their own copies of older names. */
const MOST_NAMINGS = 1000;

interface Naming {
  /** From which it holds. A game that loads a save gives the same numbers out again. */
  step: number;
  number: number;
  tag: string | null;
  /** The tag, or else the kind. */
  stem: string;
  /** Among the observer's with that stem. */
  ordinal: number;
  name: string;
}

const sensesOf = (observer: Actor) =>
  (observer.exists ? (observer.state().profile?.spec().senses ?? {}) : {}) as Record<string, SenseSpec | undefined>;

/** Each observer numbers its own records from nobody, so one's "?1" may be a stone and another's a bell. */
export class Unknowns {
  readonly #namings = new Map<Actor, Naming[]>();

  /** For an event whose target is from nobody. */
  note(run: Run, event: WorldEvent, target: Actor): string {
    const { observer, tag } = event;
    const known = this.#find(run, observer, target);
    if (known && (tag === known.tag || (tag === null && event.type !== "sensed"))) {
      return known.name;
    } else if (tag !== null) {
      return this.#add(run, observer, target, tag, tag);
    } else if (event.type === "relayed") {
      const senders = this.#namings.get(event.from)?.findLast((naming) => naming.tag === null);
      return this.#add(run, observer, target, null, senders?.stem ?? "noise");
    }
    return this.#addFromMemory(run, observer, target, "sense" in event ? event.sense : undefined);
  }

  nameOf(run: Run, observer: Actor, target: Actor): string {
    const known = this.#find(run, observer, target);
    // A recording may begin with records that no event has told of.
    return known?.name ?? (observer.record(target) ? this.#addFromMemory(run, observer, target) : "a noise");
  }

  forgetAfter(step: number): void {
    this.#namings.forEach((namings, observer) =>
      this.#namings.set(
        observer,
        namings.filter((naming) => naming.step <= step),
      ),
    );
  }

  #find(run: Run, observer: Actor, { unknownNumber }: Actor): Naming | undefined {
    const namings = this.#namings.get(observer)?.filter(({ number }) => number === unknownNumber) ?? [];
    return namings.findLast(({ step }) => step <= run.step) ?? namings[0];
  }

  #addFromMemory(run: Run, observer: Actor, target: Actor, sensedBy?: string): string {
    const senses = sensesOf(observer);
    const sense = sensedBy ?? Object.keys(senses).find((name) => observer.entry(target, name));
    const tag = sense && !sensedBy ? (observer.entry(target, sense)?.tag ?? null) : null;
    return this.#add(run, observer, target, tag, tag ?? KINDS[senses[sense ?? ""]?.type ?? ""] ?? "noise");
  }

  #add(run: Run, observer: Actor, target: Actor, tag: string | null, stem: string): string {
    const namings = this.#namings.get(observer) ?? [];
    const isTaken = (name: string) => run.roster.find(name) ?? namings.find((naming) => naming.name === name);
    let ordinal = namings.findLast((naming) => naming.stem === stem)?.ordinal ?? 0;
    let name;
    do {
      ordinal++;
      name = ordinal > 1 ? `${stem} ${ordinal}` : (tag ?? `a ${stem}`);
    } while (isTaken(name));
    namings.push({ step: run.step, number: target.unknownNumber, tag, stem, ordinal, name });
    this.#namings.set(observer, namings.slice(-MOST_NAMINGS));
    return name;
  }
}

let selectedObserver: () => Actor | undefined = () => undefined;

/** Says whose records are meant where a caller of `nameOf()` names no observer. */
export function nameAsSeenBy(observer: () => Actor | undefined): void {
  selectedObserver = observer;
}

export function nameOf(run: Run, actor: Actor, observer?: Actor): string {
  if (actor.unknownNumber === 0) {
    return run.player.nameOf(actor) || actor.name;
  }
  const owner = observer ?? selectedObserver();
  return owner ? run.history.unknowns.nameOf(run, owner, actor) : "a noise";
}

/** What the library's sentences call an actor. They know nothing of tags, nor of a recording's `guard@7`. */
export function nameInSentences(actor: Actor): string {
  const own = actor.unknownNumber ? `?${actor.unknownNumber}` : actor.exists && actor.state().name;
  return own || `actor ${actor.id}`;
}
