import { HostError, type HostLine } from "@x/bridge/guest";
import { concatBytes, type Stat } from "@x/kernel";
import { lockLevels } from "../job.ts";
import type { Storage } from "./storage.ts";

/** Where the header says whether the database has a write-ahead log: both bytes are 2 if so, and otherwise 1. */
const versionBytes = [18, 19];
const largestWrite = 2 ** 20;

/** A database on the shell's filesystem. Nothing reaches the file until a transaction commits. */
export class DatabaseFile {
  readonly path: string;
  readonly #storage: Storage;
  readonly #host: HostLine;
  /** Pages that are not yet in the file, by offset. */
  readonly #pages = new Map<number, Uint8Array>();
  #newSize: number | undefined;
  #descriptor: number | undefined;
  #writable = false;
  #usesLog = false;

  constructor(storage: Storage, path: string) {
    this.#storage = storage;
    this.#host = storage.host;
    this.path = path;
    if (storage.sizeOf(`${path}-wal`)) {
      throw new HostError(
        "ENOTSUP",
        "it has a write-ahead log, which only a native sqlite3 can read; checkpoint it there",
      );
    }
    this.#reader();
  }

  #reader(): number | undefined {
    if (this.#descriptor === undefined && this.#storage.sizeOf(this.path) !== undefined) {
      this.#descriptor = this.#host.call<number>("open", this.path, "read");
    }
    return this.#descriptor;
  }

  /** Put off until it is needed, so that a query asks the permit only for reading. */
  openForWriting(): void {
    if (this.#writable) return;
    const descriptor = this.#host.call<number>("open", this.path, "update", 0o644);
    if (this.#descriptor !== undefined) this.#host.call("close", this.#descriptor);
    this.#descriptor = descriptor;
    this.#writable = true;
  }

  get size(): number {
    return this.#newSize ?? this.#storedSize();
  }

  #storedSize(): number {
    return this.#reader() === undefined ? 0 : this.#host.call<Stat>("statOpen", this.#descriptor).size;
  }

  read(offset: number, length: number): Uint8Array {
    const page = this.#pages.get(offset);
    if (page || this.#reader() === undefined) return page?.subarray(0, length) ?? new Uint8Array();
    const { bytes = new Uint8Array() } = this.#host.request("readAt", [this.#descriptor, offset, length]);
    if (offset === 0 && bytes.length > 0) {
      // There is no shared memory for a log, so SQLite is shown an ordinary database.
      this.#usesLog = versionBytes.every((index) => bytes[index] === 2);
      if (this.#usesLog) for (const index of versionBytes) bytes[index] = 1;
    }
    return bytes;
  }

  write(offset: number, bytes: Uint8Array): void {
    const page = bytes.slice();
    this.#storage.hold(page.length - (this.#pages.get(offset)?.length ?? 0));
    this.#pages.set(offset, page);
    this.#newSize = Math.max(this.size, offset + page.length);
  }

  truncate(size: number): void {
    this.#newSize = size;
  }

  /**
   * The file grows before anything is overwritten, so a lack of room changes nothing. The journal is on the filesystem
   * only meanwhile, for the next reader to undo a commit that was cut short.
   */
  commit(): void {
    const size = this.#newSize;
    if (size === undefined) return;
    this.openForWriting();
    const journalPath = `${this.path}-journal`;
    const journal = this.#storage.journals.get(journalPath);
    const storedSize = this.#storedSize();
    const { maxDatabaseBytes } = this.#storage;
    if (size > Math.max(storedSize, maxDatabaseBytes))
      throw new HostError("EFBIG", `the database would pass maxDatabaseBytes (${maxDatabaseBytes})`);
    if (journal && !this.#storage.sizeOf(journalPath)) this.#saveJournal(journalPath, journal.read(0, journal.size));
    if (size > storedSize) this.#host.call("truncate", this.#descriptor, size);
    for (const [offset, pages] of this.#runs(size)) {
      this.#host.request("writeAt", [this.#descriptor, offset], concatBytes(pages));
    }
    if (size < storedSize) this.#host.call("truncate", this.#descriptor, size);
    this.#storage.remove(journalPath);
    this.discard();
  }

  #saveJournal(path: string, bytes: Uint8Array): void {
    try {
      this.#storage.writeWhole(path, bytes);
    } catch (error) {
      this.#storage.remove(path);
      throw error;
    }
  }

  /** The waiting pages, with neighbours together. */
  #runs(size: number): [offset: number, pages: Uint8Array[]][] {
    const runs: [number, Uint8Array[]][] = [];
    let end = -1;
    for (const [offset, page] of [...this.#pages].sort(([a], [b]) => a - b)) {
      if (offset >= size) break;
      if (offset === 0 && this.#usesLog) for (const index of versionBytes) page[index] = 2;
      if (offset === end && offset % largestWrite !== 0) runs.at(-1)?.[1].push(page);
      else runs.push([offset, [page]]);
      end = offset + page.length;
    }
    return runs;
  }

  discard(): void {
    for (const page of this.#pages.values()) this.#storage.hold(-page.length);
    this.#pages.clear();
    this.#newSize = undefined;
  }

  /** Takes or weakens a lock, and says whether it could. */
  lock(level: number): boolean {
    return this.#host.call("lock", this.path, level);
  }

  get hasRivalWriter(): boolean {
    return this.#host.call<number>("rivalLock", this.path) >= lockLevels.reserved;
  }

  close(): void {
    this.discard();
    if (this.#descriptor !== undefined) this.#host.call("close", this.#descriptor);
  }
}
