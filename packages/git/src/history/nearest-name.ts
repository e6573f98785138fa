import type { Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import type { Commit } from "./commits.ts";
import { CommitQueue } from "./walk.ts";

export interface Candidate {
  /** Of a commit that has a name. */
  readonly id: string;
  /** How many commits it lacks. */
  depth: number;
  /** Marks the commits that it leads to. */
  readonly bit: number;
}

export interface Search {
  readonly isNamed: (id: string) => boolean;
  readonly candidates: number;
  readonly firstParent: boolean;
}

/** Of the newest few named commits behind this one, the one that lacks the fewest of its commits. */
export function* findNearest(repository: Repository, start: string, search: Search): Task<Candidate | undefined> {
  const queue = new CommitQueue(repository);
  const marks = new Map<string, number>();
  const isWithin = ({ id }: Commit, { bit }: Candidate): boolean => ((marks.get(id) ?? 0) & bit) !== 0;
  function* goOn({ id, parents }: Commit): Task<void> {
    const followed = search.firstParent ? parents.slice(0, 1) : parents;
    for (const parent of followed) marks.set(parent, (marks.get(parent) ?? 0) | (marks.get(id) ?? 0));
    yield* queue.add(followed);
  }

  const found: Candidate[] = [];
  const nearest = (): Candidate | undefined => found.toSorted((one, other) => one.depth - other.depth)[0];
  yield* queue.add([start]);
  let commit = queue.take();
  for (let seen = 0; commit; commit = queue.take(), seen++) {
    if (search.isNamed(commit.id)) {
      if (found.length === search.candidates) break;
      const bit = 1 << found.length;
      found.push({ id: commit.id, depth: seen, bit });
      marks.set(commit.id, (marks.get(commit.id) ?? 0) | bit);
    }
    for (const candidate of found) if (!isWithin(commit, candidate)) candidate.depth++;
    // All that is left lies behind the best so far.
    if (found.length > 0 && queue.waiting.length === 0 && isWithin(commit, nearest()!)) return nearest();
    yield* goOn(commit);
  }
  const best = nearest();
  for (; best && commit; commit = queue.take()) {
    if (!isWithin(commit, best)) best.depth++;
    else if (queue.waiting.every((waiting) => isWithin(waiting, best))) break;
    yield* goOn(commit);
  }
  return best;
}
