import type { Task } from "@x/kernel";
import { findStaged, findUnstaged } from "../diff/local.ts";
import { type Pair, type Quote, quotingOf } from "../diff/pairs.ts";
import { findRenames } from "../diff/renames.ts";
import { describeDetached, type Tracking, trackingOf } from "../history/branches.ts";
import { treeOf } from "../history/commits.ts";
import type { Head } from "../repository/refs.ts";
import type { Conflict } from "../repository/staging.ts";
import { type Entry, sortPaths } from "../repository/trees.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec } from "../worktree/paths.ts";
import { findUntracked } from "../worktree/untracked.ts";
import type { Worktree } from "../worktree/worktree.ts";
import { describeProgress, type Progress } from "./progress.ts";

interface Unmerged {
  readonly path: string;
  /** The two letters of the short form. */
  readonly code: string;
  readonly stages: Conflict;
  readonly file: Entry | undefined;
}

export interface Status {
  readonly head: Head;
  readonly detached: string | undefined;
  readonly tracking: Tracking | undefined;
  readonly progress: Progress | undefined;
  readonly staged: readonly Pair[];
  readonly unstaged: readonly Pair[];

  readonly unmerged: readonly Unmerged[];
  /** `undefined` if they were not looked for. */
  readonly untracked: readonly string[] | undefined;
  readonly ignored: readonly string[];
  readonly quote: Quote;
}

export interface SurveySettings {
  readonly pathspec?: Pathspec;
  readonly untracked?: string | undefined;
  readonly ignored?: boolean;
  readonly noRenames?: boolean;
}

/** By which of the base (1), ours (2) and theirs (4) the index has. */
const conflictCodes = ["", "DD", "AU", "UD", "UA", "DU", "AA", "UU"];

export function* surveyStatus(worktree: Worktree, settings: SurveySettings = {}): Task<Status> {
  const { repository, index } = worktree;
  const { pathspec = new Pathspec(repository), noRenames } = settings;
  const untracked = settings.untracked ?? (yield* repository.config.get("status.showUntrackedFiles"));
  const head = yield* repository.refs.head();
  const staged = yield* findStaged(worktree, yield* treeOf(repository, head.id), pathspec);
  const overview = new Overview(worktree);
  const unstaged = yield* findUnstaged(worktree, pathspec, overview);
  const search = { collapse: untracked !== "all", ignored: settings.ignored ? "list" : "skip" } as const;
  const found = untracked === "no" ? undefined : yield* findUntracked(worktree, pathspec, search, overview);
  const unmerged: Unmerged[] = [];
  for (const path of sortPaths(index.conflicts.keys()).filter(pathspec.matches)) {
    const stages = index.conflicts.get(path)!;
    const present = stages.reduce((bits, entry, stage) => bits + (entry ? 1 << stage : 0), 0);
    unmerged.push({ path, code: conflictCodes[present]!, stages, file: yield* worktree.entry(path) });
  }
  return {
    head,
    detached: head.branch === undefined && head.id ? yield* describeDetached(repository, head.id) : undefined,
    tracking: yield* trackingOf(repository, head.branch),
    progress: yield* describeProgress(repository, unmerged.length > 0),
    staged: noRenames ? staged : yield* findRenames(repository, staged),
    unstaged: noRenames ? unstaged : yield* findRenames(repository, unstaged),
    unmerged,
    untracked: found?.others,
    ignored: found?.ignored ?? [],
    quote: yield* quotingOf(repository),
  };
}

/** What is staged and what is not for each changed path, in order. */
export function changesByPath({ staged, unstaged }: Status): Map<string, (Pair | undefined)[]> {
  const sides = [staged, unstaged].map((pairs) => new Map(pairs.map((pair) => [pair.path, pair])));
  const paths = sortPaths(sides.flatMap((side) => [...side.keys()]));
  return new Map(paths.map((path) => [path, sides.map((side) => side.get(path))]));
}
