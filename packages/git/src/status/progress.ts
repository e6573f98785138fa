import type { Task } from "@x/kernel";
import { counted } from "@x/utility";
import { findCommit } from "../history/revisions.ts";
import { pickHeads, rebasedHead, StateFiles, sequencedAction, unfinishedOperation } from "../operations/state.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";

/** What `git status` says of an operation that is not finished. */
export interface Progress {
  /** In place of the line that names the branch. */
  readonly heading?: string | undefined;
  readonly lines: readonly string[];
  /** Whether the next commit concludes a merge. */
  readonly isMerging: boolean;
  /** Whether it concludes a merge or a pick, from which nothing should be unstaged. */
  readonly isConcluding: boolean;
}

export function* describeProgress(repository: Repository, hasConflicts: boolean): Task<Progress | undefined> {
  const operation = yield* unfinishedOperation(repository);
  if (!operation) return undefined;
  const state = new StateFiles(repository);
  const onto = (yield* state.value("rebase-merge/onto")) ?? (yield* state.value("rebase-apply/onto"));
  const isListed = yield* state.has("rebase-merge/interactive");
  const base = onto && (yield* repository.objects.short(onto));
  const lines = isListed ? yield* describeList(repository) : [];
  if (operation === "merge") lines.push(...(isListed ? [""] : []), ...describeMerge(hasConflicts));
  else if (operation === "am")
    lines.push("You are in the middle of an am session, which only real git can go on with.");
  else if (operation === "rebase") lines.push(...(yield* describeRebase(repository, base, hasConflicts)));
  else lines.push(...(yield* describePick(repository, operation, hasConflicts)));
  return {
    heading:
      base && operation !== "am" ? `${isListed ? "interactive " : ""}rebase in progress; onto ${base}` : undefined,
    lines: [...lines, ""],
    isMerging: operation === "merge",
    isConcluding: operation === "merge" || (yield* state.has("CHERRY_PICK_HEAD")),
  };
}

function describeMerge(hasConflicts: boolean): string[] {
  return hasConflicts
    ? [
        "You have unmerged paths.",
        '  (fix conflicts and run "git commit")',
        '  (use "git merge --abort" to abort the merge)',
      ]
    : ["All conflicts fixed but you are still merging.", '  (use "git commit" to conclude merge)'];
}

function* describePick(repository: Repository, action: keyof typeof pickHeads, hasConflicts: boolean): Task<string[]> {
  const id =
    (yield* sequencedAction(repository)) === action ? undefined : yield* repository.refs.resolve(pickHeads[action]);
  const resume = `"git ${action} --continue"`;
  return [
    id
      ? `You are currently ${action}ing commit ${yield* repository.objects.short(id)}.`
      : `${action === "revert" ? "Revert" : "Cherry-pick"} currently in progress.`,
    `  (${hasConflicts ? `fix conflicts and run ${resume}` : id ? `all conflicts fixed: run ${resume}` : `run ${resume} to continue`})`,
    `  (use "git ${action} --skip" to skip this patch)`,
    `  (use "git ${action} --abort" to cancel the ${action} operation)`,
  ];
}

function* describeRebase(repository: Repository, base: string | undefined, hasConflicts: boolean): Task<string[]> {
  const state = new StateFiles(repository);
  const name = yield* rebasedHead(repository);
  const what = name?.startsWith("refs/") ? `rebasing branch '${shortenRef(name)}' on '${base}'` : undefined;
  const title = `You are currently ${what ?? "rebasing"}.`;
  if (hasConflicts) {
    return [
      title,
      '  (fix conflicts and then run "git rebase --continue")',
      '  (use "git rebase --skip" to skip this patch)',
      '  (use "git rebase --abort" to check out the original branch)',
    ];
  }
  if ((yield* state.has("MERGE_MSG")) || (yield* state.has("rebase-apply")))
    return [title, '  (all conflicts fixed: run "git rebase --continue")'];
  return [
    `You are currently editing a commit ${what ? `while ${what}` : "during a rebase"}.`,
    '  (use "git commit --amend" to amend the current commit)',
    '  (use "git rebase --continue" once you are satisfied with your changes)',
  ];
}

/** The last two steps of a rebase, and the next two. */
function* describeList(repository: Repository): Task<string[]> {
  const folder = new StateFiles(repository, "rebase-merge");
  const [done, todo] = [yield* folder.lines("done"), yield* folder.lines("git-rebase-todo")];
  function* show(steps: readonly string[]): Task<string[]> {
    const rows: string[] = [];
    for (const step of steps) {
      const written = /^\w+ ([0-9a-f]{4,40})\b/.exec(step)?.[1];
      const id = written && (yield* findCommit(repository, written));
      rows.push(`   ${id ? step.replace(written, yield* repository.objects.short(id)) : step}`);
    }
    return rows;
  }
  const noun = ({ length }: readonly string[]): string => (length === 1 ? "command" : "commands");
  const place = repository.gitDirectory.replace(`${repository.root}/.git`, ".git");
  return [
    done.length === 0 ? "No commands done." : `Last ${noun(done)} done (${counted(done.length, "command")} done):`,
    ...(yield* show(done.slice(-2))),
    ...(done.length > 2 ? [`  (see more in file ${place}/rebase-merge/done)`] : []),
    todo.length === 0
      ? "No commands remaining."
      : `Next ${noun(todo)} to do (${counted(todo.length, "remaining command")}):`,
    ...(yield* show(todo.slice(0, 2))),
    ...(todo.length > 0 ? ['  (use "git rebase --edit-todo" to view and edit)'] : []),
  ];
}
