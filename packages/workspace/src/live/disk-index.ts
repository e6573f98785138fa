import { innerPath, outerPath } from "@x/fs";
import type { DiskFileSystem } from "@x/host-node";
import {
  attempt,
  type DirectoryEntry,
  type FileType,
  joinPath,
  parentOf,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { Watcher } from "../disk/watcher.ts";
import type { Links } from "../policy/links.ts";
import { statOf } from "../staging/file-state.ts";

const directoriesPerTurn = 100;

/** Watches every directory of a disk, and remembers what each holds. */
export class DiskIndex {
  readonly #disk: DiskFileSystem;
  readonly #root: string;
  readonly #watcher: Watcher;
  readonly #links: Links;
  /** A directory that has changed stays here, without its entries. */
  readonly #listings = new Map<string, readonly DirectoryEntry[] | undefined>();

  constructor(disk: DiskFileSystem, links: Links) {
    this.#links = links;
    this.#disk = disk;
    this.#root = disk.directory;
    this.#watcher = new Watcher([this.#root], true);
  }

  *list(directory: string): Task<readonly DirectoryEntry[]> {
    const entries = this.#listings.get(directory) ?? (yield* this.#disk.glance(directory));
    if (this.#watcher.isTrusted) this.#listings.set(directory, entries);
    return entries;
  }

  /** Those that are known, parents first. */
  *listings(): Iterable<[directory: string, entries: readonly DirectoryEntry[]]> {
    for (const [directory, entries] of this.#listings) if (entries) yield [directory, entries];
  }

  listen(listener: (path: string) => void): void {
    this.#watcher.onChange = (path) => listener(innerPath(this.#root, path));
  }

  /** The paths that have changed since the last time, or `undefined` if any may have. Give them to `update`. */
  async drain(): Promise<Set<string> | undefined> {
    const changed = await this.#watcher.drain();
    return changed && new Set([...changed].map((path) => innerPath(this.#root, path)));
  }

  /** Gives what is now at these paths and beneath them. */
  *update(changed: ReadonlySet<string> | undefined): Task<Map<string, FileType | undefined> | undefined> {
    if (!changed) {
      this.#listings.clear();
      const links = yield* this.#walk("/");
      if (this.#watcher.isTrusted) this.#links.learn(this.#root, links);
      else this.#links.update(undefined);
      return undefined;
    }
    const stale = [...changed].filter((path) => this.#listings.has(path)).map((path) => `${path}/`);
    if (stale.length > 0)
      for (const path of this.#listings.keys())
        if (stale.some((tree) => `${path}/`.startsWith(tree))) this.#listings.delete(path);
    for (const path of changed) if (this.#listings.has(parentOf(path))) this.#listings.set(parentOf(path), undefined);
    const found = new Map<string, FileType | undefined>();
    for (const path of changed) {
      if (found.has(path)) continue;
      found.set(path, (yield* statOf(this.#disk, path))?.type);
      if (found.get(path) === "directory") yield* this.#walk(path, found);
    }
    const links = [...found].flatMap(([path, type]) => (type === "symlink" ? outerPath(this.#root, path) : []));
    if (links.length > 0) this.#links.learn(this.#root, links);
    return found;
  }

  /** Nobody hears of new links from here any more, so they have to be searched for again. */
  close(): void {
    this.#watcher.close();
    this.#links.update(undefined);
  }

  /** Gives the host's paths of the links that it meets. */
  *#walk(root: string, found?: Map<string, FileType | undefined>): Task<string[]> {
    const links: string[] = [];
    const directories = [root];
    let count = 0;
    for (let directory = directories.pop(); directory !== undefined; directory = directories.pop()) {
      if (count++ % directoriesPerTurn === 0) yield turn;
      this.#watcher.watch(outerPath(this.#root, directory));
      if (!this.#watcher.isTrusted && !found) break;
      const entries = yield* attempt(this.list(directory));
      for (const { name, type } of entries instanceof SystemError ? [] : entries) {
        if (type === "directory") directories.push(joinPath(directory, name));
        else if (type === "symlink") links.push(outerPath(this.#root, joinPath(directory, name)));
        found?.set(joinPath(directory, name), type);
      }
    }
    return links;
  }
}
