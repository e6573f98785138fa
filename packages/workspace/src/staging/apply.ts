import { outerPath, versionOf } from "@x/fs/internal";
import { isWithin, joinPath, parentOf, type Task } from "@x/kernel";
import { ApplyError } from "@x/review";
import { conflictAt, type Difference, invert, lockedAt, select, transact } from "@x/review/internal";
import { inspect } from "../git/inspect.ts";
import { isInObjects, isLockable, placeOf } from "../git/places.ts";
import { StagedRepository } from "../git/staged-repository.ts";
import { isWhole } from "../git/summary.ts";
import { childrenFirst } from "../paths.ts";
import { decisionsOf, differencesOf } from "./differences.ts";
import { isDirectory } from "./file-state.ts";
import type { Stage } from "./stage.ts";
import type { Staging } from "./staging.ts";

/** Some of a stage's changes. A repository's go together or not at all. */
export interface Selection {
  readonly stage: Stage;
  readonly differences: readonly Difference[];
  readonly repositories: ReadonlySet<string>;
}

/** How far the person has seen the changes, and what they have asked for. */
export interface Approval {
  /** The serial of the last change that was shown, if any was. */
  readonly reviewed: number | undefined;
  readonly force: boolean;
}

/** After an apply, this many of its files count as read, so that the agent hears of later changes to them. */
const maxFollowed = 256;

/** The changes at or under some paths, or all, with those that they cannot go without. */
export function choose(
  { stages, geography }: Staging,
  paths: readonly string[] | undefined,
  undoing = false,
): Selection[] {
  const unmatched = new Set(paths);
  const selections = stages.map((stage) => {
    const isWanted = (path: string): boolean => {
      const places = [outerPath(stage.mount.point, path)];
      // Wherever the project's repository lies, `.git` names it.
      if (stage.mount.gitDirectory && placeOf(stage, path)) places.push(joinPath(geography.layout.project, ".git"));
      const matches = paths?.filter((given) => places.some((place) => isWithin(place, given)));
      for (const match of matches ?? []) unmatched.delete(match);
      return matches?.length !== 0;
    };
    const all = differencesOf(stage);
    const chosen = new Set(select(undoing ? all.map(invert) : all, isWanted).map(({ path }) => path));
    const commonOf = (path: string): string | undefined => placeOf(stage, path)?.common;
    const repositories = new Set([...chosen].flatMap((path) => commonOf(path) ?? []));
    const differences = all.filter(
      ({ path, inGit }) => chosen.has(path) || (inGit && repositories.has(commonOf(path)!)),
    );
    return { stage, differences, repositories };
  });
  if (unmatched.size > 0) throw new ApplyError("unknown-path", "there is no change at", [...unmatched]);
  return selections;
}

/** Throws the `ApplyError` that says why these changes cannot be applied, if they cannot. */
export function* requireApplicable(
  staging: Staging,
  selections: readonly Selection[],
  { reviewed, force }: Approval,
): Task<void> {
  const unseen = selections.flatMap(({ stage, differences, repositories }) => {
    const paths = new Set(differences.map(({ path }) => path));
    return decisionsOf(stage)
      .filter(
        ([path, { serial }]) =>
          serial > (reviewed ?? Infinity) && (paths.has(path) || repositories.has(placeOf(stage, path)?.common ?? "")),
      )
      .map(([path]) => outerPath(stage.mount.point, path));
  });
  if (unseen.length > 0)
    throw new ApplyError("outdated", "nothing was applied, because these have changed since the last review", unseen);
  const conflicts = selections.flatMap(({ stage, differences }) =>
    differences.filter(({ conflict }) => conflict).map(({ path }) => outerPath(stage.mount.point, path)),
  );
  if (conflicts.length > 0 && !force) throw conflictAt(conflicts);
  if (selections.every(({ repositories }) => repositories.size === 0)) return;
  for (const selection of selections) {
    const { stage } = selection;
    for (const lock of locksOf(selection))
      if (yield* stage.statOnDisk(lock)) throw lockedAt(outerPath(stage.mount.point, lock));
  }
  inspect(staging.fileSystem, function* (process) {
    for (const { stage, repositories } of selections) {
      for (const common of repositories) {
        const repository = new StagedRepository({ ...staging, process }, stage, common);
        const where = [repository.scriptPathOf(common)];
        const isGutted =
          repository.isRemoved || repository.entries("config").some(([, { disk, staged }]) => disk && !staged);
        if (isGutted && reviewed === undefined && !force)
          throw new ApplyError(
            "outdated",
            "nothing was applied, because only a review can approve deleting a repository and its history",
            where,
          );
        if (!repository.isRemoved && (yield* repository.existsOnDisk()) && !(yield* isWhole(repository)))
          throw new ApplyError(
            "failed",
            "nothing was applied, because a staged commit lacks objects; apply the files alone, or discard",
            where,
          );
      }
    }
  });
}

/** Writes the changes to the disk, all or none, under git's own locks. */
export function* write(selections: readonly Selection[]): Task<void> {
  const writings = selections.map((selection) => ({
    point: selection.stage.mount.point,
    fileSystem: selection.stage.view,
    differences: objectsFirst(selection).map((difference) => ({ ...difference, conflict: false })),
    isScratch: () => false,
    locks: locksOf(selection),
  }));
  yield* transact(writings);
  for (const { stage, differences } of selections) {
    const paths = childrenFirst(differences.map(({ path }) => path));
    for (const path of paths) stage.ledger.update(path, { disk: stage.ledger.get(path)!.staged, stamp: "" });
    for (const path of paths) yield* stage.revert(path);
    for (const { path } of differences
      .filter(({ after, inGit }) => after?.type === "file" && !inGit)
      .slice(0, maxFollowed))
      stage.reads.remember(path, versionOf(yield* stage.statOnDisk(path)));
  }
}

/** A git that reads meanwhile must never find a reference to an object that is not there yet. */
function objectsFirst({ stage, differences }: Selection): Difference[] {
  const isEarly = ({ path, inGit }: Difference): boolean => {
    const place = inGit ? placeOf(stage, path) : undefined;
    if (!place || !isInObjects(place)) return false;
    const { disk, staged } = stage.ledger.get(place.common)!;
    return isDirectory(disk) && isDirectory(staged);
  };
  return [...differences.filter(isEarly), ...differences.filter((difference) => !isEarly(difference))];
}

function locksOf({ stage, repositories }: Selection): string[] {
  const { ledger } = stage;
  const isGuarded = (path: string): boolean => {
    const { move } = ledger.get(path)!;
    const { disk, staged } = ledger.get(parentOf(path))!;
    return (
      isLockable(placeOf(stage, path)) &&
      (move !== undefined || ledger.changed.has(path)) &&
      isDirectory(disk) &&
      isDirectory(staged)
    );
  };
  const paths = new Set([...repositories].flatMap((common) => ledger.treeAt(common, joinPath(common, "objects"))));
  return [...paths].filter(isGuarded).map((path) => `${path}.lock`);
}

/** Drops the changes, and without `paths` whatever else is staged, such as new times. */
export function* drop(selections: readonly Selection[], everything: boolean): Task<void> {
  for (const { stage, differences, repositories } of selections) {
    const trees = everything ? ["/"] : [...repositories];
    const paths = [...differences.map(({ path }) => path), ...trees.flatMap((tree) => stage.ledger.treeAt(tree))];
    for (const path of childrenFirst(new Set(paths))) yield* stage.revert(path);
  }
}
