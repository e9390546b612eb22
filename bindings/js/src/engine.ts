// One instance of wary.wasm: its memory, the blocks that a call borrows from it, and the way back into JavaScript.
import { ENUMS, FILE_ERROR, type Functions, type StatusCode } from "./generated/abi.js";
import { refuse, WaryError } from "./values.js";

/** @internal */
export type CallbackKind =
  "read" | "setup" | "rays" | "normalizer" | "test" | "place_test" | "attribute" | "query" | "sense" | "write" | "tune";

/** @internal */
export type Callback = (...values: never[]) => unknown;

type Exports = Functions &
  Record<`callback_${CallbackKind}`, () => number> & {
    memory: WebAssembly.Memory;
    malloc: (bytes: number) => number;
    free: (block: number) => void;
    _initialize: () => void;
  };

const NOT_SUPPORTED = 52;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @internal */
export function wordOf<Word extends string>(members: Record<Word, number>, value: number): Word {
  return (Object.keys(members) as Word[]).find((word) => members[word] === value) as Word;
}

/** @internal */
export class Engine {
  c!: Exports;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  #borrowed: number[] = [];
  #callbacks = new Map<number, Callback>();
  #lastCallback = 0;
  #depth = 0;
  #thrown: { error: unknown } | null = null;

  static async create(module: WebAssembly.Module): Promise<Engine> {
    const engine = new Engine();
    const imports: WebAssembly.Imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      // The C library asks for a few file functions, which wary never calls.
      (imports[group] ??= {})[name] = group === "host" ? engine.#dispatch.bind(engine) : () => NOT_SUPPORTED;
    }
    engine.c = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
    engine.c._initialize();
    return engine;
  }

  /** Any call into C may move the memory, so do not keep this or `view` across one. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.c.memory.buffer);
      this.#view = new DataView(this.c.memory.buffer);
    }
    return this.#bytes;
  }

  get view(): DataView {
    return this.bytes && this.#view;
  }

  /** Runs `work`, then frees what it borrowed and throws whatever a callback threw meanwhile. */
  scope<T>(work: () => T): T {
    const mark = this.#borrowed.length;
    try {
      const result = work();
      this.#rethrow();
      return result;
    } finally {
      while (this.#borrowed.length > mark) {
        this.c.free(this.#borrowed.pop() ?? 0);
      }
    }
  }

  /** A zeroed block that lasts until the end of the scope. */
  borrow(size: number): number {
    const block = size < 2 ** 31 ? this.c.malloc(size || 1) : 0;
    if (block === 0) {
      throw new WaryError("out_of_memory", `there is no room for ${size} bytes`);
    }
    this.#borrowed.push(block);
    this.bytes.fill(0, block, block + size);
    return block;
  }

  /** Copies the data, and a 0 after it. */
  putBytes(data: ArrayBufferView): number {
    const block = this.borrow(data.byteLength + 1);
    this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), block);
    return block;
  }

  putText(text: string | null | undefined, field = "the name"): number {
    if (text === null || text === undefined) {
      return 0;
    }
    const sound = typeof text === "string" && !text.includes("\0");
    return sound ? this.putBytes(encoder.encode(text)) : refuse(field, text, "text without a NUL");
  }

  text(address: number): string {
    return address ? decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address))) : "";
  }

  uint(address: number): number {
    return this.view.getUint32(address, true);
  }

  setUint(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  double(address: number): number {
    return this.view.getFloat64(address, true);
  }

  setDouble(address: number, value: number): void {
    this.view.setFloat64(address, value, true);
  }

  long(address: number): number {
    return this.uint(address) + this.uint(address + 4) * 2 ** 32;
  }

  setLong(address: number, value: number | bigint): void {
    this.view.setBigUint64(address, BigInt(value), true);
  }

  /** Throws unless the status is OK. */
  check(status: number, cause: () => string | WaryError): void {
    this.#rethrow();
    if (status !== ENUMS.status_code.ok) {
      const error = cause();
      throw typeof error === "string" ? new WaryError(codeOf(status), error) : error;
    }
  }

  /** Makes a list call, again with more room if need be. */
  list<T>(
    stride: number,
    call: (items: number, capacity: number, count: number) => void,
    read: (item: number) => T,
    capacity = 16,
  ): T[] {
    return this.scope(() => {
      const [items, counter] = [this.borrow(stride * capacity), this.borrow(4)];
      call(items, capacity, counter);
      const length = this.uint(counter);
      return length > capacity
        ? this.list(stride, call, read, length)
        : Array.from({ length }, (_, i) => read(items + i * stride));
    });
  }

  /** Makes a call that writes text, first without room to learn its length. */
  writtenText(call: (text: number, room: number, length: number) => number, failure: string): string {
    return this.scope(() => {
      const length = this.borrow(4);
      this.check(call(0, 0, length), () => failure);
      const room = this.uint(length) + 1;
      const text = this.borrow(room);
      this.check(call(text, room, length), () => failure);
      return this.text(text);
    });
  }

  /** Makes a call of the file library, which ends with an error and its size. */
  fileCall(call: (error: number, size: number) => number): void {
    this.scope(() => {
      const { at, size } = FILE_ERROR;
      const error = this.borrow(size);
      const status = call(error, size);
      this.check(status, () => {
        const [file, message, text] = [at.file, at.message, at.text].map((offset) => this.text(error + offset));
        const place = { file, line: this.uint(error + at.line), column: this.uint(error + at.column), message };
        return new WaryError(codeOf(status), text, place);
      });
    });
  }

  /** Gives the context under which C calls this function. */
  hold(callback: Callback): number {
    this.#callbacks.set(++this.#lastCallback, callback);
    return this.#lastCallback;
  }

  release(context: number): void {
    this.#callbacks.delete(context);
  }

  refuseInCallback(act: string): void {
    if (this.#depth > 0) {
      throw new WaryError("busy", `a callback cannot ${act}`);
    }
  }

  // An exception must not unwind through C, which would be left in the middle of a step.
  #dispatch(context: number, ...values: never[]): unknown {
    const earlier = this.#thrown;
    this.#thrown = null;
    this.#depth++;
    try {
      return Number(this.scope(() => this.#callbacks.get(context)?.(...values)));
    } catch (error) {
      this.#thrown = { error };
      return NaN;
    } finally {
      this.#depth--;
      this.#thrown = earlier ?? this.#thrown;
    }
  }

  #rethrow(): void {
    const thrown = this.#thrown;
    this.#thrown = null;
    if (thrown) {
      throw thrown.error;
    }
  }
}

function codeOf(status: number): StatusCode {
  return wordOf(ENUMS.status_code, status);
}
