import type { Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import type { Commit } from "./commits.ts";
import { CommitQueue, isAncestor } from "./walk.ts";

const [left, right, stale] = [1, 2, 4];

/** The best common ancestors of a commit and of a merge of the others, newest first. None is behind another. */
export function* mergeBases(repository: Repository, one: string, others: readonly string[]): Task<string[]> {
  if (others.includes(one)) return [one];
  const marks = new Map([[one, left], ...others.map((id) => [id, right] as const)]);
  const queue = new CommitQueue(repository);
  yield* queue.add([one, ...others]);
  const common = new Map<string, Commit>();
  while (queue.waiting.some(({ id }) => !(marks.get(id)! & stale))) {
    const commit = queue.take()!;
    let mark = marks.get(commit.id)!;
    if (mark === (left | right)) {
      common.set(commit.id, commit);
      mark |= stale;
    }
    for (const parent of commit.parents) {
      const old = marks.get(parent) ?? 0;
      if ((old | mark) === old) continue;
      marks.set(parent, old | mark);
      yield* queue.revisit(parent);
    }
  }
  const found = [...common.values()].filter(({ id }) => !(marks.get(id)! & stale));
  found.sort((first, second) => second.committer.seconds - first.committer.seconds);
  return yield* independent(
    repository,
    found.map(({ id }) => id),
  );
}

/** The commits that are not behind another of them, each once. */
export function* independent(repository: Repository, ids: readonly string[]): Task<string[]> {
  const kept = new Set(ids);
  for (const id of kept) {
    for (const other of kept) {
      if (other === id || !(yield* isAncestor(repository, id, other))) continue;
      kept.delete(id);
      break;
    }
  }
  return [...kept];
}

/** Where a commit left a reference that may have been rewritten since, as the reference's log tells. */
export function* forkPoint(repository: Repository, ref: string, commit: string): Task<string | undefined> {
  const { refs, objects } = repository;
  const values = new Set([yield* refs.resolve(ref)]);
  for (const { id, before } of yield* refs.readLog(ref)) values.add(id).add(before);
  const tips: string[] = [];
  for (const id of values) if (id && (yield* objects.find(id))?.type === "commit") tips.push(id);
  const [base, another] = yield* mergeBases(repository, commit, tips);
  return !another && values.has(base) ? base : undefined;
}
