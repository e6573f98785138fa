import type { Task } from "@x/kernel";
import { refusal } from "../failure.ts";
import { type Commit, filesOf, firstLineOf, moveRef, treeOf, writeCommit } from "../history/commits.ts";
import { signOff, tidyMessage, withConflicts, withTrailer } from "../history/messages.ts";
import { parseTuning } from "../merge/commits.ts";
import { type Merge, mergeSnapshots } from "../merge/trees.ts";
import { emptyTreeId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { differingPaths, writeTree } from "../repository/trees.ts";
import { checkOutResult } from "../worktree/merge.ts";
import type { Worktree } from "../worktree/worktree.ts";

export type PickAction = "cherry-pick" | "revert";

export interface PickSettings {
  /** Which parent of a merge to compare it with, from 1. */
  readonly mainline?: number | undefined;
  readonly recordsOrigin?: boolean;
  readonly signsOff?: boolean;
  readonly tuning: readonly string[];
}

/** A commit's change, or its opposite, once it is in the index and the work tree. */
export interface Picked {
  readonly merge: Merge;
  /** After a conflict, it lists the files in comments. */
  readonly message: string;
  readonly isEmpty: boolean;
}

export function parentToCompare({ id, parents }: Commit, mainline: number | undefined): string | undefined {
  if (parents.length > 1 && mainline === undefined)
    throw refusal(`commit ${id} is a merge but no -m option was given.`);
  if (parents.length > 0 && (mainline ?? 1) > parents.length)
    throw refusal(`commit ${id} does not have parent ${mainline}`);
  return parents[(mainline ?? 1) - 1];
}

/** Merges a commit's change into what is staged, or throws and changes nothing. */
export function* applyPick(
  worktree: Worktree,
  action: PickAction,
  commit: Commit,
  settings: PickSettings,
): Task<Picked> {
  const { repository, index } = worktree;
  const parent = parentToCompare(commit, settings.mainline);
  const label = `${yield* repository.objects.short(commit.id)} (${firstLineOf(commit)})`;
  const before = { files: yield* filesOf(repository, parent), label: parent ? `parent of ${label}` : "(empty tree)" };
  const after = { files: yield* filesOf(repository, commit.id), label };
  const [base, theirs] = action === "revert" ? [after, before] : [before, after];
  const ours = index.snapshot();
  const labels = [base.label, "HEAD", theirs.label] as const;
  const tuning = parseTuning(settings.tuning);
  const merge = yield* mergeSnapshots(repository, [base.files, ours, theirs.files], { ...tuning, labels });
  let message = action === "revert" ? describeRevert(commit, parent) : commit.message;
  if (settings.recordsOrigin) message = withTrailer(tidyMessage(message), `(cherry picked from commit ${commit.id})`);
  if (settings.signsOff) message = yield* signOff(repository, tidyMessage(message));
  yield* checkOutResult(worktree, ours, merge);
  return {
    merge,
    message: merge.isClean ? message : withConflicts(message, merge.conflicts.keys()),
    isEmpty: differingPaths(ours, merge.files).length === 0,
  };
}

function describeRevert(commit: Commit, parent: string | undefined): string {
  const side = commit.parents.length > 1 ? `, reversing\nchanges made to ${parent}` : "";
  return `Revert "${firstLineOf(commit)}"\n\nThis reverts commit ${commit.id}${side}.\n`;
}

/** Commits a clean pick on `HEAD`. `reason` begins the entry in the log. */
export function* commitPick(
  repository: Repository,
  { merge, message }: Picked,
  reason: string,
  author?: Commit["author"],
): Task<string> {
  const head = yield* repository.refs.resolve("HEAD");
  const tree = yield* writeTree(repository.objects, merge.files, yield* treeOf(repository, head));
  const id = yield* writeCommit(repository, { tree, parents: head ? [head] : [], message }, author);
  yield* moveRef(repository, "HEAD", id, `${reason}: ${firstLineOf({ message })}`);
  return id;
}

export function* fastForward(worktree: Worktree, id: string, reason: string): Task<void> {
  const { repository } = worktree;
  const committed = yield* filesOf(repository, yield* repository.refs.resolve("HEAD"));
  yield* checkOutResult(worktree, committed, { files: yield* filesOf(repository, id) });
  yield* moveRef(repository, "HEAD", id, reason);
}

/** Whether a commit changes nothing. */
export function* isEmptyCommit(repository: Repository, { tree, parents }: Commit): Task<boolean> {
  return tree === ((yield* treeOf(repository, parents[0])) ?? emptyTreeId);
}
