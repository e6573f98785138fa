import { ancestorsOf, compareText, type Task } from "@x/kernel";
import { type Pair, pairOf } from "../diff/pairs.ts";
import { findRenames } from "../diff/renames.ts";
import type { Repository } from "../repository/repository.ts";
import { isSame } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { isRegular, mergeFile } from "./content.ts";
import { findAbandoned, followDirectories } from "./directories.ts";
import { bothSides, type MergePaths, opposite, type Side, type Three } from "./paths.ts";

const emptyBlobId = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

/** Brings the versions of each renamed file together at its new path. */
export function* followRenames(repository: Repository, merge: MergePaths): Task<void> {
  const found = {
    1: yield* findChanges(repository, merge, 1),
    2: yield* findChanges(repository, merge, 2),
  };
  const policy = (yield* repository.config.get("merge.directoryRenames")) ?? "conflict";
  const changes =
    merge.settings.depth > 0 || policy === "false" ? found : followDirectories(merge, found, policy === "true");
  const renames = new Map<string, Partial<Record<Side, string>>>();
  for (const side of bothSides) {
    for (const { status, from, path } of changes[side])
      if (status === "R") renames.set(from, { ...renames.get(from), [side]: path });
  }
  for (const [from, { 1: ours, 2: theirs }] of [...renames].sort(([one], [other]) => compareText(one, other))) {
    if (ours !== undefined && theirs !== undefined) yield* followBoth(repository, merge, [from, ours, theirs]);
    else yield* followOne(repository, merge, ours === undefined ? 2 : 1, from, (ours ?? theirs)!);
  }
}

/** What a side has added, deleted and renamed. An edited copy is sought only for a file whose fate matters. */
function* findChanges(repository: Repository, merge: MergePaths, side: Side): Task<Pair[]> {
  // If a hidden file could move, its content would reach a path that may be read.
  const { isHidden } = visibilityOf(repository);
  const pairs = [...merge.meetings]
    .filter(([path, { stages }]) => !stages[0] !== !stages[side] && !isHidden(path))
    .map(([path, { stages }]) => pairOf(path, stages[0], stages[side]));
  const abandoned = findAbandoned(merge, side);
  const matters = ({ status, path, old }: Pair): boolean =>
    status !== "D" ||
    !isSame(old, merge.sides[opposite(side)].get(path)) ||
    ancestorsOf(path).some((directory) => abandoned.has(directory));
  if (!pairs.some((pair) => pair.status === "D" && matters(pair))) return pairs;
  const isEmpty = ({ old, now }: Pair): boolean => (old ?? now)!.id === emptyBlobId;
  const exact = yield* findRenames(
    repository,
    pairs.filter((pair) => !isEmpty(pair)),
    100,
  );
  return [
    ...pairs.filter(isEmpty),
    ...(yield* findRenames(repository, exact.filter(matters), merge.settings.threshold)),
  ];
}

function* followBoth(repository: Repository, merge: MergePaths, origins: Three<string>): Task<void> {
  const { meetings, settings } = merge;
  const [source, left, right] = origins.map((path) => meetings.get(path)!);
  const [from] = origins;
  if (left === right) {
    left!.stages[0] = source!.stages[0];
    meetings.delete(from);
    return;
  }
  const [ours, theirs] = [left!.stages[1]!, right!.stages[2]!];
  const versions = { base: source!.stages[0], ours, theirs, origins, isNested: true };
  const { entry = ours, isClean } = yield* mergeFile(repository, merge, from, versions);
  left!.stages[1] = entry;
  // Files that could not be merged at all, such as binary ones, each stay as they are.
  right!.stages[2] = !isClean && isSame(entry, ours) ? theirs : entry;
  for (const meeting of [source!, left!, right!]) meeting.isMisplaced = true;
  const [here, there] = bothSides.map((side) => `${origins[side]} in ${settings.labels[side]}`);
  merge.tell(from, `CONFLICT (rename/rename): ${from} renamed to ${here} and to ${there}.`);
}

function* followOne(repository: Repository, merge: MergePaths, side: Side, from: string, to: string): Task<void> {
  const { meetings, settings } = merge;
  const other = opposite(side);
  const [source, target] = [meetings.get(from), meetings.get(to)];
  if (!source || !target) return;
  const [base, moved, stayed] = [source.stages[0], target.stages[side]!, source.stages[other]];
  const isRetyped = stayed !== undefined && isRegular(stayed) !== isRegular(moved);
  const collides = target.stages[other] !== undefined && !isRetyped;
  if (!collides) [target.stages[0], target.origins[0]] = [base, from];
  if (isRetyped) {
    source.stages[0] = undefined;
    return;
  }
  meetings.delete(from);
  if (!stayed) {
    target.isMisplaced = true;
    const [own, others] = [settings.labels[side], settings.labels[other]];
    merge.tell(to, `CONFLICT (rename/delete): ${from} renamed to ${to} in ${own}, but deleted in ${others}.`);
  } else if (collides) {
    const [ours, theirs] = side === 1 ? [moved, stayed] : [stayed, moved];
    const origins: Three<string> = side === 1 ? [from, to, from] : [from, from, to];
    const { entry, isClean } = yield* mergeFile(repository, merge, from, {
      base,
      ours,
      theirs,
      origins,
      isNested: true,
    });
    target.stages[side] = entry;
    if (!isClean)
      merge.tell(
        to,
        `CONFLICT (rename involved in collision): rename of ${from} -> ${to} has content conflicts AND collides with another path; this may result in nested conflict markers.`,
      );
  } else [target.stages[other], target.origins[other]] = [stayed, from];
}
