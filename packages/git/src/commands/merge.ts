import type { Task } from "@x/kernel";
import { flag, lastOf, UsageFailure } from "@x/utility";
import { fatal, GitFailure, orFatally } from "../failure.ts";
import { findCommit, upstreamOf } from "../history/revisions.ts";
import { parseTuning } from "../merge/commits.ts";
import { endAutostash } from "../operations/autostash.ts";
import { makeCommit } from "../operations/committing.ts";
import { giveUp } from "../operations/giving-up.ts";
import { mergeInto, mergeOptions } from "../operations/merging.ts";
import { fastForward } from "../operations/picking.ts";
import { forgetMerge, StateFiles } from "../operations/state.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";
import { unmergedFailure } from "../worktree/merge.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const merge = defineSubcommand({
  name: "merge",
  summary: "join another history to this one",
  usage: ["[OPTION]... [COMMIT]", "--continue | --abort | --quit"],
  options: {
    step: lastOf({
      resume: flag("--continue", "commit the merge, once its conflicts are resolved"),
      abort: flag("--abort", "go back to before the merge"),
      quit: flag("--quit", "forget the merge, and leave the files as they are"),
    }),
    ...mergeOptions,
  },
  *run(repository, options, { all }) {
    if (options.step && all.length > 0) throw new UsageFailure("--continue, --abort and --quit take no commit");
    if (options.step) return yield* goOn(repository, options.step, options.noSign);
    const worktree = yield* openWorktree(repository);
    if (worktree.index.conflicts.size > 0) throw unmergedFailure("Merging");
    for (const [name, file] of Object.entries({ merge: "MERGE_HEAD", "cherry-pick": "CHERRY_PICK_HEAD" })) {
      if (yield* new StateFiles(repository).has(file))
        throw fatal(
          `You have not concluded your ${name} (${file} exists).\nPlease, commit your changes before you merge.`,
        );
    }
    if (options.squash && (options.forward === "false" || options.commits === "yes"))
      throw fatal("'--squash' cannot be used with '--no-ff' or '--commit'");
    if (all.length > 1) throw fatal("merging several commits at once is not supported; merge them one at a time");
    parseTuning(options.tuning);
    const head = yield* repository.refs.head();
    const name = all[0] === "-" ? "@{-1}" : (all[0] ?? (yield* upstreamOf(repository, head.branch)));
    if (name === undefined) throw fatal(head.branch ? "No remote for the current branch." : "No current branch.");
    const id = yield* findCommit(repository, name);
    if (!id) throw new GitFailure(`merge: ${name} - not something we can merge`, 1);
    if (head.id) return yield* mergeInto(repository, head.id, { id, name }, options);
    if (options.squash || options.forward === "false") throw fatal("only a fast-forward can go into an empty head");
    yield* orFatally(fastForward(worktree, id, "initial pull"), "fatal: read-tree failed");
    return 0;
  },
});

function* goOn(repository: Repository, step: "resume" | "abort" | "quit", noSign: boolean): Task<number> {
  if (step !== "quit" && !(yield* new StateFiles(repository).has("MERGE_HEAD")))
    throw fatal(`There is no merge ${step === "abort" ? "to abort" : "in progress"} (MERGE_HEAD missing).`);
  if (step === "resume") return yield* makeCommit(repository, { noSign });
  yield* step === "abort"
    ? giveUp(repository, (yield* repository.refs.resolve("HEAD"))!, "HEAD")
    : forgetMerge(repository);
  yield* endAutostash(repository, "MERGE_AUTOSTASH", step === "abort");
  return 0;
}
