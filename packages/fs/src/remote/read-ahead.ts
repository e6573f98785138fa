import type { Budget, Stat, Task } from "@x/kernel";
import { Allowance } from "./allowance.ts";
import type { Facts } from "./facts.ts";
import type { RemoteStorage } from "./remote-storage.ts";
import { type Queue, Request } from "./requests.ts";

/** What a file counts for beyond its size. */
const bytesPerFile = 4096;
/** How far the fetching may get ahead of the reading, in one series. */
const filesAhead = 256;
/** How many files of unknown size are fetched before any has arrived. */
const firstGuesses = 4;
/** Where fewer than this many of the largest file would fit, asking for each size is quicker than guessing. */
const fewestGuesses = 32;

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
  /** Unset while its size is guessed at. */
  stat: Request<Stat | undefined> | undefined;
  readonly series: Series;
  readonly index: number;
  content: Request<Uint8Array> | undefined;
  held: number;
}

/**
 * Fetches the files that one command is about to read, for as long as they fit into its allowance of memory. A size
 * that would take a call is guessed at, until a large file turns up or the command asks for one.
 */
export class ReadAhead {
  readonly #storage: RemoteStorage;
  readonly #facts: Facts;
  readonly #queue: Queue;
  readonly #allowance: Allowance;
  readonly #expected = new Map<string, Expected>();
  /** Those with files that wait for their size to be known, or for room. */
  readonly #waiting = new Set<Series>();
  /** One series leaves half of the room to those that come between its files. */
  readonly #share: number;
  /** What a file of unknown size counts for. It halves with each that arrives, down to the largest of them. */
  #guess: number;
  #largest = 0;
  #isGuessing = true;

  constructor(storage: RemoteStorage, facts: Facts, queue: Queue, budget: Budget) {
    this.#storage = storage;
    this.#facts = facts;
    this.#queue = queue;
    this.#allowance = new Allowance(budget);
    this.#share = this.#allowance.size / 2;
    this.#guess = Math.floor(this.#share / firstGuesses);
  }

  expect(paths: readonly string[]): void {
    const series: Series = { files: [], unread: 0, unasked: 0, held: 0 };
    for (const path of paths) {
      if (this.#expected.has(path)) continue;
      const stat =
        this.#isGuessing && this.#facts.isReadableUnexamined(path) ? undefined : this.#facts.expectStat(path);
      const file = { path, stat, series, index: series.files.length, content: undefined, held: 0 };
      series.files.push(file);
      this.#expected.set(path, file);
    }
    this.#waiting.add(series);
    this.advance();
  }

  /** Whether the file is about to be read, and can be without a `stat`. */
  needsNoStat(path: string): boolean {
    return this.#expected.has(path) && this.#facts.isReadableUnexamined(path);
  }

  /** A command that examines one of the files that it reads is likely to examine them all. */
  noteStat(path: string): void {
    const file = this.#expected.get(path);
    if (file && !file.stat) this.#stopGuessing();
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

  /** False if it is too early. */
  #makeRoom(file: Expected): boolean {
    if (this.#expected.get(file.path) !== file || file.content) return true;
    if (file.stat ? !file.stat.answer : !this.#isGuessing) return false;
    const bytes = file.stat ? bytesFor(file.stat.answer!.value) : this.#guess;
    if (!(bytes <= this.#share)) return true;
    if (!this.#hold(file, bytes)) return false;
    file.content = new Request(
      () => this.#storage.fetch(file.path),
      file.stat ? undefined : ({ length }) => this.#learn(file, length + bytesPerFile),
    );
    return true;
  }

  /** Puts a file's size in the place of the guess. One that does not fit after all is fetched again later. */
  #learn(file: Expected, bytes: number): void {
    const isTooLarge = this.#expected.get(file.path) === file && !this.#hold(file, bytes);
    if (isTooLarge) this.#postpone(file);
    this.#largest = Math.max(this.#largest, bytes);
    this.#guess = Math.max(this.#largest, Math.floor(this.#guess / 2));
    if (isTooLarge || this.#largest * fewestGuesses > this.#share) this.#stopGuessing();
    this.advance();
  }

  #stopGuessing(): void {
    if (!this.#isGuessing) return;
    this.#isGuessing = false;
    const guessed = [...this.#expected.values()].filter(({ stat }) => !stat);
    for (const file of guessed) if (!file.content?.isAsked) this.#postpone(file);
    for (const file of guessed) file.stat = this.#facts.expectStat(file.path);
  }

  /** Has a file wait for room again. */
  #postpone(file: Expected): void {
    this.#release(file);
    file.series.unasked = Math.min(file.series.unasked, file.index);
    this.#waiting.add(file.series);
  }

  /** Has a file count for this much from now on, if there is room. */
  #hold(file: Expected, bytes: number): boolean {
    const more = bytes - file.held;
    if (more <= 0) this.#allowance.giveBack(-more);
    else if (file.series.held + more > this.#share || !this.#allowance.take(more)) return false;
    file.series.held += more;
    file.held = bytes;
    return true;
  }

  #drop(file: Expected): void {
    if (this.#expected.get(file.path) !== file) return;
    this.#expected.delete(file.path);
    this.#release(file);
  }

  #release(file: Expected): void {
    this.#hold(file, 0);
    file.content?.withdraw();
    file.content = undefined;
  }
}

function bytesFor(stat: Stat | undefined): number {
  return stat?.type === "file" ? stat.size + bytesPerFile : Number.NaN;
}
