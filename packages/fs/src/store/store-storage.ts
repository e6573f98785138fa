import {
  type Attributes,
  awaited,
  call,
  type FileHandle,
  joinPath,
  type NewEntry,
  nameOf,
  noBytes,
  parentOf,
  type Stat,
  SystemError,
  storageFailed,
  type Task,
  type Usage,
  userId,
} from "@x/kernel";
import { newDevice } from "../devices.ts";
import { Content } from "../memory/content.ts";
import { ownBytes } from "../memory/lazy-content.ts";
import { foldCase, type ListedEntry, type RemoteStorage } from "../remote/remote-storage.ts";
import type { FileStore, StoredStat } from "./file-store.ts";
import { type OpenFile, StoreHandle } from "./store-handle.ts";

const directory = { type: "directory" } as const;

interface Note {
  mode?: number | undefined;
  mtime?: number | undefined;
}

/** Adds to a `FileStore` what it has no place for: modes, empty directories and open files. */
export class StoreStorage implements RemoteStorage {
  readonly readOnly: boolean;
  readonly filesHolding: RemoteStorage["filesHolding"];
  readonly #store: FileStore;
  readonly #device = newDevice();
  readonly #notes = new Map<string, Note>();
  /** Those that exist whether or not the store has a file under them. */
  readonly #directories = new Set(["/"]);
  readonly #openFiles = new Map<string, OpenFile>();
  /** Whether `stat` gives the times of files, once it has been asked about one. */
  #hasTimes: boolean | undefined;

  constructor(store: FileStore) {
    this.#store = store;
    if (store.filesHolding) this.filesHolding = this.#filesHolding;
    this.readOnly = !store.write || !store.remove;
  }

  *stat(path: string): Task<Stat | undefined> {
    const stored = this.#directories.has(path) ? directory : yield* ask(() => this.#store.stat(path));
    if (stored?.type === "file") this.#hasTimes ||= stored.mtime !== undefined;
    return stored && this.#describe(path, stored);
  }

  *list(path: string): Task<ListedEntry[]> {
    const listed = [...(yield* ask(() => this.#store.list(path)))].filter(({ name }) => !/^\.{0,2}$|[/\0]/.test(name));
    const entries = new Map(listed.map((entry) => [entry.name, entry]));
    for (const made of this.#directories) {
      if (made !== "/" && parentOf(made) === path) entries.set(nameOf(made), { name: nameOf(made), ...directory });
    }
    // A size without a time will do only if `stat` knows no time either, and one call tells.
    const timeless = listed.find(({ type, size, mtime }) => type === "file" && size !== undefined && !mtime);
    if (timeless && this.#hasTimes === undefined) yield* this.stat(joinPath(path, timeless.name));
    return [...entries.values()].map(({ name, type, size, mtime }) => {
      const isWhole = typeof size === "number" && (mtime instanceof Date || this.#hasTimes === false);
      const stored = type === "directory" ? directory : isWhole ? { type, size, mtime } : undefined;
      const child = joinPath(path, name);
      const isReadable = type === "file" && allowsReading(this.#notes.get(child));
      return { name, type, stat: stored && this.#describe(child, stored), isReadable };
    });
  }

  *fetch(path: string): Task<Uint8Array> {
    return ownBytes(yield* ask(() => this.#store.read(path)));
  }

  *readLink(): Task<string> {
    throw new SystemError("EINVAL");
  }

  *open(
    path: string,
    access: "read" | "write" | "replace",
    stat: Stat,
    content: () => Task<Uint8Array>,
  ): Task<FileHandle> {
    if (access !== "read") this.#requireWritable();
    let file = this.#openFiles.get(path);
    if (!file) {
      const bytes = access === "replace" ? noBytes : yield* content();
      file = this.#openFiles.get(path) ?? { path, content: new Content(bytes), dirty: false, handles: 0 };
      this.#openFiles.set(path, file);
    }
    return new StoreHandle(file, stat, (closed) => this.#release(closed));
  }

  *create(path: string, entry: NewEntry): Task<void> {
    if (entry.type === "directory") this.#directories.add(path);
    else if (entry.type === "file") yield* ask(() => this.#store.write!(path, noBytes));
    else throw new SystemError("ENOTSUP");
    this.#noteOf(path).mode = entry.mode;
  }

  *link(): Task<void> {
    this.#requireWritable();
    throw new SystemError("ENOTSUP");
  }

  *remove(path: string, { type }: Pick<Stat, "type">): Task<void> {
    this.#requireWritable();
    if (type === "file") yield* ask(() => this.#store.remove!(path));
    else if ((yield* this.list(path)).length > 0) throw new SystemError("ENOTEMPTY");
    this.#forget(path);
    this.#directories.add(parentOf(path));
  }

  /** Copies and then removes, so a failure half-way loses nothing. */
  *rename(from: string, to: string): Task<void> {
    this.#requireWritable();
    const type = (yield* this.stat(from))?.type ?? "file";
    if (type === "directory") {
      if ((yield* this.list(to)).length > 0) throw new SystemError("ENOTEMPTY");
      this.#directories.add(to);
      for (const { name } of yield* this.list(from)) yield* call(this.rename(joinPath(from, name), joinPath(to, name)));
    }
    const content = type === "file" ? yield* this.fetch(from) : undefined;
    if (content) yield* this.put(to, content);
    const file = this.#openFiles.get(from);
    this.#notes.set(to, this.#noteOf(from));
    yield* this.remove(from, { type });
    // To a store that ignores case the two were one file, which has just been removed.
    if (content && foldCase(from) === foldCase(to)) yield* ask(() => this.#store.write!(to, content));
    if (file) this.#openFiles.set(to, Object.assign(file, { path: to }));
  }

  *put(path: string, content: Uint8Array, mode?: number): Task<void> {
    yield* ask(() => this.#store.write!(path, content));
    this.#forget(path);
    this.#noteOf(path).mode = mode;
  }

  *setAttributes(path: string, { mode, mtime }: Attributes): Task<void> {
    this.#requireWritable();
    const note = this.#noteOf(path);
    note.mode = mode ?? note.mode;
    note.mtime = mtime ?? note.mtime;
  }

  usage(): Usage {
    let bytes = 0;
    for (const { content, dirty } of this.#openFiles.values()) if (dirty) bytes += content.size;
    return { bytes, entries: this.#directories.size };
  }

  /** The store has not seen what is being written, and a search is to fail on a file that may not be read. */
  *#filesHolding(directory: string, text: string): Task<Iterable<string> | undefined> {
    const found = yield* ask(() => this.#store.filesHolding!(directory, text));
    const unreadable = [...this.#notes].flatMap(([path, note]) => (allowsReading(note) ? [] : path));
    return found && [...found, ...this.#openFiles.keys(), ...unreadable];
  }

  *#release(file: OpenFile): Task<void> {
    try {
      const { path, content } = file;
      if (!file.dirty || path === undefined) return;
      file.dirty = false;
      this.#noteOf(path).mtime = undefined;
      yield* ask(() => this.#store.write!(path, content.read(0, content.size)));
    } finally {
      if (--file.handles === 0 && file.path !== undefined) this.#openFiles.delete(file.path);
    }
  }

  #forget(path: string): void {
    const file = this.#openFiles.get(path);
    if (file) file.path = undefined;
    this.#openFiles.delete(path);
    this.#directories.delete(path);
    this.#notes.delete(path);
  }

  #noteOf(path: string): Note {
    const note = this.#notes.get(path) ?? {};
    this.#notes.set(path, note);
    return note;
  }

  #describe(path: string, stored: StoredStat): Stat {
    const note = this.#notes.get(path);
    const isFile = stored.type === "file";
    const time = note?.mtime ?? (isFile ? stored.mtime?.getTime() : 0) ?? 0;
    return {
      type: stored.type,
      mode: note?.mode ?? (isFile ? 0o644 : 0o755),
      size: isFile ? (this.#openFiles.get(path)?.content.size ?? stored.size) : 4096,
      device: this.#device,
      inode: numberOf(path),
      links: 1,
      owner: userId,
      atime: time,
      mtime: time,
      ctime: time,
    };
  }

  #requireWritable(): void {
    if (this.readOnly) throw new SystemError("EROFS");
  }
}

function allowsReading({ mode = 0o400 }: Note = {}): boolean {
  return (mode & 0o400) !== 0;
}

/** An inode number that is the same in every process: 48 bits from two multiplicative hashes. */
function numberOf(path: string): number {
  let low = 0x811c9dc5;
  let high = 0;
  for (let index = 0; index < path.length; index++) {
    low = Math.imul(low ^ path.charCodeAt(index), 0x01000193);
    high = Math.imul(high + path.charCodeAt(index), 0x9e3779b1);
  }
  return (high >>> 16) * 2 ** 32 + (low >>> 0);
}

function* ask<T>(request: () => T | PromiseLike<T>): Task<T> {
  const outcome = yield* awaited(settle(request));
  return "error" in outcome ? yield* storageFailed("the store", outcome.error) : outcome.value;
}

type Outcome<T> = { readonly value: T } | { readonly error: unknown };

/** Tells what the store throws apart from what is thrown into the task while it waits, such as a limit. */
function settle<T>(request: () => T | PromiseLike<T>): Outcome<T> | PromiseLike<Outcome<T>> {
  try {
    const answer = request();
    const pending = answer as PromiseLike<T> | undefined;
    if (typeof pending?.then !== "function") return { value: answer as T };
    return pending.then(
      (value): Outcome<T> => ({ value }),
      (error: unknown): Outcome<T> => ({ error }),
    );
  } catch (error) {
    return { error };
  }
}
