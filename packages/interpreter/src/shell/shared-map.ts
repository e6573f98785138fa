const nothing: ReadonlyMap<string, never> = new Map<string, never>();

/** A map that a subshell shares with its parent until either changes it. */
export class SharedMap<T> {
  #entries: ReadonlyMap<string, T>;
  #owned: Map<string, T> | undefined;

  constructor(parent?: SharedMap<T>) {
    this.#entries = parent ? parent.#entries : nothing;
    if (parent) parent.#owned = undefined;
  }

  get size(): number {
    return this.#entries.size;
  }

  get(name: string): T | undefined {
    return this.#entries.get(name);
  }

  entries(): Iterable<[string, T]> {
    return this.#entries;
  }

  set(name: string, value: T): void {
    this.#own().set(name, value);
  }

  delete(name: string): boolean {
    return this.#entries.has(name) && this.#own().delete(name);
  }

  clear(): void {
    this.#entries = nothing;
    this.#owned = undefined;
  }

  #own(): Map<string, T> {
    this.#owned ??= new Map(this.#entries);
    this.#entries = this.#owned;
    return this.#owned;
  }
}
