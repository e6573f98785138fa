import { attempt, type FileSystem, joinPath, parentOf, type Stat, type Task } from "@x/kernel";
import { isWithinAny, parentsFirst } from "../paths.ts";
import { stampOf, statOf } from "../staging/file-state.ts";
import type { Stage } from "../staging/stage.ts";
import { copyEntry, dress, haveSameBytes, namesIn } from "./copy.ts";
import type { Upper } from "./upper.ts";

/** What a file follows if a program's write has kept a newer version on the disk from being shown. */
export const missed = "missed";
const probeName = ".nacre-probe";

/**
 * Makes an overlay show the disk wherever nothing is staged. Mostly Linux does that by itself. But nothing may be taken
 * out of an upper directory while it is mounted, and a file that is in use stays stale: there the disk's version is
 * written through the overlay, and written again whenever it changes.
 */
export class Follower {
  readonly #stage: Stage;
  readonly #files: FileSystem;
  readonly #upper: Upper;
  /** When the overlay was last in step, and the paths that are known to have changed on the disk since. */
  #inStepAt = Date.now() + 1;
  #behind: ReadonlySet<string> = new Set();

  constructor(stage: Stage, files: FileSystem, upper: Upper) {
    this.#stage = stage;
    this.#files = files;
    this.#upper = upper;
  }

  lagsBehind(path: string, stat: Stat): boolean {
    const isNew = stat.ctime > this.#inStepAt || isWithinAny(path, this.#behind);
    const { follows } = this.#upper.get(path) ?? {};
    return follows === missed || (isNew && follows !== stampOf(stat));
  }

  /** These have changed on the disk. What programs have written is to be taken in before `catchUp`. */
  fallBehind(paths: ReadonlySet<string> | undefined): void {
    this.#behind = paths ?? new Set();
  }

  /** `since` is a time before the paths were gathered. */
  *catchUp(paths: Iterable<string>, since: number): Task<void> {
    for (const path of parentsFirst(paths))
      if (path === "/" || (yield* statOf(this.#files, parentOf(path)))?.type === "directory") yield* this.follow(path);
    this.#behind = new Set();
    this.#inStepAt = since + 1;
  }

  /** It passes over what has an entry, and what a program has just written. What cannot be read is left as it is. */
  *follow(path: string): Task<void> {
    if (!this.#stage.ledger.get(path)) return void (yield* attempt(this.force(path, true)));
    if ((yield* statOf(this.#files, path))?.type === "directory") yield* this.followWithin(path);
  }

  *followWithin(directory: string): Task<void> {
    const names = [...(yield* namesIn(this.#stage.disk, directory)), ...(yield* namesIn(this.#files, directory))];
    for (const name of new Set(names)) yield* this.follow(joinPath(directory, name));
  }

  /** Makes this very path as the disk has it, whether or not it has an entry. */
  *force(path: string, sparesNews = false): Task<void> {
    const [files, upper] = [this.#files, this.#upper];
    const [wanted, shown] = [yield* this.#stage.statOnDisk(path), yield* files.stat(path)];
    const isBeneath = wanted && shown && !upper.has(path);
    if (isBeneath && shown.ctime === wanted.ctime && shown.type === wanted.type && shown.size === wanted.size) return;
    if ((!wanted && !shown) || wanted?.type === "device" || (!wanted && shown?.type === "device")) return;
    if (sparesNews && shown?.type !== "directory" && upper.hasNews(path)) {
      const known = upper.get(path);
      if (known && wanted && this.lagsBehind(path, wanted)) known.follows = missed;
      return;
    }
    const { isCopy, follows } = upper.get(path) ?? {};
    if (isCopy && follows === stampOf(wanted) && shown?.type !== "directory") return;
    if (shown?.type === "directory" && wanted?.type !== "directory") {
      yield* this.followWithin(path);
      yield* files.remove(path);
    } else if (!wanted) yield* files.remove(path);
    if (wanted) yield* this.#copy(path, wanted, shown);
    upper.accept(path, {}, stampOf(wanted));
  }

  /** Those of these directories that went from the disk while in use. They list nothing, whatever is put in them. */
  *strandedAmong(paths: Iterable<string>): Task<string[]> {
    const found: string[] = [];
    for (const path of paths) {
      const isDirectory = (yield* statOf(this.#files, path))?.type === "directory";
      if (isDirectory && (yield* attempt(this.#listsNothing(path))) === true) found.push(path);
    }
    return found;
  }

  *#listsNothing(directory: string): Task<boolean> {
    const files = this.#files;
    if ((yield* namesIn(files, directory)).length > 0) return false;
    const isBeneath = !this.#upper.has(directory);
    if (isBeneath && (yield* files.stat(directory))?.ctime === (yield* this.#stage.statOnDisk(directory))?.ctime)
      return false;
    if (isBeneath) return true;
    const probe = joinPath(directory, probeName);
    yield* files.create(probe, { type: "file", mode: 0o600 });
    const names = yield* namesIn(files, directory);
    yield* files.remove(probe);
    return names.length === 0;
  }

  *#copy(path: string, wanted: Stat, shown: Stat | undefined): Task<void> {
    const [files, { disk }] = [this.#files, this.#stage];
    const isAlike = wanted.type === "file" && shown?.type === "file" && shown.size === wanted.size;
    if (!isAlike || !(yield* haveSameBytes(disk, files, path))) yield* copyEntry(disk, files, path, wanted);
    if (wanted.type === "directory") yield* this.followWithin(path);
    yield* dress(files, path, wanted);
  }
}
