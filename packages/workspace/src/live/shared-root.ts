import { MemoryFileSystem } from "@x/fs";
import {
  type Attributes,
  attempt,
  type DirectoryEntry,
  type FileHandle,
  type FileSystem,
  isWithin,
  joinPath,
  type NewEntry,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";
import { statOf } from "../staging/file-state.ts";
import { copyEntry, dress, isSameTime, namesIn, removeTree } from "./copy.ts";

/** How much a session keeps of what is new, nearest the top first. The rest is taken for programs' caches. */
const kept = { entries: 2000, bytes: 32 * 2 ** 20 };

/**
 * The shell's files outside its mounts, such as `/tmp` and the home, once they lie on the disk for programs to share.
 * The memory that held them is still what a session saves, and `keep` brings it up to date.
 */
export class SharedRoot extends MemoryFileSystem {
  readonly #memory: MemoryFileSystem;
  readonly #files: FileSystem;
  /** Where the sandbox has something mounted. The shell does not see these, and cannot move them. */
  readonly #fixtures: ReadonlySet<string>;
  readonly #points: ReadonlySet<string>;

  constructor(memory: MemoryFileSystem, files: FileSystem, fixtures: ReadonlySet<string>, points: readonly string[]) {
    super();
    this.#memory = memory;
    this.#files = files;
    this.#fixtures = fixtures;
    this.#points = new Set(points.filter((point) => point !== "/"));
    // Programs move directories behind the kernel's back.
    Object.defineProperty(this, "layoutVersion", { value: undefined });
  }

  *fill(directory = "/"): Task<void> {
    for (const name of yield* namesIn(this.#memory, directory)) {
      const path = joinPath(directory, name);
      if (this.#isCovered(path)) continue;
      const stat = (yield* this.#memory.stat(path))!;
      yield* copyEntry(this.#memory, this.#files, path, stat);
      if (stat.type === "directory") yield* this.fill(path);
      yield* dress(this.#files, path, stat);
    }
  }

  /** It gives the first path that there was no room for. */
  *keep(): Task<string | undefined> {
    const [memory, files] = [this.#memory, this.#files];
    const room = { ...kept };
    let firstLeft: string | undefined;
    const directories = ["/"];
    for (const directory of directories) {
      const names = new Set([...(yield* namesIn(memory, directory)), ...(yield* namesIn(files, directory))]);
      for (const path of [...names].map((name) => joinPath(directory, name))) {
        if (this.#isCovered(path)) continue;
        const saved = yield* memory.stat(path);
        if (!saved && isCache(path)) continue;
        const stat = saved || room.entries > 0 ? yield* statOf(files, path) : undefined;
        const isThere = stat && stat.type !== "device";
        room.entries--;
        room.bytes -= stat?.type === "file" ? stat.size : 0;
        const isSame = isThere && stat.type === saved?.type && stat.size === saved.size && isSameTime(stat, saved);
        const fits = stat?.type !== "file" || room.bytes >= 0 || isSame;
        if (!fits) room.bytes += stat.size;
        if (!fits || (!saved && room.entries < 0)) firstLeft ??= path;
        if (!isThere || !fits) yield* removeTree(memory, path);
        else if (!isSame && (yield* attempt(copyEntry(files, memory, path, stat))) instanceof SystemError) continue;
        else yield* dress(memory, path, stat);
        if (stat?.type === "directory") directories.push(path);
      }
    }
    return firstLeft;
  }

  override get revision(): string {
    return this.#memory.revision;
  }

  override fork(): MemoryFileSystem {
    return this.#memory.fork();
  }

  override revertTo(): void {
    throw new Error("files that real programs share cannot be rolled back");
  }

  override *stat(path: string): Task<Stat | undefined> {
    return this.#fixtures.has(path) ? undefined : yield* this.#files.stat(path);
  }

  override *list(path: string): Task<DirectoryEntry[]> {
    return (yield* this.#files.list(path)).filter(({ name }) => !this.#fixtures.has(joinPath(path, name)));
  }

  override readLink(path: string): Task<string> {
    return this.#files.readLink(path);
  }

  override open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    return this.#files.open(path, access);
  }

  override create(path: string, entry: NewEntry): Task<void> {
    return this.#files.create(this.#loose(path), entry);
  }

  override link(existing: string, path: string): Task<void> {
    return this.#files.link(existing, this.#loose(path));
  }

  override remove(path: string): Task<void> {
    return this.#files.remove(this.#loose(path));
  }

  override rename(from: string, to: string): Task<void> {
    return this.#files.rename(this.#loose(from), this.#loose(to));
  }

  override setAttributes(path: string, attributes: Attributes): Task<void> {
    return this.#files.setAttributes(path, attributes);
  }

  #isCovered(path: string): boolean {
    return this.#fixtures.has(path) || this.#points.has(path);
  }

  #loose(path: string): string {
    for (const fixture of this.#fixtures) if (isWithin(fixture, path)) throw new SystemError("EBUSY");
    return path;
  }
}

function isCache(path: string): boolean {
  return /\/(\.cache|\.npm|\.cargo|node-compile-cache|__pycache__)$/.test(path);
}
