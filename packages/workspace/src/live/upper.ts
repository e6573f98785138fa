import { chmodSync, lstatSync, readdirSync, type Stats } from "node:fs";
import { release } from "node:os";
import { innerPath, type Memo, outerPath } from "@x/fs/internal";
import { ifPossible, toHostPath } from "@x/host-node/internal";
import { decode, joinPath, parentOf, type Task } from "@x/kernel";
import { type Feed, Watcher } from "../disk/watcher.ts";
import { parentsFirst } from "../paths.ts";

/** What is known of something that Linux has in an overlay's upper directory. */
interface Known {
  stamp: string;
  /** Set if it was looked at within a tick of a change, and so may have changed again unseen. */
  isUnsettled: boolean;
  memo: Memo;
  /** Of a file that a program has written. */
  size?: number | undefined;
  /** The stamp of the disk's file that it was copied from, and whether it is still only that copy. */
  follows?: string | undefined;
  isCopy?: boolean;
  readonly children: Set<string>;
}

const tickMs = 20;

/** Before Linux 6.5, a write through an overlay raised no event in its upper directory. */
function raisesEvents(): boolean {
  const [major = 0, minor = 0] = release().split(".").map(Number);
  return major * 100 + minor >= 605;
}

/** Finds where programs have written to an overlay. It only ever looks: all that is written goes through the overlay. */
export class Upper {
  /** The paths that programs have written, or removed, and that have yet to be taken in. */
  readonly news = new Set<string>();
  readonly #directory: string;
  readonly #watcher: Watcher;
  readonly #feed: Feed;
  readonly #known = new Map<string, Known>();
  #hasLinks = false;

  constructor(directory: string) {
    this.#directory = directory;
    this.#watcher = new Watcher([directory]);
    if (raisesEvents()) this.#watcher.start();
    this.#feed = this.#watcher.openFeed();
    this.accept("/");
  }

  get isWatched(): boolean {
    return this.#watcher.isTrusted;
  }

  has(path: string): boolean {
    return this.#lstat(path) !== undefined;
  }

  inodeOf(path: string): number | undefined {
    return this.#lstat(path)?.ino;
  }

  namesIn(directory: string): string[] {
    return ifPossible(() => readdirSync(this.#hostPath(directory), "buffer"))?.map((name) => decode(name)) ?? [];
  }

  /** Runs a task that leaves the files of a tree as they were, but for their times of change. */
  *keeping(root: string, task: Task<void>): Task<void> {
    this.scan([root]);
    yield* task;
    const paths = this.#known.has(root) ? [root] : [];
    for (const path of paths) {
      const { memo, follows, isCopy, children } = this.#known.get(path)!;
      this.accept(path, memo, isCopy ? follows : undefined);
      for (const child of children) paths.push(child);
    }
  }

  /** It lasts until a program is found to have changed the file. */
  get(path: string): Pick<Known, "memo" | "size" | "follows" | "isCopy"> | undefined {
    return this.#known.get(path);
  }

  /** The paths that may have changed since the last time, or `undefined` if any may have. */
  async drain(): Promise<string[] | undefined> {
    const changed = await this.#feed.drain();
    return changed && [...changed].map((path) => innerPath(this.#directory, path));
  }

  /** Adds to the news what has changed at or under these paths. */
  scan(paths: readonly string[] = ["/"]): void {
    const seen = new Set<string>();
    for (const path of parentsFirst(paths))
      if (path === "/" || this.#known.get(parentOf(path))?.stamp.startsWith("directory")) this.#scan(path, seen);
    // A write through one name of a file changes the others too.
    if (this.#hasLinks && !seen.has("/")) this.#scan("/", new Set());
    this.#hasLinks = false;
  }

  /** Whether a program has changed this very path, and it has yet to be taken in. */
  hasNews(path: string): boolean {
    const stats = this.#lstat(path);
    if (!stats?.isDirectory() && stampOf(stats) !== (this.#known.get(path)?.stamp ?? "")) this.#note(path, stats);
    return this.news.has(path);
  }

  /** What is at a path now is the workspace's own doing, or the shell's. */
  accept(path: string, memo: Memo = {}, follows?: string): void {
    const stats = this.#lstat(path);
    // A directory is still to be listed and watched.
    const stamp = stats?.isDirectory() ? "directory" : stampOf(stats);
    if (!stats?.isDirectory()) this.#forgetChildren(path, false);
    Object.assign(this.#record(path), { stamp, isUnsettled: false, memo, follows, isCopy: follows !== undefined });
    this.#hasLinks ||= (stats?.isFile() ?? false) && stats!.nlink > 1;
  }

  close(): void {
    this.#watcher.close();
  }

  #scan(path: string, seen: Set<string>): void {
    if (seen.size === seen.add(path).size) return;
    const stats = this.#lstat(path);
    const known = this.#known.get(path);
    if (stampOf(stats) !== (known?.stamp ?? "") || known?.isUnsettled) this.#note(path, stats);
    if (!stats) this.#forget(path);
    if (!stats?.isDirectory()) return;
    const isClosed = (stats.mode & 0o500) !== 0o500;
    if (isClosed) ifPossible(() => chmodSync(this.#hostPath(path), stats.mode | 0o500));
    this.#watcher.watch(outerPath(this.#directory, path));
    for (const child of [...this.namesIn(path).map((name) => joinPath(path, name)), ...this.#known.get(path)!.children])
      this.#scan(child, seen);
    if (isClosed) ifPossible(() => chmodSync(this.#hostPath(path), stats.mode));
  }

  #note(path: string, stats: Stats | undefined): void {
    const known = this.#record(path);
    const isFile = stats?.isFile() ?? false;
    if (!stats?.isDirectory()) this.#forgetChildren(path, true);
    this.#hasLinks ||= isFile && stats!.nlink > 1 && known.stamp !== "";
    const isUnsettled = isFile && Date.now() - stats!.ctimeMs < tickMs;
    const size = isFile ? stats!.size : undefined;
    Object.assign(known, { stamp: stampOf(stats), isUnsettled, memo: {}, size, isCopy: false });
    this.news.add(path);
  }

  #record(path: string): Known {
    let known = this.#known.get(path);
    if (known) return known;
    known = { stamp: "", isUnsettled: false, memo: {}, children: new Set() };
    this.#known.set(path, known);
    if (path !== "/") this.#record(parentOf(path)).children.add(path);
    return known;
  }

  #forgetChildren(path: string, isNews: boolean): void {
    for (const child of this.#known.get(path)?.children ?? []) {
      this.#forgetChildren(child, isNews);
      this.#forget(child);
      if (isNews) this.news.add(child);
    }
  }

  #forget(path: string): void {
    this.#known.delete(path);
    this.#known.get(parentOf(path))?.children.delete(path);
  }

  #lstat(path: string): Stats | undefined {
    return ifPossible(() => lstatSync(this.#hostPath(path), { throwIfNoEntry: false }));
  }

  #hostPath(path: string): string | Buffer {
    return toHostPath(outerPath(this.#directory, path));
  }
}

/** Linux marks a removed name with a device, all of which are links to one. */
function stampOf(stats: Stats | undefined): string {
  if (!stats) return "";
  const { mode, size, mtimeMs, ctimeMs, birthtimeMs, ino } = stats;
  if (stats.isCharacterDevice()) return "removed";
  return stats.isDirectory()
    ? `directory ${mode} ${birthtimeMs} ${ino}`
    : `${mode} ${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}
