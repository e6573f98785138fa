import { MemoryFileSystem, mountsOf } from "@x/fs";
import { isForkable, layerOf } from "@x/fs/internal";
import { awaited, type FileSystem, parentOf, statIfReachable, type Task } from "@x/kernel";
import { type Placement, replay } from "./apply/place.ts";
import { expectationOf, unmatchable } from "./apply/settle.ts";
import { findDifferences } from "./compare/differences.ts";
import { type Entry, emptyEntry, linkEntry } from "./compare/entry.ts";
import { examineMount } from "./stage.ts";

export type SavedEntry = { readonly mtime: number } & (
  | { readonly type: "directory" | "fifo"; readonly mode: number }
  | { readonly type: "symlink"; readonly target: string }
  | {
      readonly type: "file";
      readonly mode: number;
      readonly size: number;
      readonly hash: string;
      readonly link?: string | undefined;
      readonly dated?: boolean | undefined;
    }
);

export interface SavedPath {
  readonly path: string;
  /** Absent if the path was deleted. */
  readonly entry?: SavedEntry | undefined;
  /** For an overlay, what the layer beneath must hold for the change to be applied. */
  readonly expected?: string | undefined;
}

/** One mount's files as JSON data, with their content named by hash. */
export interface SavedMount {
  readonly point: string;
  /** Everything, or the baseline, of a filesystem in memory. An overlay has none. */
  readonly files?: readonly SavedPath[] | undefined;
  /** Absent if the mount keeps no account of changes. */
  readonly changes?: readonly SavedPath[] | undefined;
  /** The versions of the files that an overlay has read from the layer beneath. */
  readonly reads?: readonly (readonly [path: string, version: string])[] | undefined;
}

export interface SavedFiles {
  readonly mounts: readonly SavedMount[];
  /** By hash. Nothing is read until it is asked for. */
  readonly contents: ReadonlyMap<string, () => Task<Uint8Array>>;
}

function savedMountsOf(fileSystem: FileSystem, without: readonly string[]): Map<string, FileSystem> {
  const isSaved = ([point, mounted]: [string, FileSystem]): boolean =>
    !without.includes(point) && (mounted instanceof MemoryFileSystem || layerOf(mounted)?.reset !== undefined);
  return new Map([...mountsOf(fileSystem)].filter(isSaved));
}

/** Saves what is in memory and what overlays hold. Other mounts keep their own files. */
export function* saveFiles(fileSystem: FileSystem, without: readonly string[] = []): Task<SavedFiles> {
  const contents = new Map<string, () => Task<Uint8Array>>();
  const save = ({ path, after }: Placement): SavedPath => {
    if (after?.type === "file") contents.set(after.hash, after.read);
    return { path, entry: after && toSaved(after) };
  };
  const mounts: SavedMount[] = [];
  for (const [point, live] of savedMountsOf(fileSystem, without)) {
    const mounted = isForkable(live) ? live.fork() : live;
    const layer = layerOf(mounted);
    const differences = layer && (yield* examineMount(point, mounted)).differences;
    if (layer?.reset) {
      const changes = differences!.map((difference) => ({ ...save(difference), expected: expectationOf(difference) }));
      mounts.push({ point, changes, reads: [...(layer.reads ?? [])] });
      continue;
    }
    const nothing = {
      base: new MemoryFileSystem(),
      touched: () => undefined,
      expected: () => undefined,
      inodeOf: () => 0,
    };
    const files = yield* findDifferences(layer?.base ?? mounted, nothing);
    mounts.push({ point, files: files.map(save), changes: differences?.map(save) });
  }
  return { mounts, contents };
}

/** Puts saved files in the place of those that a filesystem has. `fetch` is called when a file is first read. */
export function* loadFiles(
  fileSystem: FileSystem,
  mounts: readonly SavedMount[],
  fetch: (hash: string) => Uint8Array | PromiseLike<Uint8Array>,
  without: readonly string[] = [],
): Task<void> {
  const present = savedMountsOf(fileSystem, without);
  const describe = (kinds: readonly (readonly [string, boolean])[]): string =>
    kinds
      .map(([point, inMemory]) => `${inMemory ? "memory" : "an overlay"} at ${point}`)
      .sort()
      .join(" and ") || "nothing";
  const theirs = describe(mounts.map(({ point, files }) => [point, files !== undefined]));
  const ours = describe([...present].map(([point, mounted]) => [point, mounted instanceof MemoryFileSystem]));
  if (theirs !== ours) throw new RangeError(`it has ${theirs}, and this shell has ${ours}`);

  const load = (saved: readonly SavedPath[] = []): Placement[] =>
    saved.map(({ path, entry }) => ({ path, after: entry && toEntry(entry, fetch) }));
  for (const { point, files, changes, reads = [] } of mounts) {
    const mounted = present.get(point)!;
    if (mounted instanceof MemoryFileSystem) {
      const restored = new MemoryFileSystem();
      yield* replay(restored, load(files));
      if (changes) restored.markBaseline();
      yield* replay(restored, load(changes));
      mounted.revertTo(restored);
      continue;
    }
    const layer = layerOf(mounted)!;
    const expected = yield* expectationsOf(changes ?? [], layer.base);
    yield* layer.reset!(replay(mounted, load(changes)), { expected, reads });
  }
}

/** A directory that held a change and is no longer one beneath has to be made again, and that is a conflict too. */
function* expectationsOf(changes: readonly SavedPath[], base: FileSystem): Task<Map<string, string>> {
  const expectations = new Map(changes.map(({ path, expected = unmatchable }) => [path, expected]));
  const parents = new Set(changes.filter(({ entry }) => entry).map(({ path }) => parentOf(path)));
  for (const parent of parents) {
    if (expectations.has(parent) || (yield* statIfReachable(base, parent))?.type === "directory") continue;
    expectations.set(parent, unmatchable);
    parents.add(parentOf(parent));
  }
  return expectations;
}

function toSaved({ type, mode, size, mtime, hash, target, link, dated }: Entry): SavedEntry {
  if (type === "symlink") return { type, target: target!, mtime };
  if (type === "file") return { type, mode, size, mtime, hash, link, dated };
  return { type: type === "directory" ? type : "fifo", mode, mtime };
}

function toEntry(saved: SavedEntry, fetch: (hash: string) => Uint8Array | PromiseLike<Uint8Array>): Entry {
  if (saved.type === "symlink") return linkEntry(saved.target, saved.mtime);
  if (saved.type === "file") return { ...saved, read: () => awaited(fetch(saved.hash)) };
  return emptyEntry(saved.type, saved.mode, saved.mtime);
}
