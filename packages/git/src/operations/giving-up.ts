import type { Task } from "@x/kernel";
import { orFatally } from "../failure.ts";
import { filesOf, resetHead } from "../history/commits.ts";
import type { Repository } from "../repository/repository.ts";
import { unmerge } from "../worktree/merge.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { endAutostash } from "./autostash.ts";
import { forgetStep } from "./state.ts";

/** Gives up a merge, a pick or a revert, and goes to a commit. It refuses to lose changes that are not staged. */
export function* giveUp(repository: Repository, id: string, name = id): Task<void> {
  const undoing = unmerge(yield* openWorktree(repository), yield* filesOf(repository, id));
  yield* orFatally(undoing, `fatal: Could not reset index file to revision '${name}'.`);
  yield* resetHead(repository, id, name);
  yield* forgetStep(repository);
}

/** What moving `HEAD` by other means does to a merge, a pick or a revert. */
export function* abandonStep(repository: Repository): Task<void> {
  yield* forgetStep(repository);
  yield* endAutostash(repository, "MERGE_AUTOSTASH", false);
}
