import { innerPath, outerPath } from "@x/fs/internal";
import {
  attempt,
  type DirectoryEntry,
  type FileType,
  isWithin,
  joinPath,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import type { Feed, Watcher } from "../disk/watcher.ts";
import type { Disk } from "../layout/tree.ts";
import type { Links } from "../policy/links.ts";
import { statOf } from "../staging/file-state.ts";

const directoriesPerTurn = 100;

type Listing = readonly [directory: string, entries: readonly DirectoryEntry[]];

/** Has every directory of a disk watched, and tells what has come and gone there. */
export class DiskIndex {
  readonly disk: Disk;
  readonly #root: string;
  readonly #watcher: Watcher;
  readonly #feed: Feed;
  readonly #links: Links;

  /** `onChange` hears of a path as soon as it changes. */
  constructor(disk: Disk, watcher: Watcher, links: Links, onChange: (path: string) => void) {
    this.disk = disk;
    this.#root = disk.directory;
    this.#watcher = watcher;
    this.#links = links;
    this.#feed = watcher.openFeed((path) => isWithin(path, this.#root) && onChange(innerPath(this.#root, path)));
  }

  /** The paths that have changed since the last time, or `undefined` if any may have. Give them to `update`. */
  async drain(): Promise<Set<string> | undefined> {
    const changed = await this.#feed.drain();
    if (!changed) return undefined;
    return new Set([...changed].flatMap((path) => (isWithin(path, this.#root) ? innerPath(this.#root, path) : [])));
  }

  /** Gives what is now at these paths and beneath them. */
  *update(changed: ReadonlySet<string> | undefined): Task<Map<string, FileType | undefined> | undefined> {
    if (!changed) {
      const links = (yield* this.walk("/", true)).flatMap(([directory, entries]) =>
        entries.flatMap(({ name, type }) =>
          type === "symlink" ? outerPath(this.#root, joinPath(directory, name)) : [],
        ),
      );
      if (this.#watcher.isTrusted) this.#links.learn(this.#root, links);
      else this.#links.update(undefined);
      return undefined;
    }
    const found = new Map<string, FileType | undefined>();
    for (const path of changed) {
      if (found.has(path)) continue;
      found.set(path, (yield* statOf(this.disk, path))?.type);
      for (const [directory, entries] of found.get(path) === "directory" ? yield* this.walk(path, false) : [])
        for (const { name, type } of entries) found.set(joinPath(directory, name), type);
    }
    const links = [...found].flatMap(([path, type]) => (type === "symlink" ? outerPath(this.#root, path) : []));
    if (links.length > 0) this.#links.learn(this.#root, links);
    return found;
  }

  /** Nobody hears of new links from here any more, so they have to be searched for again. */
  close(): void {
    this.#feed.close();
    this.#links.update(undefined);
  }

  /** Watches and lists the directories of a tree, parents first. */
  *walk(root: string, endsIfUnwatched: boolean): Task<Listing[]> {
    const listings: Listing[] = [];
    const directories = [root];
    for (let directory = directories.pop(); directory !== undefined; directory = directories.pop()) {
      if (listings.length % directoriesPerTurn === 0) yield turn;
      this.#watcher.watch(outerPath(this.#root, directory));
      if (endsIfUnwatched && !this.#watcher.isTrusted) break;
      const entries = yield* attempt(this.disk.knowledge.list(directory));
      if (entries instanceof SystemError) continue;
      listings.push([directory, entries]);
      for (const { name, type } of entries.toReversed())
        if (type === "directory") directories.push(joinPath(directory, name));
    }
    return listings;
  }
}
