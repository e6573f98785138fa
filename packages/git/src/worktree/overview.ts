import { attempt, type Listed, Scout, SystemError, type Task, turn } from "@x/kernel";
import { allPaths } from "../repository/trees.ts";
import type { Worktree } from "./worktree.ts";

/**
 * One look at the work tree's directories, during which no file is changed. Each is listed once, and the filesystem may
 * answer from what it remembers. Whether a file may be overwritten is for `Worktree.entry` to say, which asks afresh.
 */
export class Overview {
  readonly #scout: Scout;
  readonly #worktree: Worktree;
  readonly #listings = new Map<string, Listed | SystemError>();
  /** Those that a listing has shown to be directories, and not links to them. */
  readonly #seen = new Set<string>();
  /** Whether the filesystem has told more than names. If its first listing does not, no other is asked for in vain. */
  #isKnowing: boolean | undefined;

  constructor(worktree: Worktree) {
    this.#worktree = worktree;
    this.#scout = new Scout(worktree.repository.process);
  }

  /** `directory` is empty, or ends in a slash. */
  *list(directory: string): Task<Listed | SystemError> {
    let listed = this.#listings.get(directory);
    if (!listed) {
      listed = yield* attempt(this.#scout.list(this.#worktree.locate(directory.slice(0, -1))));
      this.#listings.set(directory, listed);
      for (const { name, type } of listed instanceof SystemError ? [] : listed.survey.entries)
        if (type === "directory") this.#seen.add(directory + name);
    }
    return listed;
  }

  /**
   * The tracked paths that may differ from the index, conflicts among them. The others are known to be untouched.
   * With `directories`, it looks at no other files.
   */
  *touched(filter = allPaths, directories = this.#worktree.index.directories()): Task<string[]> {
    const worktree = this.#worktree;
    const { entries } = worktree.index;
    const paths: string[] = [];
    for (const [directory, files] of directories) {
      if (directory !== "" && !filter.reaches(directory.slice(0, -1))) continue;
      const known = yield* this.#knowledgeOf(directory);
      if (this.#scout.budget.tick(2 * files.size)) yield turn;
      files.forEach((path, name) => {
        if (!filter.matches(path)) return;
        const stat = known?.survey.stat?.(name);
        if (!stat || !worktree.isUntouched(entries.get(path), stat)) paths.push(path);
      });
    }
    return paths;
  }

  /** What the filesystem knows of the files in a tracked directory, if that can be had without a question or a denial. */
  *#knowledgeOf(directory: string): Task<Listed | undefined> {
    const worktree = this.#worktree;
    const path = directory.slice(0, -1);
    if (this.#isKnowing === false || worktree.visibility.isOutside(directory)) return undefined;
    if (!this.#listings.has(directory)) {
      if (!this.#scout.mayRead(worktree.locate(path), "list")) return undefined;
      if (!this.#seen.has(path) && !(yield* worktree.isDirectory(path))) return undefined;
    }
    const listed = yield* this.list(directory);
    if (listed instanceof SystemError) return undefined;
    this.#isKnowing ??= listed.survey.stat !== undefined;
    return listed;
  }
}
