import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { call, compareText, concatBytes, decode, encode, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Objects } from "./objects.ts";

export const modes = { tree: 0o40000, file: 0o100644, executable: 0o100755, link: 0o120000, submodule: 0o160000 };

export interface Entry {
  readonly mode: number;
  readonly id: string;
}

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
  return sortPaths([...one.keys(), ...other.keys()].filter((path) => !isSame(one.get(path), other.get(path))));
}

/** The entries of one directory. */
export function* readTree(objects: Objects, id: string | undefined): Task<Snapshot> {
  const entries = new Map<string, Entry>();
  if (id === undefined) return entries;
  const bytes = yield* objects.read(id);
  for (let start = 0; start < bytes.length; ) {
    const space = bytes.indexOf(0x20, start);
    const end = bytes.indexOf(0, start);
    if (space < 0 || end < space || end + 21 > bytes.length) throw fatal(`tree ${id} is corrupt`);
    const mode = Number.parseInt(decode(bytes.subarray(start, space)), 8);
    start = end + 21;
    entries.set(decode(bytes.subarray(space + 1, end)), { mode, id: bytesToHex(bytes.subarray(end + 1, start)) });
  }
  return entries;
}

/** The files of two trees, less what they share. A directory that is the same in both is never read. */
export function* readTreePair(
  objects: Objects,
  one: string | undefined,
  other: string | undefined,
): Task<[Snapshot, Snapshot]> {
  const sides: [Map<string, Entry>, Map<string, Entry>] = [new Map(), new Map()];
  const pending = [{ prefix: "", ids: [one, other] }];
  for (const { prefix, ids } of pending) {
    // A few small trees that name each other many times can stand for billions of files.
    objects.budget.require("maxArrayElements", Math.max(pending.length, sides[0].size, sides[1].size));
    const left = yield* readTree(objects, ids[0]);
    const right = yield* readTree(objects, ids[1]);
    for (const name of differingPaths(left, right)) {
      const pair = [left.get(name), right.get(name)];
      const subtrees = pair.map((entry) => (entry?.mode === modes.tree ? entry.id : undefined));
      if (subtrees.some(Boolean)) pending.push({ prefix: `${prefix}${name}/`, ids: subtrees });
      for (const [side, entry] of pair.entries()) if (entry && !subtrees[side]) sides[side]!.set(prefix + name, entry);
    }
  }
  return sides;
}

export function* readSnapshot(objects: Objects, tree: string | undefined): Task<Snapshot> {
  return (yield* readTreePair(objects, tree, undefined))[0];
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
  const parts = rows.flatMap(({ mode, name, id }) => [encode(`${mode.toString(8)} ${name}\0`), hexToBytes(id)]);
  return yield* objects.write("tree", concatBytes(parts));
}
