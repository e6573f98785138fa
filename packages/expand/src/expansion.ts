import { andThen, type Eventually, isTask, type Task } from "@x/kernel";
import type { ExpandContext } from "./context.ts";

/** Something compiled once and run many times. It returns a task only if it has to wait. */
export type Expansion<T> = (context: ExpandContext) => Eventually<T>;

type Step<A, B> = (value: A, context: ExpandContext) => Eventually<B>;

/** An expansion that passes the result of another on. */
export function chain<A, B>(first: Expansion<A>, next: Step<A, B>): Expansion<B> {
  return (context) => andThen(first(context), next, context);
}

/** Runs an expansion, then hands `next` its result together with one that came earlier. */
export function withResult<A, B, C>(
  second: Expansion<B>,
  next: (value: B, earlier: A, context: ExpandContext) => Eventually<C>,
): Step<A, C> {
  return (earlier, context) => andThen(second(context), next, earlier, context);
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
