import { hostAccessOf, type Task } from "@x/kernel";
import { findStaged, findUnstaged } from "../diff/local.ts";
import { GitFailure, refusal } from "../failure.ts";
import { treeOf } from "../history/commits.ts";
import type { Merge } from "../merge/trees.ts";
import { differingPaths, isSame, modes, type Snapshot, sortPaths } from "../repository/trees.ts";
import { blockedFailure } from "../repository/visibility.ts";
import { asLines } from "../text.ts";
import { holdsWork, refuseLoss, restorePaths } from "./checkout.ts";
import type { Worktree } from "./worktree.ts";

type Result = Pick<Merge, "files"> & Partial<Pick<Merge, "conflicts">>;

/** Throws unless every one of these files may be read and written, since half a merge is of no use. */
export function requireChangeable(worktree: Worktree, paths: readonly string[]): void {
  const { visibility, repository } = worktree;
  visibility.requireInside(paths);
  for (const path of paths) {
    if (visibility.isBlocked(path)) throw blockedFailure(path, "this cannot change it; ask the user to run this");
    const effect = { kind: "file", access: "write", operation: "open", path: worktree.locate(path) } as const;
    if (hostAccessOf(repository.process).foresee(effect)?.action === "deny")
      throw refusal(`'${path}' may not be written, so no file was changed; ask the user to run this`);
  }
}

/** The paths that going from `from` to a result changes. Throws if any of them holds work that is not committed. */
export function* clearedPaths(
  worktree: Worktree,
  from: Snapshot,
  { files, conflicts }: Result,
  action: "checkout" | "merge",
): Task<string[]> {
  const { entries } = worktree.index;
  const changed = differingPaths(from, files).filter((path) => !isSame(entries.get(path), files.get(path)));
  const paths = sortPaths([...changed, ...(conflicts?.keys() ?? [])]);
  requireChangeable(worktree, paths);
  yield* refuseLoss(worktree, changed, from, files, action);
  // git goes on if a conflict leaves the file as it is, and then loses the edits when the merge is given up.
  for (const path of conflicts?.keys() ?? []) {
    if (!changed.includes(path) && (yield* holdsWork(worktree, path, files.get(path))))
      throw refusal(
        `'${path}' would be in conflict, and giving up would lose your changes to it; commit or stash them first`,
      );
  }
  yield* worktree.index.requireWritable();
  return paths;
}

/** Puts a result's files and conflicts at these paths in the index, and saves it. */
export function* stageResult(worktree: Worktree, paths: readonly string[], { files, conflicts }: Result): Task<void> {
  for (const path of paths) {
    const conflict = conflicts?.get(path);
    for (const entry of conflict ?? []) if (entry) yield* worktree.repository.objects.keep(entry.id);
    if (conflict) worktree.index.setConflict(path, conflict);
    else yield* worktree.stage(path, files.get(path));
  }
  yield* worktree.index.save();
}

/** Takes the work tree and the index from `from` to a result, or throws and changes nothing. Other local changes stay. */
export function* checkOutResult(
  worktree: Worktree,
  from: Snapshot,
  result: Result,
  action: "checkout" | "merge" = "merge",
): Task<void> {
  const paths = yield* clearedPaths(worktree, from, result, action);
  const [written, leftOut]: [string[], string[]] = [[], []];
  for (const path of paths) {
    if (result.conflicts?.has(path)) {
      // A conflict needs its file, even in a sparse checkout.
      worktree.index.setSkipped(path, false);
      written.push(path);
    } else if (yield* worktree.leavesOut(path)) leftOut.push(path);
    else written.push(path);
  }
  yield* restorePaths(worktree, written, result.files, { index: false, files: true });
  yield* restorePaths(worktree, leftOut, result.files, { index: true, files: false });
  yield* stageResult(worktree, paths, result);
}

/** The paths at which the index is not as `HEAD` has it. */
export function* stagedPaths(worktree: Worktree): Task<string[]> {
  const { repository, index } = worktree;
  const settled = yield* findStaged(worktree, yield* treeOf(repository, yield* repository.refs.resolve("HEAD")));
  return sortPaths([...settled.map(({ path }) => path), ...index.conflicts.keys()]);
}

/** Whether a tracked file is in conflict, or not as it is staged. A submodule on another commit does not count. */
export function* hasUnstaged(worktree: Worktree): Task<boolean> {
  return (
    worktree.index.conflicts.size > 0 ||
    (yield* findUnstaged(worktree)).some(({ old }) => old?.mode !== modes.submodule)
  );
}

/** Takes back what is staged or in conflict, as `reset --merge` does. Changes that are only in the work tree stay. */
export function* unmerge(worktree: Worktree, target: Snapshot): Task<void> {
  const { index } = worktree;
  const staged = index.snapshot();
  const settled = differingPaths(staged, target).filter((path) => !index.conflicts.has(path));
  const paths = sortPaths([...settled, ...index.conflicts.keys()]);
  requireChangeable(worktree, paths);
  yield* refuseLoss(worktree, settled, staged, target, "merge");
  yield* restorePaths(worktree, paths, target, { index: true, files: true });
}

/** The lines by which git tells of conflicts that keep it from going on. */
export function listUnmerged(
  { index, visibility }: Worktree,
  describe = (path: string) => `${path}: needs merge`,
): string {
  return asLines(sortPaths(index.conflicts.keys()).filter(visibility.isInside).map(describe));
}

/** `activity` is as in `Committing`. */
export function unmergedFailure(activity: string, ending = "Exiting because of an unresolved conflict."): GitFailure {
  return new GitFailure(
    `error: ${activity} is not possible because you have unmerged files.\nhint: Fix them up in the work tree, and then use 'git add/rm <file>'\n` +
      `hint: as appropriate to mark resolution and make a commit.\nfatal: ${ending}`,
    128,
  );
}
