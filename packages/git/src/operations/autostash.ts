import type { Task } from "@x/kernel";
import { flag, lastOf } from "@x/utility";
import { GitFailure } from "../failure.ts";
import { moveRef, readCommit } from "../history/commits.ts";
import { applyStash, pushStash, stashRef } from "../history/stashes.ts";
import type { Repository } from "../repository/repository.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { StateFiles } from "./state.ts";

/** The file that names the stash while the operation lasts. */
type AutostashFile = "MERGE_AUTOSTASH" | "rebase-merge/autostash";

export const autostashOption = lastOf({
  yes: flag("--autostash", "stash local changes first, and bring them back afterwards"),
  no: flag("--no-autostash", "do not, whatever the settings say"),
});

export function* wantsAutostash(
  { config }: Repository,
  command: "merge" | "rebase",
  given: "yes" | "no" | undefined,
): Task<boolean> {
  return given ? given === "yes" : yield* config.isOn(`${command}.autoStash`);
}

/** Sets the local changes aside, outside the list of stashes. */
export function* createAutostash(repository: Repository, file: AutostashFile): Task<void> {
  const { objects, process } = repository;
  yield* pushStash(yield* openWorktree(repository), new Pathspec(repository), {
    message: "autostash",
    *record(id) {
      yield* new StateFiles(repository).write(file, `${id}\n`);
      yield* process.stdout.write(`Created autostash: ${yield* objects.short(id)}\n`);
    },
  });
}

/** Brings the changes back. If that is not wanted or does not work, they go on the list of stashes. */
export function* endAutostash(repository: Repository, file: AutostashFile, applies = true): Task<void> {
  const state = new StateFiles(repository);
  const id = yield* state.value(file);
  if (!id) return;
  const isApplied = applies && (yield* tryToApply(repository, id));
  if (!isApplied) yield* moveRef(repository, stashRef, id, "autostash");
  yield* state.remove(file);
  const event = applies ? "Applying autostash resulted in conflicts." : "Autostash exists; creating a new stash entry.";
  const advice = 'Your changes are safe in the stash.\nYou can run "git stash pop" or "git stash drop" at any time.';
  yield* repository.process.stderr.write(isApplied ? "Applied autostash.\n" : `${event}\n${advice}\n`);
}

function* tryToApply(repository: Repository, id: string): Task<boolean> {
  try {
    return (yield* applyStash(yield* openWorktree(repository), yield* readCommit(repository, id), false)).isClean;
  } catch (error) {
    if (error instanceof GitFailure) return false;
    throw error;
  }
}
