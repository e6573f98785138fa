import { GitFailure } from "@x/git/internal";
import { DiskFileSystem } from "@x/host-node";
import { differingNames, format as formatRows, type Rows, rowsOf } from "../git/index-merge.ts";
import { ifSound, inspect, openGitDirectory } from "../git/inspect.ts";
import type { GitPlace } from "../git/places.ts";
import { parsePackedReferences } from "../git/staged-repository.ts";
import { isSame } from "../staging/file-state.ts";
import { clash, type Merger, type Move, type State } from "./merge-edits.ts";

/** Gives `undefined` for an index that is malformed, split or sparse. */
function parse(bytes: Uint8Array | undefined, state?: State): Rows | undefined {
  try {
    return rowsOf(bytes, state);
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

/** Whether two versions of git's index differ only in what it caches. */
export function isSameIndex(one: Uint8Array, other: Uint8Array): boolean {
  const [left, right] = [parse(one), parse(other)];
  return left !== undefined && right !== undefined && differingNames(left, right).length === 0;
}

/** Each kind of file in a repository has its own way to be merged. `packed` gives its list of packed references. */
export function mergeInGit(merger: Merger, place: GitPlace, current: State, move: Move, packed: () => State) {
  if (place.kind === "reference" && !current) {
    const value = parsePackedReferences(merger.textOf(packed())).get(place.name);
    const isPackedSince = value !== undefined && value === merger.textOf(move.before)?.trim();
    // To remove the loose file no longer removes the reference.
    if (isPackedSince) return move.after ?? clash;
  }
  if (isSame(current, move.before)) return move.after;
  const merged = place.kind === "index" ? mergeIndex(merger, current, move) : merger.merge(current, move);
  // Logs and drafts only tell of what has happened.
  return merged === clash && (place.kind === "log" || place.kind === "draft") ? current : merged;
}

function mergeIndex(merger: Merger, current: State, { before, after }: Move): State | typeof clash {
  const [now, from, to] = [current, before, after].map((state) => parse(merger.bytesOf(state), state));
  if (!current || !now || !from || !to) return isSame(current, after) ? current : clash;
  const [moved, unlikeTarget] = [new Set(differingNames(from, now)), new Set(differingNames(to, now))];
  const names = differingNames(from, to).filter((name) => unlikeTarget.has(name));
  if (names.some((name) => moved.has(name))) return clash;
  if (names.length === 0) return current;
  if (moved.size === 0) return after;
  const merged = new Map(now);
  for (const name of names) merged.set(name, to.get(name) ?? []);
  return merger.fileOf(formatRows(merged), current.mode);
}

/** Whether the repository lacks the object that a reference with this text names, as it may after `git gc`. */
export function isDangling({ common }: GitPlace, text = ""): boolean {
  const id = text.trim();
  if (!/^[0-9a-f]{40}$/.test(id)) return false;
  return inspect(new DiskFileSystem("/"), function* (process) {
    const { objects } = openGitDirectory(process, common);
    const look = function* () {
      return (yield* objects.find(id)) === undefined;
    };
    return (yield* ifSound(look())) ?? false;
  });
}
