import {
  formatIndex,
  type IndexRow,
  indexFlags,
  mergeBases,
  modes,
  parseIndex,
  plainlyDiffer,
  readCommit,
  readTreePair,
} from "@x/git/internal";
import { compareText, joinPath, parentOf, type Task } from "@x/kernel";
import { groupBy } from "../group-by.ts";
import { directoriesAbove } from "../paths.ts";
import { type FileState, isSame } from "../staging/file-state.ts";
import { baseOf } from "../staging/ledger.ts";
import { markClash } from "../staging/merge.ts";
import { conflictsIn, mergeBytes, oursOf } from "../staging/merge-text.ts";
import { listed } from "../wording.ts";
import type { Departure } from "./heads.ts";
import { ifSound, readBytes } from "./inspect.ts";
import { writeBlob } from "./spares.ts";
import type { StagedRepository } from "./staged-repository.ts";

/** An index by path. A path in conflict has several rows. */
export type Rows = ReadonlyMap<string, readonly IndexRow[]>;

export interface IndexMerge {
  readonly departure: Departure | undefined;
  /** What has just been committed on the disk. */
  readonly committed: Departure | undefined;
  /** Set if anything has just been discarded. */
  readonly isDiscarded: ((name: string) => boolean) | undefined;
  /** If real git is to take what lies outside a part of the work tree for unchanged, the way to that part. */
  readonly prefix: string | undefined;
  tell(note: string): void;
}

/** The times that git caches do not count. */
function meanTheSame(one: readonly IndexRow[] = [], other: readonly IndexRow[] = []): boolean {
  const isTwin = ({ stage, mode, id, flags = 0 }: IndexRow, twin: IndexRow): boolean =>
    stage === twin.stage && mode === twin.mode && id === twin.id && flags === (twin.flags ?? 0);
  return one === other || (one.length === other.length && one.every((row, place) => isTwin(row, other[place]!)));
}

export function differingNames(one: Rows, other: Rows): string[] {
  const names: string[] = [];
  for (const [name, rows] of one) if (!meanTheSame(rows, other.get(name))) names.push(name);
  for (const name of other.keys()) if (!one.has(name)) names.push(name);
  return names;
}

export function rowsOf(bytes: Uint8Array | undefined, state: FileState | undefined): Rows {
  return groupBy(bytes ? parseIndex(bytes, state?.mtime ?? 0) : [], ({ path }) => path);
}

export function format(rows: Rows): Uint8Array {
  return formatIndex([...rows.keys()].sort(compareText).flatMap((name) => rows.get(name)!));
}

/** Merges an index entry by entry, so that the agent's next commit keeps whatever has been committed on the disk. */
export function* mergeIndex(repository: StagedRepository, path: string, how: IndexMerge): Task<void> {
  const { stage } = repository;
  const { prefix, departure } = how;
  const entry = stage.ledger.get(path)!;
  const isUntouched = entry.serial === 0 || isSame(entry.staged, baseOf(entry));
  const onDisk = yield* readBytes(stage.disk, path);
  const staged = isUntouched ? undefined : yield* stage.bytesOf(entry.staged);
  // Mostly the agent alone has changed it. To parse and compare 57,000 entries would take five times as long as `git add`.
  const isAlone = !entry.base && !departure && !how.committed && !how.isDiscarded && prefix === undefined;
  if (isAlone && onDisk && staged && plainlyDiffer(onDisk, staged)) return yield* stage.restage(path, entry.staged);
  const theirs = rowsOf(onDisk, entry.disk);
  const ours = isUntouched ? theirs : rowsOf(staged, entry.staged);
  const started = isUntouched || !entry.base ? theirs : yield* baseRows(repository, path);
  const base = how.committed && !isUntouched ? beforeCommit(started, theirs, how.committed) : started;
  const isOutside = (name: string): boolean => prefix !== undefined && !name.startsWith(prefix);
  const merged = new Map(theirs);
  const overruled: string[] = [];
  for (const name of differingNames(base, ours)) {
    const [original, mine, other] = [base.get(name), ours.get(name), theirs.get(name)];
    const idIn = (rows: readonly IndexRow[] = []): string => rows.map(({ mode, id }) => `${mode} ${id}`).join();
    if ((isOutside(name) && idIn(mine) === idIn(original)) || how.isDiscarded?.(name)) continue;
    const isLeft = departure && (departure.start.has(name) || departure.end.has(name));
    if ((isLeft && mine?.[0]?.id === departure.end.get(name)?.id) || meanTheSame(mine, other)) continue;
    const rows = meanTheSame(original, other) ? (mine ?? []) : yield* mergeRows(repository, original, mine, other);
    if (!rows) overruled.push(name);
    else if (rows.length > 0) merged.set(name, rows);
    else merged.delete(name);
  }
  overruled.push(...dropObstacles(merged, theirs));
  if (overruled.length > 0) how.tell(`git's index has changed on disk, so add these again: ${listed(overruled, 10)}`);

  const changed = differingNames(merged, theirs);
  if (changed.length === 0)
    yield* prefix === undefined ? stage.revert(path) : stage.restage(path, entry.disk, { serial: 0 });
  else if (prefix === undefined && differingNames(merged, ours).length === 0) yield* stage.restage(path, entry.staged);
  else yield* stage.restageBytes(path, format(merged));
  if (prefix === undefined) return;
  // The files outside would stay as they are, and the next commit there would take the change back.
  if (changed.some(isOutside)) markClash(stage, path, []);
  yield* showSparse(repository, path, merged, isOutside);
}

/** What was in the index when the agent took it out, and has now been committed, counts as the disk's change. */
function beforeCommit(base: Rows, theirs: Rows, { start, end }: Departure): Rows {
  const rows = new Map(base);
  for (const [name, { id }] of end) {
    if (base.get(name)?.[0]?.id !== id || theirs.get(name)?.[0]?.id !== id) continue;
    if (start.has(name)) rows.set(name, [{ ...start.get(name)!, path: name, stage: 0 }]);
    else rows.delete(name);
  }
  return rows;
}

/** Real git would take the files that it cannot see for deleted, so it is shown an index that tells it not to look. */
function* showSparse(
  { stage }: StagedRepository,
  path: string,
  rows: Rows,
  isOutside: (name: string) => boolean,
): Task<void> {
  const skipped = (row: IndexRow): IndexRow => ({ ...row, flags: (row.flags ?? 0) | indexFlags.skipWorktree });
  const sparse = new Map([...rows].map(([name, group]) => [name, isOutside(name) ? group.map(skipped) : group]));
  const { hash, size, loader } = stage.contents.add(format(sparse));
  yield* stage.view.show(path, { type: "file", mode: 0o644, mtime: Date.now(), hash, size }, loader);
}

/** Where the index that the agent started from is not known, the last commit that both sides have stands for it. */
function* baseRows(repository: StagedRepository, path: string): Task<Rows> {
  const { stage, git } = repository;
  const entry = stage.ledger.get(path)!;
  const bytes = yield* stage.bytesOf(baseOf(entry));
  if (bytes || entry.base === "absent") return rowsOf(bytes, baseOf(entry));
  const head = joinPath(parentOf(path), "HEAD");
  const commit = yield* repository.commitOf(yield* repository.valueOnDisk(head), "from");
  const moves = repository.entries("reference").flatMap(([, { move }]) => move?.to ?? []);
  const tips = moves.filter((value) => /^[0-9a-f]{40}$/.test(value));
  const shared = commit && tips.length > 0 ? (yield* mergeBases(git, commit, tips))[0] : commit;
  const [files] = yield* readTreePair(git.objects, shared && (yield* readCommit(git, shared)).tree, undefined);
  return new Map([...files].map(([name, file]) => [name, [{ ...file, path: name, stage: 0 }]]));
}

/** Merges the content of a file that both sides have added to the index. It gives `undefined` if they clash. */
function* mergeRows(
  repository: StagedRepository,
  ...sides: (readonly IndexRow[] | undefined)[]
): Task<IndexRow[] | undefined> {
  const isPlain = (row: IndexRow | undefined): boolean =>
    row?.stage === 0 && (row.mode === modes.file || row.mode === modes.executable);
  const rows = sides.map((side) => side?.[0]);
  if (!rows.every(isPlain)) return undefined;
  const [base, ours, theirs] = rows as [IndexRow, IndexRow, IndexRow];
  const contents = [];
  for (const { id } of [base, ours, theirs]) contents.push(yield* ifSound(repository.git.objects.read(id)));
  const pieces = yield* mergeBytes(...contents);
  if (!pieces || conflictsIn(pieces).length > 0) return undefined;
  const id = yield* writeBlob(repository, oursOf(pieces));
  return [{ path: ours.path, stage: 0, mode: ours.mode === base.mode ? theirs.mode : ours.mode, id }];
}

/** One name cannot be both a file and a directory. The agent's entry gives way. */
function dropObstacles(merged: Map<string, readonly IndexRow[]>, theirs: Rows): string[] {
  const added = [...merged.keys()].filter((name) => !theirs.has(name));
  if (added.length === 0) return [];
  const above = (name: string): string[] => [...directoriesAbove(`/${name}`)].map((ancestor) => ancestor.slice(1));
  const directories = new Set([...merged.keys()].filter((name) => theirs.has(name)).flatMap(above));
  const obstacles = added.filter(
    (name) => directories.has(name) || above(name).some((ancestor) => merged.has(ancestor)),
  );
  for (const name of obstacles) merged.delete(name);
  return obstacles;
}
