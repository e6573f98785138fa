import { attempt, type Budget, joinPath, nameOf, parentOf, type Stat, SystemError, type Task } from "@x/kernel";
import { Allowance } from "./allowance.ts";
import { foldCase, type ListedEntry, type RemoteStorage } from "./remote-storage.ts";
import { type Queue, Request } from "./requests.ts";

const bytesPerFact = 384;

class Listing {
  readonly entries: readonly ListedEntry[];
  /** The entries that came without a `Stat`, and that have not been guessed at. Last first. */
  readonly unexamined: ListedEntry[];
  readonly #byName = new Map<string, ListedEntry>();

  constructor(entries: readonly ListedEntry[]) {
    this.entries = entries;
    this.unexamined = entries.filter(({ stat }) => !stat).reverse();
    for (const entry of entries) this.#byName.set(foldCase(entry.name), entry);
  }

  /** An entry that has this name, or that storage which ignores case would take for it. */
  find(name: string): ListedEntry | undefined {
    return this.#byName.get(foldCase(name));
  }
}

/** The `stat`s and listings that one command has asked of slow storage, or is about to. */
export class Facts {
  readonly #storage: RemoteStorage;
  readonly #queue: Queue;
  readonly #allowance: Allowance;
  readonly #onStat: () => void;
  readonly #stats = new Map<string, Request<Stat | undefined>>();
  readonly #listings = new Map<string, Request<Listing>>();
  /** How often the command has had to wait for the `stat` of something that it listed. */
  #misses = 0;

  constructor(storage: RemoteStorage, queue: Queue, budget: Budget, onStat: () => void) {
    this.#storage = storage;
    this.#queue = queue;
    this.#allowance = new Allowance(budget);
    this.#onStat = onStat;
  }

  stat(path: string): Task<Stat | undefined> {
    const known = this.#stats.get(path);
    if (known) return known.get();
    const request = this.#addStat(path);
    const entry = this.#listed(path);
    if (entry && !entry.stat) this.#examineAhead(path);
    return request.get();
  }

  /** Whether a listing says that the file may be read, and its `stat` would take a call. */
  isReadableUnexamined(path: string): boolean {
    const entry = this.#listed(path);
    return entry?.isReadable === true && !entry.stat && entry.name === nameOf(path) && !this.#stats.has(path);
  }

  *list(path: string): Task<readonly ListedEntry[]> {
    return (yield* (this.#listings.get(path) ?? this.#addListing(path)).get()).entries;
  }

  expectStat(path: string): Request<Stat | undefined> {
    return this.#stats.get(path) ?? this.#queue.ask(this.#addStat(path));
  }

  expectListing(path: string): void {
    if (this.#listings.has(path)) return;
    this.expectStat(path);
    this.#queue.ask(this.#addListing(path));
  }

  forget(path: string): void {
    this.#stats.delete(path);
    this.#listings.delete(path);
    this.#listings.delete(parentOf(path));
  }

  clear(): void {
    this.#stats.clear();
    this.#listings.clear();
    this.#allowance.giveBack();
  }

  #listed(path: string): ListedEntry | undefined {
    return this.#listings.get(parentOf(path))?.answer?.value.find(nameOf(path));
  }

  #addStat(path: string): Request<Stat | undefined> {
    const request = new Request(() => this.#askStat(path), this.#onStat);
    this.#stats.set(path, request);
    this.#count(1);
    return request;
  }

  #addListing(path: string): Request<Listing> {
    const request = new Request(
      () => this.#askListing(path),
      ({ entries }) => this.#listings.get(path) === request && this.#count(entries.length + 1),
    );
    this.#listings.set(path, request);
    return request;
  }

  *#askStat(path: string): Task<Stat | undefined> {
    const request = path === "/" ? undefined : this.#listings.get(parentOf(path));
    const listing = request && (yield* attempt(request.get()));
    if (listing instanceof Listing) {
      const entry = listing.find(nameOf(path));
      if (!entry || (entry.stat && entry.name === nameOf(path))) return entry?.stat;
    }
    return yield* this.#storage.stat(path);
  }

  *#askListing(path: string): Task<Listing> {
    const stat = yield* (this.#stats.get(path) ?? this.#addStat(path)).get();
    if (stat?.type !== "directory") throw new SystemError(stat ? "ENOTDIR" : "ENOENT");
    return new Listing(yield* this.#storage.list(path));
  }

  /**
   * `ls -l`, `du` and `find -size` examine all that they list. Each wait makes that more likely, so more of the rest is
   * asked for: 2,000 files take a dozen waits, and a command that looks at three wastes twenty calls at most.
   */
  #examineAhead(path: string): void {
    let left = 4 * (this.#misses++) ** 2;
    for (const directory of [parentOf(path), ...this.#listings.keys()]) {
      const unexamined = this.#listings.get(directory)?.answer?.value.unexamined ?? [];
      for (; left > 0 && unexamined.length > 0; left--) this.expectStat(joinPath(directory, unexamined.pop()!.name));
      if (left === 0) return;
    }
  }

  #count(facts: number): void {
    if (!this.#allowance.take(facts * bytesPerFact)) this.clear();
  }
}
