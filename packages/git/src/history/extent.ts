import type { Task } from "@x/kernel";
import { flag, lastOf, type OptionValues } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { type Commit, readCommit } from "./commits.ts";
import { findEquivalent } from "./equivalence.ts";
import { mergeBases } from "./merge-bases.ts";
import { parseRange, requireObject } from "./revisions.ts";
import { descendantsOf, diverge } from "./walk.ts";

export const extentOptions = {
  noWalk: flag("--no-walk", "show only the commits that are named"),
  ancestryPath: flag("--ancestry-path", "in A..B, show only what lies on a way from A to B"),
  marksSides: flag("--left-right", "mark the side of A...B that each commit is on"),
  side: lastOf({
    left: flag("--left-only", "show only A's side of A...B"),
    right: flag("--right-only", "show only B's"),
  }),
  dropsPicked: flag("--cherry-pick", "leave out the changes that both sides of A...B have"),
};

/** The part of the history that some revisions stand for. */
export interface Extent {
  readonly tips: readonly string[];
  readonly stops: readonly string[];
  /** The commits that may be walked, unless that is all that the tips lead to. */
  readonly range: ReadonlySet<string> | undefined;
  /** Those that only `A` of `A...B` leads to. */
  readonly lefts: ReadonlySet<string>;
  /** Whether a commit is walked through and not shown. */
  isPassed(id: string): boolean;
}

export function* findExtent(
  repository: Repository,
  revisions: readonly string[],
  settings: OptionValues<typeof extentOptions>,
): Task<Extent> {
  const { noWalk, ancestryPath, marksSides, side, dropsPicked } = settings;
  const [tips, stops]: [string[], string[]] = [[], []];
  let [lefts, picked]: [ReadonlySet<string>, ReadonlySet<string>] = [new Set(), new Set()];
  for (const word of revisions) {
    const range = parseRange(word);
    const id = yield* requireObject(repository, range?.to ?? word.replace(/^\^/, ""), "commit");
    const from = range && (yield* requireObject(repository, range.from, "commit"));
    if (from && range.symmetric) tips.push(from);
    if (from) stops.push(...(range.symmetric ? yield* mergeBases(repository, from, [id]) : [from]));
    (word.startsWith("^") ? stops : tips).push(id);
    if (!from || !range.symmetric || !(marksSides || side || dropsPicked)) continue;
    const { onlyLeft, onlyRight } = yield* diverge(repository, [from], [id]);
    lefts = onlyLeft;
    if (dropsPicked) picked = yield* findPicked(repository, onlyLeft, onlyRight);
  }
  if (ancestryPath && stops.length === 0) throw fatal("--ancestry-path given but there are no bottom commits");
  let range =
    stops.length > 0 ? (yield* diverge(repository, tips, stops)).onlyLeft : noWalk ? new Set(tips) : undefined;
  if (ancestryPath) {
    const onPath = yield* descendantsOf(repository, stops, tips);
    range = new Set([...range!].filter((id) => onPath.has(id)));
  }
  return {
    tips,
    stops,
    range,
    lefts,
    isPassed: (id) => picked.has(id) || (side !== undefined && lefts.has(id) !== (side === "left")),
  };
}

/** The commits of either side whose change the other side has too. */
function* findPicked(repository: Repository, ...sides: readonly ReadonlySet<string>[]): Task<Set<string>> {
  const commits = sides.map((): Commit[] => []);
  for (const [place, ids] of sides.entries())
    for (const id of ids) commits[place]!.push(yield* readCommit(repository, id));
  const [left = [], right = []] = commits.map((side) => side.filter(({ parents }) => parents.length < 2));
  return new Set([
    ...(yield* findEquivalent(repository, left, right)),
    ...(yield* findEquivalent(repository, right, left)),
  ]);
}
