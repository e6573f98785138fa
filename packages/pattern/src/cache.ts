const maxEntries = 256;
const maxSourceLength = 4096;

/** Compiled patterns, by their source and a number that stands for their options. The oldest make way for new ones. */
export class Cache<T> {
  readonly #bySource = new Map<string, Map<number, T>>();

  get(source: string, flags: number): T | undefined {
    return this.#bySource.get(source)?.get(flags);
  }

  add(source: string, flags: number, compiled: T): T {
    if (source.length > maxSourceLength) return compiled;
    if (this.#bySource.size >= maxEntries) this.#bySource.delete(this.#bySource.keys().next().value!);
    this.#bySource.set(source, (this.#bySource.get(source) ?? new Map<number, T>()).set(flags, compiled));
    return compiled;
  }
}

/** Packs options into a number, telling one that is not given from one that is off. */
export function packFlags(...flags: (boolean | undefined)[]): number {
  let packed = 0;
  for (const flag of flags) packed = 3 * packed + (flag === undefined ? 0 : flag ? 1 : 2);
  return packed;
}
