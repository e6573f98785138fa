import type { Task } from "@x/kernel";
import { flag, text } from "@x/utility";
import { diffOptions, hasFormat } from "../diff/options.ts";
import { compareTrees } from "../diff/pairs.ts";
import { DiffReport } from "../diff/report.ts";
import { GitFailure, refusal } from "../failure.ts";
import { treeOf } from "../history/commits.ts";
import { applyStash, dropStash, findStash, pushStash, type Stash, stashRef } from "../history/stashes.ts";
import { abandonStep } from "../operations/giving-up.ts";
import type { Repository } from "../repository/repository.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { printStatus } from "../status/long.ts";
import { defineFamily, defineSubcommand, type Subcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";

const quiet = flag("-q, --quiet", "print nothing");
const kept = "The stash entry is kept in case you need it again.\n";

function saving(action: "push" | "save"): Subcommand {
  return defineSubcommand({
    name: `stash ${action}`,
    summary: "save local changes and undo them",
    usage: action === "push" ? "[OPTION]... [[--] PATH...]" : "[OPTION]... [MESSAGE]",
    notes: "The other actions are list, show, apply, pop, drop and clear.",
    options: {
      message: text("-m, --message=TEXT", "describe the stash"),
      untracked: flag("-u, --include-untracked", "take untracked files too"),
      all: flag("-a, --all", "take untracked and ignored files too"),
      keepIndex: flag("-k, --keep-index", "leave what is staged in place"),
      quiet,
    },
    *run(repository, options, { all }) {
      const message = action === "save" && all.length > 0 ? all.join(" ") : options.message;
      const pathspec = new Pathspec(repository, action === "push" ? all : []);
      const title = yield* pushStash(yield* openWorktree(repository), pathspec, { ...options, message });
      if (title && pathspec.isEverything) yield* abandonStep(repository);
      const outcome = title ? `Saved working directory and index state ${title}` : "No local changes to save";
      if (!options.quiet) yield* repository.process.stdout.write(`${outcome}\n`);
      return 0;
    },
  });
}

function applying(action: "apply" | "pop"): Subcommand {
  return defineSubcommand({
    name: `stash ${action}`,
    summary: action === "pop" ? "apply a stash and drop it" : "apply a stash",
    usage: "[OPTION]... [STASH]",
    options: { restoresIndex: flag("--index", "stage again what was staged"), quiet },
    *run(repository, options, { all }) {
      const { stdout, stderr } = repository.process;
      const stash = yield* pick(repository, all, action === "pop");
      const worktree = yield* openWorktree(repository);
      const wasUnmerged = worktree.index.conflicts.size > 0;
      let isClean = false;
      try {
        const merge = yield* applyStash(worktree, stash.commit, options.restoresIndex);
        isClean = merge.isClean;
        if (!options.quiet || !isClean) yield* stdout.write(asLines(merge.messages));
      } catch (error) {
        if (!(error instanceof GitFailure) || error.status !== 1) throw error;
        yield* stderr.write(`${error.message}\n`);
      }
      if (!options.quiet && !wasUnmerged) yield* printStatus(worktree);
      if (action === "pop") yield* isClean ? discard(repository, stash, options.quiet) : stdout.write(kept);
      return isClean ? 0 : 1;
    },
  });
}

function* pick(repository: Repository, words: readonly string[], mustBeListed: boolean): Task<Stash> {
  if (words.length > 1) throw new GitFailure(`Too many revisions specified: '${words.join("' '")}'`, 1);
  const stash = yield* findStash(repository, words[0]);
  if (mustBeListed && stash.position === undefined) throw refusal(`'${stash.name}' is not a stash reference`);
  return stash;
}

function* discard(repository: Repository, { name, position, commit }: Stash, isQuiet: boolean): Task<void> {
  yield* dropStash(repository, position!);
  if (!isQuiet) yield* repository.process.stdout.write(`Dropped ${name} (${commit.id})\n`);
}

const actions: readonly Subcommand[] = [
  saving("push"),
  saving("save"),
  applying("apply"),
  applying("pop"),
  defineSubcommand({
    name: "stash list",
    summary: "list the stashes",
    usage: "",
    options: {},
    *run({ refs, process }) {
      const entries = yield* refs.readLog(stashRef);
      yield* process.stdout.write(asLines(entries.map(({ message }, position) => `stash@{${position}}: ${message}`)));
      return 0;
    },
  }),
  defineSubcommand({
    name: "stash show",
    summary: "show what a stash changes",
    usage: "[OPTION]... [STASH]",
    options: { ...diffOptions, patch: flag("-p, --patch", "show the patch") },
    *run(repository, options, { all }) {
      const { commit } = yield* pick(repository, all, false);
      const report = new DiffReport(
        repository,
        hasFormat(options) ? options : { ...options, stat: 0 },
        attributeLookup(repository),
      );
      const base = yield* treeOf(repository, commit.parents[0]);
      const pairs = yield* compareTrees(repository.objects, base, commit.tree, visibilityOf(repository).inside);
      yield* report.print(yield* report.refine(pairs), repository.process.stdout);
      return 0;
    },
  }),
  defineSubcommand({
    name: "stash drop",
    summary: "delete a stash",
    usage: "[OPTION]... [STASH]",
    options: { quiet },
    *run(repository, options, { all }) {
      yield* discard(repository, yield* pick(repository, all, true), options.quiet);
      return 0;
    },
  }),
  defineSubcommand({
    name: "stash clear",
    summary: "delete every stash",
    usage: "",
    options: {},
    *run({ refs }, _, { all }) {
      if (all.length > 0) throw refusal("git stash clear with arguments is unimplemented");
      yield* refs.remove(stashRef);
      return 0;
    },
  }),
];

export const stash = defineFamily({ name: "stash", summary: "set local changes aside, and bring them back", actions });
