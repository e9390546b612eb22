// Keeps one project's state on the shelf, and takes in what other tabs have put there. No tab writes over a state that
// it has not seen: it merges with it first.
import { own } from "../project/bundle.ts";
import { afterStep, isEmpty, keysInHistory, stepBetween, withStep } from "../project/undo.ts";
import { type Contents, mergedVersion, randomId, type Version, withFile } from "../project/version.ts";
import { dropHandover, type Handover, handOver, handovers, THIS_TAB } from "./handover.ts";
import { causeOf, keysOf, type Shelved, type State, withSlot } from "./shelf.ts";

export interface Listeners {
  /** The state has changed under this tab. */
  followed(before: State): void;
  removed(): void;
  stored(): void;
  /** Storing has begun to fail, or works again. */
  failureChanged(): void;
}

export class Keeper {
  readonly id: string;
  readonly contents: Contents;
  state: State;
  /** Why the last attempt to store it failed. */
  failure: string | null = null;
  listeners: Partial<Listeners> = {};
  /** The state that this tab and the shelf last agreed on. The revision is empty if it was never there. */
  #agreed: Omit<Shelved, "id">;
  /** The tabs whose handovers are in `state`. They are dropped once that is safe. */
  readonly #takenFrom = new Set<string>();
  #running: Promise<void> = Promise.resolve();
  #waiting: Promise<void> | null = null;

  constructor(id: string, state: State, contents: Contents) {
    this.id = id;
    this.contents = contents;
    this.state = state;
    this.#agreed = { revision: "", state };
  }

  get isPending(): boolean {
    return this.state !== this.#agreed.state;
  }

  /** It has a level or a recording that is not stored yet, and that a handover cannot carry. */
  get hasPendingBytes(): boolean {
    return this.isPending && this.#unshelvedKeys().some((key) => typeof this.contents.get(key) !== "string");
  }

  set(state: State): void {
    this.state = state;
    void this.sync();
  }

  /** Never fails; see `failure`. Calls that come during one exchange share the next. */
  sync(): Promise<void> {
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = null;
      return this.#exchange();
    });
    return (this.#running = this.#waiting);
  }

  /** For a page that is closing. False if there is work that it could not leave. */
  handOver(): boolean {
    const { id, state, contents } = this;
    if (!this.isPending) {
      return true;
    }
    const texts = this.#unshelvedKeys().flatMap((key) => {
      const content = contents.get(key);
      return typeof content === "string" ? [[key, content] as const] : [];
    });
    const { revision, state: agreed } = this.#agreed;
    const back = stepBetween(state.version, agreed.version, contents);
    const isLeft = handOver({ id, tab: THIS_TAB, state, revision, back, texts: Object.fromEntries(texts) });
    if (isLeft) {
      this.#takenFrom.forEach((tab) => dropHandover(id, tab));
    }
    return isLeft;
  }

  async remove(): Promise<void> {
    await this.#running;
    await withSlot(this.id, (slot) => slot.clear()).catch((error: unknown) => {
      if (this.#agreed.revision) {
        throw new Error(`${this.state.title} could not be removed: ${causeOf(error)}.`);
      }
    });
    this.#agreed = { revision: "", state: this.state };
    this.failure = null;
    [THIS_TAB, ...handovers(this.id).map(({ tab }) => tab)].forEach((tab) => dropHandover(this.id, tab));
  }

  #unshelvedKeys(): string[] {
    const shelved = keysOf(this.#agreed.state);
    return [...keysOf(this.state)].filter((key) => !this.#agreed.revision || !shelved.has(key));
  }

  async #exchange(): Promise<void> {
    const failed = this.failure;
    try {
      const written = await withSlot(this.id, async (slot) => {
        const shelved = await slot.read(this.contents);
        this.#takeIn(shelved);
        if (!this.isPending) {
          return shelved || !this.#agreed.revision ? null : "removed";
        }
        const next = { revision: `${THIS_TAB}/${randomId()}`, state: this.state };
        await slot.write(next.revision, next.state, this.contents, shelved?.state);
        return next;
      });
      this.failure = null;
      [THIS_TAB, ...this.#takenFrom].forEach((tab) => dropHandover(this.id, tab));
      this.#takenFrom.clear();
      if (written === "removed") {
        this.#agreed = { ...this.#agreed, revision: "" };
        this.#notify((listeners) => this.isPending || listeners.removed?.());
      } else if (written) {
        this.#agreed = written;
        this.#notify((listeners) => listeners.stored?.());
      }
    } catch (error) {
      this.#takeIn(undefined);
      this.failure = this.isPending ? causeOf(error) : null;
    }
    if (this.failure !== failed) {
      this.#notify((listeners) => listeners.failureChanged?.());
    }
  }

  /** Soon enough that no input comes first, and apart, so that a listener's fault cannot stop the storing. */
  #notify(call: (listeners: Partial<Listeners>) => unknown): void {
    queueMicrotask(() => void call(this.listeners));
  }

  #takeIn(shelved: Shelved | undefined): void {
    const before = this.state;
    if (shelved && shelved.revision !== this.#agreed.revision) {
      const { state } = shelved;
      this.state = this.isPending ? this.#merged(this.#agreed.state.version, this.state, state) : state;
      this.#agreed = shelved;
    }
    for (const handover of handovers(this.id).filter(({ tab }) => !this.#takenFrom.has(tab))) {
      this.#takenFrom.add(handover.tab);
      this.state = this.#withHandover(handover);
    }
    if (this.state !== before) {
      this.#notify((listeners) => listeners.followed?.(before));
    }
  }

  /** Their state, with my changes since `base` as one more step. */
  #merged(base: Version, mine: State, theirs: State): State {
    const version = mergedVersion(base, mine.version, theirs.version, this.contents);
    const step = stepBetween(theirs.version, version, this.contents);
    if (isEmpty(step)) {
      return theirs;
    }
    const history = withStep(theirs.history, step, this.contents);
    return {
      ...theirs,
      version,
      history,
      isRearranged: mine.isRearranged || theirs.isRearranged,
      hasUnsavedWork: true,
    };
  }

  #withHandover({ tab, revision, state, back, texts }: Handover): State {
    const { contents } = this;
    Object.entries(texts).forEach(([key, text]) => contents.set(key, text));
    // A level that did not reach the shelf is taken from this tab's files, or else asked for again.
    const usable = (version: Version) =>
      Object.entries(version.files)
        .filter(([, key]) => !contents.has(key))
        .reduce(
          (result, [path]) =>
            withFile(result, contents, path, own(this.state.version.files, path), own(version.edits, path)),
          version,
        );
    const hasHistory = keysInHistory(state.history).every((key) => contents.has(key));
    const left = {
      ...state,
      version: usable(state.version),
      ...(!hasHistory && { history: { done: [], undone: [] } }),
    };
    const shelved = this.#agreed.revision;
    if (!this.isPending && (shelved === revision || shelved.startsWith(`${tab}/`) || !shelved)) {
      return left;
    }
    try {
      return this.#merged(usable(afterStep(state.version, back, contents)), left, this.state);
    } catch {
      // Without a common base, every file that differs is a clash, and both versions are kept.
      return this.#merged({ ...left.version, files: {}, edits: {} }, left, this.state);
    }
  }
}
