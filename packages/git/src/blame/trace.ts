import type { Task } from "@x/kernel";
import { compareLines } from "../diff/comparison.ts";
import { compareTrees, kindOf, type Pair } from "../diff/pairs.ts";
import { findRenames } from "../diff/renames.ts";
import type { Commit } from "../history/commits.ts";
import { readCommit } from "../history/commits.ts";
import { CommitQueue } from "../history/walk.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, entryAt, pathsAt, readTreePair } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";

/** A file in one commit. */
export interface Version {
  readonly commit: Commit;
  readonly path: string;
  readonly entry: Entry;
  /** Only a version that is not committed has this, since its commit is made up and has no tree. */
  readonly changesSince?: (parent: Commit) => Task<Pair[]>;
}

/** Where a line of the file came from. Lines count from 0. */
export interface Attribution {
  readonly line: number;
  readonly origin: Origin;
  readonly originalLine: number;
}

export interface Origin extends Version {
  /** The same file in the first parent that has it. */
  readonly previous: Version | undefined;
  /** Whether the search ended here for want of history, or at a limit. */
  readonly isBoundary: boolean;
}

export interface TraceSettings {
  /** What is compared of a line. */
  readonly key: ((line: string) => string) | undefined;
  readonly firstParent: boolean;
  readonly isBeyondLimit: (commit: Commit) => boolean;
}

/** A line of the file, and its place in the version that it has been traced to. */
interface Suspect {
  readonly line: number;
  readonly at: number;
}

/** Hands each line from child to parent for as long as a parent has it too. */
export function* traceLines(
  repository: Repository,
  start: Version,
  lines: readonly number[],
  settings: TraceSettings,
): Task<Attribution[]> {
  const queue = new CommitQueue(repository);
  /** By commit, and then by path. */
  const pending = new Map<string, Map<string, { entry: Entry; suspects: Suspect[] }>>();
  const found: Attribution[] = [];

  function* hand({ commit, path, entry }: Version, suspects: Suspect[]): Task<void> {
    if (suspects.length === 0) return;
    if (!pending.has(commit.id)) yield* queue.revisit(commit.id);
    const files = pending.get(commit.id) ?? new Map();
    const earlier = files.get(path)?.suspects;
    pending.set(commit.id, files.set(path, { entry, suspects: earlier ? [...earlier, ...suspects] : suspects }));
  }

  function* examine(version: Version, suspects: Suspect[]): Task<void> {
    const { commit, entry } = version;
    const isAtLimit = settings.isBeyondLimit(commit);
    const earlier = isAtLimit ? [] : yield* versionsBefore(repository, version, settings);
    const twin = earlier.find((other) => other.entry.id === entry.id);
    if (twin) return yield* hand(twin, suspects);
    let left = suspects;
    for (const other of earlier) {
      if (left.length === 0) break;
      const places = yield* placesIn(repository, other.entry, entry, settings);
      const shared = left.filter(({ at }) => places[at]! >= 0);
      yield* hand(
        other,
        shared.map(({ line, at }) => ({ line, at: places[at]! })),
      );
      left = left.filter(({ at }) => places[at]! < 0);
    }
    const origin = { ...version, previous: earlier[0], isBoundary: isAtLimit || commit.parents.length === 0 };
    for (const { line, at } of left) found.push({ line, origin, originalLine: at });
  }

  const everyLine = lines.map((line) => ({ line, at: line }));
  yield* start.changesSince ? examine(start, everyLine) : hand(start, everyLine);
  for (let commit = queue.take(); commit; commit = queue.take()) {
    const files = pending.get(commit.id)!;
    pending.delete(commit.id);
    for (const [path, { entry, suspects }] of files) yield* examine({ commit, path, entry }, suspects);
  }
  return found.sort((one, other) => one.line - other.line);
}

/** The file in each parent. Other names are tried only if no parent has it as it is. */
function* versionsBefore(repository: Repository, version: Version, { firstParent }: TraceSettings): Task<Version[]> {
  const { path, entry } = version;
  const parents: Commit[] = [];
  const versions: (Version | undefined)[] = [];
  for (const id of firstParent ? version.commit.parents.slice(0, 1) : version.commit.parents) {
    const commit = yield* readCommit(repository, id);
    const old = yield* entryIn(repository, commit, version);
    if (old?.id === entry.id) return [{ commit, path, entry: old }];
    parents.push(commit);
    versions.push(old && kindOf(old) === kindOf(entry) ? { commit, path, entry: old } : undefined);
  }
  for (const [place, parent] of parents.entries()) versions[place] ??= yield* findRenamed(repository, parent, version);
  return versions.filter((other) => other !== undefined);
}

/** What a parent has at the file's path. It is found from what the commit changed, which is kept for other files. */
function* entryIn({ objects }: Repository, parent: Commit, version: Version): Task<Entry | undefined> {
  const { commit, path, entry, changesSince } = version;
  if (changesSince) return yield* entryAt(objects, parent.tree, path);
  const [old, now] = yield* readTreePair(objects, parent.tree, commit.tree, pathsAt(path));
  return now.has(path) ? old.get(path) : entry;
}

function* findRenamed(
  repository: Repository,
  parent: Commit,
  { commit, path, changesSince }: Version,
): Task<Version | undefined> {
  const { isBlocked, inside } = visibilityOf(repository);
  const pairs = yield* changesSince?.(parent) ?? compareTrees(repository.objects, parent.tree, commit.tree, inside);
  const candidates = pairs.filter((pair) => pair.path === path || (pair.status === "D" && !isBlocked(pair.path)));
  const rename = (yield* findRenames(repository, candidates)).find(({ status }) => status === "R");
  return rename && { commit: parent, path: rename.from, entry: rename.old! };
}

/** For each line of `now`, its place in `old`, or -1 if it is new. */
function* placesIn({ objects, process }: Repository, old: Entry, now: Entry, { key }: TraceSettings): Task<Int32Array> {
  const contents = [yield* objects.read(old.id), yield* objects.read(now.id)] as const;
  const { after, changes } = yield* compareLines(...contents, process.budget, { key, hasContext: false });
  const places = new Int32Array(after.length);
  let [from, to] = [0, 0];
  for (const { beforeEnd, afterStart, afterEnd } of changes) {
    while (to < afterStart) places[to++] = from++;
    places.fill(-1, afterStart, afterEnd);
    [from, to] = [beforeEnd, afterEnd];
  }
  while (to < places.length) places[to++] = from++;
  return places;
}
