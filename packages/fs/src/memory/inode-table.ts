import type { FileType } from "@x/kernel";
import { type Generation, Inode } from "./inode.ts";

interface Page {
  readonly generation: Generation;
  readonly inodes: Map<number, Inode>;
}

const pageSize = 1024;

/** Inodes by number. A fork shares every page and inode, and whichever side changes one copies it first. */
export class InodeTable {
  #generation: Generation = Symbol();
  #pages = new Map<number, Page>();
  #lastNumber = 0;
  /** Counts the inodes that have been made or handed out for changing. */
  edits = 0;

  fork(): InodeTable {
    const fork = new InodeTable();
    fork.#pages = new Map(this.#pages);
    fork.#lastNumber = this.#lastNumber;
    this.#generation = Symbol();
    return fork;
  }

  /** For reading only. The inode must exist. */
  get(number: number): Inode {
    return this.#pages.get(Math.floor(number / pageSize))!.inodes.get(number)!;
  }

  /** For changing, until the caller next waits. */
  edit(number: number): Inode {
    this.edits++;
    const shared = this.get(number);
    const inode = shared.editableBy(this.#generation);
    if (inode !== shared) this.#editPage(number).set(number, inode);
    return inode;
  }

  add(type: FileType, mode: number, time: number): Inode {
    this.edits++;
    const inode = new Inode(++this.#lastNumber, type, mode, this.#generation, time);
    this.#editPage(inode.number).set(inode.number, inode);
    return inode;
  }

  delete(number: number): void {
    const inodes = this.#editPage(number);
    inodes.delete(number);
    if (inodes.size === 0) this.#pages.delete(Math.floor(number / pageSize));
  }

  #editPage(number: number): Map<number, Inode> {
    const index = Math.floor(number / pageSize);
    const page = this.#pages.get(index);
    if (page?.generation === this.#generation) return page.inodes;
    const inodes = new Map(page?.inodes);
    this.#pages.set(index, { generation: this.#generation, inodes });
    return inodes;
  }
}
