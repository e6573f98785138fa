import { outerPath } from "@x/fs/internal";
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
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { addBytes, filterLengthFor, mayHold, type Probe, type TextFilter } from "@x/pattern";
import type { Checker, Fact } from "./checker.ts";
import { localTypes, tmpfs } from "./file-system-types.ts";
import { KeptFile } from "./kept-file.ts";
import type { Mappings } from "./mappings.ts";

/** A disk, as it is read without anybody taking note. */
export interface Source {
  /** Where it lies on the host. */
  readonly root: string;
  list(path: string): Task<DirectoryEntry[]>;
  /** `undefined` for any failure. */
  stat(path: string): Stat | undefined;
  open(directory: string, name: string): Task<FileHandle>;
}

/** What the directories of one disk share. */
export interface Keeper {
  readonly source: Source;
  readonly checker: Checker;
  readonly mappings: Mappings;
  /** Whether there is room to learn more. */
  readonly hasRoom: boolean;
  /** Whether there is also room for whole files, which save less for their size. */
  readonly hasRoomToSpare: boolean;
  account(bytes: number): void;
  fileSystemTypeOf(hostPath: string, stat: Stat): number | undefined;
}

interface KnownFile {
  readonly fact: Fact;
  /** `null` if the file is of a kind that gets none. */
  filter: TextFilter | null | undefined;
  content: KeptFile | undefined;
  /** What all this takes in memory. */
  bytes: number;
}

/** Rough sizes in memory. */
const entryBytes = 100;
const fileBytes = 600;
const maxFilteredSize = 32 * 2 ** 20;
const maxKeptSize = 2 ** 20;

/** The names in one directory of a disk, and the `stat`s, filters and bytes of those files that have been asked about. */
export class KnownDirectory {
  /** For its keeper. */
  lastUse = 0;
  readonly #path: string;
  readonly #hostPath: string;
  readonly #keeper: Keeper;
  readonly #files = new Map<string, KnownFile>();
  #fact: Fact | undefined;
  #fileSystemType: number | undefined;
  #entries: readonly DirectoryEntry[] = [];
  #isListed = false;
  #isDiscarded = false;

  constructor(path: string, keeper: Keeper) {
    this.#path = path;
    this.#hostPath = outerPath(keeper.source.root, path);
    this.#keeper = keeper;
  }

  get facts(): Fact[] {
    const ofFiles = this.#entries.flatMap(({ name }) => this.#files.get(name)?.fact ?? []);
    return this.#fact ? [this.#fact, ...ofFiles] : ofFiles;
  }

  /** The directory's own. */
  stat(): Stat | undefined {
    const keeper = this.#keeper;
    if (this.#fact && keeper.checker.holds(this.#fact)) return this.#fact.stat;
    this.#fact = undefined;
    this.#isListed = false;
    const stat = keeper.source.stat(this.#path);
    if (stat?.type !== "directory") return undefined;
    this.#fileSystemType = keeper.fileSystemTypeOf(this.#hostPath, stat);
    // On other filesystems, a directory may keep its times when its names change.
    this.#fact = keeper.checker.note(this.#hostPath, stat, localTypes.includes(this.#fileSystemType ?? 0));
    return stat;
  }

  *list(): Task<readonly DirectoryEntry[]> {
    if (this.stat() && this.#isListed) return this.#entries;
    this.#setEntries(plainSurvey(yield* this.#keeper.source.list(this.#path)).entries);
    this.#isListed = true;
    return this.#entries;
  }

  /** Gives back all that it holds, and takes nothing more. */
  discard(): void {
    this.#setEntries([]);
    this.#isDiscarded = true;
  }

  dropContents(): void {
    for (const file of this.#files.values()) {
      if (file.content) this.#grow(file, -file.content.size);
      file.content = undefined;
    }
  }

  /** That of a regular file. */
  statOf(name: string): Stat | undefined {
    const known = this.#recall(name);
    if (known) return known.fact.stat;
    const stat = this.#keeper.source.stat(joinPath(this.#path, name));
    if (stat?.type !== "file") return undefined;
    if (this.#hasRoom) this.#note(name, stat);
    return stat;
  }

  *sift(names: readonly string[], probe: Probe, budget: Budget): Task<readonly string[]> {
    if (this.#hidesWrites) return names;
    const candidates: string[] = [];
    for (const name of names) {
      if (budget.tick(probe.length)) yield turn;
      let filter = this.#recall(name)?.filter;
      if (filter === undefined && this.#hasRoom) {
        yield* attempt(this.#learn(name, budget));
        filter = this.#files.get(name)?.filter;
      }
      if (!filter || mayHold(filter, probe)) candidates.push(name);
    }
    return candidates;
  }

  /** A file that was known already is likely to be read again, and is kept. */
  *open(name: string): Task<FileHandle> {
    const known = this.#recall(name);
    if (known?.content) return known.content;
    const keeper = this.#keeper;
    const handle = yield* keeper.source.open(this.#path, name);
    const stat = yield* handle.stat();
    if (!this.#hasRoom || !keeper.hasRoomToSpare || this.#hidesWrites || stat.size > maxKeptSize) return handle;
    if (known?.fact.stat.inode !== stat.inode) this.#note(name, stat);
    else if (keeper.mappings.showsWrites(stat)) {
      const bytes = yield* attempt(handle.read(0, stat.size));
      if (bytes instanceof SystemError || bytes.length !== stat.size) return handle;
      known.content = new KeptFile(known.fact.stat, bytes.slice());
      this.#grow(known, known.content.size);
      yield* handle.close();
    }
    return known?.content ?? handle;
  }

  #setEntries(entries: readonly DirectoryEntry[]): void {
    this.#keeper.account((entries.length - this.#entries.length) * entryBytes);
    this.#entries = entries;
    if (this.#files.size === 0) return;
    const names = new Set(entries.map(({ name }) => name));
    for (const name of this.#files.keys()) if (!names.has(name)) this.#forget(name);
  }

  get #hasRoom(): boolean {
    return this.#keeper.hasRoom && !this.#isDiscarded;
  }

  /**
   * In memory, a write through a mapping may never change a file's times. Over a network, `stat` may answer from a cache
   * that only opening the file would refresh.
   */
  get #hidesWrites(): boolean {
    const type = this.#fileSystemType;
    return type !== undefined && (type === tmpfs || !localTypes.includes(type));
  }

  /** What is known of a file, unless it has changed. */
  #recall(name: string): KnownFile | undefined {
    const known = this.#files.get(name);
    if (!known || this.#keeper.checker.holds(known.fact)) return known;
    this.#forget(name);
    return undefined;
  }

  #note(name: string, stat: Stat): KnownFile {
    this.#forget(name);
    const filter = permits(stat, "read") && stat.size <= maxFilteredSize ? undefined : null;
    const fact = this.#keeper.checker.note(joinPath(this.#hostPath, name), stat);
    const file = { fact, filter, content: undefined, bytes: 0 };
    this.#files.set(name, file);
    this.#grow(file, fileBytes);
    return file;
  }

  #grow(file: KnownFile, bytes: number): void {
    file.bytes += bytes;
    this.#keeper.account(bytes);
  }

  #forget(name: string): void {
    this.#keeper.account(-(this.#files.get(name)?.bytes ?? 0));
    this.#files.delete(name);
  }

  *#learn(name: string, budget: Budget): Task<void> {
    const handle = yield* this.#keeper.source.open(this.#path, name);
    try {
      const stat = yield* handle.stat();
      const file = this.#note(name, stat);
      if (file.filter === null || !this.#keeper.mappings.showsWrites(stat)) return;
      const filter = yield* filterOf(handle, stat.size, budget);
      // While it was read, another search may have done the same, or found the file changed.
      if (this.#files.get(name) !== file) return;
      file.filter = filter;
      this.#grow(file, filter?.byteLength ?? 0);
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
