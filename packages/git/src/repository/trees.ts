import { call, compareText, noBytes, type Task } from "@x/kernel";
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

/** Stores a snapshot's directories. Those that `base` already has are not written again. */
export function* writeTree(objects: Objects, snapshot: Snapshot, base?: string): Task<string> {
  const previous = yield* readTree(objects, base);
  const entries = new Map<string, Entry>();
  const directories = new Map<string, Map<string, Entry>>();
  for (const [path, entry] of snapshot) {
    const name = path.slice(0, path.indexOf("/") + 1);
    if (name === "") entries.set(path, entry);
    else directories.set(name, (directories.get(name) ?? new Map()).set(path.slice(name.length), entry));
  }
  for (const [name, files] of directories) {
    const old = previous.get(name.slice(0, -1));
    const id = yield* call(writeTree(objects, files, old?.mode === modes.tree ? old.id : undefined));
    entries.set(name, { mode: modes.tree, id });
  }
  // A directory sorts as if its name ended in a slash.
  const rows = sortPaths(entries.keys()).map((key) => ({ ...entries.get(key)!, name: key.replace(/\/$/, "") }));
  if (base && rows.length === previous.size && rows.every((row) => isSame(row, previous.get(row.name)))) return base;
  return yield* objects.write("tree", formatTree(rows));
}
