import { closeSync, type Dirent, fstatSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { newDevice } from "@x/fs";
import {
  type DirectoryEntry,
  decode,
  encode,
  type FileHandle,
  type FileSystem,
  type FileType,
  nameOf,
  parentOf,
  type Stat,
  SystemError,
  type Task,
  userId,
} from "@x/kernel";
import { DiskHandle, type DiskHandleOwner } from "./disk-handle.ts";
import { onHost, toSystemError } from "./host-errors.ts";
import { type HostPath, PinnedRoot } from "./pinned-root.ts";

/** The host's descriptors are shared with the embedder, so scripts may not take them all. */
const maxOpenFiles = 2048;
const maxKnownDirectories = 10_000;
const absentIsNoError = { throwIfNoEntry: false } as const;

/**
 * A real directory, read-only. Every call is synchronous, so it works under `runSync`. Links are never followed here:
 * the kernel resolves them in the script's view. Pipes, sockets and devices are listed, as devices that cannot be opened.
 */
export class DiskFileSystem implements FileSystem {
  readonly #root: PinnedRoot;
  readonly #devices = new Map<number, number>();
  /** What the latest look found to be a directory, not a link. */
  readonly #directories = new Set<string>();
  readonly #handleOwner: DiskHandleOwner = {
    describe: (stats) => this.#describe(stats),
    onClose: () => void this.#openFiles--,
  };
  #openFiles = 0;

  /** Throws if `root` is not a directory. */
  constructor(root: string) {
    this.#root = new PinnedRoot(root);
  }

  *stat(path: string): Task<Stat | undefined> {
    const stats = this.#lstat(path);
    return stats && this.#describe(stats);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    return onHost(() => this.#root.inDirectory(path, readDirectory));
  }

  *readLink(path: string): Task<string> {
    this.#root.hostPath(path);
    const name = encode(`/${nameOf(path)}`);
    const read = (directory: HostPath): Buffer => readlinkSync(Buffer.concat([Buffer.from(directory), name]), "buffer");
    return this.#root.guestTarget(path, decode(onHost(() => this.#root.inDirectory(parentOf(path), read))));
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (access !== "read") throw new SystemError("EROFS");
    if (this.#openFiles >= maxOpenFiles) throw new SystemError("EMFILE");
    const descriptor = onHost(() => this.#root.open(path));
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) throw new SystemError(stats.isDirectory() ? "EISDIR" : "ENXIO");
      this.#openFiles++;
      return new DiskHandle(descriptor, stats.size, this.#handleOwner);
    } catch (error) {
      closeSync(descriptor);
      throw toSystemError(error);
    }
  }

  create: FileSystem["create"] = refuse;
  link: FileSystem["link"] = refuse;
  remove: FileSystem["remove"] = refuse;
  rename: FileSystem["rename"] = refuse;
  setAttributes: FileSystem["setAttributes"] = refuse;

  #lstat(path: string): Stats | undefined {
    const hostPath = this.#root.hostPath(path);
    const parent = parentOf(path);
    if (path !== "/" && !this.#directories.has(parent) && !this.#lstat(parent)?.isDirectory()) return undefined;
    const stats = lstatIfPresent(hostPath);
    if (stats?.isDirectory()) {
      if (this.#directories.size >= maxKnownDirectories) this.#directories.clear();
      this.#directories.add(path);
    } else if (this.#directories.has(path)) this.#directories.clear();
    return stats;
  }

  #describe(stats: Stats): Stat {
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

function* refuse(): Task<void> {
  throw new SystemError("EROFS");
}

function lstatIfPresent(hostPath: HostPath): Stats | undefined {
  try {
    return lstatSync(hostPath, absentIsNoError);
  } catch (error) {
    const failure = toSystemError(error);
    if (failure.code === "ENOTDIR") return undefined;
    throw failure;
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
