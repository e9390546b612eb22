// What a bundler's development server imports in place of index.js. Such a server may move the package's code away from
// wary.wasm, so this entry has its own copy.
import { loadWary as loadFrom, type Wary } from "./wary.js";

export * from "./index.js";

export async function loadWary(source?: Parameters<typeof loadFrom>[0]): Promise<Wary> {
  const ownCopy = async () => {
    const { BASE64 } = await import("./generated/wasm.js");
    return Uint8Array.from(atob(BASE64), (byte) => byte.charCodeAt(0));
  };
  return loadFrom(source ?? (await ownCopy()));
}
