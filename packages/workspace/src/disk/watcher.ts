import { type FSWatcher, lstatSync, readFileSync, statfsSync, watch } from "node:fs";
import { ifPossible, toHostPath } from "@x/host-node/internal";
import { decode, isWithin, joinPath, parentOf } from "@x/kernel";
import { codeOf } from "../errors.ts";
import { localTypes } from "./file-system-types.ts";

const maxDirectories = 20_000;
const maxPaths = 100_000;

/** A process has one queue of events, and Node does not say when it overflows. It can only have done so in a long burst. */
const queue = { capacity: 0, burst: 0, overflows: 0 };

function countEvent(): void {
  if (queue.burst++ === 0) setImmediate(() => (queue.burst = 0)).unref();
  if (queue.burst === Math.ceil(queue.capacity / 4)) queue.overflows++;
}

/** What one reader has yet to be told. */
export interface Feed {
  /**
   * The paths that have changed since the last time, or `undefined` if any may have. A directory among them may be
   * another one now, so all beneath it is in doubt and has to be watched again.
   */
  drain(): Promise<ReadonlySet<string> | undefined>;
  close(): void;
}

interface Reader {
  changed: Set<string> | undefined;
  readonly onChange: ((path: string) => void) | undefined;
}

/** Tells what has changed in some directories of the host. */
export class Watcher {
  readonly #watches = new Map<string, FSWatcher>();
  /** With their inodes. */
  readonly #roots: Map<string, number | undefined>;
  readonly #readers = new Set<Reader>();
  /** Since it last settled. */
  #heard = new Set<string>();
  #overflows = queue.overflows;
  #state: "idle" | "watching" | "closed" = "idle";

  constructor(roots: readonly string[]) {
    this.#roots = new Map(roots.map((root) => [root, undefined]));
  }

  get isTrusted(): boolean {
    return this.#state === "watching";
  }

  /** Until then, anything may have changed. Only Linux queues an event before the call that caused it returns. */
  start(): void {
    if (this.#state !== "idle" || process.platform !== "linux") return;
    queue.capacity ||= Number(ifPossible(() => readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")) ?? 0);
    if (queue.capacity === 0) return;
    this.#state = "watching";
    for (const root of this.#roots.keys()) this.#roots.set(root, inodeOf(root));
    for (const reader of this.#readers) reader.changed = undefined;
  }

  /** Call it before looking at what the directory holds, and for each directory that leads to it from a root. */
  watch(directory: string): void {
    if (this.isTrusted && !this.#watches.has(directory) && !this.#add(directory)) this.close();
  }

  /** `onChange` hears of a path as soon as it changes. It is drained with the others all the same. */
  openFeed(onChange?: (path: string) => void): Feed {
    const reader: Reader = { changed: new Set(), onChange };
    this.#readers.add(reader);
    return {
      drain: async () => {
        await this.#settle();
        const { changed } = reader;
        reader.changed = new Set();
        return changed;
      },
      close: () => void this.#readers.delete(reader),
    };
  }

  /** From now on, anything may have changed. */
  close(): void {
    this.#state = "closed";
    this.#unwatch(["/"]);
  }

  /** Takes in all that has happened so far. */
  async #settle(): Promise<void> {
    // The first turn may begin after the loop has polled for events. The second cannot.
    for (let turns = 0; turns < 2 && this.#watches.size > 0; turns++) await new Promise(setImmediate);
    const heard = this.#heard;
    const hasLostTrack =
      !this.isTrusted ||
      this.#overflows !== queue.overflows ||
      heard.size > maxPaths ||
      [...this.#roots].some(([root, inode]) => inodeOf(root) !== inode);
    this.#heard = new Set();
    this.#overflows = queue.overflows;
    const unwatched = hasLostTrack ? ["/"] : [...heard].filter((path) => this.#watches.has(path));
    if (unwatched.length > 0) this.#unwatch(unwatched);
    for (const reader of this.#readers) {
      for (const path of heard) reader.changed?.add(path);
      if (hasLostTrack || (reader.changed?.size ?? 0) > maxPaths) reader.changed = undefined;
    }
  }

  /** Tells whether all is well. */
  #add(directory: string): boolean {
    const path = toHostPath(directory);
    try {
      if (this.#watches.size >= maxDirectories || !this.#isLocal(directory, path)) return false;
      const watcher = watch(path, { persistent: false, encoding: "buffer" }, (_, name) => {
        countEvent();
        if (name) this.#hear(joinPath(directory, decode(name)));
      });
      watcher.on("error", () => this.close());
      this.#watches.set(directory, watcher);
      return true;
    } catch (error) {
      // If it comes to be there, or to be open to us, its parent will tell.
      return ["ENOENT", "ENOTDIR", "EACCES"].includes(codeOf(error)!);
    }
  }

  #hear(path: string): void {
    if (this.#heard.size <= maxPaths) this.#heard.add(path);
    for (const { onChange } of this.#readers) onChange?.(path);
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
