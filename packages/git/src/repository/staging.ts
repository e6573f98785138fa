import { type Files, noBytes, type Task } from "@x/kernel";
import { ancestorsOf, requireSafePath } from "../worktree/paths.ts";
import { formatIndex, type IndexEntry, type IndexRow, indexFlags, parseIndex } from "./index-format.ts";
import { ifPresent, requireLockable, writeLocked } from "./storage.ts";
import { type Entry, isSame, type Snapshot, sortPaths } from "./trees.ts";

/** The base, ours and theirs. */
export type Conflict = (Entry | undefined)[];

export function isIntent({ flags = 0 }: IndexEntry): boolean {
  return (flags & indexFlags.intentToAdd) !== 0;
}

/** The index. Reading it never writes it, so a mere `git status` leaves nothing to review. */
export class Staging {
  readonly entries = new Map<string, IndexEntry>();
  readonly conflicts = new Map<string, Conflict>();
  readonly #files: Files;
  readonly #path: string;
  #stored: Uint8Array = noBytes;
  #changed = false;

  constructor(files: Files, path: string) {
    this.#files = files;
    this.#path = path;
  }

  *load(): Task<this> {
    const stat = yield* ifPresent(this.#path, this.#files.stat(this.#path));
    if (stat) this.#stored = yield* this.#files.readFile(this.#path);
    for (const row of stat ? parseIndex(this.#stored, stat.mtime) : []) {
      if (row.stage === 0) this.entries.set(row.path, row);
      else
        this.conflicts.set(
          row.path,
          (this.conflicts.get(row.path) ?? [undefined, undefined, undefined]).with(row.stage - 1, row),
        );
    }
    return this;
  }

  has(path: string): boolean {
    return this.entries.has(path) || this.conflicts.has(path);
  }

  paths(): string[] {
    return sortPaths([...this.entries.keys(), ...this.conflicts.keys()]);
  }

  /** What a commit would hold. */
  snapshot(): Snapshot {
    return new Map([...this.entries].filter(([, entry]) => !isIntent(entry)));
  }

  /** Stages a file or its removal. That settles any conflict, and displaces a file where its directory must be. */
  set(path: string, entry: IndexEntry | undefined): void {
    const old = this.entries.get(path);
    if (this.conflicts.delete(path)) this.#changed = true;
    else if (isSame(old, entry) && !(old && isIntent(old))) return;
    this.#changed = true;
    this.entries.delete(path);
    if (!entry) return;
    requireSafePath(path);
    for (const ancestor of ancestorsOf(path)) this.entries.delete(ancestor);
    this.entries.set(path, entry);
  }

  setConflict(path: string, conflict: Conflict): void {
    this.entries.delete(path);
    this.conflicts.set(path, conflict);
    this.#changed = true;
  }

  rows(): IndexRow[] {
    return this.paths().flatMap((path) => {
      const stages = [this.entries.get(path), ...(this.conflicts.get(path) ?? [])];
      return stages.flatMap((entry, stage) => (entry ? [{ ...entry, path, stage }] : []));
    });
  }

  /** For before the work tree is touched, so that it does not change without the index. */
  requireWritable(): Task<void> {
    return requireLockable(this.#files, this.#path);
  }

  *#isCurrent(): Task<boolean> {
    const bytes = (yield* ifPresent(this.#path, this.#files.readFile(this.#path))) ?? noBytes;
    return bytes.length === this.#stored.length && bytes.every((byte, place) => byte === this.#stored[place]);
  }

  *save(): Task<void> {
    if (!this.#changed) return;
    // A file that was staged where a directory had been displaces the files that were in it.
    for (const path of this.entries.keys()) {
      if (ancestorsOf(path).some((ancestor) => this.entries.has(ancestor))) this.entries.delete(path);
    }
    const bytes = formatIndex(this.rows());
    yield* writeLocked(this.#files, this.#path, bytes, () => this.#isCurrent());
    this.#stored = bytes;
    this.#changed = false;
  }
}
