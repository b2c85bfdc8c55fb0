/** A part of the page that is fetched the first time that it is asked for. */
export class OnDemand<Part> {
  failed = false;
  #part: Part | undefined;
  #asked = false;

  /** `settled` is told when it has come, or has failed to. */
  constructor(
    readonly load: () => Promise<Part>,
    readonly settled: (failed: boolean) => void,
  ) {}

  /** Undefined until it has come. */
  get(): Part | undefined {
    if (!this.#asked) this.retry();
    return this.#part;
  }

  retry(): void {
    [this.#asked, this.failed] = [true, false];
    void this.load()
      .then(
        (part) => (this.#part = part),
        () => (this.failed = true),
      )
      .then(() => this.settled(this.failed));
  }
}
