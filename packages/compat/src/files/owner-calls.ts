import {
  type Attributes,
  attempt,
  compareText,
  concatBytes,
  type Data,
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  type Files,
  isWithin,
  joinPath,
  type NewEntry,
  type OpenMode,
  type OpenOptions,
  parentOf,
  type Stat,
  SystemError,
  type Task,
  toBytes,
} from "@x/kernel";

/** The system calls that an `IFileSystem` is made of. A process's `files` has them, under the gate. */
export type FileCalls = Pick<Files, keyof OwnerCalls>;

const maxLinks = 40;

/** The embedder's calls on a bare filesystem: no mode binds them, and the kernel's own files are not there. */
export class OwnerCalls {
  readonly #fileSystem: FileSystem;

  constructor(fileSystem: FileSystem) {
    this.#fileSystem = fileSystem;
  }

  *stat(path: string): Task<Stat> {
    return (yield* this.#find(path, true, false)).stat;
  }

  *lstat(path: string): Task<Stat> {
    return (yield* this.#find(path, false, false)).stat;
  }

  /** Its size is not to be trusted, since a lazy file is not loaded for it. */
  *probe(path: string, follow = true): Task<Stat | undefined> {
    const found = yield* attempt(this.#find(path, follow));
    return found instanceof SystemError ? undefined : found.stat;
  }

  *realPath(path: string): Task<string> {
    return (yield* this.#resolve(path, true)).path;
  }

  *readLink(path: string): Task<string> {
    const found = yield* this.#find(path, false);
    if (found.stat.type !== "symlink") throw new SystemError("EINVAL");
    return yield* this.#fileSystem.readLink(found.path);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    const found = yield* this.#find(path, true);
    if (found.stat.type !== "directory") throw new SystemError("ENOTDIR");
    return (yield* this.#fileSystem.list(found.path)).sort((a, b) => compareText(a.name, b.name));
  }

  *readFile(path: string): Task<Uint8Array> {
    const handle = yield* this.#open(yield* this.#find(path, true), "read");
    try {
      const chunks: Uint8Array[] = [];
      for (let position = 0; chunks.at(-1)?.length !== 0; position += chunks.at(-1)!.length)
        chunks.push(yield* handle.read(position, 2 ** 20));
      return concatBytes(chunks);
    } finally {
      yield* handle.close();
    }
  }

  *writeFile(
    path: string,
    data: Data,
    how: OpenMode = "write",
    { mode = 0o644, exclusive }: OpenOptions = {},
  ): Task<void> {
    const found = yield* this.#resolve(path, !exclusive);
    if (!found.stat || exclusive) yield* this.#create(found.path, { type: "file", mode });
    const handle = yield* this.#open(found, how === "append" ? "write" : "replace");
    try {
      // Cutting comes last, so that content which does not fit leaves the file as it was.
      const bytes = toBytes(data);
      yield* handle.write(how === "append" ? (yield* handle.stat()).size : 0, bytes);
      if (how !== "append") yield* handle.truncate(bytes.length);
    } finally {
      yield* handle.close();
    }
  }

  makeDirectory(path: string, mode = 0o755): Task<void> {
    return this.#create(path, { type: "directory", mode });
  }

  symlink(target: string, path: string): Task<void> {
    return this.#create(path, { type: "symlink", target });
  }

  *link(existing: string, path: string): Task<void> {
    const source = yield* this.#find(existing, false);
    if (source.stat.type === "directory") throw new SystemError("EPERM");
    yield* this.#fileSystem.link(source.path, yield* this.#claim(path));
  }

  *unlink(path: string): Task<void> {
    const found = yield* this.#find(path, false);
    if (found.path === "/") throw new SystemError("EBUSY");
    yield* this.#fileSystem.remove(found.path);
  }

  removeDirectory(path: string): Task<void> {
    return this.unlink(path);
  }

  *rename(from: string, to: string): Task<void> {
    const source = yield* this.#find(from, false);
    const target = yield* this.#resolve(to, false);
    if (source.path === target.path) return;
    const subtree = source.stat.type === "directory";
    if (isWithin(target.path, source.path)) throw new SystemError("EINVAL");
    if (target.stat && subtree !== (target.stat.type === "directory"))
      throw new SystemError(subtree ? "ENOTDIR" : "EISDIR");
    yield* this.#fileSystem.rename(source.path, target.path);
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    yield* this.#fileSystem.setAttributes((yield* this.#find(path, true)).path, attributes);
  }

  #open({ path, stat }: Found, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (stat && stat.type !== "file") throw new SystemError(stat.type === "directory" ? "EISDIR" : "EINVAL");
    return this.#fileSystem.open(path, access);
  }

  *#create(path: string, entry: NewEntry): Task<void> {
    yield* this.#fileSystem.create(yield* this.#claim(path), entry);
  }

  *#claim(path: string): Task<string> {
    const found = yield* this.#resolve(path, false);
    if (found.stat) throw new SystemError("EEXIST");
    return found.path;
  }

  *#find(path: string, follow: boolean, sizeless = true): Task<Found & { readonly stat: Stat }> {
    const found = yield* this.#resolve(path, follow, sizeless);
    if (!found.stat) throw new SystemError("ENOENT");
    return { path: found.path, stat: found.stat };
  }

  /** A missing last name is no error. */
  *#resolve(path: string, followLast: boolean, sizeless = true): Task<Found> {
    const fileSystem = this.#fileSystem;
    if (path.includes("\0")) throw new SystemError("EINVAL");
    const root = { path: "/", stat: yield* fileSystem.stat("/") };
    const pending = path.split("/").filter(Boolean).reverse();
    let here: Found = root;
    let links = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (here.stat?.type !== "directory") throw new SystemError(here.stat ? "ENOTDIR" : "ENOENT");
      const next = name === "." ? here.path : name === ".." ? parentOf(here.path) : joinPath(here.path, name);
      const stat = yield* fileSystem.stat(next, sizeless);
      if (stat?.type !== "symlink" || (pending.length === 0 && !followLast)) {
        here = { path: next, stat };
        continue;
      }
      if (++links > maxLinks) throw new SystemError("ELOOP");
      const target = yield* fileSystem.readLink(next);
      pending.push(...target.split("/").filter(Boolean).reverse());
      if (target.startsWith("/")) here = root;
    }
    return here;
  }
}

interface Found {
  readonly path: string;
  readonly stat: Stat | undefined;
}
