import type { Budget, Stat, Task } from "@x/kernel";
import { Allowance } from "./allowance.ts";
import type { RemoteStorage } from "./remote-storage.ts";
import { type Queue, Request } from "./requests.ts";

/** What a file counts for beyond its size. It keeps the fetching about a thousand files ahead at most. */
const bytesPerFile = 32_768;

interface Expected {
  readonly stat: Request<Stat | undefined>;
  content?: Request<Uint8Array>;
  held: number;
  isDropped: boolean;
}

/** Fetches the files that one command is about to read, in its order, for as long as they fit into memory. */
export class ReadAhead {
  readonly #storage: RemoteStorage;
  readonly #queue: Queue;
  readonly #allowance: Allowance;
  readonly #expected = new Map<string, Expected>();
  /** Those that wait for their size to be known, or for room. */
  #waiting: (readonly [string, Expected])[] = [];
  #next = 0;

  constructor(storage: RemoteStorage, queue: Queue, budget: Budget) {
    this.#storage = storage;
    this.#queue = queue;
    this.#allowance = new Allowance(budget);
  }

  expect(path: string, stat: Request<Stat | undefined>): void {
    if (this.#expected.has(path)) return;
    const file = { stat, held: 0, isDropped: false };
    this.#expected.set(path, file);
    this.#waiting.push([path, file]);
    this.advance();
  }

  /** A file's content is used once. If there is no room for the files after it, those before it were passed over. */
  take(path: string): Task<Uint8Array> {
    const file = this.#expected.get(path);
    const reading = file?.content?.get() ?? this.#storage.fetch(path);
    if (!file) return reading;
    for (const earlier of file.content ? [] : this.#expected.keys()) {
      if (earlier === path) break;
      this.forget(earlier);
    }
    this.forget(path);
    this.advance();
    return reading;
  }

  advance(): void {
    while (this.#next < this.#waiting.length) {
      const [path, file] = this.#waiting[this.#next]!;
      if (!file.isDropped && !this.#makeRoom(file)) return;
      this.#next++;
      if (file.held === 0) continue;
      file.content = new Request(() => this.#storage.fetch(path));
      this.#queue.ask(file.content);
    }
    this.#waiting = [];
    this.#next = 0;
  }

  forget(path: string): void {
    const file = this.#expected.get(path);
    if (!file) return;
    this.#expected.delete(path);
    this.#allowance.giveBack(file.held);
    file.content?.withdraw();
    file.held = 0;
    file.isDropped = true;
  }

  clear(): void {
    for (const path of this.#expected.keys()) this.forget(path);
  }

  /** False if it is too early. What is no file, or could never fit, is given no room. */
  #makeRoom(file: Expected): boolean {
    if (!file.stat.answer) return false;
    const stat = file.stat.answer.value;
    if (stat?.type !== "file" || !(stat.size + bytesPerFile <= this.#allowance.size)) return true;
    if (!this.#allowance.take(stat.size + bytesPerFile)) return false;
    file.held = stat.size + bytesPerFile;
    return true;
  }
}
