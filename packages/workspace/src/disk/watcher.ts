import { type FSWatcher, lstatSync, readFileSync, statfsSync, watch } from "node:fs";
import { ifPossible, toHostPath } from "@x/host-node";
import { decode, isWithin, joinPath, parentOf } from "@x/kernel";
import { codeOf } from "../errors.ts";

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS, F2FS and bcachefs, on which every change passes through this kernel. */
const localTypes = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e];
const maxDirectories = 20_000;
const maxPaths = 100_000;

/** A process has one queue of events, and Node does not say when it overflows. It can only have done so in a long burst. */
const queue = { capacity: 0, burst: 0, overflows: 0 };

function countEvent(): void {
  if (queue.burst++ === 0) setImmediate(() => (queue.burst = 0)).unref();
  if (queue.burst === Math.ceil(queue.capacity / 4)) queue.overflows++;
}

let watchesOfUser: number | undefined;

/** The user's editor and servers draw on the same allowance. */
function maxFollowed(): number {
  watchesOfUser ??= inotifyLimit("max_user_watches");
  return Math.min(maxDirectories / 2, watchesOfUser / 4);
}

function inotifyLimit(name: string): number {
  return Number(ifPossible(() => readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8")) ?? 0);
}

export interface News {
  /** As `drain` gives them. */
  readonly changed: ReadonlySet<string> | undefined;
  /** The trees that are no longer watched. */
  readonly unwatched: readonly string[];
}

/** Tells what has changed in some directories of the host. */
export class Watcher {
  /** Hears of a path as soon as it changes. It is drained with the others all the same. */
  onChange: ((path: string) => void) | undefined;
  readonly #watches = new Map<string, FSWatcher>();
  readonly #roots: ReadonlyMap<string, number | undefined>;
  readonly #listeners: ((news: News) => void)[] = [];
  /** Since it last settled, and before that since it was last drained. */
  #heard = new Set<string>();
  #changed: Set<string> | undefined = new Set();
  #overflows = queue.overflows;
  #isTrusted: boolean;

  /** Only Linux queues an event before the call that caused it returns. */
  constructor(roots: readonly string[], wanted: boolean) {
    this.#isTrusted = wanted && process.platform === "linux";
    this.#roots = new Map(this.#isTrusted ? roots.map((root) => [root, inodeOf(root)]) : []);
    if (!this.#isTrusted) return;
    queue.capacity ||= inotifyLimit("max_queued_events");
    this.#isTrusted = queue.capacity > 0;
  }

  get isTrusted(): boolean {
    return this.#isTrusted;
  }

  /** Call it before looking at what the directory holds, and for each directory that leads to it from a root. */
  watch(directory: string): void {
    if (this.#isTrusted && this.#add(directory, maxDirectories) === "refused") this.close();
  }

  /** `watch`, for whoever can do without. It tells whether the directory is watched, and leaves room for others. */
  follow(directory: string): boolean {
    return this.#isTrusted && this.#add(directory, maxFollowed()) === "watched";
  }

  /** The listener hears of every change, by the time that the watcher has settled. */
  listen(listener: (news: News) => void): void {
    this.#listeners.push(listener);
  }

  /** Takes in all that has happened so far. */
  async settle(): Promise<void> {
    // The first turn may begin after the loop has polled for events. The second cannot.
    for (let turns = 0; turns < 2 && this.#watches.size > 0; turns++) await new Promise(setImmediate);
    const heard = this.#heard;
    const hasLostTrack =
      this.#overflows !== queue.overflows ||
      heard.size > maxPaths ||
      [...this.#roots].some(([root, inode]) => inodeOf(root) !== inode);
    this.#heard = new Set();
    this.#overflows = queue.overflows;
    const unwatched = hasLostTrack ? ["/"] : [...heard].filter((path) => this.#watches.has(path));
    if (unwatched.length > 0) this.#unwatch(unwatched);
    const changed = this.#isTrusted && !hasLostTrack ? heard : undefined;
    for (const path of heard) this.#changed?.add(path);
    if (!changed || (this.#changed?.size ?? 0) > maxPaths) this.#changed = undefined;
    for (const listener of this.#listeners) listener({ changed, unwatched });
  }

  /**
   * The paths that have changed since the last time, or `undefined` if any may have. A directory among them may be
   * another one now, so all beneath it is in doubt and has to be watched again.
   */
  async drain(): Promise<ReadonlySet<string> | undefined> {
    await this.settle();
    const changed = this.#changed;
    this.#changed = new Set();
    return changed;
  }

  /** From now on, anything may have changed. */
  close(): void {
    this.#isTrusted = false;
    this.#unwatch(["/"]);
  }

  #add(directory: string, most: number): "watched" | "absent" | "refused" {
    if (this.#watches.has(directory)) return "watched";
    const path = toHostPath(directory);
    try {
      if (this.#watches.size >= most || !this.#isLocal(directory, path)) return "refused";
      const watcher = watch(path, { persistent: false, encoding: "buffer" }, (_, name) => {
        countEvent();
        if (!name) return;
        const changed = joinPath(directory, decode(name));
        if (this.#heard.size <= maxPaths) this.#heard.add(changed);
        this.onChange?.(changed);
      });
      this.#watches.set(
        directory,
        watcher.on("error", () => this.close()),
      );
      return "watched";
    } catch (error) {
      // If it comes to be there, or to be open to us, its parent will tell.
      return ["ENOENT", "ENOTDIR", "EACCES"].includes(codeOf(error)!) ? "absent" : "refused";
    }
  }

  /** Beneath a watched directory, only a mount point can be of another filesystem. */
  #isLocal(directory: string, path: string | Buffer): boolean {
    const isLikeParent = this.#watches.has(parentOf(directory)) && !mayBeMountPoint(directory);
    return isLikeParent || localTypes.includes(statfsSync(path).type);
  }

  #unwatch(trees: readonly string[]): void {
    for (const [directory, watcher] of this.#watches) {
      if (!trees.some((tree) => isWithin(directory, tree))) continue;
      watcher.close();
      this.#watches.delete(directory);
    }
  }
}

let mountPoints: ReadonlySet<string | undefined> | undefined;

/** The table is read once in a turn. It spells white space and backslashes in a way of its own. */
function mayBeMountPoint(directory: string): boolean {
  if (!mountPoints) {
    const lines = readFileSync("/proc/self/mountinfo", "utf8").split("\n");
    mountPoints = new Set(lines.map((line) => line.split(" ")[4]));
    setImmediate(() => (mountPoints = undefined)).unref();
  }
  return /[^!-[\]-~]/.test(directory) || mountPoints.has(directory);
}

function inodeOf(path: string): number | undefined {
  return ifPossible(() => lstatSync(path).ino);
}
