import { type Attributes, type DirectoryEntry, joinPath, type NewEntry, type Stat, type Task } from "@x/kernel";
import { DiskFileSystem } from "../../disk/disk-file-system.ts";
import { removeWith, Scratch } from "./scratch.ts";

/** A directory of the disk that also has the shell's named pipes, each as an empty file that it knows. */
export class DiskWithPipes extends DiskFileSystem {
  /** The times of the files by inode number, since the disk reuses the number of one that a program removes. */
  readonly #pipes = new Map<number, number>();

  override *stat(path: string): Task<Stat | undefined> {
    const stat = yield* super.stat(path);
    return stat?.type === "file" && this.#pipes.get(stat.inode) === stat.mtime ? { ...stat, type: "fifo" } : stat;
  }

  override *list(path: string): Task<DirectoryEntry[]> {
    const entries = yield* super.list(path);
    if (this.#pipes.size === 0) return entries;
    const typed: DirectoryEntry[] = [];
    for (const { name, type } of entries)
      typed.push({ name, type: (yield* this.stat(joinPath(path, name)))?.type ?? type });
    return typed;
  }

  override *create(path: string, entry: NewEntry): Task<void> {
    if (entry.type !== "fifo") return yield* super.create(path, entry);
    yield* super.create(path, { type: "file", mode: entry.mode });
    yield* this.#markAsPipe(path, Date.now());
  }

  override *setAttributes(path: string, attributes: Attributes): Task<void> {
    const before = this.#pipes.size > 0 ? yield* this.stat(path) : undefined;
    yield* super.setAttributes(path, attributes);
    if (before?.type === "fifo") yield* this.#markAsPipe(path, attributes.mtime ?? before.mtime);
  }

  *#markAsPipe(path: string, time: number): Task<void> {
    yield* super.setAttributes(path, { mtime: time });
    const { inode, mtime } = (yield* super.stat(path))!;
    this.#pipes.set(inode, mtime);
  }
}

export class TemporaryFileSystem extends DiskWithPipes {
  constructor(parent: string | undefined) {
    super(Scratch.in(parent).newDirectory(), { writable: true });
    removeWith.register(this, this.directory);
  }
}
