import {
  type Attributes,
  type DirectoryEntry,
  type Expected,
  type FileHandle,
  type FileSystem,
  isWithin,
  just,
  type NewEntry,
  nameOf,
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
import { type Composite, innerPath } from "./composition.ts";
import { newDevice } from "./devices.ts";
import type { ContentLoader } from "./memory/lazy-content.ts";
import { MemoryFileSystem } from "./memory/memory-file-system.ts";
import { makeLazy, setLoader } from "./seeds.ts";

interface Mount {
  readonly point: string;
  fileSystem: FileSystem;
  /** The directories in this mount that lead to other mounts, parents first. They show whether it has them or not. */
  readonly passages: Map<string, Stat>;
}

/** Several filesystems as one tree. With no mount at `/`, that is a new memory filesystem. */
export class MountedFileSystem implements Composite {
  readonly readAhead: FileSystem["readAhead"];
  readonly #parts: Map<string, FileSystem>;
  /** Deepest first. */
  readonly #mounts: Mount[];
  /** For each directory, the names in it that are mount points or passages. */
  readonly #fixedNames = new Map<string, Set<string>>();

  constructor(mounts: Readonly<Record<string, FileSystem>>) {
    const table = new Map<string, FileSystem>();
    for (const [path, fileSystem] of Object.entries(mounts)) {
      if (!path.startsWith("/")) throw new TypeError(`the mount point ${JSON.stringify(path)} is not an absolute path`);
      if (table.has(normalizePath(path))) throw new TypeError(`${normalizePath(path)} is mounted twice`);
      table.set(normalizePath(path), fileSystem);
    }
    if (!table.has("/")) table.set("/", new MemoryFileSystem());
    this.#parts = table;
    this.#mounts = [...table]
      .map(([point, fileSystem]) => ({ point, fileSystem, passages: new Map() }))
      .sort((a, b) => b.point.length - a.point.length);
    for (const point of table.keys()) this.#fix(point, table);
    if (this.#mounts.some(({ fileSystem }) => fileSystem.readAhead)) this.readAhead = this.#readAhead;
  }

  get parts(): ReadonlyMap<string, FileSystem> {
    return this.#parts;
  }

  withParts(parts: Readonly<Record<string, FileSystem>>): FileSystem {
    return new MountedFileSystem(parts);
  }

  stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    const mount = this.#mountOf(path);
    return mount.passages.size === 0
      ? mount.fileSystem.stat(inner(mount, path), sizeless)
      : statAmongPassages(mount, path, sizeless);
  }

  *list(path: string): Task<DirectoryEntry[]> {
    const mount = this.#mountOf(path);
    const fixed = this.#fixedNames.get(path);
    if (!fixed) return yield* mount.fileSystem.list(inner(mount, path));
    const own = (yield* hasPassages(mount, path)) ? yield* mount.fileSystem.list(inner(mount, path)) : [];
    const directories = [...fixed].map((name): DirectoryEntry => ({ name, type: "directory" }));
    return own.filter(({ name }) => !fixed.has(name)).concat(directories);
  }

  survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    const mount = this.#mountOf(path);
    const { fileSystem } = mount;
    return fileSystem.survey && !this.#fixedNames.has(path)
      ? fileSystem.survey(inner(mount, path), surveyor)
      : just(undefined);
  }

  #readAhead(expected: readonly Expected[], surveyor: Surveyor): void {
    for (const mount of this.#mounts) {
      const own = mount.fileSystem.readAhead ? expected.filter(({ path }) => this.#mountOf(path) === mount) : [];
      const inside = own.map(({ path, type }) => ({ path: inner(mount, path), type }));
      if (inside.length > 0) mount.fileSystem.readAhead!(inside, surveyor);
    }
  }

  readLink(path: string): Task<string> {
    const mount = this.#mountOf(path);
    return mount.fileSystem.readLink(inner(mount, path));
  }

  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const mount = this.#mountOf(path);
    return mount.fileSystem.open(inner(mount, path), access);
  }

  *create(path: string, entry: NewEntry): Task<void> {
    if (this.#isFixed(path)) throw new SystemError("EEXIST");
    const mount = this.#mountOf(path);
    yield* makePassages(mount, path);
    yield* mount.fileSystem.create(inner(mount, path), entry);
  }

  *link(existing: string, path: string): Task<void> {
    const mount = this.#mountOfBoth(existing, path);
    yield* makePassages(mount, path);
    yield* mount.fileSystem.link(inner(mount, existing), inner(mount, path));
  }

  *remove(path: string): Task<void> {
    const mount = this.#mountOf(path);
    if (this.#isFixed(path)) throw new SystemError(path === mount.point ? "EBUSY" : "ENOTEMPTY");
    yield* mount.fileSystem.remove(inner(mount, path));
  }

  *rename(from: string, to: string): Task<void> {
    if (this.#isFixed(from) || this.#isFixed(to)) throw new SystemError("EBUSY");
    const mount = this.#mountOfBoth(from, to);
    yield* makePassages(mount, to);
    yield* mount.fileSystem.rename(inner(mount, from), inner(mount, to));
  }

  *setAttributes(path: string, attributes: Attributes): Task<void> {
    const mount = this.#mountOf(path);
    yield* makePassages(mount, path);
    yield* mount.fileSystem.setAttributes(inner(mount, path), attributes);
  }

  usage(): Usage {
    let bytes = 0;
    let entries = 0;
    for (const { fileSystem } of this.#mounts) {
      const usage = fileSystem.usage?.();
      bytes += usage?.bytes ?? 0;
      entries += usage?.entries ?? 0;
    }
    return { bytes, entries };
  }

  /** @internal */
  [setLoader](path: string, loader: ContentLoader): Task<boolean> {
    const mount = this.#mountOf(path);
    return makeLazy(mount.fileSystem, inner(mount, path), loader);
  }

  /** Puts another filesystem at a mount point. Open files stay with the one that was there. */
  protected remount(point: string, fileSystem: FileSystem): void {
    this.#parts.set(point, fileSystem);
    this.#mountOf(point).fileSystem = fileSystem;
  }

  /** Records a mount point and the directories that lead to it. */
  #fix(path: string, points: ReadonlyMap<string, unknown>): void {
    if (path === "/" || this.#isFixed(path)) return;
    const parent = parentOf(path);
    this.#fix(parent, points);
    this.#fixedNames.set(parent, (this.#fixedNames.get(parent) ?? new Set<string>()).add(nameOf(path)));
    if (!points.has(path)) this.#mountOf(path).passages.set(path, passageStat());
  }

  #isFixed(path: string): boolean {
    return this.#fixedNames.get(parentOf(path))?.has(nameOf(path)) ?? false;
  }

  #mountOf(path: string): Mount {
    return this.#mounts.find(({ point }) => isWithin(path, point))!;
  }

  #mountOfBoth(first: string, second: string): Mount {
    const mount = this.#mountOf(first);
    if (mount !== this.#mountOf(second)) throw new SystemError("EXDEV");
    return mount;
  }
}

function inner({ point }: Mount, path: string): string {
  return innerPath(point, path);
}

function passageStat(): Stat {
  const time = Date.now();
  const times = { atime: time, mtime: time, ctime: time };
  return {
    type: "directory",
    mode: 0o755,
    size: 4096,
    device: newDevice(),
    inode: 1,
    links: 3,
    owner: userId,
    ...times,
  };
}

function* statAmongPassages(mount: Mount, path: string, sizeless: Sizeless | undefined): Task<Stat | undefined> {
  for (const [passage, standIn] of mount.passages) {
    if (!isWithin(path, passage)) continue;
    const stat = yield* mount.fileSystem.stat(inner(mount, passage));
    if (stat?.type !== "directory") return passage === path ? standIn : mount.passages.get(path);
    if (passage === path) return stat;
  }
  return yield* mount.fileSystem.stat(inner(mount, path), sizeless);
}

/** Whether the mount's own filesystem has a directory for each passage on the way to `path`. */
function* hasPassages(mount: Mount, path: string): Task<boolean> {
  for (const passage of mount.passages.keys()) {
    if (isWithin(path, passage) && (yield* mount.fileSystem.stat(inner(mount, passage)))?.type !== "directory") {
      return false;
    }
  }
  return true;
}

function* makePassages(mount: Mount, path: string): Task<void> {
  for (const passage of mount.passages.keys()) {
    if (!isWithin(path, passage)) continue;
    const stat = yield* mount.fileSystem.stat(inner(mount, passage));
    if (!stat) yield* mount.fileSystem.create(inner(mount, passage), { type: "directory", mode: 0o755 });
    else if (stat.type !== "directory") throw new SystemError("EROFS");
  }
}
