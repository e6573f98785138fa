import type { Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, modes, readTree } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { CommitQueue } from "./walk.ts";

/**
 * A path at which the index or the history of `tips` has a blob or a tree, and at which a script may see it. An id
 * alone does not tell whose content it is, so an object that has no such path is refused.
 */
export function* requireVisiblePath(repository: Repository, id: string, tips: readonly string[]): Task<string> {
  const visibility = visibilityOf(repository);
  const isSought = (entry: Entry): boolean =>
    entry.id === id && entry.mode !== modes.tree && entry.mode !== modes.submodule;
  const { index } = yield* openWorktree(repository);
  const staged = index.rows().find((row) => isSought(row) && !visibility.isHidden(row.path));
  if (staged) return staged.path;
  const seen = new Set<string>();
  const queue = new CommitQueue(repository);
  yield* queue.add(tips);
  for (let commit = queue.take(); commit; commit = queue.take()) {
    const pending = [{ directory: "", tree: commit.tree }];
    for (const { directory, tree } of pending) {
      if (tree === id) return directory;
      if (seen.has(tree + directory)) continue;
      repository.process.budget.require("maxArrayElements", seen.add(tree + directory).size);
      for (const [name, entry] of yield* readTree(repository.objects, tree)) {
        const path = directory === "" ? name : `${directory}/${name}`;
        if (entry.mode === modes.tree && visibility.reaches(path)) pending.push({ directory: path, tree: entry.id });
        else if (isSought(entry) && !visibility.isHidden(path)) return path;
      }
    }
    yield* queue.add(commit.parents);
  }
  throw fatal(`object ${id} is withheld, since no file that may be read is known to have it; name it as COMMIT:PATH`);
}
