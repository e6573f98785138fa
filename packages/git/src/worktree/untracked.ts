import { attempt, call, SystemError, type Task, turn } from "@x/kernel";
import { sortPaths } from "../repository/trees.ts";
import type { Pathspec } from "./paths.ts";
import { ignoredPartOf, loadIgnoreRules } from "./rules.ts";
import type { Worktree } from "./worktree.ts";

export interface UntrackedSearch {
  /** Give a directory with nothing tracked in it as one name. */
  readonly collapse?: boolean;
  /** `skip` does not look at what is ignored, `list` reports it apart, and `disregard` reads no rules. */
  readonly ignored: "skip" | "list" | "disregard";
}

/** A directory, be it collapsed or another repository, ends in a slash. */
export interface Untracked {
  readonly others: string[];
  readonly ignored: string[];
}

export function* findUntracked(worktree: Worktree, pathspec: Pathspec, search: UntrackedSearch): Task<Untracked> {
  const { repository, index, visibility } = worktree;
  const { process } = repository;
  const isIgnored = search.ignored === "disregard" ? undefined : yield* loadIgnoreRules(repository);
  const trackedDirectories = index.directories();
  const others: string[] = [];
  const ignored: string[] = [];

  function* visit(directory: string, withinIgnored: boolean): Task<void> {
    const entries = yield* attempt(process.files.list(worktree.locate(directory)));
    if (entries instanceof SystemError) {
      return yield* process.stderr.write(`warning: could not open directory '${directory}': ${entries.message}\n`);
    }
    for (const { name, type } of entries) {
      if (process.budget.tick(2)) yield turn;
      const path = directory + name;
      const isDirectory = type === "directory";
      if (name === ".git" || type === "fifo" || type === "device" || (index.has(path) && !isDirectory)) continue;
      if (!(isDirectory ? pathspec.reaches(path) : pathspec.matches(path))) continue;
      const hidden = withinIgnored || (isIgnored !== undefined && (yield* isIgnored(path, isDirectory)));
      if (hidden && search.ignored === "skip") continue;
      if (isDirectory) yield* call(descend(path, hidden));
      else (hidden ? ignored : others).push(path);
    }
  }

  function* descend(path: string, hidden: boolean): Task<void> {
    const directory = `${path}/`;
    if (visibility.isBlockedDirectory(path)) return;
    if (trackedDirectories.has(path)) return yield* visit(directory, hidden);
    if (yield* process.files.probe(worktree.locate(`${directory}.git`))) {
      if (!index.has(path) && pathspec.matches(path)) (hidden ? ignored : others).push(directory);
      return;
    }
    const [othersBefore, ignoredBefore] = [others.length, ignored.length];
    yield* visit(directory, hidden);
    if (!search.collapse || !pathspec.matches(path)) return;
    if (others.length > othersBefore) others.splice(othersBefore, Infinity, directory);
    else if (ignored.length > ignoredBefore) ignored.splice(ignoredBefore, Infinity, directory);
  }

  const top = visibility.scope.slice(0, -1);
  const isTopIgnored = top !== "" && isIgnored && (yield* ignoredPartOf(isIgnored, top, true)) !== undefined;
  yield* top === "" ? visit("", false) : descend(top, isTopIgnored === true);
  return { others: sortPaths(others), ignored: sortPaths(ignored) };
}
