import { ancestorsOf, type Task } from "@x/kernel";
import { refusal } from "../failure.ts";
import { filesOf } from "../history/commits.ts";
import { directoriesOf, isIntent } from "../repository/staging.ts";
import { allPaths, differingPaths, type Entry, isSame, modes, type Snapshot, sortPaths } from "../repository/trees.ts";
import { noteBlocked } from "../repository/visibility.ts";
import { asLines } from "../text.ts";
import { Overview } from "./overview.ts";
import { Pathspec, requireSafePath } from "./paths.ts";
import { findUntracked } from "./untracked.ts";
import { isUnwatched, type Worktree } from "./worktree.ts";

export interface Destinations {
  readonly index: boolean;
  readonly files: boolean;
  /** Whether the user asked for these very files, so that neither a mark nor a sparse checkout holds them back. */
  readonly byName?: boolean;
}

/**
 * Makes some paths what they are in `source`, whatever is lost. Gives the number of files that it wrote. A blocked file
 * may hold changes that cannot be seen, so only its entry in the index moves.
 */
export function* restorePaths(
  worktree: Worktree,
  wantedPaths: readonly string[],
  source: Snapshot,
  to: Destinations,
): Task<number> {
  const { index, visibility } = worktree;
  const paths = yield* withoutSettled(worktree, wantedPaths, source, to);
  for (const path of paths) requireSafePath(path);
  if (to.files && visibility.isLimited) yield* requireWithinReach(worktree, paths, source);
  if (to.files && !to.byName) yield* requireNoHiddenEdits(worktree, paths, source);
  if (to.index && to.files && paths.length > 0) yield* worktree.index.requireWritable();
  // Removals come first, since a file may have to give way to a directory.
  const ordered = [...paths.filter((path) => !source.has(path)), ...paths.filter((path) => source.has(path))];
  const left: string[] = [];
  let written = 0;
  for (const path of ordered) {
    const wanted = source.get(path);
    const isLeftOut = wanted !== undefined && to.index && !(to.files && to.byName) && (yield* worktree.leavesOut(path));
    const differs = to.files && !isLeftOut && !isSame(yield* worktree.entry(path), wanted);
    if (to.files && (differs || index.conflicts.has(path)) && visibility.isBlocked(path)) left.push(path);
    else if (differs) {
      yield* worktree.put(path, wanted);
      written++;
    }
    if (to.index) yield* worktree.stage(path, wanted);
    if (isLeftOut) index.setSkipped(path, true);
  }
  yield* worktree.index.save();
  yield* noteBlocked(worktree.repository, left, "not updated in the work tree, which only the user can do");
  return written;
}

/** Leaves out the paths that are known to be as they should. */
function* withoutSettled(
  worktree: Worktree,
  paths: readonly string[],
  source: Snapshot,
  to: Destinations,
): Task<string[]> {
  const isStaged = (path: string): boolean => {
    const staged = worktree.index.entries.get(path);
    return staged !== undefined && !isIntent(staged) && isSame(staged, source.get(path));
  };
  const staged = to.files ? paths.filter(isStaged) : [];
  const touched = new Set(
    staged.length > 0 ? yield* new Overview(worktree).touched(allPaths, directoriesOf(staged)) : [],
  );
  return paths.filter((path) => !isStaged(path) || touched.has(path));
}

/** No status shows the edits to a file that git was told not to watch, so nobody has agreed to lose them. */
function* requireNoHiddenEdits(worktree: Worktree, paths: readonly string[], source: Snapshot): Task<void> {
  for (const path of paths) {
    const [staged, wanted] = [worktree.index.entries.get(path), source.get(path)];
    if (isUnwatched(staged) && !isSame(staged, wanted) && (yield* holdsWork(worktree, path, wanted)))
      throw refusal(`Entry '${path}' not uptodate. Cannot merge.`);
  }
}

function* requireWithinReach(worktree: Worktree, paths: readonly string[], source: Snapshot): Task<void> {
  const { visibility, index } = worktree;
  visibility.requireInside(paths.filter((path) => !isSame(index.entries.get(path), source.get(path))));
  for (const path of paths) {
    const wanted = source.get(path);
    if (wanted && wanted.mode !== modes.submodule && visibility.isInside(path))
      yield* worktree.requireNoBlockedObstacle(path);
  }
}

/**
 * Makes the index, and perhaps the files, those of `target`. Outside the mounted part of the work tree only what
 * differs between the two commits moves, so that what the user has staged there stays.
 */
export function* resetTo(worktree: Worktree, head: string | undefined, target: Snapshot, files: boolean): Task<void> {
  const { index, visibility } = worktree;
  const moved =
    visibility.scope === ""
      ? []
      : differingPaths(yield* filesOf(worktree.repository, head), target).filter(visibility.isOutside);
  const inside = [...index.paths(), ...[...target.keys()].filter((path) => !index.has(path))].filter(
    visibility.isInside,
  );
  yield* restorePaths(worktree, sortPaths([...inside, ...moved]), target, { index: true, files });
}

/** Goes from one commit's files to another's, and carries local changes along. */
export function* switchFiles(worktree: Worktree, from: Snapshot, to: Snapshot): Task<void> {
  const { entries, conflicts } = worktree.index;
  if (conflicts.size > 0) throw refusal("you need to resolve your current index first");
  const paths = differingPaths(from, to).filter((path) => !isSame(entries.get(path), to.get(path)));
  yield* refuseLoss(worktree, paths, from, to, "checkout");
  yield* restorePaths(worktree, paths, to, { index: true, files: true });
}

/** Throws if changing these paths would overwrite something that is neither in `from` nor ignored. */
export function* refuseLoss(
  worktree: Worktree,
  paths: readonly string[],
  from: Snapshot,
  to: Snapshot,
  action: "checkout" | "merge",
): Task<void> {
  const { index, visibility } = worktree;
  const { entries } = index;
  visibility.requireInside(paths);
  const arriving = new Set(paths.filter((path) => to.has(path)));
  const needed = new Set([...arriving].flatMap(ancestorsOf));
  const isInTheWay = (path: string): boolean =>
    needed.has(path) || [path, ...ancestorsOf(path)].some((name) => arriving.has(name));
  const edited = [...entries.keys()].filter((path) => !from.has(path) && isInTheWay(path));
  for (const path of paths) {
    const staged = entries.get(path);
    if (!isSame(staged, from.get(path)) || (staged && (yield* holdsWork(worktree, path, to.get(path)))))
      edited.push(path);
  }
  const refuse = (what: string, names: readonly string[], remedy: string): never => {
    const goal = action === "merge" ? "merge" : "switch branches";
    const rows = asLines(sortPaths(names).map((name) => `\t${name}`));
    throw refusal(
      `${what} would be overwritten by ${action}:\n${rows}Please ${remedy} them before you ${goal}.\nAborting`,
    );
  };
  if (edited.length > 0) refuse("Your local changes to the following files", edited, "commit your changes or stash");
  const obstacles = (yield* findAtRisk(worktree, arriving, to)).filter(
    (path) => isInTheWay(path) && !visibility.isBlocked(path),
  );
  if (obstacles.length > 0) refuse("The following untracked working tree files", obstacles, "move or remove");
}

/** Untracked paths, among which are all those that the arriving files would displace. */
function* findAtRisk(worktree: Worktree, arriving: ReadonlySet<string>, to: Snapshot): Task<string[]> {
  const { repository, index } = worktree;
  const unsettled: string[] = [];
  const found: string[] = [];
  for (const path of arriving) {
    const type = (yield* worktree.stat(path))?.type;
    if (type === "directory") {
      if (to.get(path)?.mode === modes.submodule) continue;
      if (yield* worktree.stat(`${path}/.git`)) found.push(path);
    } else if (type && index.entries.has(path)) continue;
    unsettled.push(path);
  }
  if (unsettled.length === 0) return [];
  const { others } = yield* findUntracked(worktree, new Pathspec(repository), { ignored: "skip" });
  // Another repository is listed as one name, so the way to each file that arrives in it is looked at here.
  const nested = new Set(others.filter((name) => name.endsWith("/")).map((name) => name.slice(0, -1)));
  for (const path of unsettled) {
    const ancestors = ancestorsOf(path);
    if (!ancestors.some((name) => nested.has(name))) continue;
    for (const part of [...ancestors, path]) {
      const type = (yield* worktree.stat(part))?.type;
      if (type && (type !== "directory" || part === path)) found.push(part);
    }
  }
  return [...found, ...others];
}

/** Whether putting `wanted` at a path would destroy something that the index does not have. */
export function* holdsWork(worktree: Worktree, path: string, wanted: Entry | undefined): Task<boolean> {
  const staged = worktree.index.entries.get(path);
  // A submodule's files are left alone, unless a file takes its place.
  if (staged?.mode === modes.submodule)
    return (
      wanted !== undefined && wanted.mode !== modes.submodule && (yield* worktree.stat(`${path}/.git`)) !== undefined
    );
  const current = yield* worktree.entry(path, true);
  return current !== undefined && !isSame(current, staged);
}
