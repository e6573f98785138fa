import {
  type Attributes,
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  type NewEntry,
  runTaskSync,
  type Stat,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import { type FileSeeds, seedFiles, setLoader } from "../seeds.ts";
import { Content } from "./content.ts";
import type { Inode } from "./inode.ts";
import { type ContentLoader, LazyContent } from "./lazy-content.ts";
import { MemoryHandle } from "./memory-handle.ts";
import { Tree } from "./tree.ts";

/** A whole filesystem in memory. */
export class MemoryFileSystem implements FileSystem {
  #tree = new Tree();

  constructor(files?: FileSeeds) {
    if (files) runTaskSync(seedFiles(this, files));
  }

  /** An independent copy. The two share everything until one of them changes it. */
  fork(): MemoryFileSystem {
    const fork = new MemoryFileSystem();
    fork.#tree = new Tree(this.#tree);
    return fork;
  }

  *stat(path: string): Task<Stat | undefined> {
    const inode = this.#tree.find(path);
    return (inode?.lazy ? yield* this.#load(path) : inode)?.stat(this.#tree.device);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    return this.#tree.list(this.#tree.require(path));
  }

  *readLink(path: string): Task<string> {
    const { type, target } = this.#tree.require(path);
    if (type !== "symlink") throw new SystemError("EINVAL");
    return target;
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    let inode = this.#tree.find(path);
    if (inode?.lazy && access === "replace") this.#tree.fill(inode.number, new Content(), false);
    else if (inode?.lazy) inode = yield* this.#load(path);
    if (!inode) throw new SystemError("ENOENT");
    if (inode.type !== "file") throw new SystemError(inode.entries ? "EISDIR" : "EINVAL");
    return new MemoryHandle(this.#tree, inode.number);
  }

  *create(path: string, entry: NewEntry): Task<void> {
    this.#tree.create(path, entry);
  }

  *link(existing: string, path: string): Task<void> {
    this.#tree.link(existing, path);
  }

  *remove(path: string): Task<void> {
    this.#tree.remove(path);
  }

  *rename(from: string, to: string): Task<void> {
    this.#tree.rename(from, to);
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    this.#tree.setAttributes(path, attributes);
  }

  usage(): Usage {
    return this.#tree.usage();
  }

  /** @internal */
  *[setLoader](path: string, loader: ContentLoader): Task<boolean> {
    this.#tree.inodes.edit(this.#tree.require(path).number).lazy = new LazyContent(loader);
    return true;
  }

  /** The path is looked up again after the wait, in which it may have come to name another file. */
  *#load(path: string): Task<Inode | undefined> {
    for (;;) {
      const inode = this.#tree.find(path);
      if (!inode?.lazy) return inode;
      const { lazy, number } = inode;
      const bytes = yield* lazy.load();
      if (this.#tree.find(path)?.lazy === lazy) this.#tree.fill(number, new Content(bytes), false);
    }
  }
}
