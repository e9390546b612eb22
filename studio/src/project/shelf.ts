// The bundles that the user has opened, kept in IndexedDB, which has room for levels.
import type { Bundle } from "./project.ts";

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open("wary-studio");
  request.onupgradeneeded = () => request.result.createObjectStore("bundles", { keyPath: "id" });
  return (await settled(request)).transaction("bundles", mode).objectStore("bundles");
}

export async function shelvedBundles(): Promise<Bundle[]> {
  return (await settled((await store("readonly")).getAll())) as Bundle[];
}

export async function shelve(bundle: Bundle): Promise<void> {
  await settled((await store("readwrite")).put(bundle));
}

export async function unshelve(id: string): Promise<void> {
  await settled((await store("readwrite")).delete(id));
}
