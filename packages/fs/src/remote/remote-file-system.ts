import {
  type Attributes,
  type CommandScope,
  currentScope,
  type DirectoryEntry,
  type Expected,
  type FileHandle,
  type FileSystem,
  isWithin,
  type NewEntry,
  nameOf,
  plainSurvey,
  type Sizeless,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  type Task,
  type Usage,
  userId,
} from "@x/kernel";
import { MemoryFileSystem } from "../memory/memory-file-system.ts";
import { Facts } from "./facts.ts";
import { ReadAhead } from "./read-ahead.ts";
import type { RemoteStorage } from "./remote-storage.ts";
import { Queue } from "./requests.ts";
import { StorageSearch } from "./search.ts";

export interface RemoteOptions {
  /** How many calls one command may have under way, 64 by default. With 1, nothing is fetched ahead of time. */
  readonly concurrency?: number;
}

interface Knowledge {
  readonly facts: Facts;
  readonly contents: ReadAhead;
}

/** All that a listing tells of a file that may be read. */
const unexamined: Stat = {
  type: "file",
  mode: 0o644,
  size: 0,
  device: 0,
  inode: 0,
  links: 1,
  owner: userId,
  atime: 0,
  mtime: 0,
  ctime: 0,
};

/**
 * Makes a filesystem of slow storage. Within a command nothing is asked twice and calls overlap, and the next command
 * asks afresh. Drafts stay in memory, and reach the storage as one write.
 */
export class RemoteFileSystem implements FileSystem {
  readonly #storage: RemoteStorage;
  readonly #concurrency: number;
  readonly #commands = new Map<CommandScope, Knowledge>();
  readonly #searches = new WeakMap<Surveyor, StorageSearch>();
  /** They lie side by side there, since each has a name of its own. */
  readonly #drafts = new MemoryFileSystem();
  readonly #draftPaths = new Set<string>();

  constructor(storage: RemoteStorage, { concurrency = 64 }: RemoteOptions = {}) {
    if (!Number.isInteger(concurrency) || concurrency < 1)
      throw new TypeError(`concurrency: expected a whole number of at least 1, received ${concurrency}`);
    this.#storage = storage;
    this.#concurrency = concurrency;
  }

  readAhead(expected: readonly Expected[], { scope }: Surveyor): void {
    if (!scope || this.#concurrency === 1) return;
    const { facts, contents } = this.#knowledgeOf(scope);
    const files: string[] = [];
    for (const { path, type } of expected) {
      if (type === "directory") facts.expectListing(path);
      else if (type === "file") files.push(path);
      else facts.expectStat(path);
    }
    if (files.length > 0) contents.expect(files);
  }

  *survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    if (!this.#storage.filesHolding) return undefined;
    const known = this.#searches.get(surveyor);
    const search = known && isWithin(path, known.top) ? known : new StorageSearch(this.#storage, path);
    this.#searches.set(surveyor, search);
    return { ...plainSurvey(yield* this.list(path)), sift: (names, clues) => search.sift(path, names, clues) };
  }

  *stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    if (this.#draftPaths.has(path)) return yield* this.#drafts.stat(draftOf(path));
    const known = yield* this.#knowledge();
    if (sizeless === "reading" && known?.contents.needsNoStat(path)) return unexamined;
    known?.contents.noteStat(path);
    return yield* (known?.facts ?? this.#storage).stat(path);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    const entries = yield* ((yield* this.#knowledge())?.facts ?? this.#storage).list(path);
    return entries.map(({ name, type }) => ({ name, type }));
  }

  readLink(path: string): Task<string> {
    return this.#storage.readLink(path);
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (this.#draftPaths.has(path)) return yield* this.#drafts.open(draftOf(path), access);
    const stat = yield* this.#require(path, access === "read" && "reading");
    const contents = access === "read" ? (yield* this.#knowledge())?.contents : undefined;
    const handle = yield* this.#storage.open(
      path,
      access,
      stat,
      () => contents?.take(path) ?? this.#storage.fetch(path),
    );
    if (stat === unexamined) return this.#examineLate(path, handle);
    return access === "read" ? handle : this.#watchWrites(path, handle);
  }

  create(path: string, entry: NewEntry): Task<void> {
    if (entry.type !== "file" || !entry.isDraft) return this.#change([path], this.#storage.create(path, entry));
    this.#draftPaths.add(path);
    return this.#drafts.create(draftOf(path), entry);
  }

  link(existing: string, path: string): Task<void> {
    return this.#change([path], this.#storage.link(existing, path));
  }

  *remove(path: string): Task<void> {
    if (this.#draftPaths.delete(path)) return yield* this.#drafts.remove(draftOf(path));
    yield* this.#change([path], this.#storage.remove(path, yield* this.#require(path)));
  }

  *rename(from: string, to: string): Task<void> {
    const { type, mode, size } = yield* this.#require(from);
    if (!this.#draftPaths.has(from)) {
      return yield* this.#change(type === "directory" ? undefined : [from, to], this.#storage.rename(from, to));
    }
    const draft = yield* this.#drafts.open(draftOf(from), "read");
    const content = yield* draft.read(0, size);
    yield* draft.close();
    yield* this.#change([to], this.#storage.put(to, content, mode, yield* this.stat(to)));
    yield* this.remove(from);
  }

  setAttributes(path: string, attributes: Attributes): Task<void> {
    if (this.#draftPaths.has(path)) return this.#drafts.setAttributes(draftOf(path), attributes);
    return this.#change([path], this.#storage.setAttributes(path, attributes));
  }

  usage(): Usage {
    const { bytes = 0, entries = 0 } = this.#storage.usage?.() ?? {};
    return { bytes: bytes + this.#drafts.usage().bytes, entries };
  }

  *#require(path: string, sizeless?: Sizeless): Task<Stat> {
    const stat = yield* this.stat(path, sizeless);
    if (!stat) throw new SystemError("ENOENT");
    return stat;
  }

  *#knowledge(): Task<Knowledge | undefined> {
    const scope = yield* currentScope();
    return scope && this.#knowledgeOf(scope);
  }

  #knowledgeOf(scope: CommandScope): Knowledge {
    const known = this.#commands.get(scope);
    if (known) return known;
    // The command itself makes one more call.
    const queue = new Queue(this.#concurrency - 1);
    const facts: Facts = new Facts(this.#storage, queue, scope.budget, () => contents.advance());
    const contents = new ReadAhead(this.#storage, facts, queue, scope.budget);
    this.#commands.set(scope, { facts, contents });
    scope.atEnd.push(() => {
      this.#commands.delete(scope);
      for (const part of [queue, facts, contents]) part.clear();
    });
    return { facts, contents };
  }

  /** Every command forgets these paths, or else all paths, even after a change that failed half-way. */
  *#change(paths: readonly string[] | undefined, change: Task<void>): Task<void> {
    try {
      yield* change;
    } finally {
      for (const { facts, contents } of this.#commands.values()) {
        for (const part of [facts, contents]) {
          if (paths) for (const path of paths) part.forget(path);
          else part.clear();
        }
      }
    }
  }

  /** For a file that was opened without a `stat`, and that may be asked for one after all. */
  #examineLate(path: string, handle: FileHandle): FileHandle {
    const examine = (): Task<Stat | undefined> => this.stat(path);
    let stat: Stat | undefined;
    return {
      read: (position, length) => handle.read(position, length),
      write: (position, bytes) => handle.write(position, bytes),
      truncate: (size) => handle.truncate(size),
      *stat() {
        stat ??= yield* examine();
        return { ...(stat?.type === "file" ? stat : unexamined), size: (yield* handle.stat()).size };
      },
      close: () => handle.close(),
    };
  }

  #watchWrites(path: string, handle: FileHandle): FileHandle {
    return {
      read: (position, length) => handle.read(position, length),
      write: (position, bytes) => this.#change([path], handle.write(position, bytes)),
      truncate: (size) => this.#change([path], handle.truncate(size)),
      stat: () => handle.stat(),
      close: () => this.#change([path], handle.close()),
    };
  }
}

function draftOf(path: string): string {
  return `/${nameOf(path)}`;
}
