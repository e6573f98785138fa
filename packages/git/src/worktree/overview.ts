import { attempt, type Listed, nameOf, Scout, SystemError, type Task, turn } from "@x/kernel";
import { allPaths } from "../repository/trees.ts";
import type { Worktree } from "./worktree.ts";

/**
 * One look at the work tree's directories, during which no file is changed. Each is listed once, and the filesystem may
 * answer from what it remembers. Whether a file may be overwritten is for `Worktree.entry` to say, which asks afresh.
 */
export class Overview {
  readonly scout: Scout;
  readonly #worktree: Worktree;
  readonly #listings = new Map<string, Listed | SystemError>();
  /** For those that a listing has shown to be directories, and not links to them, that listing. */
  readonly #parents = new Map<string, Listed>();

  constructor(worktree: Worktree) {
    this.#worktree = worktree;
    this.scout = new Scout(worktree.repository.process);
  }

  /** `directory` is empty, or ends in a slash. */
  *list(directory: string): Task<Listed | SystemError> {
    let listed = this.#listings.get(directory);
    if (listed) return listed;
    const path = directory.slice(0, -1);
    const [parent, place] = [this.#parents.get(path), this.#worktree.locate(path)];
    listed = yield* attempt(parent ? this.scout.listIn(parent, nameOf(path), place) : this.scout.list(place));
    this.#listings.set(directory, listed);
    if (listed instanceof SystemError) return listed;
    for (const { name, type } of listed.survey.entries)
      if (type === "directory") this.#parents.set(directory + name, listed);
    return listed;
  }

  /** Whether a directory has been listed, and had no such name. */
  lacks(directory: string, name: string): boolean {
    const listed = this.#listings.get(directory);
    if (!listed || listed instanceof SystemError) return false;
    return !listed.survey.entries.some((entry) => entry.name === name);
  }

  /**
   * The tracked paths that may differ from the index, conflicts among them. The others are known to be untouched.
   * With `directories`, it looks at no other files.
   */
  *touched(filter = allPaths, directories = this.#worktree.index.directories()): Task<string[]> {
    const worktree = this.#worktree;
    const { entries } = worktree.index;
    const paths: string[] = [];
    // If the first listing has only names, no other is asked for in vain.
    let isKnowing: boolean | undefined;
    for (const [directory, files] of directories) {
      if (directory !== "" && !filter.reaches(directory.slice(0, -1))) continue;
      const known: Listed | undefined = isKnowing === false ? undefined : yield* this.listIfOpen(directory);
      if (known) isKnowing ??= known.survey.stat !== undefined;
      if (this.scout.budget.tick(2 * files.size)) yield turn;
      files.forEach((path, name) => {
        if (!filter.matches(path)) return;
        const stat = known?.survey.stat?.(name);
        if (!stat || !worktree.isUntouched(entries.get(path), stat)) paths.push(path);
      });
    }
    return paths;
  }

  /** As `list`, if the directory is still one and can be listed without a question or a denial. */
  *listIfOpen(directory: string): Task<Listed | undefined> {
    const worktree = this.#worktree;
    const path = directory.slice(0, -1);
    if (worktree.visibility.isOutside(directory)) return undefined;
    if (!this.#listings.has(directory)) {
      if (!this.scout.mayRead(worktree.locate(path), "list")) return undefined;
      if (!this.#parents.has(path) && !(yield* worktree.isDirectory(path))) return undefined;
    }
    const listed = yield* this.list(directory);
    return listed instanceof SystemError ? undefined : listed;
  }
}
