import type { Task } from "@x/kernel";
import { choice, flag, lastOf, type OptionValues } from "@x/utility";
import { fatal, GitFailure, orFatally, refusal } from "../failure.ts";
import { filesOf, moveRef, treeOf, writeCommit } from "../history/commits.ts";
import { independent, mergeBases } from "../history/merge-bases.ts";
import { readWording, signOff, tidyMessage, withConflicts, wordingOptions } from "../history/messages.ts";
import { joinBases, parseTuning, tuningOption } from "../merge/commits.ts";
import { describeMerge, describeSquash } from "../merge/message.ts";
import { type Merge, mergeSnapshots } from "../merge/trees.ts";
import type { Repository } from "../repository/repository.ts";
import { writeTree } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import { checkOutResult, stagedPaths } from "../worktree/merge.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { autostashOption, createAutostash, endAutostash, wantsAutostash } from "./autostash.ts";
import { committerOptions, printChanges, requireUnsigned } from "./committing.ts";
import { forgetMerge, StateFiles } from "./state.ts";

export const mergeOptions = {
  ...wordingOptions,
  forward: lastOf({
    true: flag("--ff", "only move the branch if that is enough, which is the default"),
    false: flag("--no-ff", "always make a commit"),
    only: flag("--ff-only", "refuse unless moving the branch is enough"),
  }),
  commits: lastOf({ yes: flag("--commit", "the default"), no: flag("--no-commit", "stop before committing") }),
  squash: flag("--squash", "stage the changes, for a commit that is no merge"),
  strategy: choice("-s, --strategy=NAME", "ort, or ours to keep every file as it is", ["ort", "recursive", "ours"], {
    default: "ort",
  }),
  tuning: tuningOption,
  allowsUnrelated: flag("--allow-unrelated-histories", "merge even with no common ancestor"),
  autostash: autostashOption,
  signsOff: flag("--signoff", "add a Signed-off-by line"),
  stat: lastOf({ yes: flag("--stat", "the default"), no: flag("-n, --no-stat", "do not sum up the changes") }),
  quiet: flag("-q, --quiet", "print less"),
  noVerify: flag("--no-verify", "the default: hooks never run"),
  ...committerOptions,
};

type Settings = OptionValues<typeof mergeOptions>;

/** What is merged into `HEAD`. */
export interface Incoming {
  readonly id: string;
  /** As it was written. */
  readonly name: string;
}

interface Merging extends Settings {
  readonly head: string;
  readonly other: Incoming;
  readonly bases: readonly string[];
}

export function* mergeInto(repository: Repository, head: string, other: Incoming, given: Settings): Task<number> {
  const { refs, config, process } = repository;
  const forward =
    given.forward ?? (given.squash ? undefined : (yield* config.get("merge.ff"))?.match(/^(false|only)$/)?.[0]);
  const bases = yield* mergeBases(repository, head, [other.id]);
  const merging = { ...given, forward: forward as Settings["forward"], head, other, bases };
  yield* refs.write("ORIG_HEAD", head);
  if (bases.length === 0 && !given.allowsUnrelated) throw fatal("refusing to merge unrelated histories");
  if (bases[0] === other.id) {
    if (!given.quiet) yield* process.stdout.write(`Already up to date.${given.squash ? " (nothing to squash)" : ""}\n`);
    yield* forgetMerge(repository);
    return 0;
  }
  const isAhead = bases[0] === head && forward !== "false" && given.strategy !== "ours";
  if (forward === "only" && !isAhead) throw fatal("Not possible to fast-forward, aborting.");
  try {
    return yield* isAhead ? moveAhead(repository, merging) : mergeCommits(repository, merging);
  } catch (error) {
    if (error instanceof GitFailure) yield* endAutostash(repository, "MERGE_AUTOSTASH");
    throw error;
  }
}

function* stashIfWanted(repository: Repository, { autostash }: Settings): Task<void> {
  if (yield* wantsAutostash(repository, "merge", autostash)) yield* createAutostash(repository, "MERGE_AUTOSTASH");
}

function* moveAhead(repository: Repository, merging: Merging): Task<number> {
  const { objects, process } = repository;
  const { head, other, messages, file } = merging;
  if (!merging.quiet)
    yield* process.stdout.write(`Updating ${yield* objects.short(head)}..${yield* objects.short(other.id)}\n`);
  yield* stashIfWanted(repository, merging);
  const files = yield* filesOf(repository, other.id);
  yield* checkOutResult(yield* openWorktree(repository), yield* filesOf(repository, head), { files });
  const note = messages.length > 0 || file !== undefined ? " (no commit created; -m option ignored)" : "";
  return yield* conclude(repository, merging, other.id, `Fast-forward${note}`);
}

function* mergeCommits(repository: Repository, merging: Merging): Task<number> {
  const { process, objects } = repository;
  const { head, other, squash, strategy } = merging;
  const commits = merging.commits !== "no" && !squash;
  const written = (yield* readWording(repository, merging)) ?? (yield* describeMerge(repository, other.name));
  const tidy = tidyMessage(written);
  if (commits && tidy === "") throw refusal("Empty commit message.");
  if (commits) yield* requireUnsigned(repository, merging.noSign);
  yield* stashIfWanted(repository, merging);
  const merge = yield* orFatally(mergeFiles(repository, merging), `Merge with strategy ${strategy} failed.`, 2);
  yield* process.stdout.write(asLines(merge.messages));
  if (merge.isClean && commits) {
    const tree = yield* writeTree(objects, merge.files, yield* treeOf(repository, head));
    const parents = merging.forward === "false" ? [head, other.id] : yield* independent(repository, [head, other.id]);
    const message = merging.signsOff ? yield* signOff(repository, tidy) : tidy;
    const id = yield* writeCommit(repository, { tree, parents, message });
    return yield* conclude(repository, merging, id, `Merge made by the '${strategy}' strategy.`);
  }

  const state = new StateFiles(repository);
  const message = squash ? "" : `${written.replace(/\n$/, "")}\n`;
  if (squash) yield* prepareSquash(repository, merging);
  else {
    yield* state.write("MERGE_HEAD", `${other.id}\n`);
    yield* state.write("MERGE_MODE", merging.forward === "false" ? "no-ff" : "");
  }
  if (!merge.isClean || !squash)
    yield* state.write("MERGE_MSG", merge.isClean ? message : withConflicts(message, merge.conflicts.keys()));
  if (merge.isClean) yield* process.stderr.write("Automatic merge went well; stopped before committing as requested\n");
  else yield* process.stdout.write("Automatic merge failed; fix conflicts and then commit the result.\n");
  if (yield* wantsAutostash(repository, "merge", merging.autostash))
    yield* process.stdout.write("When finished, apply stashed changes with `git stash pop`\n");
  return merge.isClean ? 0 : 1;
}

function* mergeFiles(repository: Repository, merging: Merging): Task<Merge> {
  const worktree = yield* openWorktree(repository);
  const staged = yield* stagedPaths(worktree);
  worktree.visibility.requireInside(staged);
  if (staged.length > 0)
    throw refusal(`Your local changes to the following files would be overwritten by merge:\n  ${staged.join(" ")}`);
  const ours = worktree.index.snapshot();
  if (merging.strategy === "ours") return { files: ours, conflicts: new Map(), isClean: true, messages: [] };
  const tuning = parseTuning(merging.tuning);
  const base = yield* joinBases(repository, merging.bases, tuning);
  const sides = [base.files, ours, yield* filesOf(repository, merging.other.id)] as const;
  const merge = yield* mergeSnapshots(repository, sides, {
    ...tuning,
    labels: [base.label, "HEAD", merging.other.name],
  });
  yield* checkOutResult(worktree, ours, merge);
  return merge;
}

function* prepareSquash(repository: Repository, { head, other }: Merging): Task<void> {
  yield* repository.process.stdout.write("Squash commit -- not updating HEAD\n");
  yield* new StateFiles(repository).write("SQUASH_MSG", yield* describeSquash(repository, head, other.id));
}

function* conclude(repository: Repository, merging: Merging, id: string, outcome: string): Task<number> {
  const { head, other, quiet } = merging;
  if (!quiet) yield* repository.process.stdout.write(`${outcome}\n`);
  yield* merging.squash
    ? prepareSquash(repository, merging)
    : moveRef(repository, "HEAD", id, `merge ${other.name}: ${outcome}`);
  if (!quiet && merging.stat !== "no") yield* printChanges(repository, head, id, { stat: 0 });
  yield* forgetMerge(repository);
  yield* endAutostash(repository, "MERGE_AUTOSTASH");
  return 0;
}
