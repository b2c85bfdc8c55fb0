/** Something that happens, and those who are told of it, in the order that they asked. */
export class Signal<Args extends unknown[] = []> {
  readonly #listeners = new Set<(...args: Args) => void>();

  /** Until `signal` aborts, or for good. */
  listen(listener: (...args: Args) => void, signal?: AbortSignal): void {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  emit(...args: Args): void {
    for (const listener of this.#listeners) listener(...args);
  }
}
