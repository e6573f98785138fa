import type { Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { type Commit, readCommit } from "./commits.ts";

/** Visits commits newest first. The caller says which parents to go on to. */
export class CommitQueue {
  readonly #repository: Repository;
  readonly #seen = new Set<string>();
  /** Oldest first. */
  readonly waiting: Commit[] = [];

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** Passes over those that have been added before. */
  *add(ids: readonly string[]): Task<void> {
    for (const id of ids) if (!this.#seen.has(id)) yield* this.revisit(id);
  }

  *revisit(id: string): Task<void> {
    this.#seen.add(id);
    const commit = yield* readCommit(this.#repository, id);
    const place = this.waiting.findLastIndex(({ committer }) => committer.seconds < commit.committer.seconds) + 1;
    this.waiting.splice(place, 0, commit);
  }

  take(): Commit | undefined {
    return this.waiting.pop();
  }
}

export interface Divergence {
  readonly onlyLeft: ReadonlySet<string>;
  readonly onlyRight: ReadonlySet<string>;
}

const left = 1;
const right = 2;
const both = left | right;
/** As in git, the search goes a little further than it seems to need, since clocks disagree. */
const slop = 5;

/** Compares two histories, reading no further back than where they meet. */
export function* diverge(
  repository: Repository,
  lefts: readonly string[],
  rights: readonly string[],
): Task<Divergence> {
  const sides = new Map<string, number>();
  const visited = new Map<string, Commit>();
  const paint = (ids: readonly string[], side: number): void => {
    const pending = [...ids];
    for (const id of pending) {
      const old = sides.get(id) ?? 0;
      sides.set(id, old | side);
      if (old !== (old | side)) pending.push(...(visited.get(id)?.parents ?? []));
    }
  };
  paint(lefts, left);
  paint(rights, right);
  const queue = new CommitQueue(repository);
  yield* queue.add([...lefts, ...rights]);
  let oldestApart = Infinity;
  for (let spare = slop, commit = queue.take(); commit && spare > 0; commit = queue.take()) {
    visited.set(commit.id, commit);
    if (sides.get(commit.id) !== both) oldestApart = Math.min(oldestApart, commit.committer.seconds);
    paint(commit.parents, sides.get(commit.id)!);
    yield* queue.add(commit.parents);
    const isSettled = queue.waiting.every(
      ({ id, committer }) => sides.get(id) === both && committer.seconds < oldestApart,
    );
    spare = isSettled ? spare - 1 : slop;
  }
  const having = (side: number): string[] => [...visited.keys()].filter((id) => sides.get(id) === side);
  return { onlyLeft: new Set(having(left)), onlyRight: new Set(having(right)) };
}

/** The commits that contain one of `ancestors`, in the histories of `tips`. One walk serves any number of tips. */
export function* descendantsOf(
  repository: Repository,
  ancestors: readonly string[],
  tips: readonly string[],
): Task<Set<string>> {
  const children = new Map<string, string[]>();
  for (const ancestor of ancestors) {
    for (const id of (yield* diverge(repository, tips, [ancestor])).onlyLeft) {
      for (const parent of (yield* readCommit(repository, id)).parents)
        if (!children.get(parent)?.push(id)) children.set(parent, [id]);
    }
  }
  const found = new Set(ancestors);
  for (const id of found) for (const child of children.get(id) ?? []) found.add(child);
  return found;
}

export function* isAncestor(repository: Repository, ancestor: string, descendant: string | undefined): Task<boolean> {
  return descendant !== undefined && (yield* diverge(repository, [ancestor], [descendant])).onlyLeft.size === 0;
}
