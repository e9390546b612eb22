// A page that is closing cannot wait for IndexedDB. It leaves what is not yet stored in localStorage, which takes it at
// once, and the next page to open that project takes it from there.
import type { Step } from "../project/undo.ts";
import { randomId } from "../project/version.ts";
import { recall, remember, rememberedKeys } from "./local-storage.ts";
import type { Listing, State } from "./shelf.ts";

export interface Handover {
  id: string;
  tab: string;
  state: State;
  /** The stored revision that `state` grew from, and the way back to it. */
  revision: string;
  back: Step;
  /** By key, the texts that the shelf lacks. Levels are too large to come this way. */
  texts: Record<string, string>;
}

export const HANDOVERS = "wary-studio-unstored/";
export const THIS_TAB = randomId();

const keyOf = (id: string, tab: string) => `${HANDOVERS}${id}/${tab}`;

/** If there is no room for the undo history, the work goes without it. False if there is none for that. */
export function handOver(handover: Handover): boolean {
  const lean = { ...handover, state: { ...handover.state, history: { done: [], undone: [] } } };
  return [handover, lean].some((each) => remember(keyOf(each.id, each.tab), JSON.stringify(each)));
}

/** Those that other pages have left, for one project or for all. */
export function handovers(id?: string): Handover[] {
  return rememberedKeys(id ? keyOf(id, "") : HANDOVERS).flatMap((key) => {
    try {
      const handover = JSON.parse(recall(key) ?? "") as Handover;
      return handover.tab !== THIS_TAB && handover.state.version ? [handover] : [];
    } catch {
      return [];
    }
  });
}

export const handedListings = (): Listing[] => handovers().map(({ id, state }) => ({ id, title: state.title }));

export function dropHandover(id: string, tab: string): void {
  remember(keyOf(id, tab), null);
}
