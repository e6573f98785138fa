import { attempt, type Listed, Scout, SystemError, type Task } from "@x/kernel";
import type { Worktree } from "./worktree.ts";

/**
 * One look at the work tree's directories, during which no file is changed. Each is listed once, and the filesystem may
 * answer from what it remembers. Whatever overwrites a file asks `Worktree.entry` instead.
 */
export class Overview {
  readonly scout: Scout;
  readonly #worktree: Worktree;
  readonly #listings = new Map<string, Listed | SystemError>();
  /** Those that a listing has shown to be directories, and not links to them. */
  readonly #seen = new Set<string>();
  /** Whether the filesystem has told more than names. If its first listing does not, no other is asked for in vain. */
  #isKnowing: boolean | undefined;

  constructor(worktree: Worktree) {
    this.#worktree = worktree;
    this.scout = new Scout(worktree.repository.process);
  }

  /** `directory` is empty, or ends in a slash. */
  *list(directory: string): Task<Listed | SystemError> {
    let listed = this.#listings.get(directory);
    if (!listed) {
      listed = yield* attempt(this.scout.list(this.#worktree.locate(directory.slice(0, -1))));
      this.#listings.set(directory, listed);
      for (const { name, type } of listed instanceof SystemError ? [] : listed.survey.entries)
        if (type === "directory") this.#seen.add(directory + name);
    }
    return listed;
  }

  /** What the filesystem knows of the files in a tracked directory, if that can be had without a question or a denial. */
  *knowledgeOf(directory: string): Task<Listed | undefined> {
    const worktree = this.#worktree;
    const path = directory.slice(0, -1);
    if (this.#isKnowing === false || worktree.visibility.isOutside(directory)) return undefined;
    if (!this.#listings.has(directory)) {
      if (!this.scout.mayRead(worktree.locate(path), "list")) return undefined;
      if (!this.#seen.has(path) && !(yield* worktree.isDirectory(path))) return undefined;
    }
    const listed = yield* this.list(directory);
    if (listed instanceof SystemError) return undefined;
    this.#isKnowing ??= (listed.survey.stat ?? listed.survey.sift) !== undefined;
    return listed;
  }
}
