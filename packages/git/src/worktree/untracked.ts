import { call, SystemError, type Task, turn } from "@x/kernel";
import { sortPaths } from "../repository/trees.ts";
import { loadIgnoreRules } from "./ignores.ts";
import { Overview } from "./overview.ts";
import { type Pathspec, parentPathOf } from "./paths.ts";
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

export function* findUntracked(
  worktree: Worktree,
  pathspec: Pathspec,
  search: UntrackedSearch,
  overview = new Overview(worktree),
): Task<Untracked> {
  const { repository, index, visibility } = worktree;
  const { process } = repository;
  const isIgnored = search.ignored === "disregard" ? undefined : yield* loadIgnoreRules(repository, { overview });
  const trackedDirectories = index.directories();
  const hiddenDirectories = new Map<string, boolean>([["", false]]);
  const others: string[] = [];
  const ignored: string[] = [];

  /** Rules are read only on the way to something that is untracked. */
  function* isHidden(path: string, isDirectory: boolean): Task<boolean> {
    if (!isIgnored) return false;
    const parent = parentPathOf(path);
    if (!hiddenDirectories.has(parent)) hiddenDirectories.set(parent, yield* call(isHidden(parent, true)));
    return hiddenDirectories.get(parent)! || (yield* isIgnored(path, isDirectory));
  }

  function* visit(directory: string): Task<void> {
    const listed = yield* overview.list(directory);
    if (listed instanceof SystemError) {
      return yield* process.stderr.write(`warning: could not open directory '${directory}': ${listed.message}\n`);
    }
    const tracked = trackedDirectories.get(directory);
    for (const { name, type } of listed.survey.entries) {
      if (process.budget.tick(2)) yield turn;
      if (name === ".git" || type === "fifo" || type === "device" || (type !== "directory" && tracked?.has(name)))
        continue;
      const path = directory + name;
      if (type === "directory") yield* call(descend(path));
      else if (pathspec.matches(path)) {
        if (!(yield* isHidden(path, false))) others.push(path);
        else if (search.ignored === "list") ignored.push(path);
      }
    }
  }

  function* descend(path: string): Task<void> {
    const directory = `${path}/`;
    if (!pathspec.reaches(path) || visibility.isBlockedDirectory(path)) return;
    if (trackedDirectories.has(directory)) return yield* visit(directory);
    const hidden = yield* isHidden(path, true);
    if (hidden && search.ignored === "skip") return;
    if (yield* process.files.probe(worktree.locate(`${directory}.git`))) {
      if (!index.has(path) && pathspec.matches(path)) (hidden ? ignored : others).push(directory);
      return;
    }
    const [othersBefore, ignoredBefore] = [others.length, ignored.length];
    yield* visit(directory);
    if (!search.collapse || !pathspec.matches(path)) return;
    if (others.length > othersBefore) others.splice(othersBefore, Infinity, directory);
    else if (ignored.length > ignoredBefore) ignored.splice(ignoredBefore, Infinity, directory);
  }

  yield* visibility.scope === "" ? visit("") : descend(visibility.scope.slice(0, -1));
  return { others: sortPaths(others), ignored: sortPaths(ignored) };
}
