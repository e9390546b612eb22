const LEAST_SWEEP = 256;

/**
 * A map that does not keep its values alive. It sweeps out the dead ones whenever it has doubled, since an engine need
 * never run a finalizer, and at times does not.
 * @internal
 */
export class WeakValues<Value extends object> {
  readonly #references = new Map<number, WeakRef<Value>>();
  #sweepAt = LEAST_SWEEP;

  get(key: number): Value | undefined {
    return this.#references.get(key)?.deref();
  }

  set(key: number, value: Value): void {
    if (this.#references.size >= this.#sweepAt) {
      this.#references.forEach((reference, old) => reference.deref() ?? this.#references.delete(old));
      this.#sweepAt = Math.max(2 * this.#references.size, LEAST_SWEEP);
    }
    this.#references.set(key, new WeakRef(value));
  }

  values(): Value[] {
    return [...this.#references.values()].flatMap((reference) => reference.deref() ?? []);
  }
}
