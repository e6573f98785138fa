import {
  attempt,
  type Budget,
  chunkSize,
  type DirectoryEntry,
  type FileHandle,
  joinPath,
  permits,
  plainSurvey,
  type Stat,
  type Task,
  turn,
} from "@x/kernel";
import { addBytes, filterLengthFor, mayHold, type Probe, type TextFilter } from "@x/pattern";

/** A disk, as it is read without anybody taking note. */
export interface Source {
  list(path: string): Task<DirectoryEntry[]>;
  /** `undefined` for any failure. */
  stat(path: string): Stat | undefined;
  open(directory: string, name: string): Task<FileHandle>;
}

/** What the directories of one disk share. */
export interface Keeper {
  readonly source: Source;
  /** Whether there is room to learn more. */
  readonly hasRoom: boolean;
  /** Whether it is the turn of the file with this number to be compared with the disk, whatever the watcher says. */
  isAudited(serial: number): boolean;
  isUnchanged(path: string, stat: Stat): boolean;
  nextSerial(): number;
  account(bytes: number, files: number): void;
}

interface KnownFile {
  readonly serial: number;
  stat: Stat;
  /** Set once the file may have changed. */
  isDoubted: boolean;
  /** `null` if the file is of a kind that gets none. */
  filter: TextFilter | null | undefined;
  /** Whether any change since the filter was made would show in `stat`. */
  isSettled: boolean;
}

/** Rough sizes in memory. */
const entryBytes = 100;
const fileBytes = 400;
const maxFilteredSize = 32 * 2 ** 20;

/** The names in one directory of a disk, and the `stat`s and the filters of those files that have been asked about. */
export class KnownDirectory {
  readonly #path: string;
  readonly #keeper: Keeper;
  readonly #files = new Map<string, KnownFile>();
  #entries: readonly DirectoryEntry[] = [];
  #isListed = false;

  constructor(path: string, keeper: Keeper) {
    this.#path = path;
    this.#keeper = keeper;
  }

  get isListed(): boolean {
    return this.#isListed;
  }

  /** One name may have changed, or without a name any. */
  doubt(name?: string): void {
    this.#isListed = false;
    for (const file of name === undefined ? this.#files.values() : [this.#files.get(name)])
      if (file) file.isDoubted = true;
  }

  *list(): Task<readonly DirectoryEntry[]> {
    if (this.#isListed) return this.#entries;
    this.#setEntries(plainSurvey(yield* this.#keeper.source.list(this.#path)).entries);
    this.#isListed = true;
    return this.#entries;
  }

  /** Gives back all that it holds. */
  clear(): void {
    this.#setEntries([]);
    this.#isListed = false;
  }

  /** That of a directory is good only for its mode, since what happens inside one raises no event here. */
  stat(name: string, type: "file" | "directory"): Stat | undefined {
    let stat = this.#recall(name)?.stat;
    if (!stat && this.#hasRoom) {
      stat = this.#keeper.source.stat(joinPath(this.#path, name));
      if (stat?.type === type) this.#note(name, stat);
    }
    return stat?.type === type ? stat : undefined;
  }

  *sift(names: readonly string[], probe: Probe, budget: Budget): Task<string[]> {
    const candidates: string[] = [];
    for (const name of names) {
      if (budget.tick(probe.length)) yield turn;
      let file = this.#recall(name);
      if (file?.filter === undefined && this.#hasRoom) {
        yield* attempt(this.#learn(name, budget));
        file = this.#files.get(name);
      }
      if (!file?.filter || mayHold(file.filter, probe)) candidates.push(name);
    }
    return candidates;
  }

  #setEntries(entries: readonly DirectoryEntry[]): void {
    this.#keeper.account((entries.length - this.#entries.length) * entryBytes, 0);
    this.#entries = entries;
    if (this.#files.size === 0) return;
    const names = new Set(entries.map(({ name }) => name));
    for (const name of this.#files.keys()) if (!names.has(name)) this.#forget(name);
  }

  /** A directory that has been cleared takes nothing more. */
  get #hasRoom(): boolean {
    return this.#keeper.hasRoom && this.#entries.length > 0;
  }

  /** What is known of a file, unless it has changed. */
  #recall(name: string): KnownFile | undefined {
    const known = this.#files.get(name);
    if (!known) return undefined;
    // A write through another of a file's names raises no event here.
    const isVouchedFor = !known.isDoubted && (known.stat.links === 1 || known.stat.type === "directory");
    if (isVouchedFor && !this.#keeper.isAudited(known.serial)) return known;
    if ((isVouchedFor || known.isSettled) && this.#keeper.isUnchanged(joinPath(this.#path, name), known.stat)) {
      known.isDoubted = false;
      return known;
    }
    this.#forget(name);
    return undefined;
  }

  #note(name: string, stat: Stat): KnownFile {
    this.#forget(name);
    const filter = permits(stat, "read") && stat.size <= maxFilteredSize ? undefined : null;
    const file = { serial: this.#keeper.nextSerial(), stat, isDoubted: false, filter, isSettled: isSettled(stat) };
    this.#files.set(name, file);
    this.#keeper.account(fileBytes, 1);
    return file;
  }

  #forget(name: string): void {
    const file = this.#files.get(name);
    if (file) this.#keeper.account(-fileBytes - (file.filter?.byteLength ?? 0), -1);
    this.#files.delete(name);
  }

  *#learn(name: string, budget: Budget): Task<void> {
    const handle = yield* this.#keeper.source.open(this.#path, name);
    try {
      const file = this.#note(name, yield* handle.stat());
      if (file.filter === null) return;
      const filter = yield* filterOf(handle, file.stat.size, budget);
      // While it was read, another search may have done the same, or found the file changed.
      if (this.#files.get(name) !== file) return;
      file.filter = filter;
      this.#keeper.account(filter?.byteLength ?? 0, 0);
    } finally {
      yield* handle.close();
    }
  }
}

/** There is none for a large binary file, which searches seldom read to its end, or for one that is not of its size. */
function* filterOf(handle: FileHandle, size: number, budget: Budget): Task<TextFilter | null> {
  const filter = new Int32Array(filterLengthFor(size));
  for (let position = 0, run = 0; position <= size; ) {
    const bytes = yield* handle.read(position, chunkSize);
    if (bytes.length === 0) return position === size ? filter : null;
    if (position === 0 && (isUtf16(bytes) || (size > bytes.length && bytes.includes(0)))) break;
    run = addBytes(filter, bytes, run);
    position += bytes.length;
    if (budget.tick(64 + (bytes.length >> 6))) yield turn;
  }
  return null;
}

function isUtf16(bytes: Uint8Array): boolean {
  return bytes[0]! + bytes[1]! === 0xff + 0xfe;
}

/** A file that changed within one tick of its filesystem's clock can change again, and keep its times. */
function isSettled({ ctime }: Stat): boolean {
  return Date.now() - ctime > (ctime % 10 === 0 ? 2000 : 50);
}
