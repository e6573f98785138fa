import { call, compareText, isWithin, noBytes, type Task, turn } from "@x/kernel";
import type { Fact } from "../cache/facts.ts";
import { fatal } from "../failure.ts";
import type { Objects } from "./objects.ts";
import { compareRows, type Entry, formatTree, modes, parseTree, type RawTree, type TreeChange } from "./tree-format.ts";

export { type Entry, modes };

/** Files by their paths from the top: the common form of a commit's tree, the index and the work tree. */
export type Snapshot = ReadonlyMap<string, Entry>;

export function isSame(one: Entry | undefined, other: Entry | undefined): boolean {
  return one?.id === other?.id && one?.mode === other?.mode;
}

export function formatMode(entry: Entry | undefined): string {
  return (entry?.mode ?? 0).toString(8).padStart(6, "0");
}

/** As `ls-tree` shows it. */
export function formatEntry(entry: Entry): string {
  const type = entry.mode === modes.tree ? "tree" : entry.mode === modes.submodule ? "commit" : "blob";
  return `${formatMode(entry)} ${type} ${entry.id}`;
}

export function sortPaths(paths: Iterable<string>): string[] {
  return [...new Set(paths)].sort(compareText);
}

export function differingPaths(one: Snapshot, other: Snapshot): string[] {
  const paths: string[] = [];
  let shared = 0;
  for (const [path, entry] of one) {
    const twin = other.get(path);
    if (twin) shared++;
    if (!isSame(entry, twin)) paths.push(path);
  }
  if (shared < other.size) for (const path of other.keys()) if (!one.has(path)) paths.push(path);
  return paths.sort(compareText);
}

/** Which files a comparison is about. */
export interface PathFilter {
  readonly matches: (path: string) => boolean;
  /** Whether anything in a directory can match. */
  reaches(directory: string): boolean;
}

export const allPaths: PathFilter = { matches: () => true, reaches: () => true };

/** A file, or all that is in a directory. */
export function pathsAt(place: string): PathFilter {
  const matches = (path: string): boolean => isWithin(path, place);
  return { matches, reaches: (directory) => isWithin(place, directory) || matches(directory) };
}

function sizeOfSnapshot(files: Snapshot): number {
  let size = 300;
  for (const path of files.keys()) size += 200 + path.length;
  return size;
}

const listings: Fact<Snapshot> = { name: "listing", sizeOf: sizeOfSnapshot };
const snapshots: Fact<Snapshot> = { name: "snapshot", sizeOf: sizeOfSnapshot };
const differences: Fact<readonly TreeChange[]> = {
  name: "differences",
  sizeOf: (changes) => changes.reduce((size, { name }) => size + 260 + name.length, 160),
};

function* readRaw(objects: Objects, id: string | undefined): Task<RawTree> {
  if (id === undefined) return { id: "", content: noBytes };
  const object = yield* objects.find(id);
  if (object?.type !== "tree") throw fatal(object ? `object ${id} is not a tree` : `bad object ${id}`);
  return { id, content: object.content };
}

/** The entries of one directory. */
export function readTree(objects: Objects, id: string | undefined): Task<Snapshot> {
  return objects.recall(listings, id ?? "", function* () {
    return parseTree(yield* readRaw(objects, id));
  });
}

function compareDirectories(
  objects: Objects,
  old: string | undefined,
  now: string | undefined,
): Task<readonly TreeChange[]> {
  return objects.recall(differences, `${old}${now}`, function* () {
    // A copy has no room to spare.
    return compareRows(yield* readRaw(objects, old), yield* readRaw(objects, now)).slice();
  });
}

/** The files of two trees, in order, less what they share. A directory that is the same in both is never read. */
export function* readTreePair(
  objects: Objects,
  one: string | undefined,
  other: string | undefined,
  filter = allPaths,
): Task<[Snapshot, Snapshot]> {
  const sides: [Map<string, Entry>, Map<string, Entry>] = [new Map(), new Map()];
  const open = one === other ? [] : [{ prefix: "", changes: yield* compareDirectories(objects, one, other), next: 0 }];
  let found = 0;
  for (let directory = open.at(-1); directory; directory = open.at(-1)) {
    const change = directory.changes[directory.next++];
    if (!change) {
      open.pop();
      continue;
    }
    // A few small trees that name each other many times can stand for billions of files.
    objects.budget.require("maxArrayElements", ++found);
    if (objects.budget.tick(2)) yield turn;
    const { old, now } = change;
    const path = directory.prefix + change.name;
    if ((old ?? now)!.mode === modes.tree) {
      if (!filter.reaches(path)) continue;
      open.push({ prefix: `${path}/`, changes: yield* compareDirectories(objects, old?.id, now?.id), next: 0 });
    } else if (!isSame(old, now) && filter.matches(path)) {
      if (old) sides[0].set(path, old);
      if (now) sides[1].set(path, now);
    }
  }
  return sides;
}

export function readSnapshot(objects: Objects, tree: string | undefined): Task<Snapshot> {
  return objects.recall(snapshots, tree ?? "", function* () {
    return (yield* readTreePair(objects, tree, undefined))[0];
  });
}

export function* entryAt(objects: Objects, tree: string, path: string): Task<Entry | undefined> {
  let entry: Entry | undefined = { mode: modes.tree, id: tree };
  for (const name of path.split("/").filter(Boolean)) {
    entry = entry?.mode === modes.tree ? (yield* readTree(objects, entry.id)).get(name) : undefined;
  }
  return entry;
}

/** Stores a snapshot's directories. Only those in which it differs from `base` are looked at. */
export function* writeTree(objects: Objects, snapshot: Snapshot, base?: string): Task<string> {
  const paths = differingPaths(yield* readSnapshot(objects, base), snapshot);
  const changes = new Map(paths.map((path) => [path, snapshot.get(path)]));
  return (yield* amendTree(objects, base, changes)) ?? (yield* objects.write("tree", noBytes));
}

/** A change with no entry is a removal. It gives `undefined` if nothing is left. */
function* amendTree(
  objects: Objects,
  base: string | undefined,
  changes: ReadonlyMap<string, Entry | undefined>,
): Task<string | undefined> {
  if (changes.size === 0) return base;
  // A directory sorts as if its name ended in a slash.
  const entries = new Map<string, Entry | undefined>();
  for (const [name, entry] of yield* readTree(objects, base))
    entries.set(entry.mode === modes.tree ? `${name}/` : name, entry);
  const directories = new Map<string, Map<string, Entry | undefined>>();
  for (const [path, entry] of changes) {
    const key = path.slice(0, path.indexOf("/") + 1);
    if (key === "") entries.set(path, entry);
    else directories.set(key, (directories.get(key) ?? new Map()).set(path.slice(key.length), entry));
  }
  for (const [key, inner] of directories) {
    const id = yield* call(amendTree(objects, entries.get(key)?.id, inner));
    entries.set(key, id === undefined ? undefined : { mode: modes.tree, id });
  }
  const rows = sortPaths(entries.keys()).flatMap((key) => {
    const entry = entries.get(key);
    return entry ? { mode: entry.mode, id: entry.id, name: key.replace(/\/$/, "") } : [];
  });
  return rows.length > 0 ? yield* objects.write("tree", formatTree(rows)) : undefined;
}
