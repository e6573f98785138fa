import type { Layer } from "@x/fs";
import { strictVersionOf, versionOf } from "@x/fs/internal";
import { compareText, type FileSystem, joinPath, type Stat, type Task } from "@x/kernel";
import { type Entry, EntryReader, fingerprintOf } from "./entry.ts";

/** One path that is not the same in a layer as in its base. A list of them has parents first. */
export interface Difference {
  readonly path: string;
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
  /** Whether the base's file has changed since it was read. */
  readonly conflict: boolean;
  /** For a file that has only come or only gone, the inode number that it has, or would have, in the layer. */
  readonly inode?: number | undefined;
  /** Set in a git directory that is not named `.git`. */
  readonly inGit?: boolean | undefined;
}

interface Candidate {
  readonly path: string;
  readonly before: Stat | undefined;
  readonly after: Stat | undefined;
}

function* findCandidates(top: FileSystem, layer: Layer): Task<Candidate[]> {
  const { base } = layer;
  const candidates: Candidate[] = [{ path: "/", before: yield* base.stat("/"), after: yield* top.stat("/") }];
  for (const { path: directory, before, after } of candidates) {
    const [inBase, inTop] = [before?.type === "directory", after?.type === "directory"];
    const touched = inBase && inTop ? layer.touched(directory) : undefined;
    const names = new Set(touched);
    if (!touched && inBase) for (const { name } of yield* base.list(directory)) names.add(name);
    if (!touched && inTop) for (const { name } of yield* top.list(directory)) names.add(name);
    for (const name of names) {
      const path = joinPath(directory, name);
      candidates.push({
        path,
        before: inBase ? yield* base.stat(path) : undefined,
        after: inTop ? yield* top.stat(path) : undefined,
      });
    }
  }
  return candidates.sort((a, b) => compareText(a.path, b.path));
}

/** The cost is that of what was touched, whatever the size of the base. */
export function* findDifferences(top: FileSystem, layer: Layer): Task<Difference[]> {
  const [baseReader, topReader] = [new EntryReader(layer.base), new EntryReader(top)];
  const differences: Difference[] = [];
  const links = new Map<number, string>();
  const linked = new Map<number, number>();
  for (const candidate of yield* findCandidates(top, layer)) {
    const { path, before: old, after: current } = candidate;
    const before = yield* baseReader.read(path, old);
    const after = yield* topReader.read(path, current);
    const same = fingerprintOf(before) === fingerprintOf(after);
    if (after?.type === "file" && current!.links > 1) {
      if (same || !links.has(current!.inode)) links.set(current!.inode, path);
      if (!same) linked.set(differences.length, current!.inode);
    }
    if (same || changedOnlyBeneath(layer, candidate)) continue;
    // A snapshot may hold any of these.
    const conflict = ![undefined, strictVersionOf(old), versionOf(old), fingerprintOf(before)].includes(
      layer.expected(path),
    );
    differences.push({ path, before, after, conflict, inode: after ? current!.inode : layer.inodeOf(old!) });
  }
  for (const [index, inode] of linked) {
    const difference = differences[index]!;
    differences[index] = { ...difference, after: { ...difference.after!, link: links.get(inode) } };
  }
  return differences;
}

/** How many paths differ. It reads only those files whose size and mode are as they were. */
export function* countDifferences(top: FileSystem, layer: Layer, counts: (path: string) => boolean): Task<number> {
  const [baseReader, topReader] = [new EntryReader(layer.base, 0), new EntryReader(top, 0)];
  let count = 0;
  for (const candidate of yield* findCandidates(top, layer)) {
    const { path, before, after } = candidate;
    if (!counts(path) || changedOnlyBeneath(layer, candidate)) continue;
    const plain = before?.type !== after?.type || (before?.type === "file" && before.size !== after!.size);
    if (
      plain ||
      fingerprintOf(yield* baseReader.read(path, before)) !== fingerprintOf(yield* topReader.read(path, after))
    )
      count++;
  }
  return count;
}

/** A directory that the layer merely passes through keeps its old mode when the base's gets a new one. */
function changedOnlyBeneath(layer: Layer, { path, before, after }: Candidate): boolean {
  return before?.type === "directory" && after?.type === "directory" && layer.expected(path) === versionOf(after);
}
