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
import type { ContentLoader } from "./lazy-content.ts";
import { openInode } from "./memory-handle.ts";
import { Tree } from "./tree.ts";

/** A whole filesystem in memory. */
export class MemoryFileSystem implements FileSystem {
  layoutVersion = 0;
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
    return (inode?.lazy ? yield* this.#tree.load(path) : inode)?.stat(this.#tree.device);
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
    return yield* openInode(this.#tree, path, access === "replace");
  }

  *create(path: string, entry: NewEntry): Task<void> {
    this.#tree.create(path, entry);
  }

  *link(existing: string, path: string): Task<void> {
    this.#tree.link(existing, path);
  }

  *remove(path: string): Task<void> {
    this.#noteChange(path);
    this.#tree.remove(path);
  }

  *rename(from: string, to: string): Task<void> {
    this.#noteChange(from);
    this.#tree.rename(from, to);
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    this.#noteChange(path);
    this.#tree.setAttributes(path, attributes);
  }

  #noteChange(path: string): void {
    if (this.#tree.find(path)?.type === "directory") this.layoutVersion++;
  }

  usage(): Usage {
    return this.#tree.usage();
  }

  /** @internal */
  *[setLoader](path: string, loader: ContentLoader): Task<boolean> {
    this.#tree.setLoader(path, loader);
    return true;
  }
}
