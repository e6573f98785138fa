import { type ListedEntry, newDevice, type RemoteStorage } from "@x/fs";
import {
  type Attributes,
  attempt,
  awaited,
  type FileHandle,
  type FileType,
  isErrorCode,
  isWithin,
  joinPath,
  type NewEntry,
  noBytes,
  type Stat,
  SystemError,
  type Task,
  userId,
} from "@x/kernel";
import type { FileKind, FsStat, IFileSystem } from "./interface.ts";

/** How many names of a directory are examined at once, where a listing does not give their types. */
const batchSize = 64;

/** The embedder's `IFileSystem` as storage for the kernel. Each write reaches it at once. */
export class ForeignStorage implements RemoteStorage {
  readonly filesHolding: RemoteStorage["filesHolding"];
  readonly #fs: IFileSystem;
  readonly #device = newDevice();
  readonly #inodes = new Map<string, number>();
  readonly #handles = new Set<ForeignHandle>();
  /** Once a mode has been seen or set that forbids reading, each file is examined before it is read. */
  #hasUnreadable = false;

  constructor(fs: IFileSystem) {
    this.#fs = fs;
    if (fs.filesHolding) this.filesHolding = (directory, text) => ask(() => fs.filesHolding!(directory, text));
  }

  *stat(path: string): Task<Stat | undefined> {
    const stat = yield* attempt(ask(() => this.#fs.lstat(path)));
    if (stat instanceof SystemError) {
      if (stat.code === "ENOENT" || stat.code === "ENOTDIR" || !(yield* ask(() => this.#fs.exists(path))))
        return undefined;
      throw stat;
    }
    return this.#describe(path, stat);
  }

  #describe(path: string, stat: FsStat): Stat {
    const type = typeOf(stat);
    const time = stat.mtime?.getTime() ?? 0;
    const mode = usableMode(type, stat.mode & 0o7777);
    this.#hasUnreadable ||= !(mode & 0o400);
    return {
      type,
      mode,
      size: stat.size,
      device: this.#device,
      inode: this.#inodeOf(stat.identity ?? (stat.ino ? `${stat.dev}:${stat.ino}` : path)),
      links: 1,
      owner: userId,
      atime: time,
      mtime: time,
      ctime: time,
    };
  }

  *list(path: string): Task<ListedEntry[]> {
    const fs = this.#fs;
    if (fs.readdirWithFileTypes) {
      const typed = yield* ask(() => fs.readdirWithFileTypes!(path));
      return typed
        .filter(({ name }) => isName(name))
        .map((entry) => ({
          ...this.#entryOf(path, entry.name, typeOf(entry), entry.stat),
          isReadable: entry.isFile && typeOf(entry) === "file" && !this.#hasUnreadable,
        }));
    }
    const names = (yield* ask(() => fs.readdir(path))).filter(isName);
    const entries: ListedEntry[] = [];
    for (let start = 0; start < names.length; start += batchSize) {
      const examining = names.slice(start, start + batchSize).map(async (name) => fs.lstat(joinPath(path, name)));
      for (const outcome of yield* awaited(Promise.allSettled(examining))) {
        const stat = outcome.status === "fulfilled" ? outcome.value : undefined;
        entries.push(this.#entryOf(path, names[entries.length]!, stat ? typeOf(stat) : "file", stat));
      }
    }
    return entries;
  }

  #entryOf(directory: string, name: string, type: FileType, stat: FsStat | undefined): ListedEntry {
    return { name, type, stat: stat && this.#describe(joinPath(directory, name), stat) };
  }

  fetch(path: string): Task<Uint8Array> {
    return ask(() => this.#fs.readFileBuffer(path));
  }

  readLink(path: string): Task<string> {
    return ask(() => this.#fs.readlink(path));
  }

  *open(
    path: string,
    access: "read" | "write" | "replace",
    stat: Stat,
    content: () => Task<Uint8Array>,
  ): Task<FileHandle> {
    return new ForeignHandle(this.#fs, this.#handles, path, stat, access === "read" ? yield* content() : undefined);
  }

  *create(path: string, entry: NewEntry): Task<void> {
    const fs = this.#fs;
    if (entry.type === "symlink") return yield* ask(() => fs.symlink(entry.target, path));
    if (entry.type === "fifo") throw new SystemError("ENOTSUP");
    const directory = entry.type === "directory";
    yield* ask(() => (directory ? fs.mkdir(path) : fs.writeFile(path, "")));
    if (entry.mode !== (directory ? 0o755 : 0o644)) yield* this.setAttributes(path, { mode: entry.mode });
  }

  link(existing: string, path: string): Task<void> {
    return ask(() => this.#fs.link(existing, path));
  }

  *remove(path: string, { type }: Pick<Stat, "type">): Task<void> {
    const recursive = type === "directory";
    if (recursive && (yield* this.list(path)).length > 0) throw new SystemError("ENOTEMPTY");
    yield* ask(() => this.#fs.rm(path, { recursive }));
    for (const handle of this.#handles) if (handle.path === path) handle.path = undefined;
  }

  *rename(from: string, to: string): Task<void> {
    if ((yield* this.stat(to))?.type === "directory") yield* this.remove(to, { type: "directory" });
    yield* ask(() => this.#fs.mv(from, to));
    for (const handle of this.#handles) {
      if (handle.path === to) handle.path = undefined;
      else if (handle.path && isWithin(handle.path, from)) handle.path = to + handle.path.slice(from.length);
    }
  }

  *put(path: string, content: Uint8Array, mode: number, old: Stat | undefined): Task<void> {
    const fs = this.#fs;
    // `writeFile` would follow a link, and may heed the old file's mode.
    const kept = old?.type === "file" ? old : undefined;
    if (old && !kept) yield* this.remove(path, old);
    const modeMeanwhile = kept ? kept.mode | 0o200 : 0o644;
    if (kept && kept.mode !== modeMeanwhile) yield* this.setAttributes(path, { mode: modeMeanwhile });
    yield* ask(() => fs.writeFile(path, new Uint8Array(content)));
    for (const handle of this.#handles) if (handle.path === path) handle.path = undefined;
    // Some filesystems give a file the usual mode again when it is written.
    if (mode !== 0o644 || modeMeanwhile !== 0o644) yield* this.setAttributes(path, { mode });
  }

  *setAttributes(path: string, { mode, atime, mtime }: Attributes): Task<void> {
    this.#hasUnreadable ||= mode !== undefined && !(mode & 0o400);
    if (mode !== undefined) yield* ask(() => ifKept(() => this.#fs.chmod?.(path, mode)));
    // `utimes` would follow a link.
    if (mtime === undefined || (yield* this.stat(path))?.type === "symlink") return;
    yield* ask(() => ifKept(() => this.#fs.utimes?.(path, new Date(atime ?? mtime), new Date(mtime))));
  }

  #inodeOf(identity: string): number {
    if (!this.#inodes.has(identity)) this.#inodes.set(identity, this.#inodes.size + 1);
    return this.#inodes.get(identity)!;
  }
}

/** One that only reads keeps the content that the file had when it was opened. */
class ForeignHandle implements FileHandle {
  /** `undefined` once the file has been removed. */
  path: string | undefined;
  readonly #fs: IFileSystem;
  readonly #open: Set<ForeignHandle>;
  readonly #stat: Stat;
  readonly #content: Uint8Array | undefined;

  constructor(fs: IFileSystem, open: Set<ForeignHandle>, path: string, stat: Stat, content: Uint8Array | undefined) {
    this.path = path;
    this.#fs = fs;
    this.#open = open.add(this);
    this.#stat = stat;
    this.#content = content;
  }

  *read(position: number, length: number): Task<Uint8Array> {
    return new Uint8Array((yield* this.#whole()).subarray(position, position + length));
  }

  *write(position: number, bytes: Uint8Array): Task<void> {
    const { size } = yield* this.stat();
    if (size > 0 && position === size)
      return yield* this.#ask((fs, path) => fs.appendFile(path, new Uint8Array(bytes)));
    const content = resized(size > 0 ? yield* this.#whole() : noBytes, Math.max(size, position + bytes.length));
    content.set(bytes, position);
    yield* this.#ask((fs, path) => fs.writeFile(path, content));
  }

  *truncate(size: number): Task<void> {
    const content = resized(size > 0 ? yield* this.#whole() : noBytes, size);
    yield* this.#ask((fs, path) => fs.writeFile(path, content));
  }

  *stat(): Task<Stat> {
    return { ...this.#stat, size: this.#content?.length ?? (yield* this.#ask((fs, path) => fs.stat(path))).size };
  }

  *close(): Task<void> {
    this.#open.delete(this);
  }

  *#whole(): Task<Uint8Array> {
    return this.#content ?? (yield* this.#ask((fs, path) => fs.readFileBuffer(path)));
  }

  #ask<T>(request: (fs: IFileSystem, path: string) => Promise<T>): Task<T> {
    const { path } = this;
    if (path === undefined) throw new SystemError("ENOTSUP", "this filesystem cannot keep a removed file open");
    return ask(() => request(this.#fs, path));
  }
}

/** A file is written whole, so a seek far past its end must not make the host allocate that much. */
const maxRewrittenBytes = 2 ** 28;

function resized(bytes: Uint8Array, size: number): Uint8Array {
  if (size > maxRewrittenBytes) throw new SystemError("EFBIG");
  const result = new Uint8Array(size);
  result.set(bytes.subarray(0, size));
  return result;
}

function isName(name: string): boolean {
  return !/^\.{0,2}$|[/\0]/.test(name);
}

function typeOf({ isDirectory, isSymbolicLink }: FileKind): FileType {
  return isSymbolicLink ? "symlink" : isDirectory ? "directory" : "file";
}

/** just-bash pays no heed to modes, so many filesystems give 0 for all, or a file's mode for a directory. */
function usableMode(type: FileType, mode: number): number {
  if (type === "directory") return mode & 0o100 ? mode : 0o755;
  return mode || 0o644;
}

/** A filesystem that keeps no times or no modes leaves the method out, or says so. The change is then dropped, as on FAT. */
async function ifKept(change: () => Promise<void>): Promise<void> {
  try {
    await change();
  } catch (error) {
    const { code, message } = Object(error);
    if (!/ENOSYS|ENOTSUP|EOPNOTSUPP|(not |un)(implemented|supported)/i.test(`${code} ${message}`)) throw error;
  }
}

/** Scripts see only the code of a failure, since the embedder's messages can hold addresses and keys. */
function* ask<T>(request: () => Promise<T>): Task<T> {
  const outcome = (yield* awaited(Promise.allSettled([(async () => request())()])))[0];
  if (outcome.status === "fulfilled") return outcome.value;
  const { code, message } = outcome.reason ?? {};
  throw new SystemError([code, /^E[A-Z]+/.exec(message)?.[0]].find(isErrorCode) ?? "EIO");
}
