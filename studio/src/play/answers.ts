import { WaryError } from "wary";

/** Undefined if this is a recording, and the question takes a ray or a function that the game never answered. */
export function ifAnswered<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof WaryError && error.code === "not_found") {
      return undefined;
    }
    throw error;
  }
}
