// Makes a form's change to a profile: all of it, in one step that can be undone, or none.
import { WaryError } from "wary";
import { messageOf } from "../dom.ts";
import type { Studio } from "../studio.ts";
import type { Path } from "../yaml/yaml-nodes.ts";
import { freeDependant } from "./dependants.ts";
import { Draft, Refusal } from "./draft.ts";
import { type Change, valueAt } from "./specs.ts";

type Workbench = Pick<Studio, "wary" | "sources" | "change" | "tell">;

/** `decay` is one number, or a map with one for each stage. Giving one stage its own must leave the others as they are. */
function spread({ wary }: Workbench, draft: Draft, change: Change): Change {
  const { profile, path, value } = change;
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  const whole = value === undefined ? undefined : valueAt(draft.spec(profile), parent);
  if (key === "all" && Array.isArray(whole)) {
    throw new Error(`${parent.at(-1)} lists any of these senses or all of them, not both. Reset it first.`);
  } else if (typeof whole !== "number") {
    return change;
  }
  const names = wary.fields("awareness").map(({ name }) => name.split("."));
  const parts = names.filter(([first, part]) => part && first === parent.at(-1));
  return {
    profile,
    path: parent,
    value: Object.fromEntries(parts.map(([, part]) => [part, part === key ? value : whole])),
  };
}

function commit(studio: Workbench, draft: Draft): void {
  try {
    if (Object.keys(draft.texts).length > 0) {
      studio.change(draft.texts);
    }
  } catch (error) {
    throw new Refusal(error, draft);
  }
}

/** Gives what else had to change. */
function make(studio: Workbench, asked: Change): string[] {
  let draft = new Draft(studio.wary, studio.sources);
  const change = spread(studio, draft, asked);
  const notes: string[] = [];
  for (;;) {
    try {
      commit(studio, draft.changed(change));
      return notes;
    } catch (error) {
      const freed = freeDependant(draft, error);
      if (!freed || JSON.stringify(freed.draft.texts) === JSON.stringify(draft.texts)) {
        throw error;
      }
      draft = freed.draft;
      notes.push(freed.note);
    }
  }
}

/** A cause that is in the profile's own form needs no line number. */
function causeOf(error: unknown, profile: string): string {
  const cause = error instanceof Refusal ? error.cause : error;
  const place = cause instanceof WaryError ? cause.place : null;
  const own = `in profile '${profile}', `;
  if (place?.message.startsWith(own)) {
    return place.message.slice(own.length);
  }
  return place && !(error instanceof Refusal) ? place.message : messageOf(cause);
}

/** Sets a field of a profile; undefined takes it back to its default. If it cannot, it gives the reason. */
export function tune(studio: Workbench, profile: string, path: Path, value: unknown): string | undefined {
  try {
    const notes = make(studio, { profile, path, value });
    if (notes.length > 0) {
      studio.tell(`With that, ${notes.join("; ")}.`);
    }
    return undefined;
  } catch (error) {
    const refusal = `Not changed: ${causeOf(error, profile)}`;
    studio.tell(refusal);
    return refusal;
  }
}
