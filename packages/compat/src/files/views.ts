import { makeDirectories, newDevice } from "@x/fs";
import {
  type Attributes,
  type DirectoryEntry,
  done,
  type FileHandle,
  type FileSystem,
  isWithin,
  just,
  type NewEntry,
  normalizePath,
  parentOf,
  type Sizeless,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  type Task,
  type Usage,
  userId,
} from "@x/kernel";

/** Another filesystem, for a subclass to change in part. */
class View implements FileSystem {
  readonly readAhead: FileSystem["readAhead"];
  protected readonly inner: FileSystem;

  constructor(inner: FileSystem) {
    this.inner = inner;
    this.readAhead = inner.readAhead?.bind(inner);
  }

  get layoutVersion(): number | undefined {
    return this.inner.layoutVersion;
  }

  stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    return this.inner.stat(path, sizeless);
  }

  list(path: string): Task<DirectoryEntry[]> {
    return this.inner.list(path);
  }

  survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    return this.inner.survey?.(path, surveyor) ?? just(undefined);
  }

  readLink(path: string): Task<string> {
    return this.inner.readLink(path);
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return this.inner.open(path, access);
  }

  create(path: string, entry: NewEntry): Task<void> {
    return this.inner.create(path, entry);
  }

  link(existing: string, path: string): Task<void> {
    return this.inner.link(existing, path);
  }

  remove(path: string): Task<void> {
    return this.inner.remove(path);
  }

  rename(from: string, to: string): Task<void> {
    return this.inner.rename(from, to);
  }

  setAttributes(path: string, attributes: Attributes): Task<void> {
    return this.inner.setAttributes(path, attributes);
  }

  usage(): Usage {
    return this.inner.usage?.() ?? { bytes: 0, entries: 0 };
  }
}

/** Holds what a filesystem keeps in memory to a number of bytes, for as long as it lives. */
export class WithCapacity extends View {
  readonly #capacity: number;

  constructor(inner: FileSystem, capacity: number) {
    super(inner);
    this.#capacity = capacity;
  }

  override *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const handle = yield* this.inner.open(path, access);
    if (access === "read") return handle;
    return {
      read: (position, length) => handle.read(position, length),
      write: (position, bytes) => this.#grow(handle, position + bytes.length, () => handle.write(position, bytes)),
      truncate: (size) => this.#grow(handle, size, () => handle.truncate(size)),
      stat: () => handle.stat(),
      close: () => handle.close(),
    };
  }

  *#grow(handle: FileHandle, end: number, change: () => Task<void>): Task<void> {
    const growth = end - (yield* handle.stat()).size;
    if (growth > 0 && this.usage().bytes + growth > this.#capacity) throw new SystemError("ENOSPC");
    yield* change();
  }
}

/** For files that are written whole. Old content is cut last, so that new content which does not fit loses nothing. */
export class CuttingLast extends View {
  override *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const handle = yield* this.inner.open(path, access);
    if (access !== "replace") return handle;
    let end: number | undefined = 0;
    return {
      read: (position, length) => handle.read(position, length),
      *write(position, bytes) {
        end = undefined;
        yield* handle.write(position, bytes);
        end = position + bytes.length;
      },
      truncate: () => done,
      stat: () => handle.stat(),
      *close() {
        try {
          if (end !== undefined) yield* handle.truncate(end);
        } finally {
          yield* handle.close();
        }
      },
    };
  }
}

/** Refuses to read a file that is larger than a number of bytes. */
export class WithReadLimit extends View {
  readonly #maxSize: number;

  constructor(inner: FileSystem, maxSize: number) {
    super(inner);
    this.#maxSize = maxSize;
  }

  /** A survey may open files, or pass over them, without the limit being asked. */
  override *survey(): Task<undefined> {}

  override *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (access === "read" && ((yield* this.inner.stat(path))?.size ?? 0) > this.#maxSize)
      throw new SystemError("EFBIG", `File too large (maxFileReadSize is ${this.#maxSize})`);
    return yield* this.inner.open(path, access);
  }
}

/** Symbolic links are listed, but can be neither made nor followed. */
export class WithoutSymlinks extends View {
  override *readLink(): Task<string> {
    throw new SystemError("ENOENT");
  }

  override *create(path: string, entry: NewEntry): Task<void> {
    if (entry.type === "symlink") throw new SystemError("EPERM");
    yield* this.inner.create(path, entry);
  }
}

/**
 * A filesystem that is mounted at `point`. In just-bash an absolute link starts from its own filesystem's root. Here it
 * does if its first name is there, so that a link which a script makes to another mount works too.
 */
export class MountedAt extends View {
  readonly #point: string;

  constructor(inner: FileSystem, point: string) {
    super(inner);
    this.#point = point;
  }

  override *readLink(path: string): Task<string> {
    const target = yield* this.inner.readLink(path);
    if (!target.startsWith("/")) return target;
    const normal = normalizePath(target);
    return (yield* this.inner.stat(`/${normal.split("/")[1]}`, true)) ? this.#point + normal : target;
  }
}

const standInDevice = newDevice();

/**
 * Some directories and their parents are there whether the filesystem has them or not, and are made when something is
 * first put in them. So a script has a place to start in, and running it leaves nothing on a disk.
 */
export class WithDirectories extends View {
  readonly #directories: readonly string[];

  constructor(inner: FileSystem, directories: readonly string[]) {
    super(inner);
    this.#directories = directories;
  }

  override stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    return this.#isImplied(path) ? this.#statImplied(path) : this.inner.stat(path, sizeless);
  }

  override *list(path: string): Task<DirectoryEntry[]> {
    return (yield* this.#isMissing(path)) ? [] : yield* this.inner.list(path);
  }

  override *survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    return (yield* this.#isMissing(path)) ? undefined : yield* super.survey(path, surveyor);
  }

  override *create(path: string, entry: NewEntry): Task<void> {
    yield* this.#realize(parentOf(path));
    yield* this.inner.create(path, entry);
  }

  override *link(existing: string, path: string): Task<void> {
    yield* this.#realize(parentOf(path));
    yield* this.inner.link(existing, path);
  }

  override *rename(from: string, to: string): Task<void> {
    yield* this.#realize(from);
    yield* this.#realize(parentOf(to));
    yield* this.inner.rename(from, to);
  }

  override *remove(path: string): Task<void> {
    if (!(yield* this.#isMissing(path))) yield* this.inner.remove(path);
  }

  override *setAttributes(path: string, attributes: Attributes): Task<void> {
    yield* this.#realize(path);
    yield* this.inner.setAttributes(path, attributes);
  }

  #isImplied(path: string): boolean {
    return this.#directories.some((directory) => isWithin(directory, path));
  }

  *#isMissing(path: string): Task<boolean> {
    return this.#isImplied(path) && !(yield* this.inner.stat(path));
  }

  *#realize(path: string): Task<void> {
    if (yield* this.#isMissing(path)) yield* makeDirectories(this.inner, path);
  }

  *#statImplied(path: string): Task<Stat> {
    const inode = this.#directories.findIndex((directory) => isWithin(directory, path)) * 4096 + path.length;
    const standIn = { mode: 0o755, size: 4096, device: standInDevice, inode, links: 2, owner: userId };
    return (yield* this.inner.stat(path)) ?? { type: "directory", ...standIn, atime: 0, mtime: 0, ctime: 0 };
  }
}
