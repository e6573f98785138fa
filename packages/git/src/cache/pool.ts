interface Item {
  readonly table: Table<unknown, unknown>;
  readonly key: unknown;
  value: unknown;
  size: number;
  isUsed: boolean;
  next: Item | undefined;
}

/** An item, and its place in a map. */
const overhead = 120;

/** Tables that share a bounded amount of memory. The oldest item goes first, unless it has been used since it last came up. */
export class Pool {
  capacity = 0;
  size = 0;
  /** Those that are not empty. */
  readonly #tables = new Map<string, Table<unknown, unknown>>();
  #oldest: Item | undefined;
  #newest: Item | undefined;

  /** The name must tell the types too. */
  table<Key, Value>(name: string): Table<Key, Value> {
    return (this.#tables.get(name) ?? new Table(this, name)) as Table<Key, Value>;
  }

  admit(item: Item): void {
    if (item.table.items.size === 1) this.#tables.set(item.table.name, item.table);
    this.size += item.size;
    this.#append(item);
    this.shrink(this.capacity);
  }

  shrink(size: number): void {
    for (let item = this.#oldest; item && this.size > size; item = this.#oldest) {
      this.#oldest = item.next;
      item.next = undefined;
      if (item === this.#newest) this.#newest = undefined;
      if (item.isUsed) this.#append(item);
      else this.#drop(item);
    }
  }

  #append(item: Item): void {
    item.isUsed = false;
    if (this.#newest) this.#newest.next = item;
    else this.#oldest = item;
    this.#newest = item;
  }

  #drop({ table, key, size }: Item): void {
    this.size -= size;
    table.items.delete(key);
    if (table.items.size === 0) this.#tables.delete(table.name);
  }
}

/** A map that may forget. */
export class Table<Key, Value> {
  readonly name: string;
  readonly items = new Map<unknown, Item>();
  readonly #pool: Pool;

  constructor(pool: Pool, name: string) {
    this.#pool = pool;
    this.name = name;
  }

  get(key: Key): Value | undefined {
    const item = this.items.get(key);
    if (item) item.isUsed = true;
    return item?.value as Value | undefined;
  }

  /** `bytes` is what the key and the value take. A value that would push out half of the pool is not kept. */
  set(key: Key, value: Value, bytes: number): Value {
    const pool = this.#pool;
    const size = bytes + overhead;
    if (size > pool.capacity / 2) return value;
    const old = this.items.get(key);
    if (old) {
      pool.size += size - old.size;
      Object.assign(old, { value, size });
      pool.shrink(pool.capacity);
    } else {
      const item = { table: this, key, value, size, isUsed: false, next: undefined };
      this.items.set(key, item);
      pool.admit(item);
    }
    return value;
  }
}
