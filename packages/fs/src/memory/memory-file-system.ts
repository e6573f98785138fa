import {
  type Attributes,
  type DirectoryEntry,
  type FileHandle,
  type NewEntry,
  runTaskSync,
  type Sizeless,
  type Stat,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import type { Forkable, Layer, Layered, Memo } from "../layer.ts";
import { type FileSeeds, seedFiles, setLoader } from "../seeds.ts";
import type { ContentLoader } from "./lazy-content.ts";
import { openInode } from "./memory-handle.ts";
import { Tree } from "./tree.ts";

/** A whole filesystem in memory. */
export class MemoryFileSystem implements Forkable, Layered {
  layoutVersion = 0;
  #tree = new Tree();
  #baseline: MemoryFileSystem | undefined;

  constructor(files?: FileSeeds) {
    if (files) runTaskSync(seedFiles(this, files));
  }

  /** It is the same for as long as nothing here has changed. */
  get revision(): string {
    return `${this.#tree.device} ${this.#tree.inodes.edits}`;
  }

  /** An independent copy. The two share everything until one of them changes it. */
  fork(): MemoryFileSystem {
    const fork = new MemoryFileSystem();
    fork.revertTo(this);
    return fork;
  }

  revertTo(fork: MemoryFileSystem): void {
    this.#tree = new Tree(fork.#tree);
    this.#baseline = fork.#baseline?.fork();
    this.layoutVersion++;
  }

  /** Makes the present state the one that changes are counted from. */
  markBaseline(): void {
    this.#baseline = undefined;
    this.#baseline = this.fork();
  }

  /** The changes since `markBaseline`, if that has been called. */
  layer(): Layer | undefined {
    const base = this.#baseline;
    if (!base) return undefined;
    return {
      base,
      touched: (directory) => namesThatDiffer(base.#tree, this.#tree, directory),
      expected: () => undefined,
      inodeOf: ({ inode }) => inode,
    };
  }

  memo(path: string): Memo | undefined {
    return this.#tree.memo(path);
  }

  *stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    const inode = this.#tree.find(path);
    return (inode?.sizeIsUnknown && !sizeless ? yield* this.#tree.load(path) : inode)?.stat(this.#tree.device);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    return this.#tree.list(this.#tree.require(path));
  }

  *readLink(path: string): Task<string> {
    const { type, target } = this.#tree.require(path);
    if (type !== "symlink") throw new SystemError("EINVAL");
    return target;
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return openInode(this.#tree, path, access === "replace");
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
    if (!this.#tree.find(path)) return false;
    this.#tree.setLoader(path, loader);
    return true;
  }
}

/** A file that two forks still share is the same in both. A shared directory can still hold one that is not. */
function* namesThatDiffer(before: Tree, after: Tree, directory: string): Iterable<string> {
  const old = before.require(directory).entries!;
  const current = after.require(directory).entries!;
  for (const name of old.keys()) if (!current.has(name)) yield name;
  for (const [name, number] of current) {
    const inode = after.inodes.get(number);
    if (inode.entries || old.get(name) !== number || before.inodes.get(number) !== inode) yield name;
  }
}
