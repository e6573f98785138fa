import { type ContentLoader, writeSeed } from "@x/fs";
import { abilitiesOf } from "@x/fs/internal";
import { attempt, type FileSystem, joinPath, parentOf, startTask, statIfReachable, type Task } from "@x/kernel";
import { type Entry, fingerprintAt, fingerprintOf, streamEntry } from "../compare/entry.ts";

/** What one path is to hold. */
export interface Placement {
  readonly path: string;
  readonly after: Entry | undefined;
}

/** Makes anything but a directory, and keeps the hard links among what it makes and to what is there already. */
export class Placer {
  readonly #fileSystem: FileSystem;
  readonly #changing: ReadonlySet<string>;
  readonly #placed = new Map<string, string>();

  constructor(fileSystem: FileSystem, placements: readonly Placement[]) {
    this.#fileSystem = fileSystem;
    this.#changing = new Set(placements.map(({ path }) => path));
  }

  /** With a `loader`, the content is fetched only when it is needed. */
  *place(path: string, entry: Entry, loader?: ContentLoader): Task<void> {
    const fileSystem = this.#fileSystem;
    const { type, mode, target, link } = entry;
    const twin = link === undefined ? undefined : (this.#placed.get(link) ?? (yield* this.#existing(link, entry)));
    if (twin !== undefined && !(yield* attempt(fileSystem.link(twin, path)))) return;
    if (link !== undefined) this.#placed.set(link, path);
    if (type === "symlink") return yield* fileSystem.create(path, { type, target: target! });
    if (type !== "file") return yield* fileSystem.create(path, { type: "fifo", mode });
    yield* loader ? writeSeed(fileSystem, path, loader) : copyEntry(fileSystem, path, entry);
    // The time of the write would let a build that ran during the review pass for up to date.
    yield* fileSystem.setAttributes(path, { mode, mtime: entry.dated ? entry.mtime : undefined });
  }

  *#existing(path: string, entry: Entry): Task<string | undefined> {
    if (this.#changing.has(path)) return undefined;
    return (yield* fingerprintAt(this.#fileSystem, path)) === fingerprintOf(entry) ? path : undefined;
  }
}

function* copyEntry(fileSystem: FileSystem, path: string, entry: Entry): Task<void> {
  yield* fileSystem.create(path, { type: "file", mode: 0o600 });
  const handle = yield* fileSystem.open(path, "replace");
  let position = 0;
  try {
    yield* streamEntry(entry, function* (chunk) {
      yield* handle.write(position, chunk);
      position += chunk.length;
    });
  } finally {
    yield* handle.close();
  }
}

/** Makes the paths hold these entries, whatever they hold now. It is for a layer that nobody else sees. */
export function* replay(fileSystem: FileSystem, placements: readonly Placement[]): Task<void> {
  const placer = new Placer(fileSystem, placements);
  for (const { path, after } of placements.toReversed()) {
    const stat = yield* statIfReachable(fileSystem, path);
    if (!stat || (stat.type === "directory" && after?.type === "directory")) continue;
    // A directory that was to go stays if others have put files in it since.
    if (after) yield* removeTree(fileSystem, path);
    else yield* attempt(fileSystem.remove(path));
  }
  let parent = "/";
  for (const { path, after } of placements) {
    if (!after) continue;
    if (parentOf(path) !== parent) yield* clearWay(fileSystem, parentOf(path));
    parent = parentOf(path);
    const { type, mode, size, hash } = after;
    if (type === "directory") yield* clearWay(fileSystem, path);
    if (type === "directory") yield* fileSystem.setAttributes(path, { mode });
    else
      yield* placer.place(
        path,
        after,
        Object.assign(() => startTask(after.read()), { size, hash }),
      );
  }
  for (const { path, after } of placements) {
    if (after) yield* fileSystem.setAttributes(path, { mtime: after.mtime });
    const memo = after?.type === "file" ? abilitiesOf(fileSystem).memo?.(path) : undefined;
    if (memo) memo.written = !after!.dated;
  }
}

/** Makes a directory of each name in a path. */
function* clearWay(fileSystem: FileSystem, directory: string): Task<void> {
  if ((yield* statIfReachable(fileSystem, directory))?.type === "directory") return;
  yield* clearWay(fileSystem, parentOf(directory));
  if (yield* fileSystem.stat(directory)) yield* fileSystem.remove(directory);
  yield* fileSystem.create(directory, { type: "directory", mode: 0o755 });
}

function* removeTree(fileSystem: FileSystem, root: string): Task<void> {
  const paths = [root];
  for (const path of paths) {
    if ((yield* fileSystem.stat(path))?.type !== "directory") continue;
    for (const { name } of yield* fileSystem.list(path)) paths.push(joinPath(path, name));
  }
  for (const path of paths.reverse()) yield* fileSystem.remove(path);
}
