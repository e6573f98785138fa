import type { Budget } from "../limits/budget.ts";
import { runTaskSync } from "./drive.ts";
import { type Eventually, isTask, type Task, turn } from "./task.ts";

/** All that the result of some lengthy work depends on. Keys are compared item by item. */
type Key = readonly unknown[];

interface Result {
  readonly key: Key;
  readonly value: unknown;
  /** Whether the work threw the value. */
  readonly failed: boolean;
  used: boolean;
}

/** The lengthy work that has been done for one computation. */
export type Results = readonly Result[];

class Postponed {
  readonly key: Key;
  readonly work: Task<unknown>;

  constructor(key: Key, work: Task<unknown>) {
    this.key = key;
    this.work = work;
  }
}

const noResults: Results = [];

/** Each postponement repeats the computation's quick parts and keeps a result, so there is an end to them. */
const maxPostponements = 16;

/**
 * Lets plain functions give way. If `compute` comes to `lengthy` work, it is abandoned, the work is done in turns, and
 * it is called again, to find the result waiting. So it must `commit` if it changes anything before lengthy work.
 */
export function patiently<T, A = undefined, B = undefined>(
  budget: Budget,
  compute: (first: A, second: B) => T,
  first?: A,
  second?: B,
): Eventually<T> {
  const outcome = tryWith(noResults, budget, compute, first as A, second as B);
  return outcome instanceof Postponed ? repeat(outcome, budget, compute, first as A, second as B) : outcome;
}

function tryWith<T, A, B>(
  results: Results,
  budget: Budget,
  compute: (first: A, second: B) => T,
  first: A,
  second: B,
): T | Postponed {
  const outer = budget.results;
  budget.results = results;
  try {
    return compute(first, second);
  } catch (error) {
    if (error instanceof Postponed) return error;
    throw error;
  } finally {
    budget.results = outer;
  }
}

function* repeat<T, A, B>(
  postponed: Postponed,
  budget: Budget,
  compute: (first: A, second: B) => T,
  first: A,
  second: B,
): Task<T> {
  let results = noResults;
  let outcome: T | Postponed = postponed;
  while (outcome instanceof Postponed) {
    results = [...results, yield* resultOf(outcome)];
    yield turn;
    outcome = tryWith(results, budget, compute, first, second);
  }
  return outcome;
}

/** What the work throws is kept too, so that it reaches the computation's own handlers. */
function* resultOf({ key, work }: Postponed): Task<Result> {
  try {
    return { key, value: yield* work, failed: false, used: false };
  } catch (error) {
    return { key, value: error, failed: true, used: false };
  }
}

/** Tells that the computation has changed something, and so cannot be abandoned any more. */
export function commit(budget: Budget): void {
  budget.results = undefined;
}

/** The result of work that waits only for turns. It gets them under `patiently`; elsewhere it runs straight through. */
export function lengthy<T>(budget: Budget, key: Key, work: Task<T>): T {
  const { results } = budget;
  if (!results) return runTaskSync(work);
  const known = results.find((result) => isSameKey(result.key, key));
  if (known) {
    known.used = true;
    if (known.failed) throw known.value;
    return known.value as T;
  }
  // If the last result was of no use, its key is made anew by each attempt, and so would this one's be.
  if (results.length < maxPostponements && results.at(-1)?.used !== false) throw new Postponed(key, work);
  budget.results = undefined;
  try {
    return runTaskSync(work);
  } finally {
    budget.results = results;
  }
}

function isSameKey(one: Key, other: Key): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

/** Calls `step` until it gives a result. Each call is made `patiently`, and pays for one step. */
export function* stepByStep<T>(budget: Budget, step: () => T | undefined): Task<T> {
  for (;;) {
    const outcome = patiently(budget, step);
    const result = isTask(outcome) ? yield* outcome : outcome;
    if (result !== undefined) return result;
    if (budget.tick()) yield turn;
  }
}
