import {
  chmodSync,
  closeSync,
  linkSync,
  lutimesSync,
  mkdirSync,
  openSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { awaited, type Budget, type FileSystem, parentOf, type Stat, type Task, turn } from "@x/kernel";
import { toHostPath } from "../../host-calls.ts";
import { runHelper } from "../child/helper.ts";
import type { Backing } from "../files/backing.ts";
import { isClosed, removeTree, removeWith, type Scratch, walkTree } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { linkSpooled } from "./spool.ts";
import { type Survey, stampOf } from "./survey.ts";

/** What a program did to one path: it left this there, or removed it. */
export type Outcome = readonly [path: string, stats: Stats | undefined];

const copyChunk = 2 ** 20;
const idle = new WeakMap<FileSystem, Mirror>();

/**
 * A survey made real in a directory of the host: all of a mount that is not a disk, or the pending changes of an
 * overlay as a layer for Linux's overlayfs. It is kept between programs, so that only what has changed is written.
 */
export class Mirror {
  readonly directory: string;
  readonly #backing: Backing;
  readonly #scratch: Scratch;
  /** For each path that is here, the stamp of the entry that it stands for. */
  readonly #stamps = new Map<string, string>();
  readonly #modes = new Map<string, number>();
  #before = new Map<string, string>();
  #whiteout: string | undefined;

  /** Only one program has it at a time. */
  static take(backing: Backing, scratch: Scratch): Mirror {
    const kept = idle.get(backing.fileSystem);
    idle.delete(backing.fileSystem);
    return kept && kept.#scratch === scratch ? kept : new Mirror(backing, scratch);
  }

  private constructor(backing: Backing, scratch: Scratch) {
    this.#backing = backing;
    this.#scratch = scratch;
    this.directory = scratch.newDirectory();
    removeWith.register(this, this.directory);
  }

  /** One that may hold something that it has no record of is not `sound`. */
  release(sound: boolean): void {
    if (sound && !idle.has(this.#backing.fileSystem)) idle.set(this.#backing.fileSystem, this);
    else removeTree(this.directory);
  }

  *update(wanted: Survey, budget: Budget): Task<void> {
    for (const [path, mode] of this.#modes) if (isClosed(mode)) this.#setMode(path, 0o700);
    const disturbed = new Set<string>();
    const gone = new Set<string>();
    for (const [path, stamp] of [...this.#stamps].sort(([left], [right]) => left.length - right.length)) {
      if (!gone.has(parentOf(path))) {
        if (wanted.has(path) && stampOf(wanted.get(path)) === stamp) continue;
        removeTree(this.directory + path);
        disturbed.add(parentOf(path));
      }
      gone.add(path);
      this.#stamps.delete(path);
      this.#modes.delete(path);
    }
    for (const [path, stat] of wanted) {
      if (this.#stamps.has(path)) continue;
      if (budget.tick(200)) yield turn;
      yield* this.#write(path, stat, budget);
      this.#stamps.set(path, stampOf(stat));
      disturbed.add(path).add(parentOf(path));
    }
    for (const [path, stat] of [...wanted].reverse()) {
      if (stat?.type !== "directory") continue;
      if (disturbed.has(path)) this.#setTimes(path, stat);
      if (this.#modes.get(path) !== stat.mode) this.#setMode(path, stat.mode);
    }
  }

  /** Call it before a program is given the right to write here. */
  watch(): void {
    const closed = [...this.#modes].filter(([, mode]) => isClosed(mode));
    this.#before = new Map([...walkTree(this.directory)].map(([path, stats]) => [path, hostStampOf(stats)]));
    for (const [path, mode] of closed.sort(([left], [right]) => right.length - left.length)) this.#setMode(path, mode);
  }

  /** What has happened here since `watch`, parents first. Each such path is written afresh, unless it is `accepted`. */
  outcomes(): Outcome[] {
    const now = new Map(walkTree(this.directory));
    const removed = [...this.#before.keys()].filter((path) => !now.has(path));
    const outcomes = [
      ...[...now].filter(([path, stats]) => this.#before.get(path) !== hostStampOf(stats)),
      ...removed
        .filter((path) => parentOf(path) === "/" || now.get(parentOf(path))?.isDirectory())
        .map((path): Outcome => [path, undefined]),
    ];
    for (const path of removed) this.#stamps.delete(path);
    for (const [path, stats] of outcomes)
      if (stats) this.#stamps.set(path, stats.isDirectory() ? "directory" : "unknown");
    this.#modes.clear();
    for (const [path, stats] of now)
      if (stats.isDirectory()) this.#modes.set(path, isClosed(stats.mode) ? 0o700 : stats.mode & 0o7777);
    return outcomes;
  }

  /** The filesystem now has what the program left at this path. */
  accepted(path: string, stat: Stat): void {
    if (stat.mode & 0o400) this.#stamps.set(path, stampOf(stat));
  }

  *#write(path: string, stat: Stat | undefined, budget: Budget): Task<void> {
    const { fileSystem, overlay } = this.#backing;
    const name = toHostPath(this.directory + path);
    if (!stat) return linkSync(this.#whiteout ?? (yield* this.#makeWhiteout()), name);
    if (stat.type === "directory") return void mkdirSync(name, 0o700);
    if (stat.type === "symlink") symlinkSync(toHostPath(yield* fileSystem.readLink(path)), name);
    else if (stat.type !== "file" || linkSpooled(overlay?.storedAt(path), stat, this.directory + path)) return;
    else {
      yield* copyOut(fileSystem, path, name, budget);
      chmodSync(name, stat.mode & 0o777);
    }
    this.#setTimes(path, stat);
  }

  /** To overlayfs, the device 0:0 means that a name is removed. Anyone may make it, but Node has no call for that. */
  *#makeWhiteout(): Task<string> {
    const path = this.#scratch.newName();
    const { fault } = yield* awaited(runHelper("mknod", [path, "c", "0", "0"]));
    if (fault) throw new Obstacle(`it cannot be shown that a file is removed (${fault}); use --write`);
    removeWith.register(this, path);
    this.#whiteout = path;
    return path;
  }

  #setMode(path: string, mode: number): void {
    chmodSync(toHostPath(this.directory + path), mode);
    this.#modes.set(path, mode);
  }

  #setTimes(path: string, { atime, mtime }: Stat): void {
    lutimesSync(toHostPath(this.directory + path), Math.max(atime, 0) / 1000, Math.max(mtime, 0) / 1000);
  }
}

function hostStampOf(stats: Stats): string {
  const { mode, size, mtimeMs, ctimeMs, ino } = stats;
  return stats.isDirectory() ? `${mode}` : `${mode} ${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

function* copyOut(fileSystem: FileSystem, path: string, name: string | Buffer, budget: Budget): Task<void> {
  const source = yield* fileSystem.open(path, "read");
  let target: number | undefined;
  try {
    target = openSync(name, "wx", 0o600);
    for (let position = 0; ; ) {
      const chunk = yield* source.read(position, copyChunk);
      if (chunk.length === 0) return;
      writeFileSync(target, chunk);
      position += chunk.length;
      if (budget.tick(1000)) yield turn;
    }
  } finally {
    if (target !== undefined) closeSync(target);
    yield* source.close();
  }
}
