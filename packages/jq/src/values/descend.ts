import type { Budget } from "@x/kernel";
import { raise } from "./errors.ts";
import { maxDepth } from "./value.ts";

/** A recursive function that yields its calls, and is sent their results. */
export interface Descent<T> extends Generator<Descent<T>, T, T> {}

/** Runs a recursion on the heap: jq's values go deeper than JavaScript's stack. */
export function descend<T>(root: Descent<T>, budget: Budget, tooDeep: string): T {
  const stack = [root];
  let result = undefined as T;
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    budget.charge(1);
    const step = top.next(result);
    if (step.done) {
      result = step.value;
      stack.pop();
    } else if (stack.push(step.value) > maxDepth + 1) {
      raise(tooDeep);
    }
  }
  return result;
}
