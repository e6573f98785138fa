import { done, type FileHandle, type Stat, SystemError, type Task } from "@x/kernel";
import { Content } from "./content.ts";
import type { Inode } from "./inode.ts";
import type { Tree } from "./tree.ts";

/** It holds an inode's number and not the inode, which a write after a fork replaces with a copy. */
export class MemoryHandle implements FileHandle {
  readonly #tree: Tree;
  readonly #number: number;
  #closed = false;

  constructor(tree: Tree, number: number) {
    this.#tree = tree;
    this.#number = number;
    tree.retain(number);
  }

  get inode(): Inode {
    if (this.#closed) throw new SystemError("EBADF");
    return this.#tree.inodes.get(this.#number);
  }

  *read(position: number, length: number): Task<Uint8Array> {
    return this.inode.content!.read(position, length);
  }

  *write(position: number, bytes: Uint8Array): Task<void> {
    this.#tree.modify(this.inode.number, (content) => content.write(position, bytes));
  }

  *truncate(size: number): Task<void> {
    this.#tree.modify(this.inode.number, (content) => content.truncate(size));
  }

  *stat(): Task<Stat> {
    return this.inode.stat(this.#tree.device);
  }

  close(): Task<void> {
    if (!this.#closed) this.#tree.release(this.#number);
    this.#closed = true;
    return done;
  }
}

/** With `replace`, content that is not in memory yet is dropped instead of fetched. */
export function* openInode(tree: Tree, path: string, replace: boolean): Task<MemoryHandle> {
  const found = tree.find(path);
  const inode = found?.lazy && !replace ? yield* tree.load(path) : found;
  if (!inode) throw new SystemError("ENOENT");
  if (inode.type !== "file") throw new SystemError(inode.entries ? "EISDIR" : "EINVAL");
  if (replace && (inode.lazy || !inode.content)) {
    tree.fill(inode.number, new Content(), false);
    tree.inodes.edit(inode.number).memo = undefined;
  }
  return new MemoryHandle(tree, inode.number);
}
