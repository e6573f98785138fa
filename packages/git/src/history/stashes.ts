import type { Task } from "@x/kernel";
import { fatal, GitFailure, refusal } from "../failure.ts";
import { parseTuning } from "../merge/commits.ts";
import { type Merge, mergeSnapshots } from "../merge/trees.ts";
import { noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { isIntent } from "../repository/staging.ts";
import { differingPaths, type Entry, isSame, type Snapshot, sortPaths, writeTree } from "../repository/trees.ts";
import { restorePaths } from "../worktree/checkout.ts";
import { clearedPaths, listUnmerged, requireChangeable, stageResult } from "../worktree/merge.ts";
import { type Pathspec, requireKnown } from "../worktree/paths.ts";
import { findUntracked } from "../worktree/untracked.ts";
import type { Worktree } from "../worktree/worktree.ts";
import {
  type Commit,
  describeCommit,
  filesOf,
  moveRef,
  readCommit,
  resetHead,
  treeOf,
  writeCommit,
} from "./commits.ts";
import { findCommit } from "./revisions.ts";

export const stashRef = "refs/stash";

/** A stash's commit holds the work tree. Its parents are where it was made, the index, and any untracked files. */
export interface Stash {
  readonly name: string;
  readonly commit: Commit;
  /** In the list, if it was named by that. */
  readonly position: number | undefined;
}

export function* findStash(repository: Repository, word: string | undefined): Task<Stash> {
  if (word === undefined && !(yield* repository.refs.resolve(stashRef)))
    throw new GitFailure("No stash entries found.", 1);
  const name = word === undefined || /^\d+$/.test(word) ? `${stashRef}@{${word ?? 0}}` : word;
  const id = yield* findCommit(repository, name);
  if (!id) throw refusal(`${name} is not a valid reference`);
  const commit = yield* readCommit(repository, id);
  if (commit.parents.length < 2) throw fatal(`'${name}' is not a stash-like commit`);
  const digits = /^(?:refs\/)?stash@\{(\d+)\}$/.exec(name)?.[1];
  return { name, commit, position: digits === undefined ? undefined : Number(digits) };
}

export interface PushSettings {
  readonly message: string | undefined;
  readonly untracked?: boolean;
  readonly all?: boolean;
  readonly keepIndex?: boolean;
  /** Keeps the stash's id somewhere other than in the list. */
  record?(id: string): Task<void>;
}

/** Saves the local changes and undoes them. Gives the stash's title, or `undefined` if there were none. */
export function* pushStash(worktree: Worktree, pathspec: Pathspec, settings: PushSettings): Task<string | undefined> {
  const { repository, index, visibility } = worktree;
  const { objects } = repository;
  const head = yield* repository.refs.head();
  if (!head.id) throw new GitFailure("You do not have the initial commit yet", 1);
  yield* requireSettled(worktree, "cannot stash while there are unmerged files");
  const committed = yield* filesOf(repository, head.id);
  // What is staged for a file that cannot be undone in the work tree stays staged, and out of the stash.
  const staged = visibility.keeping(committed, index.snapshot(), visibility.isHidden);
  if ([...index.entries].some(([path, entry]) => isIntent(entry) && !visibility.isHidden(path)))
    throw refusal("cannot stash files that were added with -N; add them or reset them first");
  const untracked = new Map<string, Entry>();
  if (settings.untracked || settings.all) {
    for (const path of (yield* findUntracked(worktree, pathspec, { ignored: settings.all ? "disregard" : "skip" }))
      .others) {
      const entry = path.endsWith("/") || visibility.isBlocked(path) ? undefined : yield* worktree.entry(path);
      if (entry) untracked.set(path, entry);
    }
  } else requireKnown(pathspec, index.paths());
  const isStashed = (path: string): boolean =>
    pathspec.matches(path) && isSame(index.entries.get(path), staged.get(path));
  const paths = sortPaths([...committed.keys(), ...staged.keys()]).filter(isStashed);
  const files = new Map(staged);
  for (const path of paths) {
    const entry = yield* worktree.entry(path);
    if (entry) files.set(path, entry);
    else files.delete(path);
  }
  const isChanged = [staged, files].some((side) => differingPaths(committed, side).some(pathspec.matches));
  if (!isChanged && untracked.size === 0) return undefined;

  yield* index.requireWritable();
  const base = yield* treeOf(repository, head.id);
  function* store(snapshot: Snapshot, parents: readonly string[], message: string): Task<string> {
    for (const { id } of snapshot.values()) yield* objects.keep(id);
    return yield* writeCommit(repository, { tree: yield* writeTree(objects, snapshot, base), parents, message });
  }
  const branch = head.branch ?? "(no branch)";
  const place = `on ${branch}: ${yield* describeCommit(repository, head.id)}`;
  const title = settings.message ? `On ${branch}: ${settings.message}` : `WIP ${place}`;
  const parents = [head.id, yield* store(staged, [head.id], `index ${place}\n`)];
  if (untracked.size > 0) parents.push(yield* store(untracked, [], `untracked files ${place}\n`));
  const id = yield* store(files, parents, title);
  yield* settings.record?.(id) ?? moveRef(repository, stashRef, id, title);
  for (const path of untracked.keys()) yield* worktree.put(path, undefined);
  yield* restorePaths(worktree, paths, settings.keepIndex ? staged : committed, { index: true, files: true });
  if (pathspec.isEverything && !settings.record) yield* resetHead(repository, head.id, "HEAD");
  return title;
}

function* requireSettled(worktree: Worktree, problem: string): Task<void> {
  if (worktree.index.conflicts.size === 0) return;
  yield* worktree.repository.process.stdout.write(listUnmerged(worktree));
  throw refusal(problem);
}

/** Changes nothing if local work is in the way. */
export function* applyStash(
  worktree: Worktree,
  commit: Commit,
  restoresIndex: boolean,
): Task<Pick<Merge, "isClean" | "messages">> {
  const { repository, index } = worktree;
  yield* requireSettled(worktree, "cannot apply a stash while there are unmerged files");
  const settings = {
    ...parseTuning(),
    labels: ["Stash base", "Updated upstream", "Stashed changes"] as const,
  };
  const [base, ours, stashed] = [
    yield* filesOf(repository, commit.parents[0]),
    index.snapshot(),
    yield* filesOf(repository, commit.id),
  ];
  const merge = yield* mergeSnapshots(repository, [base, ours, stashed], settings);
  const staged = restoresIndex
    ? yield* mergeSnapshots(repository, [base, ours, yield* filesOf(repository, commit.parents[1])], settings)
    : undefined;
  if (staged?.isClean === false) throw refusal("conflicts in index. Try without --index.");
  const restaged = differingPaths(ours, staged?.files ?? ours);
  const untracked = yield* filesOf(repository, commit.parents[2]);
  requireChangeable(worktree, [...restaged, ...untracked.keys()]);
  for (const path of untracked.keys()) {
    if (yield* worktree.stat(path))
      throw new GitFailure(
        `${path} already exists, no checkout\nerror: could not restore untracked files from stash`,
        1,
      );
  }
  const arriving = new Map([...merge.files, ...untracked]);
  const touched = yield* clearedPaths(worktree, ours, { ...merge, files: arriving }, "merge");
  yield* restorePaths(worktree, touched, arriving, { index: false, files: true });
  const paths = touched.filter((path) => !untracked.has(path));
  if (!merge.isClean) yield* stageResult(worktree, paths, merge);
  else if (staged) yield* stageResult(worktree, restaged, staged);
  else
    yield* stageResult(
      worktree,
      paths.filter((path) => !ours.has(path)),
      merge,
    );
  const head = restaged.length > 0 ? yield* repository.refs.resolve("HEAD") : undefined;
  if (head) yield* resetHead(repository, head, "HEAD");
  return {
    isClean: merge.isClean,
    messages: differingPaths(base, stashed).length === 0 ? ["Already up to date."] : merge.messages,
  };
}

export function* dropStash({ refs }: Repository, position: number): Task<void> {
  const entries = (yield* refs.readLog(stashRef)).toSpliced(position, 1);
  if (entries.length === 0) return yield* refs.remove(stashRef);
  // Each line starts with the value before it.
  const chained = entries.map((entry, index) => ({
    ...entry,
    line: (entries[index + 1]?.id ?? noId) + entry.line.slice(noId.length),
  }));
  yield* refs.writeLog(stashRef, chained);
  yield* refs.write(stashRef, entries[0]!.id);
}
