// The browser's storage. Projects are in IndexedDB, whose transactions let tabs take turns, and which has room for levels.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Content } from "../project/bundle.ts";
import { keysInHistory, type UndoHistory } from "../project/undo.ts";
import type { Contents, Version } from "../project/version.ts";

/** All that is stored of a project but its contents. Later releases must go on reading this form. */
export interface State {
  title: string;
  created: number;
  version: Version;
  history: UndoHistory;
  /** Files have been added, replaced or removed. */
  isRearranged: boolean;
  /** It has changed since it was opened or last downloaded. */
  hasUnsavedWork: boolean;
}

export interface Shelved {
  id: string;
  /** New with each write. It starts with the id of the tab that wrote. */
  revision: string;
  state: State;
}

export interface Listing {
  id: string;
  title: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Shelved; indexes: { listing: [created: number, title: string] } };
  contents: { key: [project: string, key: string]; value: Content };
}

type Transaction = IDBPTransaction<Schema, ["projects", "contents"], "readwrite">;

// Not release 1.0's database: its tabs never close that, so one left open would block an upgrade for good.
const DATABASE = "wary-studio-projects";
const VERSION = 1;

let connection: Promise<IDBPDatabase<Schema>> | null = null;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (connection = null);
  connection ??= new Promise((resolve, reject) => {
    openDB<Schema>(DATABASE, VERSION, {
      upgrade(created) {
        created
          .createObjectStore("projects", { keyPath: "id" })
          .createIndex("listing", ["state.created", "state.title"]);
        created.createObjectStore("contents");
      },
      blocked: () => reject(new DOMException("", "BlockedError")),
      // Makes way for a later release in another tab.
      blocking: (_, __, { target }) => ((target as IDBDatabase).close(), void forget()),
      terminated: () => void forget(),
    }).then(resolve, reject);
  });
  connection.catch(forget);
  return connection;
}

/** Why work is not being stored, to follow "because". */
export function causeOf(error: unknown): string {
  const causes: Record<string, string> = {
    QuotaExceededError: "the browser's storage is full",
    VersionError: "a newer studio has taken over the browser's storage",
    BlockedError: "an older studio in another tab is holding the browser's storage",
  };
  return causes[(error as Error | null)?.name ?? ""] ?? "the browser refuses to store it";
}

export const keysOf = ({ version, history }: State): Set<string> =>
  new Set([...Object.values(version.files), ...keysInHistory(history)]);

/** One project's place on the shelf, while no other tab can use it. */
export class Slot {
  readonly #transaction: Transaction;
  readonly #id: string;

  constructor(transaction: Transaction, id: string) {
    this.#transaction = transaction;
    this.#id = id;
  }

  /** Also adds the contents that `contents` lacks. */
  async read(contents: Contents): Promise<Shelved | undefined> {
    const shelved = await this.#transaction.objectStore("projects").get(this.#id);
    for (const key of shelved ? keysOf(shelved.state) : []) {
      const content = contents.get(key) ?? (await this.#transaction.objectStore("contents").get([this.#id, key]));
      if (content !== undefined) {
        contents.set(key, content);
      }
    }
    return shelved;
  }

  /** `old` is what is there now. */
  async write(revision: string, state: State, contents: Contents, old: State | undefined): Promise<void> {
    const [before, after] = [old ? keysOf(old) : new Set<string>(), keysOf(state)];
    const store = this.#transaction.objectStore("contents");
    for (const key of new Set([...before, ...after])) {
      const content = contents.get(key);
      if (!after.has(key)) {
        await store.delete([this.#id, key]);
      } else if (!before.has(key) && content !== undefined) {
        await store.put(content, [this.#id, key]);
      }
    }
    await this.#transaction.objectStore("projects").put({ id: this.#id, revision, state });
  }

  async clear(): Promise<void> {
    await this.#transaction.objectStore("contents").delete(IDBKeyRange.bound([this.#id], [this.#id, []]));
    await this.#transaction.objectStore("projects").delete(this.#id);
  }
}

/** All that `use` writes is stored, or none of it. It must wait for nothing but the slot. */
export async function withSlot<T>(id: string, use: (slot: Slot) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(["projects", "contents"], "readwrite");
  const used = use(new Slot(transaction, id)).catch((error: unknown) => {
    try {
      transaction.abort();
    } catch {
      // A request that fails has aborted it already.
    }
    throw transaction.error ?? error;
  });
  const [result, done] = await Promise.allSettled([used, transaction.done]);
  if (result.status === "rejected") {
    throw result.reason;
  } else if (done.status === "rejected") {
    throw done.reason;
  }
  return result.value;
}

/** The oldest first. */
export async function shelvedListings(): Promise<Listing[]> {
  const index = (await database()).transaction("projects").store.index("listing");
  const listings: Listing[] = [];
  for (let cursor = await index.openKeyCursor(); cursor; cursor = await cursor.continue()) {
    listings.push({ id: cursor.primaryKey, title: cursor.key[1] });
  }
  return listings;
}
