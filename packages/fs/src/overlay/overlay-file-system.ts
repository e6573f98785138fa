import {
  type Attributes,
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  joinPath,
  type NewEntry,
  parentOf,
  type Stat,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import type { Inode } from "../memory/inode.ts";
import type { ContentLoader } from "../memory/lazy-content.ts";
import { MemoryHandle, openInode } from "../memory/memory-handle.ts";
import { Tree } from "../memory/tree.ts";
import { setLoader } from "../seeds.ts";
import { type Change, listChanges } from "./changes.ts";
import { Identities } from "./identities.ts";
import { OverlayHandle } from "./overlay-handle.ts";

/**
 * Reads from another filesystem and keeps every change in memory. A lower file gets an inode in memory when it is
 * first changed, and that inode remembers where it came from: so renaming a directory or changing a mode copies nothing.
 */
export class OverlayFileSystem implements FileSystem {
  readonly #lower: FileSystem;
  #tree = new Tree();
  #identities = new Identities(this.#tree.device);
  /** The handles on lower files that have no inode yet, with their lower paths. */
  readonly #readers = new Map<OverlayHandle, string>();

  constructor(lower: FileSystem) {
    this.#lower = lower;
  }

  /** An independent copy of the changes, over the same lower layer. */
  fork(): OverlayFileSystem {
    const fork = new OverlayFileSystem(this.#lower);
    fork.#tree = new Tree(this.#tree);
    fork.#identities = new Identities(fork.#tree.device);
    return fork;
  }

  /** What differs from the lower layer, in order of path. */
  changes(): Change[] {
    return listChanges(this.#tree);
  }

  get changeCount(): number {
    return this.changes().length;
  }

  *stat(path: string): Task<Stat | undefined> {
    const found = this.#locate(path);
    if (typeof found === "string") {
      const stat = yield* this.#lower.stat(found);
      return stat && this.#identities.ofLower(stat);
    }
    const inode = found?.lazy ? yield* this.#tree.load(path) : found;
    return inode && this.#identities.ofUpper(inode);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#lower.list(found);
    const own = this.#tree.list(found);
    if (!found.origin) return own;
    const names = new Set(own.map(({ name }) => name));
    const lower = yield* this.#lower.list(found.origin.path);
    return own.concat(lower.filter(({ name }) => !names.has(name) && !found.hidden?.has(name)));
  }

  *readLink(path: string): Task<string> {
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#lower.readLink(found);
    if (found.type !== "symlink") throw new SystemError("EINVAL");
    return found.target;
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const writable = access !== "read";
    if (writable) yield* this.#adopt(path);
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#openLower(path, found);
    const upper = yield* openInode(this.#tree, path, access === "replace");
    try {
      const { content, origin } = upper.inode;
      const lower = content ? undefined : yield* this.#lower.open(origin!.path, "read");
      return new OverlayHandle({ tree: this.#tree, identities: this.#identities, writable, upper, lower });
    } catch (error) {
      yield* upper.close();
      throw error;
    }
  }

  *create(path: string, entry: NewEntry): Task<void> {
    yield* this.#adopt(parentOf(path));
    this.#tree.create(path, entry);
  }

  *link(existing: string, path: string): Task<void> {
    yield* this.#adopt(existing);
    yield* this.#adopt(parentOf(path));
    this.#tree.link(existing, path);
  }

  *remove(path: string): Task<void> {
    yield* this.#adoptForRemoval(path);
    this.#tree.remove(path);
  }

  *rename(from: string, to: string): Task<void> {
    yield* this.#adopt(from);
    yield* this.#adopt(parentOf(to));
    if (from !== to) yield* this.#adoptForRemoval(to);
    this.#tree.rename(from, to);
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    yield* this.#adopt(path);
    this.#tree.setAttributes(path, attributes);
  }

  usage(): Usage {
    return this.#tree.usage();
  }

  /** @internal */
  *[setLoader](path: string, loader: ContentLoader): Task<boolean> {
    this.#tree.setLoader(path, loader);
    return true;
  }

  /** An inode in memory, or the path at which the lower layer may have the file, or `undefined` if there is none. */
  #locate(path: string): Inode | string | undefined {
    let directory = this.#tree.require("/");
    if (!directory.origin) return path;
    const inode = this.#tree.find(path);
    if (inode) return inode;
    for (let start = 1; ; ) {
      const slash = path.indexOf("/", start);
      const name = slash < 0 ? path.slice(start) : path.slice(start, slash);
      const number = directory.entries?.get(name);
      if (number === undefined) {
        const { entries, origin, hidden } = directory;
        return entries && origin && !hidden?.has(name) ? joinPath(origin.path, path.slice(start)) : undefined;
      }
      directory = this.#tree.inodes.get(number);
      start = slash + 1;
    }
  }

  #require(path: string): Inode | string {
    const found = this.#locate(path);
    if (found === undefined) throw new SystemError("ENOENT");
    return found;
  }

  *#openLower(path: string, lowerPath: string): Task<FileHandle> {
    const lower = yield* this.#lower.open(lowerPath, "read");
    if (this.#locate(path) !== lowerPath) {
      yield* lower.close();
      return yield* this.open(path, "read");
    }
    const onClose = (): void => void this.#readers.delete(handle);
    const parts = { tree: this.#tree, identities: this.#identities, writable: false, lower, onClose };
    const handle: OverlayHandle = new OverlayHandle(parts);
    this.#readers.set(handle, lowerPath);
    return handle;
  }

  /** Gives a lower file and its parents inodes in memory. It does nothing if there is no such file. */
  *#adopt(path: string): Task<void> {
    // While the lower layer is being waited for, another process may adopt, move or remove the path.
    for (let lowerPath = this.#locate(path); typeof lowerPath === "string"; lowerPath = this.#locate(path)) {
      if (path !== "/") yield* this.#adopt(parentOf(path));
      const stat = yield* this.#lower.stat(lowerPath);
      if (!stat) return;
      const target = stat.type === "symlink" ? yield* this.#lower.readLink(lowerPath) : "";
      if (this.#locate(path) !== lowerPath) continue;
      const { number } = this.#tree.graft(path, { path: lowerPath, stat }, target);
      for (const [handle, opened] of this.#readers) {
        if (opened !== lowerPath) continue;
        handle.upper = new MemoryHandle(this.#tree, number);
        this.#readers.delete(handle);
      }
    }
  }

  *#adoptForRemoval(path: string): Task<void> {
    yield* this.#adopt(path);
    const isDirectory = this.#tree.find(path)?.type === "directory";
    if (isDirectory && (yield* this.list(path)).length > 0) throw new SystemError("ENOTEMPTY");
  }
}
