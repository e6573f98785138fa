import { MountedFileSystem } from "@x/fs";
import { innerPath, outerPath } from "@x/fs/internal";
import { attempt, type FileHandle, type FileSystem, isWithin, type Stat, SystemError, type Task } from "@x/kernel";

/** A file that is open, and that stays so when its mount is replaced. */
class MovableHandle implements FileHandle {
  inner: FileHandle;
  /** It has none once it is removed. */
  path: string | undefined;
  readonly writes: boolean;
  readonly #open: Set<MovableHandle>;

  constructor(inner: FileHandle, path: string, writes: boolean, open: Set<MovableHandle>) {
    this.inner = inner;
    this.path = path;
    this.writes = writes;
    this.#open = open.add(this);
  }

  read(position: number, length: number): Task<Uint8Array> {
    return this.inner.read(position, length);
  }

  write(position: number, bytes: Uint8Array): Task<void> {
    return this.inner.write(position, bytes);
  }

  truncate(size: number): Task<void> {
    return this.inner.truncate(size);
  }

  stat(): Task<Stat> {
    return this.inner.stat();
  }

  close(): Task<void> {
    this.#open.delete(this);
    return this.inner.close();
  }
}

/** The files of a shell whose mounts move into a sandbox when its first real program starts, as in `make > log`. */
export class MovableTree extends MountedFileSystem {
  #open: Set<MovableHandle> | undefined = new Set();

  override *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const handle = yield* super.open(path, access);
    return this.#open ? new MovableHandle(handle, path, access !== "read", this.#open) : handle;
  }

  override *remove(path: string): Task<void> {
    yield* super.remove(path);
    for (const handle of this.#open ?? []) if (handle.path === path) handle.path = undefined;
  }

  override *rename(from: string, to: string): Task<void> {
    yield* super.rename(from, to);
    if (from === to) return;
    for (const handle of this.#open ?? []) {
      if (handle.path === to) handle.path = undefined;
      else if (handle.path && isWithin(handle.path, from)) handle.path = outerPath(to, innerPath(from, handle.path));
    }
  }

  /** Puts filesystems that hold the same files in the place of some mounts, once. */
  *moveTo(mounts: ReadonlyMap<string, FileSystem>): Task<void> {
    const handles = this.#open ?? [];
    this.#open = undefined;
    for (const [point, fileSystem] of mounts) this.remount(point, fileSystem);
    for (const handle of handles) {
      const { inner, path, writes } = handle;
      const reopened = path && (yield* attempt(this.open(path, writes ? "write" : "read")));
      if (!reopened || reopened instanceof SystemError) continue;
      handle.inner = reopened;
      yield* inner.close();
    }
  }
}
