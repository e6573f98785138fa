import { ancestorsOf, nameOf } from "@x/kernel";
import type { Pair } from "../diff/pairs.ts";
import { parentPathOf } from "../worktree/paths.ts";
import { bothSides, type MergePaths, opposite, type Side } from "./paths.ts";

/** The directories that a side no longer has, and in which the other side has made a file. */
export function findAbandoned(merge: MergePaths, side: Side): Set<string> {
  const added = [...merge.meetings].filter(([, { stages }]) => !stages[0] && !stages[side]);
  const directories = new Set(added.map(([path]) => parentPathOf(path)));
  return new Set([...directories].filter((path) => merge.hasDirectory(0, path) && !merge.hasDirectory(side, path)));
}

/** Where each abandoned directory has gone: to wherever most of its files have. */
function findMoves(merge: MergePaths, side: Side, changes: readonly Pair[]): Map<string, string> {
  const abandoned = findAbandoned(merge, side);
  const votes = new Map<string, Map<string, number>>();
  for (const { from, path } of abandoned.size > 0 ? changes.filter(({ status }) => status === "R") : []) {
    // `a/x/f` to `b/x/f` speaks for `a/x` to `b/x`, and for `a` to `b`.
    for (
      let [old, now] = [parentPathOf(from), parentPathOf(path)];
      old !== "";
      [old, now] = [parentPathOf(old), parentPathOf(now)]
    ) {
      if (abandoned.has(old)) {
        const tally = votes.get(old) ?? new Map<string, number>();
        votes.set(old, tally.set(now, (tally.get(now) ?? 0) + 1));
      }
      if (now === "" || nameOf(old) !== nameOf(now)) break;
    }
  }
  const moves = new Map<string, string>();
  for (const [old, tally] of votes) {
    const [first, second] = [...tally].sort((one, other) => other[1] - one[1]);
    if (first![1] !== second?.[1]) moves.set(old, first![0]);
    else {
      merge.isDoubtful = true;
      merge.tell(
        old,
        `CONFLICT (directory rename split): Unclear where to rename ${old} to; it was renamed to multiple other directories, with no destination getting a majority of the files.`,
      );
    }
  }
  return moves;
}

/**
 * Takes each file that a side has put in a directory along to where the other side has moved that. Unless `isTrusted`,
 * the user must confirm it. Gives the two sides' changes with their new paths.
 */
export function followDirectories(
  merge: MergePaths,
  changes: Record<Side, Pair[]>,
  isTrusted: boolean,
): Record<Side, Pair[]> {
  const moves = { 1: findMoves(merge, 1, changes[1]), 2: findMoves(merge, 2, changes[2]) };
  const followed = { ...changes };
  for (const side of bothSides) {
    const targets = findTargets(merge, side, changes[side], moves);
    followed[side] = changes[side].map((pair) => {
      const path = targets.get(pair);
      if (path !== undefined) relocate(merge, side, pair, path, isTrusted);
      return path === undefined ? pair : { ...pair, path };
    });
  }
  return followed;
}

function findTargets(
  merge: MergePaths,
  side: Side,
  changes: readonly Pair[],
  moves: Record<Side, Map<string, string>>,
): Map<Pair, string> {
  const arrivals = new Map<string, Pair[]>();
  for (const pair of changes.filter(({ status }) => status !== "D")) {
    const old = ancestorsOf(pair.path).findLast((directory) => moves[opposite(side)].has(directory));
    if (old === undefined) continue;
    const now = moves[opposite(side)].get(old)!;
    const target = now === "" ? pair.path.slice(old.length + 1) : now + pair.path.slice(old.length);
    if (!moves[side].has(now)) arrivals.set(target, [...(arrivals.get(target) ?? []), pair]);
    else
      merge.tell(
        old,
        `WARNING: Avoiding applying ${old} -> ${now} rename to ${pair.path}, because ${now} itself was renamed.`,
      );
  }
  const targets = new Map<Pair, string>();
  for (const [target, pairs] of arrivals) {
    const names = pairs.map(({ path }) => path).join(", ");
    const isTaken = merge.sides[side].has(target) || merge.hasDirectory(side, target);
    if (!isTaken && pairs.length === 1) {
      targets.set(pairs[0]!, target);
      continue;
    }
    const problem = isTaken
      ? `Existing file/dir at ${target} in the way of implicit directory rename(s) putting the following path(s) there: ${names}.`
      : `Cannot map more than one path to ${target}; implicit directory renames tried to put these paths there: ${names}`;
    merge.isDoubtful = true;
    merge.tell(target, `CONFLICT (implicit dir rename): ${problem}`);
  }
  return targets;
}

function relocate(
  merge: MergePaths,
  side: Side,
  { status, from, path }: Pair,
  target: string,
  isTrusted: boolean,
): void {
  const { meetings, settings } = merge;
  const meeting = meetings.get(target) ?? { stages: [undefined, undefined, undefined], origins: [path, path, path] };
  meeting.stages[side] = meetings.get(path)!.stages[side];
  meeting.origins[side] = path;
  meetings.delete(path);
  meetings.set(target, { ...meeting, winner: undefined, isMisplaced: !isTrusted });
  const [own, other] = [settings.labels[side], settings.labels[opposite(side)]];
  const change = status === "A" ? `${path} added in ${own}` : `${from} renamed to ${path} in ${own},`;
  const event = `${change} inside a directory that was renamed in ${other}`;
  merge.tell(
    target,
    isTrusted
      ? `Path updated: ${event}; moving it to ${target}.`
      : `CONFLICT (file location): ${event}, suggesting it should perhaps be moved to ${target}.`,
  );
}
