import type { Task } from "@x/kernel";
import { counted, flag, lastOf } from "@x/utility";
import { findUnstaged } from "../diff/local.ts";
import { fatal, orFatally } from "../failure.ts";
import { describeCommit, filesOf, resetHead } from "../history/commits.ts";
import { filesAt, requireObject, splitRevisions } from "../history/revisions.ts";
import { abandonStep } from "../operations/giving-up.ts";
import { StateFiles } from "../operations/state.ts";
import type { Repository } from "../repository/repository.ts";
import { differingPaths, type Snapshot, sortPaths } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { resetTo, restorePaths, switchFiles } from "../worktree/checkout.ts";
import { unmerge } from "../worktree/merge.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

export const reset = defineSubcommand({
  name: "reset",
  summary: "move the branch, or unstage files",
  usage: ["[--soft | --mixed | --hard | --merge | --keep] [COMMIT]", "[COMMIT] [--] PATH..."],
  options: {
    mode: lastOf(
      {
        soft: flag("--soft", "move only the branch"),
        mixed: flag("--mixed", "reset the index too, which is the default"),
        hard: flag("--hard", "reset the index and the work tree too"),
        merge: flag("--merge", "take back what is staged or in conflict, and keep other changes"),
        keep: flag("--keep", "as --hard, but keep local changes, and refuse if one is in the way"),
      },
      { default: "mixed" },
    ),
    quiet: flag("-q, --quiet", "print nothing"),
  },
  *run(repository, { mode, quiet }, { words, paths: afterDashes }) {
    const { refs, process } = repository;
    // `HEAD` is understood even before the first commit.
    const named = words[0] === "HEAD" ? ["HEAD"] : [];
    // Only the first word may be a revision.
    const split = yield* splitRevisions(repository, { words: words.slice(named.length, 1), paths: afterDashes });
    const [revision = "HEAD", ...rest] = [...named, ...split.revisions];
    const paths = [...rest, ...split.paths, ...words.slice(1)];
    if (paths.length > 0 && mode !== "mixed") throw fatal(`Cannot do ${mode} reset with paths.`);
    const head = yield* refs.resolve("HEAD");
    const id = revision === "HEAD" || paths.length > 0 ? head : yield* requireObject(repository, revision, "commit");
    const worktree = yield* openWorktree(repository);
    if (mode === "soft" || mode === "keep") {
      if (worktree.index.conflicts.size > 0 || (yield* new StateFiles(repository).has("MERGE_HEAD")))
        throw fatal(`Cannot do a ${mode} reset in the middle of a merge.`);
    }
    const target =
      mode === "soft"
        ? new Map()
        : yield* revision === "HEAD" ? filesOf(repository, head) : filesAt(repository, revision);
    if (paths.length > 0) {
      const known = sortPaths([...worktree.index.paths(), ...target.keys()]);
      const chosen = known.filter(new Pathspec(repository, paths).matches);
      yield* restorePaths(worktree, chosen, target, { index: true, files: false });
    } else {
      yield* orFatally(
        resetFiles(worktree, head, target, mode),
        `fatal: Could not reset index file to revision '${revision}'.`,
      );
      if (mode === "soft" || mode === "mixed") yield* warnOfOutside(repository, head, id);
      if (id) yield* resetHead(repository, id, revision);
      yield* abandonStep(repository);
    }
    if (quiet) return 0;
    if (mode === "hard" && id) yield* process.stdout.write(`HEAD is now at ${yield* describeCommit(repository, id)}\n`);
    const rows =
      mode === "mixed" ? (yield* findUnstaged(worktree)).map(({ status, path }) => `${status}\t${path}`) : [];
    if (rows.length > 0) yield* process.stdout.write(asLines(["Unstaged changes after reset:", ...rows]));
    return 0;
  },
});

function* resetFiles(worktree: Worktree, head: string | undefined, target: Snapshot, mode: string): Task<void> {
  if (mode === "merge") return yield* unmerge(worktree, target);
  if (mode === "keep") yield* switchFiles(worktree, yield* filesOf(worktree.repository, head), target);
  if (mode !== "soft") yield* resetTo(worktree, head, target, mode === "hard");
}

function* warnOfOutside(repository: Repository, from: string | undefined, to: string | undefined): Task<void> {
  const visibility = visibilityOf(repository);
  if (visibility.scope === "" || from === to) return;
  const changed = differingPaths(yield* filesOf(repository, from), yield* filesOf(repository, to));
  const { length } = changed.filter(visibility.isOutside);
  if (length === 0) return;
  yield* repository.process.stderr.write(
    `warning: this leaves uncommitted changes to ${counted(length, "file")} ${visibility.describeOutside()}\n` +
      "hint: This git cannot commit them. To go back, run 'git reset ORIG_HEAD'.\n",
  );
}
