import { ancestorsOf, attempt, decode, encode, type Stat, SystemError, type Task, turn } from "@x/kernel";
import { fatal } from "../failure.ts";
import { type IndexEntry, indexFlags, matchesStamp, stampOf } from "../repository/index-format.ts";
import { locate, readGitDirectories } from "../repository/location.ts";
import { idOf } from "../repository/objects.ts";
import { Refs } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { isIntent, Staging } from "../repository/staging.ts";
import { ifPresent } from "../repository/storage.ts";
import { type Entry, modes } from "../repository/trees.ts";
import { blockedFailure, type Visibility, visibilityOf } from "../repository/visibility.ts";
import { Conversion } from "./conversion.ts";
import { parentPathOf, requireSafePath } from "./paths.ts";
import { loadSparseTest, type SparseTest } from "./sparse.ts";

/** Whether the user has told git not to look at a file. */
export function isUnwatched(staged: IndexEntry | undefined): boolean {
  return ((staged?.flags ?? 0) & (indexFlags.assumeUnchanged | indexFlags.skipWorktree)) !== 0;
}

export function* openWorktree(repository: Repository): Task<Worktree> {
  const index = yield* new Staging(repository.process, `${repository.gitDirectory}/index`).load();
  const trustsModes = yield* repository.config.isOn("core.fileMode", true);
  return new Worktree(repository, index, trustsModes, yield* loadSparseTest(repository));
}

/** The files that the user edits, and the index that tracks them. Paths are from the top. */
export class Worktree {
  readonly repository: Repository;
  readonly index: Staging;
  readonly visibility: Visibility;
  readonly #trustsModes: boolean;
  readonly #belongs: SparseTest | undefined;
  readonly #conversion: Conversion;
  /** Paths known to be directories, and not links to them. */
  readonly #directories = new Set<string>();

  constructor(repository: Repository, index: Staging, trustsModes: boolean, belongs: SparseTest | undefined) {
    this.repository = repository;
    this.index = index;
    this.visibility = visibilityOf(repository);
    for (let path = this.visibility.scope.slice(0, -1); path !== ""; path = parentPathOf(path))
      this.#directories.add(path);
    this.#belongs = belongs;
    this.#trustsModes = trustsModes;
    this.#conversion = new Conversion(repository);
  }

  locate(path: string): string {
    return locate(this.repository, path);
  }

  /** What lies beyond a link is not in the work tree. */
  *stat(path: string): Task<Stat | undefined> {
    if (this.visibility.isOutside(path))
      return this.#directories.has(path) ? yield* this.repository.process.files.stat(this.repository.root) : undefined;
    if (!(yield* this.isDirectory(parentPathOf(path)))) return undefined;
    const stat = yield* ifPresent(path, this.repository.process.files.lstat(this.locate(path)));
    if (stat?.type === "directory") this.#directories.add(path);
    return stat;
  }

  *isDirectory(path: string): Task<boolean> {
    return path === "" || this.#directories.has(path) || (yield* this.stat(path))?.type === "directory";
  }

  /**
   * A file as it would be staged. It is read only if its stamp has changed, and new content becomes a draft. One that
   * is blocked or outside is what the index says, which in a conflict is our side. So is one that the user has told git
   * not to watch, unless it is `atStake`.
   */
  *entry(path: string, atStake = false): Task<IndexEntry | undefined> {
    const { process, objects } = this.repository;
    const staged = this.index.entries.get(path);
    if ((!atStake && isUnwatched(staged)) || this.visibility.isOutside(path)) return staged;
    if (process.budget.tick(4)) yield turn;
    const stat = yield* this.stat(path);
    if (stat && this.isUntouched(staged, stat)) return staged;
    if (this.visibility.isBlocked(path)) return staged ?? this.index.conflicts.get(path)?.slice(1).find(Boolean);
    if (stat?.type === "directory")
      return staged && staged.mode !== modes.submodule ? undefined : ((yield* this.#submodule(path)) ?? staged);
    if (stat?.type !== "file" && stat?.type !== "symlink") return undefined;
    const content = yield* this.#content(path, stat, staged);
    if (process.budget.tick(content.length >> 8)) yield turn;
    const id = idOf("blob", content);
    const stamp = this.#settledStamp(stat);
    if (id !== staged?.id || isIntent(staged)) objects.draft(content, id);
    // A clock of whole seconds may be a store's, which is not ours and need not run at all.
    else if (stamp && stat.ctime % 1000 !== 0) this.index.refresh(path, stamp);
    return { mode: this.#modeOf(stat, staged), id, stamp };
  }

  /** Whether a file is as it was staged, going by its stamp alone. */
  isUntouched(staged: IndexEntry | undefined, stat: Stat): boolean {
    if (!staged?.stamp || isIntent(staged) || (stat.type !== "file" && stat.type !== "symlink")) return false;
    return this.#modeOf(stat, staged) === staged.mode && matchesStamp(staged.stamp, stat);
  }

  /** Whether a sparse checkout does without this file, and nothing is in its place. */
  *leavesOut(path: string): Task<boolean> {
    return this.#belongs?.(path) === false && !(yield* this.stat(path));
  }

  *stage(path: string, entry: IndexEntry | undefined): Task<void> {
    if (entry) yield* this.repository.objects.keep(entry.id);
    this.index.set(path, entry);
  }

  /** Makes the file this entry, whatever is in the way, or removes it. Gives what to put in the index. */
  *put(path: string, entry: Entry | undefined): Task<IndexEntry | undefined> {
    requireSafePath(path);
    const outcome = yield* attempt(entry ? this.#write(path, entry) : this.#remove(path));
    if (outcome instanceof SystemError)
      throw fatal(`unable to ${entry ? "write" : "remove"} '${path}': ${outcome.message}`);
    // In a sparse checkout the mark means that the file is absent.
    if (entry && this.#belongs) this.index.setSkipped(path, false);
    return entry && { mode: entry.mode, id: entry.id };
  }

  /** Throws if writing a file here would remove a blocked one: above it, or in a directory that has its name. */
  *requireNoBlockedObstacle(path: string): Task<void> {
    const { visibility } = this;
    const obstacle = (name: string) => blockedFailure(name, `it cannot be removed to make way for '${path}'`);
    for (const ancestor of ancestorsOf(path).filter((name) => !this.#directories.has(name))) {
      const stat = yield* this.stat(ancestor);
      if (stat && stat.type !== "directory" && visibility.isBlocked(ancestor)) throw obstacle(ancestor);
    }
    const directories = (yield* this.stat(path))?.type === "directory" ? [path] : [];
    for (const directory of directories) {
      if (visibility.isBlockedDirectory(directory)) throw obstacle(directory);
      for (const { name, type } of yield* this.repository.process.files.list(this.locate(directory))) {
        if (type === "directory") directories.push(`${directory}/${name}`);
        else if (visibility.isBlocked(`${directory}/${name}`)) throw obstacle(`${directory}/${name}`);
      }
    }
  }

  *makeParents(path: string): Task<void> {
    const { files } = this.repository.process;
    for (const ancestor of ancestorsOf(path)) {
      const stat = yield* this.stat(ancestor);
      if (stat?.type === "directory") continue;
      if (stat) yield* files.unlink(this.locate(ancestor));
      yield* files.makeDirectory(this.locate(ancestor));
    }
  }

  *#write(path: string, { mode, id }: Entry): Task<void> {
    const { process, objects } = this.repository;
    const { files } = process;
    const target = this.locate(path);
    yield* this.makeParents(path);
    const stat = yield* this.stat(path);
    if (mode === modes.submodule) return stat ? undefined : yield* files.makeDirectory(target);
    const blob = yield* objects.read(id);
    const content = mode === modes.link ? blob : yield* this.#conversion.toWorktree(path, blob);
    if (stat) yield* this.clear(path, stat.type === "directory");
    if (mode === modes.link) yield* files.symlink(decode(content), target);
    else
      yield* files.writeFile(target, new Uint8Array(content), "write", {
        mode: mode === modes.executable ? 0o777 : 0o666,
      });
  }

  /** Removes a file, or a directory and all that is in it. */
  *clear(path: string, isDirectory: boolean): Task<void> {
    const { files } = this.repository.process;
    if (!isDirectory) return yield* files.unlink(this.locate(path));
    for (const { name, type } of yield* files.list(this.locate(path)))
      yield* this.clear(`${path}/${name}`, type === "directory");
    yield* files.removeDirectory(this.locate(path));
    this.#directories.delete(path);
  }

  /** Directories that this leaves empty go too, except the current one. */
  *#remove(path: string): Task<void> {
    const { files, cwd } = this.repository.process;
    const stat = yield* this.stat(path);
    if (!stat) return;
    if (stat.type !== "directory") yield* files.unlink(this.locate(path));
    for (const directory of [...ancestorsOf(path), ...(stat.type === "directory" ? [path] : [])].reverse()) {
      const place = this.locate(directory);
      if (place === cwd || this.visibility.isOutside(directory) || (yield* files.list(place)).length > 0) return;
      yield* files.removeDirectory(place);
      this.#directories.delete(directory);
    }
  }

  #modeOf(stat: Stat, staged: Entry | undefined): number {
    if (stat.type === "symlink") return modes.link;
    const isExecutable = this.#trustsModes ? (stat.mode & 0o100) !== 0 : staged?.mode === modes.executable;
    return isExecutable ? modes.executable : modes.file;
  }

  *#content(path: string, { type }: Stat, staged: Entry | undefined): Task<Uint8Array> {
    const { files } = this.repository.process;
    if (type === "symlink") return encode(yield* files.readLink(this.locate(path)));
    const content = yield* attempt(files.readFile(this.locate(path)));
    if (content instanceof SystemError) throw fatal(`unable to read '${path}': ${content.message}`);
    return yield* this.#conversion.toRepository(path, content, staged?.id);
  }

  /** A file written within one tick of its filesystem's clock can change again and keep its times, so it gets no stamp. */
  #settledStamp(stat: Stat): Uint8Array | undefined {
    const tick = stat.ctime % 1000 === 0 ? 2000 : 50;
    return this.repository.process.now() - Math.max(stat.mtime, stat.ctime) > tick ? stampOf(stat) : undefined;
  }

  *#submodule(path: string): Task<Entry | undefined> {
    const { repository } = this;
    const found = yield* readGitDirectories(repository.process, this.locate(path), function* () {
      return repository;
    });
    if (typeof found !== "object") return undefined;
    const id = yield* new Refs(repository.process, found.gitDirectory, found.commonDirectory).resolve("HEAD");
    return id === undefined ? undefined : { mode: modes.submodule, id };
  }
}
