import type { Engine } from "./engine.js";

/** @internal A wary_read_fn. What `read` throws becomes the cause, so the error names the line that asked. */
export function answering<T>(
  engine: Engine,
  read: ((path: string) => T | undefined) | undefined,
  answer: (reply: number, found: T) => void,
): (path: number, reply: number) => void {
  return (path, reply) => {
    const fail = (cause: string) => engine.c.wary_reply_failure(reply, engine.putText(cause.replaceAll("\0", "")));
    try {
      const found = read?.(engine.text(path));
      if (found instanceof Promise) {
        fail("the reading function gave a promise; fetch what it needs beforehand");
      } else if (found === undefined || found === null) {
        fail(read ? "there is no such file" : "no function to read it was given");
      } else {
        answer(reply, found);
      }
    } catch (error) {
      fail(error instanceof Error ? error.message : String(error));
    }
  };
}
