import { ancestorsOf, type Task } from "@x/kernel";
import { kindOf } from "../diff/pairs.ts";
import type { Repository } from "../repository/repository.ts";
import type { Conflict } from "../repository/staging.ts";
import { differingPaths, type Entry, isSame, modes, type Snapshot, sortPaths } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { isRegular, mergeFile } from "./content.ts";
import { bothSides, type Meeting, MergePaths, type MergeSettings, opposite, type Side, type Three } from "./paths.ts";
import { followRenames } from "./renames.ts";

export interface Merge {
  /** What the work tree should hold, conflict markers included. New blobs are drafts. */
  readonly files: Snapshot;
  readonly conflicts: ReadonlyMap<string, Conflict>;
  readonly isClean: boolean;
  readonly messages: readonly string[];
}

/** What is left at one path: a file or none, and the stages if that is a conflict. */
interface Outcome {
  readonly path: string;
  readonly entry: Entry | undefined;
  readonly conflict?: Conflict | undefined;
}

/** Merges two descendants of a tree, as git's strategy `ort` does. */
export function* mergeSnapshots(
  repository: Repository,
  sides: Readonly<Three<Snapshot>>,
  settings: MergeSettings,
): Task<Merge> {
  const merge = new MergePaths(sides, settings);
  const files = new Map(sides[1]);
  for (const path of sortPaths(bothSides.flatMap((side) => differingPaths(sides[0], sides[side])))) {
    const stages = sides.map((side) => side.get(path)) as Meeting["stages"];
    merge.meetings.set(path, { stages, origins: [path, path, path], winner: winnerOf(stages) });
    files.delete(path);
  }
  yield* followRenames(repository, merge);

  const conflicts = new Map<string, Conflict>();
  const directories = new Set([...files.keys()].flatMap(ancestorsOf));
  // What lies in a directory comes first, so it is known whether a file of the same name can stay.
  for (const name of sortPaths(merge.meetings.keys()).reverse()) {
    const meeting = merge.meetings.get(name)!;
    const outcomes = yield* directories.has(name)
      ? settleBesideDirectory(repository, merge, name, meeting)
      : settle(repository, merge, name, meeting);
    for (const { path, entry, conflict } of outcomes) {
      if (conflict) conflicts.set(path, conflict);
      if (!entry) continue;
      files.set(path, entry);
      for (const directory of ancestorsOf(path)) directories.add(directory);
    }
  }
  const messages = sortPaths(merge.notes.keys())
    .filter(visibilityOf(repository).isInside)
    .flatMap((path) => merge.notes.get(path)!);
  return { files, conflicts, messages, isClean: conflicts.size === 0 && !merge.isDoubtful };
}

function winnerOf([base, ours, theirs]: Meeting["stages"]): Side | undefined {
  if (base && isSame(base, ours)) return 2;
  return theirs && (isSame(theirs, base) || isSame(theirs, ours)) ? 1 : undefined;
}

function* settleBesideDirectory(
  repository: Repository,
  merge: MergePaths,
  name: string,
  meeting: Meeting,
): Task<Outcome[]> {
  const { stages, winner } = meeting;
  if (winner ? !stages[winner] : !stages[1] && !stages[2]) return [];
  const side = merge.hasDirectory(1, name) ? 2 : 1;
  const path = merge.nameAside(name, side);
  const owner = merge.settings.labels[side];
  merge.tell(
    path,
    `CONFLICT (file/directory): directory in the way of ${name} from ${owner}; moving it to ${path} instead.`,
  );
  const outcomes = yield* settle(repository, merge, path, meeting);
  return outcomes.map((outcome) => ({ ...outcome, conflict: outcome.conflict ?? alone(side, outcome.entry) }));
}

function alone(side: Side, entry: Entry | undefined, base?: Entry): Conflict {
  return side === 1 ? [base, entry, undefined] : [base, undefined, entry];
}

function* settle(repository: Repository, merge: MergePaths, path: string, meeting: Meeting): Task<Outcome[]> {
  const { stages, origins, winner, isMisplaced } = meeting;
  const [base, ours, theirs] = stages;
  const doubt = isMisplaced ? stages : undefined;
  if (winner) return [{ path, entry: stages[winner], conflict: stages[winner] && doubt }];
  if (ours && theirs) {
    if (kindOf(ours) !== kindOf(theirs)) return keepBothKinds(merge, path, base, { 1: ours, 2: theirs });
    const { entry, isClean } = yield* mergeFile(repository, merge, path, { base, ours, theirs, origins });
    const kind = ours.mode === modes.submodule ? "submodule" : base ? "content" : "add/add";
    if (!isClean) merge.tell(path, `CONFLICT (${kind}): Merge conflict in ${path}`);
    return [{ path, entry, conflict: isClean ? doubt : stages }];
  }
  const kept = ours ?? theirs;
  if (!base || !kept) return [{ path, entry: kept, conflict: doubt }];
  const { labels, depth } = merge.settings;
  const side = ours ? 1 : 2;
  if (!isMisplaced || base.id !== kept.id)
    merge.tell(
      path,
      `CONFLICT (modify/delete): ${path} deleted in ${labels[opposite(side)]} and modified in ${labels[side]}.  Version ${labels[side]} of ${path} left in tree.`,
    );
  return [{ path, entry: depth > 0 ? base : kept, conflict: stages }];
}

/** Of a file and a link, the file moves aside. Of a link and a submodule, both do. */
function keepBothKinds(
  merge: MergePaths,
  path: string,
  base: Entry | undefined,
  entries: Record<Side, Entry>,
): Outcome[] {
  if (merge.settings.depth > 0) return [{ path, entry: base }];
  const stays = (side: Side): boolean => isRegular(entries[opposite(side)]);
  merge.tell(
    path,
    `CONFLICT (distinct types): ${path} had different types on each side; renamed ${bothSides.some(stays) ? "one" : "both"} of them so each can be recorded somewhere.`,
  );
  return bothSides.map((side) => {
    const entry = entries[side];
    const conflict = alone(side, entry, base && kindOf(base) === kindOf(entry) ? base : undefined);
    return { path: stays(side) ? path : merge.nameAside(path, side), entry, conflict };
  });
}
