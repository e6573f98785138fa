import {
  type Attributes,
  type DirectoryEntry,
  isWithin,
  joinPath,
  type NewEntry,
  nameOf,
  parentOf,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import { newDevice } from "../devices.ts";
import type { Memo } from "../layer.ts";
import { Content } from "./content.ts";
import { type Inode, now, type Origin } from "./inode.ts";
import { InodeTable } from "./inode-table.ts";
import { type ContentLoader, LazyContent } from "./lazy-content.ts";

const rootNumber = 1;

/** Names and inodes in memory: the part of the memory and overlay filesystems that never waits. */
export class Tree {
  readonly device = newDevice();
  readonly inodes: InodeTable;
  /** The directories that have been looked up, so that a lookup does not cost more with depth. */
  readonly #directories = new Map<string, number>();
  /** How many handles each open inode has. */
  readonly #handles = new Map<number, number>();
  /** The last path that was found, or the root for none. The kernel looks at a file just before it opens it. */
  #recentPath = "/";
  #recentNumber = 0;
  /** The last directory that was not found. The kernel looks in `/usr/bin` for every command, and it is seldom here. */
  #missingDirectory = "";
  #bytes = 0;
  #entries = 0;

  /** An empty tree, or a fork of another. */
  constructor(source?: Tree) {
    this.inodes = source?.inodes.fork() ?? new InodeTable();
    if (!source) {
      this.inodes.add("directory", 0o755, now());
      return;
    }
    this.#bytes = source.#bytes;
    this.#entries = source.#entries;
    for (const number of source.#handles.keys()) this.#collect(number);
  }

  usage(): Usage {
    return { bytes: this.#bytes, entries: this.#entries };
  }

  find(path: string): Inode | undefined {
    if (path === "/") return this.inodes.get(rootNumber);
    if (path === this.#recentPath) return this.inodes.get(this.#recentNumber);
    const slash = path.lastIndexOf("/");
    const number = this.#findDirectory(path.slice(0, slash) || "/")?.entries?.get(path.slice(slash + 1));
    if (number === undefined) return undefined;
    this.#recentPath = path;
    this.#recentNumber = number;
    return this.inodes.get(number);
  }

  require(path: string): Inode {
    const inode = this.find(path);
    if (!inode) throw new SystemError("ENOENT");
    return inode;
  }

  list(directory: Inode): DirectoryEntry[] {
    if (!directory.entries) throw new SystemError("ENOTDIR");
    const entries: DirectoryEntry[] = [];
    directory.entries.forEach((number, name) => void entries.push({ name, type: this.inodes.get(number).type }));
    return entries;
  }

  /** Returns the new inode, ready to be changed. */
  create(path: string, entry: NewEntry): Inode {
    const parent = this.#claim(path);
    const inode = this.inodes.add(entry.type, entry.type === "symlink" ? 0o777 : entry.mode & 0o7777, now());
    if (entry.type === "symlink") {
      inode.target = entry.target;
      this.#charge(inode, entry.target.length);
    }
    this.#attach(parent, path, inode);
    return inode;
  }

  link(existing: string, path: string): void {
    const inode = this.inodes.edit(this.require(existing).number);
    if (inode.entries) throw new SystemError("EPERM");
    const parent = this.#claim(path);
    inode.links++;
    inode.ctime = now();
    this.#attach(parent, path, inode);
  }

  remove(path: string): void {
    const { number, entries } = this.require(path);
    if (number === rootNumber) throw new SystemError("EBUSY");
    if (entries?.size) throw new SystemError("ENOTEMPTY");
    const inode = this.inodes.edit(number);
    this.#detach(path, inode);
    this.#directories.delete(path);
    inode.links = entries ? 0 : inode.links - 1;
    inode.ctime = now();
    this.#collect(number);
  }

  rename(from: string, to: string): void {
    const { number } = this.require(from);
    const replaced = this.find(to);
    if (replaced?.number === number) return;
    if (isWithin(to, from)) throw new SystemError("EINVAL");
    if (replaced) this.remove(to);
    const parent = this.#claim(to);
    const inode = this.inodes.edit(number);
    this.#detach(from, inode);
    inode.ctime = now();
    this.#attach(parent, to, inode);
    if (inode.entries) this.#directories.clear();
  }

  setAttributes(path: string, attributes: Attributes): void {
    const { mode, atime, mtime, atimeNanoseconds = 0, mtimeNanoseconds = 0 } = attributes;
    const inode = this.inodes.edit(this.require(path).number);
    if (mode !== undefined) inode.mode = mode & 0o7777;
    if (atime !== undefined) Object.assign(inode, { atime, atimeNanoseconds });
    if (mtime !== undefined) Object.assign(inode, { mtime, mtimeNanoseconds });
    if (mtime !== undefined) inode.memo &&= { hash: inode.memo.hash };
    inode.ctime = now();
  }

  /** Makes an inode for a file of an overlay's lower layer. Seen from outside, nothing changes. */
  graft(path: string, origin: Origin, target: string): Inode {
    const { type, mode, links, atime, mtime, ctime } = origin.stat;
    const parent = path === "/" ? undefined : this.inodes.edit(this.#claim(path));
    const inode = parent ? this.inodes.add(type, mode, ctime) : this.inodes.edit(rootNumber);
    Object.assign(inode, { origin, target, mode, atime, mtime, ctime, content: undefined });
    if (type === "directory") inode.links = links;
    if (!parent) return inode;
    parent.entries!.set(nameOf(path), inode.number);
    this.#missingDirectory = "";
    parent.hidden ??= new Set();
    parent.hidden.add(nameOf(path));
    this.#entries++;
    return inode;
  }

  /** Removes a name, if it is here, with all that lies under it. */
  prune(root: string): void {
    const paths = this.find(root) ? [root] : [];
    for (const path of paths)
      for (const name of this.require(path).entries?.keys() ?? []) paths.push(joinPath(path, name));
    for (const path of paths.reverse()) this.remove(path);
  }

  setLoader(path: string, loader: ContentLoader): void {
    const inode = this.inodes.edit(this.require(path).number);
    inode.lazy = new LazyContent(loader);
    inode.memo = { hash: loader.hash };
  }

  /** Only content that this tree holds or has stored has one. Forks that share the content share it too. */
  memo(path: string): Memo | undefined {
    const inode = this.find(path);
    if (!inode?.content && !inode?.stored) return undefined;
    inode.memo ??= {};
    return inode.memo;
  }

  /** Every name with its inode, parents first. */
  *walk(): Generator<[path: string, inode: Inode]> {
    const pending: [string, Inode][] = [["/", this.require("/")]];
    for (const [path, inode] of pending) {
      yield [path, inode];
      for (const [name, number] of inode.entries ?? []) pending.push([joinPath(path, name), this.inodes.get(number)]);
    }
  }

  /** `find`, loading a lazy file. The path is looked up again after the wait, in which it may have changed. */
  *load(path: string): Task<Inode | undefined> {
    for (;;) {
      const inode = this.find(path);
      if (!inode?.lazy) return inode;
      const { lazy, number } = inode;
      const bytes = yield* lazy.load();
      const current = this.find(path);
      if (current?.number === number && current.lazy) this.fill(number, new Content(bytes), false);
    }
  }

  /** Gives a file the content that it stood for, or is seeded with. This is no modification. */
  fill(number: number, content: Content, counted: boolean): void {
    const inode = this.inodes.edit(number);
    inode.content = content;
    inode.lazy = inode.stored = undefined;
    this.#charge(inode, counted ? content.size : 0);
  }

  modify(number: number, change: (content: Content) => void): void {
    const inode = this.inodes.edit(number);
    change(inode.content!);
    inode.memo = { written: true };
    inode.markModified(now());
    this.#charge(inode, inode.content!.size);
  }

  /** Keeps an inode, even with no name, until `release`. */
  retain(number: number): void {
    this.#handles.set(number, (this.#handles.get(number) ?? 0) + 1);
  }

  release(number: number): void {
    const count = this.#handles.get(number)! - 1;
    if (count > 0) this.#handles.set(number, count);
    else this.#handles.delete(number);
    this.#collect(number);
  }

  #findDirectory(path: string): Inode | undefined {
    const known = this.#directories.get(path);
    if (known !== undefined) return this.inodes.get(known);
    if (path === this.#missingDirectory) return undefined;
    const inode = this.find(path);
    if (!inode?.entries) {
      this.#missingDirectory = path;
      return undefined;
    }
    this.#directories.set(path, inode.number);
    return inode;
  }

  /** Checks that a name is free, and returns the number of the directory that will hold it. */
  #claim(path: string): number {
    const parent = this.#findDirectory(parentOf(path));
    if (!parent) throw new SystemError(this.find(parentOf(path)) ? "ENOTDIR" : "ENOENT");
    if (path === "/" || parent.entries!.has(nameOf(path))) throw new SystemError("EEXIST");
    return parent.number;
  }

  #attach(parentNumber: number, path: string, inode: Inode): void {
    const parent = this.inodes.edit(parentNumber);
    parent.entries!.set(nameOf(path), inode.number);
    if (inode.entries) {
      parent.links++;
      this.#missingDirectory = "";
    }
    parent.markModified(inode.ctime);
    this.#entries++;
  }

  #detach(path: string, inode: Inode): void {
    const parent = this.inodes.edit(this.#findDirectory(parentOf(path))!.number);
    parent.entries!.delete(nameOf(path));
    this.#recentPath = "/";
    // Some disks give every directory one link.
    if (inode.entries && parent.links > 2) parent.links--;
    parent.markModified(now());
    this.#entries--;
  }

  #charge(inode: Inode, bytes: number): void {
    this.#bytes += bytes - inode.charged;
    inode.charged = bytes;
  }

  #collect(number: number): void {
    const inode = this.inodes.get(number);
    if (inode.links > 0 || this.#handles.has(number)) return;
    this.#bytes -= inode.charged;
    this.inodes.delete(number);
  }
}
