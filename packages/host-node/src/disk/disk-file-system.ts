import { closeSync, constants, type Dirent, fstatSync, readdirSync, readlinkSync, type Stats, statSync } from "node:fs";
import { newDevice } from "@x/fs";
import { type Journaling, journalPath } from "@x/fs/internal";
import {
  type Attributes,
  type DirectoryEntry,
  decode,
  type FileHandle,
  type FileSystem,
  type FileType,
  type NewEntry,
  type Stat,
  SystemError,
  type Task,
  userId,
} from "@x/kernel";
import { DiskHandle, type DiskHandleOwner, ListedHandle } from "./disk-handle.ts";
import { DiskWriter } from "./disk-writer.ts";
import { flush } from "./flush.ts";
import { onHost, toSystemError } from "./host-errors.ts";
import { type HostPath, PinnedRoot } from "./pinned-root.ts";
import { identityOf, isRunningElsewhere } from "./process-identity.ts";

/** The host's descriptors are shared with the embedder, so scripts may not take them all. */
const maxOpenFiles = 2048;
/** A forged journal could have any file overwritten at the next start, here or in a directory beneath. */
const inJournal = new RegExp(`${journalPath.replace(".", "\\.")}(/|$)`, "i");

export interface DiskOptions {
  /** Without it, every write is `EROFS`. */
  readonly writable?: boolean;
  /** The process in whose mount namespace the directory is to be found, on Linux. @internal */
  readonly seenBy?: number;
  /** Set if a write here cannot reach a file outside through a hard link. @internal */
  readonly isSealed?: boolean;
}

/**
 * A real directory. Every call is synchronous, so it works under `runSync`. Links are never followed here:
 * the kernel resolves them in the script's view. Pipes, sockets and devices are listed, as devices that cannot be opened.
 */
export class DiskFileSystem implements FileSystem {
  readonly readOnly: boolean;
  #root: PinnedRoot;
  #writer: DiskWriter;
  #mayWriteJournal = false;
  readonly #devices = new Map<number, number>();
  readonly #handleOwner: DiskHandleOwner = {
    describe: (stats) => this.#describe(stats),
    onClose: () => void this.#openFiles--,
  };
  #openFiles = 0;

  /** Throws if `root` is not a directory. */
  constructor(root: string, options: DiskOptions = {}) {
    const { writable = false, seenBy, isSealed = false } = options;
    this.readOnly = !writable;
    this.#root = new PinnedRoot(root, seenBy);
    this.#writer = new DiskWriter(this.#root, isSealed);
  }

  /** Where it lies on the host, with no links. */
  get directory(): string {
    return `${this.#root.hostPath("/")}`;
  }

  /** For whoever applies changes to this directory. */
  get journaling(): Journaling | undefined {
    if (this.readOnly) return undefined;
    const open = (): FileSystem => {
      const twin = new DiskFileSystem(this.directory, { writable: true });
      twin.#root = this.#root;
      twin.#writer = this.#writer;
      twin.#mayWriteJournal = true;
      return twin;
    };
    return {
      begin: () => ({ fileSystem: open(), owner: identityOf(process.pid) }),
      isRunning: isRunningElsewhere,
      flush: (paths) => onHost(() => flush(this.#root, paths)),
      inherit: (path, model) => onHost(() => this.#writer.inherit(path, model)),
    };
  }

  *stat(path: string): Task<Stat | undefined> {
    const stats = this.#root.lstat(path);
    return stats && this.#describe(stats);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    return onHost(() => this.#root.entering(path, readDirectory));
  }

  *readLink(path: string): Task<string> {
    const target = onHost(() => this.#root.atName(path, (name) => readlinkSync(name, "buffer")));
    return this.#root.guestTarget(path, decode(target));
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (this.#openFiles >= maxOpenFiles) throw new SystemError("EMFILE");
    const descriptor =
      access === "read"
        ? onHost(() => this.#root.open(path, constants.O_RDONLY))
        : this.#write([path], (writer) => writer.open(path));
    return new DiskHandle(descriptor, this.#admit(descriptor).size, this.#handleOwner);
  }

  /** For a subclass that has `survey`: it opens a file as a `Survey` does. */
  protected *openListed(directory: string, name: string): Task<FileHandle> {
    if (this.#openFiles >= maxOpenFiles) throw new SystemError("EMFILE");
    const descriptor = onHost(() => this.#root.openListed(directory, name, constants.O_RDONLY));
    return new ListedHandle(descriptor, this.#describe(this.#admit(descriptor)), this.#handleOwner);
  }

  /** Counts a new descriptor as open, or closes it and throws if it is no regular file's. */
  #admit(descriptor: number): Stats {
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) throw new SystemError(stats.isDirectory() ? "EISDIR" : "ENXIO");
      this.#openFiles++;
      return stats;
    } catch (error) {
      closeSync(descriptor);
      throw toSystemError(error);
    }
  }

  *create(path: string, entry: NewEntry): Task<void> {
    this.#write([path], (writer) => writer.create(path, entry));
  }

  *link(existing: string, path: string): Task<void> {
    this.#write([existing, path], (writer) => writer.link(existing, path));
  }

  *remove(path: string): Task<void> {
    this.#write([path], (writer) => writer.remove(path));
  }

  *rename(from: string, to: string): Task<void> {
    this.#write([from, to], (writer) => writer.rename(from, to));
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    this.#write([path], (writer) => writer.setAttributes(path, attributes));
  }

  #write<T>(paths: readonly string[], change: (writer: DiskWriter) => T): T {
    if (this.readOnly) throw new SystemError("EROFS");
    if (!this.#mayWriteJournal && paths.some((path) => inJournal.test(path))) throw new SystemError("EPERM");
    return onHost(() => change(this.#writer));
  }

  #describe(stats: Stats): Stat {
    // If the last `stat` was of one of these, Node 20 resolves the next import without following links. Where packages
    // are linked, as by pnpm, a command that loads on first use would then bring a second copy of the kernel.
    if (stats.isFIFO() || stats.isSocket()) statSync("/");
    if (!this.#devices.has(stats.dev)) this.#devices.set(stats.dev, newDevice());
    return {
      type: typeOf(stats),
      mode: stats.mode & 0o7777,
      size: stats.size,
      device: this.#devices.get(stats.dev)!,
      inode: stats.ino,
      links: stats.nlink,
      owner: userId,
      atime: stats.atimeMs,
      mtime: stats.mtimeMs,
      ctime: stats.ctimeMs,
    };
  }
}

function typeOf(file: Stats | Dirent<string> | Dirent<Buffer>): FileType {
  if (file.isFile()) return "file";
  if (file.isDirectory()) return "directory";
  return file.isSymbolicLink() ? "symlink" : "device";
}

/** Names as text are much cheaper, and a replacement character shows when they have lost something. */
function readDirectory(hostPath: HostPath): DirectoryEntry[] {
  const entries = readdirSync(hostPath, { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes("\ufffd"))) {
    return entries.map((entry) => ({ name: entry.name, type: typeOf(entry) }));
  }
  const exact = readdirSync(Buffer.from(hostPath), { withFileTypes: true, encoding: "buffer" });
  return exact.map((entry) => ({ name: decode(entry.name), type: typeOf(entry) }));
}
