import { type Budget, type Task, turn } from "@x/kernel";
import type { Pool, Table } from "./pool.ts";

/** A kind of thing that follows from objects alone, such as a parsed commit. */
export interface Fact<T> {
  readonly name: string;
  /** Roughly, in bytes, with its key. */
  sizeOf(value: T): number;
}

/** A loose object's file, as it was when it was read. */
export interface Source {
  readonly path: string;
  readonly fingerprint: string;
}

interface Known {
  readonly value: unknown;
  readonly sources: readonly Source[] | undefined;
}

/**
 * One command's use of the facts about a repository. They are filed under the fingerprint of its packs. One that also
 * came from loose objects holds only while each of those can still be opened, and is the same file.
 */
export class Facts {
  readonly #pool: Pool;
  readonly #packs: string;
  readonly #budget: Budget;
  readonly #fingerprintAt: (path: string) => Task<string | undefined>;
  readonly #tables = new Map<unknown, Table<string, Known>>();
  /** By path, for the files that this command has opened. */
  readonly #fingerprints = new Map<string, string | undefined>();
  /** For each fact that is being worked out, the sources so far. */
  readonly #underWay: (Source[] | undefined)[] = [];

  constructor(pool: Pool, packs: string, budget: Budget, fingerprintAt: (path: string) => Task<string | undefined>) {
    this.#pool = pool;
    this.#packs = packs;
    this.#budget = budget;
    this.#fingerprintAt = fingerprintAt;
  }

  *recall<T>(fact: Fact<T>, key: string, derive: () => Task<T>): Task<T> {
    if (this.#budget.tick(4)) yield turn;
    const table = this.#tables.get(fact) ?? this.#open(fact);
    let known = table.get(key);
    if (!known || (known.sources && !(yield* this.#confirm(known.sources)))) {
      this.#underWay.push(undefined);
      try {
        known = { value: yield* derive(), sources: this.#underWay.at(-1) };
      } finally {
        this.#underWay.pop();
      }
      table.set(key, known, fact.sizeOf(known.value as T) + 40 + 300 * (known.sources?.length ?? 0));
    }
    if (known.sources) for (const source of known.sources) this.dependOn(source);
    return known.value as T;
  }

  /** Call it for each loose object that is read. */
  dependOn(source: Source): void {
    this.#fingerprints.set(source.path, source.fingerprint);
    const last = this.#underWay.length - 1;
    if (last < 0) return;
    this.#underWay[last] ??= [];
    this.#underWay[last].push(source);
  }

  #open(fact: Fact<never>): Table<string, Known> {
    const table = this.#pool.table<string, Known>(`${fact.name} in ${this.#packs}`);
    this.#tables.set(fact, table);
    return table;
  }

  *#confirm(sources: readonly Source[]): Task<boolean> {
    for (const { path, fingerprint } of sources) {
      if (!this.#fingerprints.has(path)) this.#fingerprints.set(path, yield* this.#fingerprintAt(path));
      if (this.#fingerprints.get(path) !== fingerprint) return false;
    }
    return true;
  }
}
