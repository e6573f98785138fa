import { sha256 } from "@x/codecs";
import { abilitiesOf, versionOf } from "@x/fs/internal";
import {
  attempt,
  concatBytes,
  done,
  encode,
  type FileSystem,
  type FileType,
  just,
  noBytes,
  type Stat,
  SystemError,
  statIfReachable,
  type Task,
} from "@x/kernel";

/** What one path held at one moment. */
export interface Entry {
  readonly type: FileType;
  readonly mode: number;
  readonly size: number;
  readonly mtime: number;
  /** Whether that time was set, or came along with the file, and is not merely when it was written. */
  readonly dated?: boolean | undefined;
  /** SHA-256 of a file's content or a link's target. */
  readonly hash: string;
  readonly target?: string | undefined;
  /** The same path for all the hard links of a file: one that has not changed, if there is one. */
  readonly link?: string | undefined;
  /** It fails if the content had to be left where it was, and has changed since. */
  read(): Task<Uint8Array>;
  /** `read`, for content that need not be in memory all at once. */
  stream?(use: ChunkUser): Task<void>;
}

export type ChunkUser = (chunk: Uint8Array) => Task<void>;

export function* streamEntry(entry: Entry, use: ChunkUser): Task<void> {
  yield* entry.stream?.(use) ?? use(yield* entry.read());
}

const readSize = 2 ** 20;
/** Removing a large tree must not bring all of it into memory. */
const maxKeptBytes = 64 * 2 ** 20;

export function contentHash(bytes: Uint8Array): string {
  return sha256().update(bytes).hex();
}

/** Equal for entries that nobody could tell apart, times aside. For a directory or nothing it is also the version. */
export function fingerprintOf(entry: Pick<Entry, "type" | "mode" | "hash"> | undefined): string {
  if (!entry) return versionOf(undefined);
  if (entry.type === "symlink") return `symlink ${entry.hash}`;
  return entry.type === "file" ? `file ${entry.mode} ${entry.hash}` : `${entry.type} ${entry.mode}`;
}

export function linkEntry(target: string, mtime: number): Entry {
  const bytes = encode(target);
  return {
    type: "symlink",
    mode: 0o777,
    size: bytes.length,
    mtime,
    hash: contentHash(bytes),
    target,
    read: () => just(bytes),
  };
}

export function emptyEntry(type: FileType, mode: number, mtime: number): Entry {
  return { type, mode, size: 0, mtime, hash: "", read: () => just(noBytes) };
}

/** Reads entries, and keeps their content for as long as there is room. */
export class EntryReader {
  readonly #fileSystem: FileSystem;
  #room: number;

  constructor(fileSystem: FileSystem, room = maxKeptBytes) {
    this.#fileSystem = fileSystem;
    this.#room = room;
  }

  *read(path: string, stat: Stat | undefined): Task<Entry | undefined> {
    if (!stat) return undefined;
    const { type, mode, size, mtime } = stat;
    if (type === "symlink") return linkEntry(yield* this.#fileSystem.readLink(path), mtime);
    if (type !== "file") return emptyEntry(type, mode, mtime);
    const memo = abilitiesOf(this.#fileSystem).memo?.(path);
    const known = { type, mode, mtime, dated: !memo?.written };
    if (memo?.hash) return { ...known, size, hash: memo.hash, ...contentAt(this.#fileSystem, path, memo.hash) };

    const keep = size <= this.#room;
    if (keep) this.#room -= size;
    const chunks: Uint8Array[] = [];
    const scan = yield* attempt(scanFile(this.#fileSystem, path, keep ? collectInto(chunks) : undefined));
    if (scan instanceof SystemError && scan.code === "ENOENT") return undefined;
    // A file that may not be read may still be removed.
    if (scan instanceof SystemError && scan.code !== "EACCES") throw scan;
    const isRead = !(scan instanceof SystemError);
    const found = isRead ? scan : { hash: versionOf(stat), size };
    if (memo) memo.hash = found.hash;
    const bytes = keep && isRead ? concatBytes(chunks) : undefined;
    return {
      ...known,
      ...found,
      ...(bytes ? { read: () => just(bytes) } : contentAt(this.#fileSystem, path, found.hash)),
    };
  }
}

function collectInto(chunks: Uint8Array[]): ChunkUser {
  return (chunk) => {
    chunks.push(chunk);
    return done;
  };
}

/** The ways to read content that was left where it lies. */
export function contentAt(fileSystem: FileSystem, path: string, hash: string): Pick<Entry, "read" | "stream"> {
  function* stream(use: ChunkUser): Task<void> {
    const scan = yield* scanFile(fileSystem, path, use);
    if (scan.hash !== hash) throw new SystemError("EIO", `${path} has changed since it was compared`);
  }
  return { stream, read: () => gatherChunks(stream) };
}

export function* gatherChunks(stream: (use: ChunkUser) => Task<unknown>): Task<Uint8Array> {
  const chunks: Uint8Array[] = [];
  yield* stream(collectInto(chunks));
  return concatBytes(chunks);
}

export function readWhole(fileSystem: FileSystem, path: string): Task<Uint8Array> {
  return gatherChunks((use) => scanFile(fileSystem, path, use));
}

/** The fingerprint of what is at a path now. */
export function* fingerprintAt(fileSystem: FileSystem, path: string): Task<string> {
  return fingerprintOf(yield* new EntryReader(fileSystem, 0).read(path, yield* statIfReachable(fileSystem, path)));
}

export function* scanFile(fileSystem: FileSystem, path: string, use?: ChunkUser): Task<{ hash: string; size: number }> {
  const handle = yield* fileSystem.open(path, "read");
  try {
    const hasher = sha256();
    let size = 0;
    for (let chunk = yield* handle.read(0, readSize); chunk.length > 0; chunk = yield* handle.read(size, readSize)) {
      hasher.update(chunk);
      size += chunk.length;
      if (use) yield* use(chunk);
    }
    return { hash: hasher.hex(), size };
  } finally {
    yield* handle.close();
  }
}
