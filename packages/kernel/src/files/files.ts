import type { FileEffect } from "../effects/gate.ts";
import type { Process } from "../processes/process.ts";
import { chunkSize, type Reader, type Stream, type Writer } from "../streams/stream.ts";
import { done, type Task, turn } from "../tasks/task.ts";
import { concatBytes, type Data } from "../text/utf8.ts";
import { type Caller, Owner } from "./caller.ts";
import { attempt, SystemError } from "./errors.ts";
import {
  type Attributes,
  type DirectoryEntry,
  type FileSystem,
  type FileType,
  type NewEntry,
  type Stat,
  type Usage,
  userId,
} from "./file-system.ts";
import { listDirectory } from "./list.ts";
import { authorizeMove } from "./move.ts";
import { type OpenMode, type OpenOptions, openPath } from "./open.ts";
import { ancestorsOf, isWithin, stripTrailingSlashes } from "./paths.ts";
import { replaceFile } from "./replace.ts";
import {
  type Location,
  linkTarget,
  may,
  mustExist,
  type Permission,
  requireWritableParent,
  resolve,
  searchable,
} from "./resolve.ts";
import { Scout } from "./scout.ts";
import type { Expected } from "./survey.ts";

export interface DirectoryOptions {
  /** Permission bits for each new directory, before the umask. */
  readonly mode?: number | undefined;
  /** Runs after each is made, and before the next. */
  readonly onMade?: (directory: string) => Task<void>;
}

/**
 * The system calls on paths. Each resolves its path, checks modes, asks the gate and only then calls the
 * filesystem. A failure is a `SystemError`. A call takes its turn before it resolves a path, so that no other process
 * comes between the look and the effect.
 */
export class Files {
  readonly #caller: Caller;

  /** @internal */
  constructor(caller: Caller) {
    this.#caller = caller;
  }

  /** The embedder's own access. It sees only what the filesystem holds, and no gate, mode or limit binds it. */
  static asOwner(fileSystem: FileSystem, cwd = "/"): Files {
    return new Files(new Owner(fileSystem, cwd));
  }

  /** The caller closes the stream. If a signal or a limit gets in the way, the process's end does. */
  *open(path: string, how: OpenMode = "read", options: OpenOptions = {}): Task<Stream> {
    return this.#caller.adopt(yield* openPath(this.#caller, path, how, options));
  }

  /** `open`, for a stream that will go into a descriptor table, which then owns it. */
  openDescriptor(path: string, how: OpenMode, options: OpenOptions = {}): Task<Stream> {
    return openPath(this.#caller, path, how, options);
  }

  *stat(path: string): Task<Stat> {
    if (this.#caller.budget.tick(0)) yield turn;
    return mustExist(yield* resolve(this.#caller, path, true)).stat;
  }

  /** `stat` of a link itself. */
  *lstat(path: string): Task<Stat> {
    if (this.#caller.budget.tick(0)) yield turn;
    return mustExist(yield* resolve(this.#caller, path, false)).stat;
  }

  /** `stat` or `lstat`, with `undefined` for any failure. */
  probe(path: string, follow = true): Task<Stat | undefined> {
    return this.#probe(path, follow, false);
  }

  *#probe(path: string, follow: boolean, sizeless: boolean): Task<Stat | undefined> {
    if (this.#caller.budget.tick(0)) yield turn;
    try {
      return (yield* resolve(this.#caller, path, follow, sizeless)).stat;
    } catch (error) {
      if (error instanceof SystemError) return undefined;
      throw error;
    }
  }

  /** The type that `probe` would give. No content is fetched for it. */
  *typeOf(path: string, follow = true): Task<FileType | undefined> {
    return (yield* this.#probe(path, follow, true))?.type;
  }

  /** Whether the file exists and its mode gives the user this permission. */
  *access(path: string, permission: Permission): Task<boolean> {
    const stat = yield* this.probe(path);
    return stat !== undefined && may(this.#caller, stat, permission);
  }

  /** The absolute path with every link resolved. Its last name need not exist. */
  *realPath(path: string): Task<string> {
    if (this.#caller.budget.tick(0)) yield turn;
    return (yield* resolve(this.#caller, path, true, true)).path;
  }

  *readLink(path: string): Task<string> {
    const location = mustExist(yield* resolve(this.#caller, path, false, true));
    if (location.stat.type !== "symlink") throw new SystemError("EINVAL");
    return yield* linkTarget(this.#caller, location);
  }

  /** Sorted by name, without `.` and `..`. */
  *list(directory: string): Task<DirectoryEntry[]> {
    return (yield* listDirectory(this.#caller, directory)).survey.entries as DirectoryEntry[];
  }

  /** Tells slow storage that these files will be read soon, in this order, or listed, or just examined. */
  expect(paths: readonly string[], type: Expected["type"] = "file"): Task<void> {
    return (paths.length > 1 && this.#scout()?.expect(paths, type)) || done;
  }

  /** The same for what a directory holds. Its directories will be listed and, with `reads`, its files will be read. */
  expectIn(directory: string, entries: readonly DirectoryEntry[], reads = false): Task<void> {
    const scout = this.#scout();
    return scout ? this.#expectIn(scout, directory, entries, reads) : done;
  }

  /** There is one if the filesystem reads ahead, which it does only for a command. */
  #scout(): Scout | undefined {
    const caller = this.#caller;
    return caller.kernel.fileSystem.readAhead && !(caller instanceof Owner) ? new Scout(caller) : undefined;
  }

  *#expectIn(scout: Scout, directory: string, entries: readonly DirectoryEntry[], reads: boolean): Task<void> {
    const path = yield* attempt(this.realPath(directory));
    const wanted = entries.filter(({ type }) => reads || type === "directory");
    if (typeof path === "string") scout.expectIn({ path }, wanted);
  }

  *readFile(path: string, options?: Pick<OpenOptions, "listedIn">): Task<Uint8Array> {
    const stream = yield* this.open(path, "read", options);
    try {
      const bytes = yield* readAll(this.#caller, stream);
      return options?.listedIn?.survey.open ? bytes.slice() : bytes;
    } finally {
      yield* stream.close();
    }
  }

  *writeFile(path: string, data: Data, how: OpenMode = "write", options: OpenOptions = {}): Task<void> {
    const stream = yield* this.open(path, how, options);
    try {
      yield* stream.write(data);
    } finally {
      yield* stream.close();
    }
  }

  /**
   * Puts a new file with exactly this mode in the place of `path`, once `fill` has written all of it. If that fails,
   * nothing has changed. The gate is asked about `path` alone.
   */
  replace(path: string, mode: number, fill: (writer: Writer) => Task<void>): Task<void> {
    return replaceFile(this.#caller, path, mode, fill);
  }

  makeDirectory(path: string, mode = 0o777): Task<void> {
    return this.#create(path, { type: "directory", mode: mode & ~this.#caller.umask });
  }

  /** `mkdir -p`. */
  *makeDirectories(path: string, options: DirectoryOptions = {}): Task<void> {
    yield* this.makeParents(path, options);
    const found = yield* this.#findOrMake(path, options);
    if (found && found.stat?.type !== "directory") throw new SystemError("EEXIST");
  }

  /** Makes the directories that lead to a path, where they are missing. */
  *makeParents(path: string, options: DirectoryOptions = {}): Task<void> {
    const caller = this.#caller;
    const ancestors = ancestorsOf(path);
    const parent = ancestors.length > 1 ? yield* this.#probe(ancestors.at(-1)!, true, true) : undefined;
    if (parent?.type === "directory" && may(caller, parent, "execute")) return;
    for (const directory of ancestors) {
      try {
        const found = yield* this.#findOrMake(directory, options);
        if (found && !found.stat) throw new SystemError("EEXIST");
        if (found) searchable(caller, found);
      } catch (error) {
        if (error instanceof SystemError) error.path = directory;
        throw error;
      }
    }
  }

  /** Makes a directory if the name is free. Otherwise it tells where the name leads, which for a link may be nowhere. */
  *#findOrMake(path: string, { mode = 0o777, onMade }: DirectoryOptions): Task<Location | undefined> {
    const caller = this.#caller;
    if (caller.budget.tick(0)) yield turn;
    const location = yield* resolve(caller, stripTrailingSlashes(path), false, true);
    if (location.stat) return location.stat.type === "symlink" ? yield* resolve(caller, path, true, true) : location;
    yield* this.#admitNew(location.path, "directory");
    try {
      yield* caller.kernel.fileSystem.create(location.path, { type: "directory", mode: mode & ~caller.umask });
    } catch (error) {
      // Another caller may have made it while this one waited.
      if (error instanceof SystemError && error.code === "EEXIST") return yield* resolve(caller, path, true, true);
      throw error;
    }
    if (onMade) yield* onMade(path);
    return undefined;
  }

  makeFifo(path: string, mode = 0o666): Task<void> {
    return this.#create(path, { type: "fifo", mode: mode & ~this.#caller.umask });
  }

  *symlink(target: string, path: string): Task<void> {
    if (target === "") throw new SystemError("ENOENT");
    if (target.length >= 4096) throw new SystemError("ENAMETOOLONG");
    yield* this.#create(path, { type: "symlink", target });
  }

  /** A second name gives all that the first gives, so it takes the right to read and to write the first. */
  *link(existing: string, path: string): Task<void> {
    const source = mustExist(yield* resolve(this.#caller, existing, false, true));
    if (source.stat.type === "directory") throw new SystemError("EPERM");
    if (source.system || source.stream) throw new SystemError("EXDEV");
    yield* this.#authorize("read", "link", source.path);
    yield* this.#authorize("write", "link", source.path);
    yield* this.#caller.kernel.fileSystem.link(source.path, yield* this.#claim(path, source.stat.type));
  }

  *unlink(path: string): Task<void> {
    const { path: resolved, stat } = yield* this.#resolveName(path);
    if (stat.type === "directory") throw new SystemError("EISDIR");
    yield* this.#remove(resolved);
  }

  *removeDirectory(path: string): Task<void> {
    if (this.#caller.budget.tick(0)) yield turn;
    const { path: resolved, stat } = yield* this.#resolveName(path);
    if (stat.type !== "directory") throw new SystemError("ENOTDIR");
    if (dotName.test(path)) throw new SystemError(/\.\.\/*$/.test(path) ? "ENOTEMPTY" : "EINVAL");
    yield* this.#remove(resolved);
    this.#caller.kernel.forgetDirectories();
  }

  *rename(from: string, to: string): Task<void> {
    const caller = this.#caller;
    const source = yield* this.#resolveName(from);
    const target = yield* resolve(caller, stripTrailingSlashes(to), false, true);
    const subtree = source.stat.type === "directory";
    if (dotName.test(from) || dotName.test(to)) throw new SystemError("EBUSY");
    if (!subtree && to.endsWith("/")) throw new SystemError("ENOTDIR");
    if (target.stat?.inode === source.stat.inode && target.stat.device === source.stat.device) return;
    if (subtree && isWithin(target.path, source.path)) throw new SystemError("EINVAL");
    if (target.stat && subtree !== (target.stat.type === "directory")) {
      throw new SystemError(subtree ? "ENOTDIR" : "EISDIR");
    }
    yield* requireWritableParent(caller, source.path);
    yield* requireWritableParent(caller, target.path);
    if (!(caller instanceof Owner) && caller.watched)
      yield* authorizeMove(caller, source.path, target.path, source.stat.type);
    yield* caller.kernel.fileSystem.rename(source.path, target.path);
    if (!subtree) return;
    caller.kernel.forgetDirectories();
    caller.kernel.followRename(source.path, target.path);
  }

  *setAttributes(path: string, attributes: Attributes, follow = true): Task<void> {
    const location = mustExist(yield* resolve(this.#caller, path, follow, true));
    const special = location.stream !== undefined || location.stat.type === "device";
    if (special && attributes.mode === undefined) return;
    const isForeign = location.stat.owner !== userId && !(this.#caller instanceof Owner);
    if (special || isForeign) throw new SystemError("EPERM");
    yield* this.#authorize("write", "attributes", location.path);
    yield* this.#caller.kernel.fileSystem.setAttributes(location.path, attributes);
    if (location.stat.type === "directory") this.#caller.kernel.forgetDirectories();
  }

  /** What the filesystem holds in memory. */
  usage(): Usage {
    return this.#caller.kernel.fileSystem.usage?.() ?? { bytes: 0, entries: 0 };
  }

  *changeDirectory(path: string): Task<void> {
    this.#caller.cwd = searchable(this.#caller, yield* resolve(this.#caller, path, true));
  }

  /** Finds the directory entry itself: a trailing slash asks for a directory, but follows no link. */
  *#resolveName(path: string): Task<{ path: string; stat: Stat }> {
    const location = mustExist(yield* resolve(this.#caller, stripTrailingSlashes(path), false, true));
    if (path.endsWith("/") && location.stat.type !== "directory") throw new SystemError("ENOTDIR");
    if (location.path === "/") throw new SystemError("EBUSY");
    if (location.system || location.stream) throw new SystemError("EACCES");
    return location;
  }

  *#remove(path: string): Task<void> {
    yield* requireWritableParent(this.#caller, path);
    yield* this.#authorize("write", "remove", path);
    yield* this.#caller.kernel.fileSystem.remove(path);
  }

  *#create(path: string, entry: NewEntry): Task<void> {
    if (this.#caller.budget.tick(0)) yield turn;
    yield* this.#caller.kernel.fileSystem.create(yield* this.#claim(path, entry.type), entry);
  }

  /** Clears the way for a new name, and returns it resolved. */
  *#claim(path: string, type: FileType): Task<string> {
    const location = yield* resolve(this.#caller, stripTrailingSlashes(path), false, true);
    if (location.stat) throw new SystemError("EEXIST");
    if (type !== "directory" && path.endsWith("/")) throw new SystemError("ENOENT");
    yield* this.#admitNew(location.path, type);
    return location.path;
  }

  *#admitNew(path: string, type: FileType): Task<void> {
    const caller = this.#caller;
    if (caller instanceof Owner) return;
    yield* requireWritableParent(caller, path);
    yield* this.#authorize("write", "create", path, type === "symlink");
    caller.kernel.reserve(caller.budget, 0, 1);
  }

  #authorize(
    access: FileEffect["access"],
    operation: FileEffect["operation"],
    path: string,
    symlink = false,
  ): Task<void> {
    return this.#caller.authorize(
      symlink ? { kind: "file", access, operation, path, symlink } : { kind: "file", access, operation, path },
    );
  }
}

const dotName = /(^|\/)\.\.?\/*$/;

/** Reads to the end, within the run's limit on memory. */
export function* readAll(caller: Pick<Process, "budget" | "hold">, reader: Reader): Task<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for (let chunk = yield* reader.read(16 * chunkSize); chunk; chunk = yield* reader.read(16 * chunkSize)) {
      // Joining the chunks needs as much again.
      caller.hold(2 * chunk.length);
      size += chunk.length;
      chunks.push(chunk);
      if (caller.budget.tick(chunk.length >> 6)) yield turn;
    }
    return concatBytes(chunks);
  } finally {
    caller.hold(-2 * size);
  }
}
