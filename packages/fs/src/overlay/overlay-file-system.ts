import {
  type Attributes,
  attempt,
  type DirectoryEntry,
  type Expected,
  type FileHandle,
  type FileSystem,
  joinPath,
  type NewEntry,
  nameOf,
  parentOf,
  plainSurvey,
  type Sizeless,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import {
  type Forkable,
  type Layer,
  type Layered,
  type Memo,
  strictVersionOf,
  type Versions,
  versionOf,
} from "../layer.ts";
import type { Inode } from "../memory/inode.ts";
import type { ContentLoader } from "../memory/lazy-content.ts";
import { MemoryHandle, openInode } from "../memory/memory-handle.ts";
import { Tree } from "../memory/tree.ts";
import { setLoader } from "../seeds.ts";
import { Identities } from "./identities.ts";
import { OverlayHandle, type OverlayHandleParts } from "./overlay-handle.ts";
import { describeOverlay } from "./overlay-layer.ts";
import { type OverlayView, surveyOver } from "./overlay-survey.ts";
import { VersionMap } from "./version-map.ts";

/**
 * Reads from another filesystem and keeps every change in memory. A lower file gets an inode in memory when it is
 * first changed, and that inode remembers where it came from: so renaming a directory or changing a mode copies nothing.
 */
export class OverlayFileSystem implements Forkable, Layered {
  readonly #lower: FileSystem;
  #tree = new Tree();
  #identities = new Identities(this.#tree.device);
  /** The handles on lower files that have no inode yet. A `Map` would keep closed ones alive in its discarded tables. */
  #readers: { readonly handle: OverlayHandle; readonly lowerPath: string }[] = [];
  readonly #writers = new Set<OverlayHandle>();
  /** The version of each lower file when it was last opened for reading. */
  #reads = new VersionMap();
  /** For each lower file that has been given an inode, the version that the change was made to. */
  #taken = new VersionMap();

  constructor(lower: FileSystem) {
    this.#lower = lower;
  }

  /** An independent copy of the changes, over the same lower layer. */
  fork(): OverlayFileSystem {
    const fork = new OverlayFileSystem(this.#lower);
    fork.revertTo(this);
    return fork;
  }

  revertTo(fork: OverlayFileSystem): void {
    this.#tree = new Tree(fork.#tree);
    this.#identities = new Identities(this.#tree.device);
    this.#reads = fork.#reads.fork();
    this.#taken = fork.#taken.fork();
    this.#readers = [];
    this.#writers.clear();
  }

  layer(): Layer {
    return {
      ...describeOverlay(this.#tree, this.#taken.all),
      base: this.#lower,
      reads: this.#reads.all,
      expect: (path, version) => this.#taken.set(path, version),
      reset: (refill, versions) => this.#reset(refill, versions),
    };
  }

  memo(path: string): Memo | undefined {
    return this.#tree.memo(path);
  }

  /** The loader with `open` that a file was seeded with, for as long as its content is unchanged. */
  storedAt(path: string): ContentLoader | undefined {
    return this.#tree.find(path)?.stored;
  }

  *stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    const found = this.#locate(path);
    if (typeof found === "string") {
      const stat = yield* this.#lower.stat(found);
      return stat && this.#identities.ofLower(stat);
    }
    const inode = found?.sizeIsUnknown && !sizeless ? yield* this.#tree.load(path) : found;
    return inode && this.#identities.ofUpper(inode);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#lower.list(found);
    const own = this.#tree.list(found);
    if (!found.origin) return own;
    const lower = yield* attempt(this.#lower.list(found.origin.path));
    if (lower instanceof SystemError) {
      // The directory may have gone from the lower layer, and what was put in it here must still show.
      if (lower.code === "ENOENT" || lower.code === "ENOTDIR") return own;
      throw lower;
    }
    const names = new Set(own.map(({ name }) => name));
    return own.concat(lower.filter(({ name }) => !names.has(name) && !found.hidden?.has(name)));
  }

  *survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    const before = this.#require(path);
    const lowerPath = typeof before === "string" ? before : before.origin?.path;
    const lower = lowerPath && this.#lower.survey && (yield* attempt(this.#lower.survey(lowerPath, surveyor)));
    // Another process may have written here meanwhile.
    const found = this.#require(path);
    if (!lower || lower instanceof SystemError) return undefined;
    if ((typeof found === "string" ? found : found.origin?.path) !== lowerPath) return undefined;
    const renumber = (stat: Stat): Stat => this.#identities.ofLower(stat);
    const open: OverlayView["open"] = (name, openLower) => {
      const [file, lowerFile] = [joinPath(path, name), joinPath(lowerPath, name)];
      return this.#locate(file) === lowerFile
        ? this.#openLower(file, lowerFile, openLower(name))
        : this.#openIfFile(file);
    };
    if (typeof found === "string") return surveyOver(lower, { entries: lower.entries, renumber, open });
    const own = this.#tree.list(found);
    const names = new Set([...own.map(({ name }) => name), ...(found.hidden ?? [])]);
    const { entries } = plainSurvey(lower.entries.filter(({ name }) => !names.has(name)).concat(own));
    return surveyOver(lower, { entries, own: names, renumber, open });
  }

  *#openIfFile(path: string): Task<FileHandle> {
    if ((yield* this.stat(path))?.type !== "file") throw new SystemError("ENOENT");
    return yield* this.#open(path, "read");
  }

  get readAhead(): FileSystem["readAhead"] {
    return this.#lower.readAhead && this.#readAhead;
  }

  #readAhead(expected: readonly Expected[], surveyor: Surveyor): void {
    const beneath = expected.flatMap(({ path, type }) => {
      const found = this.#locate(path);
      return typeof found === "string" ? { path: found, type } : [];
    });
    this.#lower.readAhead!(beneath, surveyor);
  }

  *readLink(path: string): Task<string> {
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#lower.readLink(found);
    if (found.type !== "symlink") throw new SystemError("EINVAL");
    return found.target;
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return this.#open(path, access);
  }

  *#open(path: string, access: "read" | "write" | "replace"): Task<OverlayHandle> {
    const writable = access !== "read";
    if (writable) yield* this.#adopt(path);
    const found = this.#require(path);
    if (typeof found === "string") return yield* this.#openLower(path, found, this.#lower.open(found, "read"));
    const upper = yield* openInode(this.#tree, path, access === "replace");
    try {
      const { content, stored, origin } = upper.inode;
      const lower = content ? undefined : yield* stored?.open?.() ?? this.#lower.open(origin!.path, "read");
      const handle = this.#newHandle({ writable, upper, lower });
      if (writable) this.#writers.add(handle);
      return handle;
    } catch (error) {
      yield* upper.close();
      throw error;
    }
  }

  *create(path: string, entry: NewEntry): Task<void> {
    yield* this.#adopt(parentOf(path));
    this.#tree.create(path, entry);
  }

  *link(existing: string, path: string): Task<void> {
    yield* this.#adopt(existing);
    yield* this.#adopt(parentOf(path));
    this.#tree.link(existing, path);
  }

  *remove(path: string): Task<void> {
    yield* this.#adoptForRemoval(path);
    this.#tree.remove(path);
  }

  *rename(from: string, to: string): Task<void> {
    yield* this.#adopt(from);
    yield* this.#adopt(parentOf(to));
    if (from !== to) yield* this.#adoptForRemoval(to);
    this.#tree.rename(from, to);
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    yield* this.#adopt(path);
    this.#tree.setAttributes(path, attributes);
  }

  usage(): Usage {
    return this.#tree.usage();
  }

  /** @internal */
  *[setLoader](path: string, loader: ContentLoader): Task<boolean> {
    if (loader.open && loader.size !== undefined) {
      Object.assign(this.#tree.inodes.edit(this.#tree.require(path).number), { content: undefined, stored: loader });
    } else this.#tree.setLoader(path, loader);
    return true;
  }

  /** Hears of each lower file that is opened for reading. */
  protected onRead?(path: string, version: string): void;

  /** Drops all that the overlay has at a path. Whether the lower layer then shows there is up to `shows`. */
  protected clear(path: string, shows: boolean): void {
    const parent = this.#tree.find(parentOf(path));
    if (path === "/" || !parent?.entries) return;
    this.#tree.prune(path);
    const directory = this.#tree.inodes.edit(parent.number);
    directory.hidden ??= new Set();
    directory.hidden[shows ? "delete" : "add"](nameOf(path));
  }

  /**
   * Makes a directory stand over the lower one at its own path, whatever it stood over before, with these names hidden.
   * Without `lower` it stands over nothing.
   */
  protected anchor(path: string, lower: Stat | undefined, hidden: Iterable<string> = []): void {
    const origin = lower && { path, stat: lower };
    const directory = this.#tree.inodes.edit(this.#tree.require(path).number);
    Object.assign(directory, { origin, hidden: new Set([...directory.entries!.keys(), ...hidden]) });
  }

  /** An inode in memory, or the path at which the lower layer may have the file, or `undefined` if there is none. */
  #locate(path: string): Inode | string | undefined {
    let directory = this.#tree.require("/");
    if (!directory.origin) return path;
    const inode = this.#tree.find(path);
    if (inode) return inode;
    for (let start = 1; ; ) {
      const slash = path.indexOf("/", start);
      const name = slash < 0 ? path.slice(start) : path.slice(start, slash);
      const number = directory.entries?.get(name);
      if (number === undefined) {
        const { entries, origin, hidden } = directory;
        return entries && origin && !hidden?.has(name) ? joinPath(origin.path, path.slice(start)) : undefined;
      }
      directory = this.#tree.inodes.get(number);
      start = slash + 1;
    }
  }

  #require(path: string): Inode | string {
    const found = this.#locate(path);
    if (found === undefined) throw new SystemError("ENOENT");
    return found;
  }

  *#openLower(path: string, lowerPath: string, opening: Task<FileHandle>): Task<OverlayHandle> {
    const lower = yield* opening;
    const stat = yield* lower.stat();
    if (this.#locate(path) !== lowerPath) {
      yield* lower.close();
      return yield* this.#open(path, "read");
    }
    this.#reads.set(lowerPath, strictVersionOf(stat));
    this.onRead?.(lowerPath, versionOf(stat));
    const handle = this.#newHandle({ writable: false, lower });
    this.#readers.push({ handle, lowerPath });
    return handle;
  }

  #newHandle(parts: Pick<OverlayHandleParts, "writable" | "upper" | "lower">): OverlayHandle {
    return new OverlayHandle({ tree: this.#tree, identities: this.#identities, onClose: this.#forget, ...parts });
  }

  readonly #forget = (handle: OverlayHandle): void => {
    this.#readers = this.#readers.filter((reader) => reader.handle !== handle);
    this.#writers.delete(handle);
  };

  /** A file that is open for writing goes on being written, under the name that it had. */
  *#reset(refill: Task<void>, { expected, reads }: Versions): Task<void> {
    const names = new Map([...this.#tree.walk()].map(([path, { number }]) => [number, path]));
    const writers = [...this.#writers].map((handle) => ({ handle, path: names.get(handle.upper!.inode.number) }));
    this.revertTo(new OverlayFileSystem(this.#lower));
    yield* refill;
    for (const { handle, path } of writers) {
      if (path === undefined || (yield* this.stat(path))?.type !== "file") continue;
      const reopened = yield* this.#open(path, "write");
      handle.swap(reopened);
      this.#writers.add(handle);
      yield* reopened.close();
    }
    this.#reads = new VersionMap(reads);
    for (const [path, version] of expected) this.#taken.set(path, version);
  }

  /** Gives a lower file and its parents inodes in memory. It does nothing if there is no such file. */
  *#adopt(path: string): Task<void> {
    // While the lower layer is being waited for, another process may adopt, move or remove the path.
    for (let lowerPath = this.#locate(path); typeof lowerPath === "string"; lowerPath = this.#locate(path)) {
      if (path !== "/") yield* this.#adopt(parentOf(path));
      const stat = yield* this.#lower.stat(lowerPath);
      if (!stat) return;
      const target = stat.type === "symlink" ? yield* this.#lower.readLink(lowerPath) : "";
      if (this.#locate(path) !== lowerPath) continue;
      const { number } = this.#tree.graft(path, { path: lowerPath, stat }, target);
      const read = stat.type === "file" ? this.#reads.all.get(lowerPath) : undefined;
      this.#taken.set(lowerPath, read ?? strictVersionOf(stat));
      for (const reader of this.#readers)
        if (reader.lowerPath === lowerPath) reader.handle.upper = new MemoryHandle(this.#tree, number);
      this.#readers = this.#readers.filter(({ handle }) => !handle.upper);
    }
  }

  *#adoptForRemoval(path: string): Task<void> {
    yield* this.#adopt(path);
    const isDirectory = this.#tree.find(path)?.type === "directory";
    if (isDirectory && (yield* this.list(path)).length > 0) throw new SystemError("ENOTEMPTY");
  }
}
