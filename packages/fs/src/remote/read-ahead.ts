import type { Budget, Stat, Task } from "@x/kernel";
import { Allowance } from "./allowance.ts";
import type { RemoteStorage } from "./remote-storage.ts";
import { type Queue, Request } from "./requests.ts";

/** What a file counts for beyond its size. */
const bytesPerFile = 4096;
/** How far the fetching may get ahead of the reading, in one series. */
const filesAhead = 256;

/** Files that will be read in this order, though others may come between them: a directory's, or some operands. */
interface Series {
  readonly files: Expected[];
  /** The first that has not been read or passed over, and the first that has not been asked for. */
  unread: number;
  unasked: number;
  held: number;
}

interface Expected {
  readonly path: string;
  readonly stat: Request<Stat | undefined>;
  readonly series: Series;
  readonly index: number;
  content: Request<Uint8Array> | undefined;
  held: number;
}

/** Fetches the files that one command is about to read, for as long as they fit into its allowance of memory. */
export class ReadAhead {
  readonly #storage: RemoteStorage;
  readonly #queue: Queue;
  readonly #allowance: Allowance;
  readonly #expected = new Map<string, Expected>();
  /** Those with files that wait for their size to be known, or for room. */
  readonly #waiting = new Set<Series>();

  constructor(storage: RemoteStorage, queue: Queue, budget: Budget) {
    this.#storage = storage;
    this.#queue = queue;
    this.#allowance = new Allowance(budget);
  }

  expect(stats: ReadonlyMap<string, Request<Stat | undefined>>): void {
    const series: Series = { files: [], unread: 0, unasked: 0, held: 0 };
    for (const [path, stat] of stats) {
      if (this.#expected.has(path)) continue;
      const file = { path, stat, series, index: series.files.length, content: undefined, held: 0 };
      series.files.push(file);
      this.#expected.set(path, file);
    }
    this.#waiting.add(series);
    this.advance();
  }

  /** A file's content is used once. Those before it in its series are no longer expected. */
  take(path: string): Task<Uint8Array> {
    const file = this.#expected.get(path);
    const reading = file?.content?.get() ?? this.#storage.fetch(path);
    if (!file) return reading;
    const { series } = file;
    while (series.unread <= file.index) this.#drop(series.files[series.unread++]!);
    this.advance();
    return reading;
  }

  advance(): void {
    for (const series of this.#waiting) {
      const end = Math.min(series.files.length, series.unread + filesAhead);
      // To ask may bring an answer at once, and with it another call of this.
      while (series.unasked < end && this.#makeRoom(series.files[series.unasked]!)) {
        const { content } = series.files[series.unasked++]!;
        if (content) this.#queue.ask(content);
      }
      if (series.unasked === series.files.length) this.#waiting.delete(series);
    }
  }

  forget(path: string): void {
    const file = this.#expected.get(path);
    if (file) this.#drop(file);
  }

  clear(): void {
    for (const file of this.#expected.values()) this.#drop(file);
    this.#waiting.clear();
  }

  /** False if it is too early. One series leaves half of the room to those that come between its files. */
  #makeRoom(file: Expected): boolean {
    const { path, series } = file;
    if (this.#expected.get(path) !== file) return true;
    if (!file.stat.answer) return false;
    const stat = file.stat.answer.value;
    const share = this.#allowance.size / 2;
    const bytes = stat?.type === "file" ? stat.size + bytesPerFile : Number.NaN;
    if (!(bytes <= share)) return true;
    if (series.held + bytes > share || !this.#allowance.take(bytes)) return false;
    series.held += bytes;
    file.held = bytes;
    file.content = new Request(() => this.#storage.fetch(path));
    return true;
  }

  #drop(file: Expected): void {
    if (this.#expected.get(file.path) !== file) return;
    this.#expected.delete(file.path);
    this.#allowance.giveBack(file.held);
    file.series.held -= file.held;
    file.content?.withdraw();
    file.content = undefined;
  }
}
