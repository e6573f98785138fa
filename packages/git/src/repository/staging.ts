import { ancestorsOf, noBytes, type Process, type Task } from "@x/kernel";
import { type Format, keepParsed, readParsed } from "../cache/files.ts";
import { requireSafePath } from "../worktree/paths.ts";
import { idSize } from "./bytes.ts";
import {
  formatWholeIndex,
  type IndexEntry,
  type IndexRow,
  indexFlags,
  isSettled,
  parseWholeIndex,
} from "./index-format.ts";
import { forgetTreesAbove, type IndexTrees } from "./index-trees.ts";
import { requireLockable, writeLocked } from "./storage.ts";
import { type Entry, isSame, type Snapshot, sortPaths } from "./trees.ts";

/** The base, ours and theirs. */
export type Conflict = readonly (Entry | undefined)[];

export function isIntent({ flags = 0 }: IndexEntry): boolean {
  return (flags & indexFlags.intentToAdd) !== 0;
}

export function isSkipped(entry: IndexEntry | undefined): boolean {
  return ((entry?.flags ?? 0) & indexFlags.skipWorktree) !== 0;
}

/** For each directory on the way to a tracked file, the paths of its own files by name. It is empty, or ends in a slash. */
export type Directories = ReadonlyMap<string, ReadonlyMap<string, string>>;

interface Content {
  readonly entries: Map<string, IndexRow>;
  readonly conflicts: Map<string, Conflict>;
  readonly trees: IndexTrees;
  /** These two are worked out when they are asked for. */
  paths?: readonly string[] | undefined;
  directories?: Directories | undefined;
}

const indexFile: Format<{ bytes: Uint8Array; content: Content }> = {
  name: "index",
  growth: 6,
  checksumSize: idSize,
  parse(bytes, { mtime }) {
    const { rows, trees } = parseWholeIndex(bytes, mtime);
    const entries = new Map<string, IndexRow>();
    const conflicts = new Map<string, Conflict>();
    const paths: string[] = [];
    for (const row of rows) {
      const { path, stage } = row;
      if (path !== paths.at(-1)) paths.push(path);
      if (stage === 0) entries.set(path, row);
      else conflicts.set(path, (conflicts.get(path) ?? [undefined, undefined, undefined]).with(stage - 1, row));
    }
    return { bytes, content: { entries, conflicts, trees, paths } };
  },
};

/** The index. Reading it never writes it, so a mere `git status` leaves nothing to review. */
export class Staging {
  readonly #process: Process;
  readonly #path: string;
  #stored: Uint8Array = noBytes;
  #content: Content = { entries: new Map(), conflicts: new Map(), trees: new Map() };
  /** Whether a later command or a snapshot has the content too, so that it must be copied before it changes. */
  #isShared = true;
  #changed = false;
  /** The paths that are new since it was saved. */
  readonly #added = new Set<string>();

  constructor(process: Process, path: string) {
    this.#process = process;
    this.#path = path;
  }

  *load(): Task<this> {
    const file = yield* readParsed(this.#process, this.#path, indexFile);
    if (file) [this.#stored, this.#content] = [file.bytes, file.content];
    return this;
  }

  /** Ask again after a change, which may put another map in its place. The same goes for `conflicts`. */
  get entries(): ReadonlyMap<string, IndexEntry> {
    return this.#content.entries;
  }

  get conflicts(): ReadonlyMap<string, Conflict> {
    return this.#content.conflicts;
  }

  has(path: string): boolean {
    return this.entries.has(path) || this.conflicts.has(path);
  }

  /** In order. */
  paths(): readonly string[] {
    this.#content.paths ??= sortPaths([...this.entries.keys(), ...this.conflicts.keys()]);
    return this.#content.paths;
  }

  directories(): Directories {
    this.#content.directories ??= directoriesOf(this.paths());
    return this.#content.directories;
  }

  /** The tree that a directory's entries make, if the index records it. `directory` is empty, or ends in a slash. */
  treeOf(directory: string): string | undefined {
    return this.#content.trees.get(directory)?.known?.id;
  }

  /** What a commit would hold. */
  snapshot(): Snapshot {
    for (const entry of this.entries.values())
      if (isIntent(entry)) return new Map([...this.entries].filter(([, staged]) => !isIntent(staged)));
    this.#isShared = true;
    return this.entries;
  }

  /**
   * Stages a file or its removal. That settles any conflict, and displaces a file where its directory must be. A file
   * that was marked `skip-worktree` stays so.
   */
  set(path: string, entry: IndexEntry | undefined): void {
    const old = this.entries.get(path);
    if (!this.conflicts.has(path) && isSame(old, entry) && !(old && isIntent(old))) return;
    if (entry) {
      requireSafePath(path);
      for (const ancestor of ancestorsOf(path)) if (this.entries.has(ancestor)) this.#put(ancestor);
    }
    this.#put(path, entry);
    if (isSkipped(old)) this.setSkipped(path, true);
  }

  setSkipped(path: string, skips: boolean): void {
    const entry = this.entries.get(path);
    if (entry && isSkipped(entry) !== skips)
      this.#put(path, { ...entry, flags: (entry.flags ?? 0) ^ indexFlags.skipWorktree });
  }

  setConflict(path: string, conflict: Conflict): void {
    this.#put(path, undefined, conflict);
  }

  /** Notes that a file with this stamp has the staged content. It is no change, and lasts while the index is kept in memory. */
  refresh(path: string, stamp: Uint8Array): void {
    const { entries } = this.#content;
    entries.set(path, { ...entries.get(path)!, stamp });
  }

  rows(): IndexRow[] {
    const { entries, conflicts } = this.#content;
    const rows: IndexRow[] = [];
    for (const path of this.paths()) {
      const row = entries.get(path);
      if (row) rows.push(row);
      else
        conflicts.get(path)?.forEach((entry, side) => void (entry && rows.push({ ...entry, path, stage: side + 1 })));
    }
    return rows;
  }

  /** For before the work tree is touched, so that it does not change without the index. */
  requireWritable(): Task<void> {
    return requireLockable(this.#process.files, this.#path);
  }

  *save(): Task<void> {
    if (!this.#changed) return;
    // A file that was staged where a directory had been displaces the files that were in it.
    const files = [...this.#added].filter((path) => this.entries.has(path) && this.directories().has(`${path}/`));
    for (const path of files.length > 0 ? this.paths() : [])
      if (this.entries.has(path) && files.some((file) => path.startsWith(`${file}/`))) this.#put(path);
    const rows = this.rows();
    const bytes = formatWholeIndex(rows, this.#content.trees);
    yield* writeLocked(this.#process.files, this.#path, bytes, this.#stored);
    this.#stored = bytes;
    this.#changed = false;
    this.#added.clear();
    const writtenAt = (yield* this.#process.files.probe(this.#path))?.mtime ?? 0;
    if (rows.some(({ stamp }) => stamp && !isSettled(stamp, writtenAt))) return;
    this.#isShared = true;
    keepParsed(this.#process, this.#path, indexFile, bytes, { bytes, content: this.#content });
  }

  /** Every change goes through here. With neither an entry nor a conflict, the path is removed. */
  #put(path: string, entry?: IndexEntry, conflict?: Conflict): void {
    if (this.#isShared) {
      const { entries, conflicts, trees } = this.#content;
      this.#content = {
        ...this.#content,
        entries: new Map(entries),
        conflicts: new Map(conflicts),
        trees: new Map(trees),
      };
      this.#isShared = false;
    }
    const content = this.#content;
    const wasThere = this.has(path);
    if (entry && !this.entries.has(path)) this.#added.add(path);
    if (entry)
      content.entries.set(path, {
        path,
        stage: 0,
        mode: entry.mode,
        id: entry.id,
        stamp: entry.stamp,
        flags: entry.flags,
      });
    else content.entries.delete(path);
    if (conflict) content.conflicts.set(path, conflict);
    else content.conflicts.delete(path);
    if (this.has(path) !== wasThere) content.paths = content.directories = undefined;
    forgetTreesAbove(content.trees, path);
    this.#changed = true;
  }
}

/** It is quickest if the paths are in order. */
export function directoriesOf(paths: readonly string[]): Directories {
  let [directory, files] = ["", new Map<string, string>()];
  const directories = new Map([[directory, files]]);
  for (const path of paths) {
    const nameStart = path.lastIndexOf("/") + 1;
    if (nameStart !== directory.length || !path.startsWith(directory)) {
      directory = path.slice(0, nameStart);
      for (const ancestor of directories.has(directory) ? [] : ancestorsOf(path))
        if (!directories.has(`${ancestor}/`)) directories.set(`${ancestor}/`, new Map());
      files = directories.get(directory) ?? new Map();
    }
    files.set(path.slice(nameStart), path);
  }
  return directories;
}
