import { type Eventually, isTask, type Task } from "@x/kernel";
import type { ExpandContext } from "./context.ts";

/** Something compiled once and run many times. It returns a task only if it has to wait. */
export type Expansion<T> = (context: ExpandContext) => Eventually<T>;

type Step<A, B> = (value: A, context: ExpandContext) => Eventually<B>;

/** Passes a result on. Unlike `andThen`, it needs no new closure for each run. */
export function chain<A, B>(first: Expansion<A>, next: Step<A, B>): Expansion<B> {
  return (context) => {
    const value = first(context);
    return isTask(value) ? resume(value, next, context) : next(value, context);
  };
}

export function* resume<A, B>(task: Task<A>, next: Step<A, B>, context: ExpandContext): Task<B> {
  const result = next(yield* task, context);
  return isTask(result) ? yield* result : result;
}

/** Runs an expansion, then hands `next` its result together with one that came earlier. */
export function withResult<A, B, C>(
  second: Expansion<B>,
  next: (earlier: A, value: B, context: ExpandContext) => Eventually<C>,
): Step<A, C> {
  const later = (task: Task<B>, earlier: A, context: ExpandContext) =>
    resume(task, (value) => next(earlier, value, context), context);
  return (earlier, context) => {
    const value = second(context);
    return isTask(value) ? later(value, earlier, context) : next(earlier, value, context);
  };
}

/** Runs expansions from left to right, and collects their results in a new array. */
export function expandAll<T>(expansions: readonly Expansion<T>[], context: ExpandContext): Eventually<T[]> {
  const results = new Array<T>(expansions.length);
  for (let index = 0; index < expansions.length; index++) {
    const result = expansions[index]!(context);
    if (isTask(result)) return expandRest(expansions, context, results, index, result);
    results[index] = result;
  }
  return results;
}

function* expandRest<T>(
  expansions: readonly Expansion<T>[],
  context: ExpandContext,
  results: T[],
  from: number,
  pending: Task<T>,
): Task<T[]> {
  results[from] = yield* pending;
  for (let index = from + 1; index < expansions.length; index++) {
    const result = expansions[index]!(context);
    results[index] = isTask(result) ? yield* result : result;
  }
  return results;
}
