import { quotePath } from "@x/diff";
import { encode, noBytes, type Task } from "@x/kernel";
import type { Objects } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import {
  differingPaths,
  type Entry,
  modes,
  type PathFilter,
  readTreePair,
  type Snapshot,
} from "../repository/trees.ts";

/** One file before and after. */
export interface Pair {
  /** Added, deleted, modified, renamed, copied, changed in type, or unmerged. */
  readonly status: "A" | "D" | "M" | "R" | "C" | "T" | "U";
  readonly from: string;
  readonly path: string;
  readonly old?: Entry | undefined;
  readonly now?: Entry | undefined;
  /** Of a rename or a copy, in percent. */
  readonly similarity?: number;
  /** Set if the file has a blocked name at another revision. */
  readonly isWithheld?: boolean;
}

/** What git calls the changes that have two names. */
export const moves: Partial<Record<Pair["status"], "rename" | "copy">> = { R: "rename", C: "copy" };

/** Whether the content of a pair may not be shown. That of a rename may not if either name is blocked. */
export function isWithheld(pair: Pair, isBlocked: (path: string) => boolean): boolean {
  return pair.isWithheld || isBlocked(pair.from) || isBlocked(pair.path);
}

export function kindOf({ mode }: Entry): number {
  return mode & 0o170000;
}

export function pairOf(path: string, old: Entry | undefined, now: Entry | undefined): Pair {
  if (!old || !now) return { status: old ? "D" : "A", from: path, path, old, now };
  return { status: kindOf(old) === kindOf(now) ? "M" : "T", from: path, path, old, now };
}

export function compareSnapshots(old: Snapshot, now: Snapshot, wanted: (path: string) => boolean = () => true): Pair[] {
  return differingPaths(old, now)
    .filter(wanted)
    .map((path) => pairOf(path, old.get(path), now.get(path)));
}

export function* compareTrees(
  objects: Objects,
  old: string | undefined,
  now: string | undefined,
  filter?: PathFilter,
): Task<Pair[]> {
  return compareSnapshots(...(yield* readTreePair(objects, old, now, filter)));
}

export function* contentOf(objects: Objects, entry: Entry | undefined): Task<Uint8Array> {
  if (!entry) return noBytes;
  return entry.mode === modes.submodule ? encode(`Subproject commit ${entry.id}\n`) : yield* objects.read(entry.id);
}

export type Quote = (path: string) => string;

export function* quotingOf({ config }: Repository): Task<Quote> {
  const style = (yield* config.isOn("core.quotePath", true)) ? "git" : "unicode";
  return (path) => quotePath(path, style);
}
