import type { ArrayValue, Integer, Key } from "@x/expand";
import { encode } from "@x/kernel";

/** What an element costs beyond its text, roughly. */
const elementOverhead = 32;

export interface ShellArray extends ArrayValue {
  /** An estimate of the memory that it holds. */
  readonly bytes: number;
  set(key: Key, value: string): void;
  delete(key: Key): void;
  clone(): ShellArray;
}

export function nextIndex(index: Integer): Integer {
  return typeof index === "number" && index < Number.MAX_SAFE_INTEGER ? index + 1 : BigInt(index) + 1n;
}

/** A plain list for as long as its indices run from 0 without a gap, and a map from then on. */
export class IndexedArray implements ShellArray {
  readonly associative = false;
  bytes = 0;
  #list: string[];
  #sparse: Map<Integer, string> | undefined;
  /** Whether the map's own order is that of its indices. */
  #ordered = true;
  #highest: Integer | undefined;

  /** Takes over the list. */
  constructor(values: string[] = []) {
    this.#list = values;
    for (const value of values) this.bytes += value.length + elementOverhead;
  }

  get size(): number {
    return this.#sparse?.size ?? this.#list.length;
  }

  get lastIndex(): Integer {
    if (!this.#sparse) return this.#list.length - 1;
    this.#highest ??= this.keys().at(-1) ?? -1;
    return this.#highest;
  }

  get(key: Key): string | undefined {
    return this.#sparse ? this.#sparse.get(key as Integer) : this.#list[key as number];
  }

  set(key: Key, value: string): void {
    const index = key as Integer;
    this.bytes += value.length - (this.get(index)?.length ?? -elementOverhead);
    if (!this.#sparse && index <= this.#list.length) {
      this.#list[index as number] = value;
      return;
    }
    const sparse = this.#toSparse();
    if (index > this.lastIndex) this.#highest = index;
    else if (!sparse.has(index)) this.#ordered = false;
    sparse.set(index, value);
  }

  delete(key: Key): void {
    const old = this.get(key);
    if (old === undefined) return;
    this.bytes -= old.length + elementOverhead;
    if (!this.#sparse && key === this.#list.length - 1) {
      this.#list.pop();
      return;
    }
    const sparse = this.#toSparse();
    sparse.delete(key as Integer);
    if (key !== this.#highest) return;
    this.#highest = typeof key === "number" && sparse.has(key - 1) ? key - 1 : undefined;
  }

  keys(): Integer[] {
    return [...(this.#sparse ? this.#inOrder(this.#sparse) : this.#list).keys()];
  }

  values(): readonly string[] {
    return this.#sparse ? [...this.#inOrder(this.#sparse).values()] : this.#list;
  }

  clone(): IndexedArray {
    const copy = new IndexedArray();
    copy.bytes = this.bytes;
    copy.#list = this.#list.slice();
    copy.#sparse = this.#sparse && new Map(this.#inOrder(this.#sparse));
    return copy;
  }

  #toSparse(): Map<Integer, string> {
    this.#sparse ??= new Map(this.#list.entries());
    this.#list = [];
    return this.#sparse;
  }

  #inOrder(sparse: Map<Integer, string>): Map<Integer, string> {
    if (this.#ordered) return sparse;
    this.#ordered = true;
    this.#sparse = new Map([...sparse].sort(([a], [b]) => (a < b ? -1 : 1)));
    return this.#sparse;
  }
}

export class AssociativeArray implements ShellArray {
  readonly associative = true;
  readonly lastIndex = -1;
  bytes = 0;
  #entries = new Map<string, string>();
  #order: string[] | undefined;

  get size(): number {
    return this.#entries.size;
  }

  get(key: Key): string | undefined {
    return this.#entries.get(`${key}`);
  }

  set(key: Key, value: string): void {
    const name = `${key}`;
    const old = this.#entries.get(name);
    if (old === undefined) this.#order = undefined;
    this.bytes += value.length - (old?.length ?? -(name.length + elementOverhead));
    this.#entries.set(name, value);
  }

  delete(key: Key): void {
    const name = `${key}`;
    const old = this.#entries.get(name);
    if (old === undefined) return;
    this.bytes -= name.length + old.length + elementOverhead;
    this.#entries.delete(name);
    this.#order = undefined;
  }

  keys(): string[] {
    this.#order ??= inHashOrder(this.#entries.keys());
    return this.#order.slice();
  }

  values(): string[] {
    return this.keys().map((key) => this.#entries.get(key)!);
  }

  clone(): AssociativeArray {
    const copy = new AssociativeArray();
    copy.bytes = this.bytes;
    copy.#entries = new Map(this.#entries);
    return copy;
  }
}

/**
 * The order in which bash walks a hash table that these keys were added to, which scripts' output depends on: by
 * bucket, and newest first within one. The table grows fourfold when it holds two keys for each bucket.
 */
export function inHashOrder(keys: Iterable<string>, initialBuckets = 1024): string[] {
  let bucketCount = initialBuckets;
  let entries: { key: string; hash: number }[] = [];
  const walk = (): typeof entries => entries.reverse().sort((a, b) => (a.hash % bucketCount) - (b.hash % bucketCount));
  for (const key of keys) {
    if (entries.length >= 2 * bucketCount) {
      entries = walk();
      bucketCount *= 4;
    }
    entries.push({ key, hash: hashOf(key) });
  }
  return walk().map(({ key }) => key);
}

/** FNV-1 over signed bytes. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (const byte of encode(key)) hash = Math.imul(hash, 0x01000193) ^ ((byte << 24) >> 24);
  return hash >>> 0;
}
