import { ancestorsOf, compareText, type Task, turn } from "@x/kernel";
import { isIntent } from "../repository/staging.ts";
import { allPaths, type Entry, entryAt, isSame, modes, type PathFilter, readTree } from "../repository/trees.ts";
import { Overview } from "../worktree/overview.ts";
import type { Worktree } from "../worktree/worktree.ts";
import { compareSnapshots, compareTrees, type Pair, pairOf } from "./pairs.ts";

/** How the index differs from a tree, conflicts aside. A directory that the index knows to be the same is not read. */
export function* findStaged(
  { repository, index }: Worktree,
  tree: string | undefined,
  filter = allPaths,
): Task<Pair[]> {
  const { objects } = repository;
  const whole = index.treeOf("");
  if (whole !== undefined) return yield* compareTrees(objects, tree, whole, filter);
  const [old, now] = [new Map<string, Entry>(), new Map<string, Entry>()];
  const unchanged = new Set<string>();
  const pending = [{ prefix: "", id: tree }];
  for (const { prefix, id } of pending) {
    objects.budget.require("maxArrayElements", pending.length + old.size);
    for (const [name, entry] of yield* readTree(objects, id)) {
      if (objects.budget.tick(2)) yield turn;
      const path = prefix + name;
      if (entry.mode !== modes.tree) old.set(path, entry);
      else if (index.treeOf(`${path}/`) === entry.id || !filter.reaches(path)) unchanged.add(path);
      else pending.push({ prefix: `${path}/`, id: entry.id });
    }
  }
  let skipped: string | undefined;
  for (const path of index.paths()) {
    if (skipped && path.startsWith(skipped)) continue;
    const directory = unchanged.size > 0 && ancestorsOf(path).find((ancestor) => unchanged.has(ancestor));
    const entry = index.entries.get(path);
    if (directory) skipped = `${directory}/`;
    else if (entry && !isIntent(entry)) now.set(path, entry);
  }
  return compareSnapshots(old, now, (path) => filter.matches(path) && !index.conflicts.has(path));
}

/** How the work tree differs from the index, conflicts aside. A file that was only announced is added, or else deleted. */
export function* findUnstaged(worktree: Worktree, filter = allPaths, overview = new Overview(worktree)): Task<Pair[]> {
  const pairs: Pair[] = [];
  for (const path of yield* overview.touched(filter)) {
    const staged = worktree.index.entries.get(path);
    if (!staged) continue;
    const file = yield* worktree.entry(path);
    if (file && isIntent(staged)) pairs.push(pairOf(path, undefined, file));
    else if (!isSame(file, staged)) pairs.push(pairOf(path, staged, file));
  }
  return pairs.sort((one, other) => compareText(one.path, other.path));
}

/** How the tracked files of the work tree differ from a tree. */
export function* findUncommitted(
  worktree: Worktree,
  tree: string | undefined,
  filter: PathFilter,
  overview?: Overview,
): Task<Pair[]> {
  const { index, repository } = worktree;
  const [old, now] = [new Map<string, Entry>(), new Map<string, Entry>()];
  const put = (side: Map<string, Entry>, path: string, entry: Entry | undefined) =>
    entry ? side.set(path, entry) : side.delete(path);
  const [staged, unstaged] = [
    yield* findStaged(worktree, tree, filter),
    yield* findUnstaged(worktree, filter, overview),
  ];
  for (const pair of unstaged) if (!isIntent(index.entries.get(pair.path)!)) put(old, pair.path, pair.old);
  for (const pair of staged) put(old, pair.path, pair.old);
  for (const pair of [...staged, ...unstaged]) put(now, pair.path, pair.now);
  for (const path of [...index.conflicts.keys()].filter(filter.matches)) {
    const entry = tree === undefined ? undefined : yield* entryAt(repository.objects, tree, path);
    put(old, path, entry?.mode === modes.tree ? undefined : entry);
    put(now, path, yield* worktree.entry(path));
  }
  return compareSnapshots(old, now);
}
