import { andThen, type Eventually } from "@x/kernel";
import type { ExpandContext, Integer, Scalar } from "../context.ts";

/** What one evaluation carries along. */
export interface Frame {
  readonly holes: readonly Scalar[];
  readonly depth: number;
}

export const topFrame: Frame = { holes: [], depth: 0 };

/** Even arithmetic can wait: a variable may hold `a[$(command)]`. */
export type Evaluator<T = Integer> = (context: ExpandContext, frame: Frame) => Eventually<T>;

export type Continuation<A, B = Integer> = (value: A, context: ExpandContext, frame: Frame) => Eventually<B>;

export function follow<A, B>(first: Evaluator<A>, next: Continuation<A, B>): Evaluator<B> {
  return (context, frame) => andThen(first(context, frame), next, context, frame);
}
