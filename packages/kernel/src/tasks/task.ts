/**
 * A coroutine. It yields only to wait, and is run with `yield*`.
 * A function that returns a task may start its work at once, so never make a task that you will not run.
 */
export type Task<T> = Generator<Wait, T, unknown>;

/** A result, or the task that gives it: what code returns when it seldom has to wait. */
export type Eventually<T> = T | Task<T>;

/** What a task can ask of the scheduler. */
export type Wait =
  | Condition
  | { readonly kind: "turn" }
  | { readonly kind: "call"; readonly task: Task<unknown> }
  | { readonly kind: "timer"; readonly ms: number }
  | { readonly kind: "promise"; readonly promise: PromiseLike<unknown> }
  | { readonly kind: "signal"; readonly signal: number }
  | { readonly kind: "scope" }
  | { readonly kind: "report"; readonly error: unknown };

/** Something to wait for, as in `while (!ready) yield condition`. A waiter can be woken without cause. */
export class Condition {
  readonly kind = "condition";
  #waiters: (() => void)[] | undefined;

  /** Calls `wake` once, at the next `notify`. */
  watch(wake: () => void): void {
    if (this.#waiters) this.#waiters.push(wake);
    else this.#waiters = [wake];
  }

  notify(): void {
    const waiters = this.#waiters;
    if (!waiters) return;
    this.#waiters = undefined;
    for (let index = 0; index < waiters.length; index++) waiters[index]!();
  }
}

/** Lets other processes and the host's event loop run: `if (budget.tick()) yield turn`. */
export const turn: Wait = { kind: "turn" };

/** A task that has this result and never waits. */
export function* just<T>(value: T): Task<T> {
  return value;
}

/** The task with nothing left to do. It is shared, so hot code can skip it: `if (task !== done) yield* task`. */
export const done: Task<void> = just(undefined);
done.next();

export function isTask<T>(value: Eventually<T>): value is Task<T> {
  return typeof value === "object" && value !== null && (value as Task<T>).throw === done.throw;
}

/** Makes `yield*` work on a result that may already be there. */
export function toTask<T>(value: Eventually<T>): Task<T> {
  return isTask(value) ? value : just(value);
}

/** Runs a task on the scheduler's own stack. Recursion that a script controls goes through here, not `yield*`. */
export function* call<T>(task: Task<T>): Task<T> {
  return (yield { kind: "call", task }) as T;
}

/** Waits for a promise. A plain value does not wait, and so works in a synchronous run. */
export function* awaited<T>(value: T | PromiseLike<T>): Task<T> {
  return isPromise(value) ? ((yield { kind: "promise", promise: value }) as T) : value;
}

function isPromise<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | null | undefined)?.then === "function";
}

/**
 * Passes a result to `next`, and makes a task only if there is one to wait for. Hot code gives `next` its other values
 * as arguments, since a function that holds a closure pays for the closure's variables on every call.
 */
export function andThen<Value, Result>(
  first: Eventually<Value>,
  next: (value: Value) => Eventually<Result>,
): Eventually<Result>;
export function andThen<Value, Result, A>(
  first: Eventually<Value>,
  next: (value: Value, a: A) => Eventually<Result>,
  a: A,
): Eventually<Result>;
export function andThen<Value, Result, A, B>(
  first: Eventually<Value>,
  next: (value: Value, a: A, b: B) => Eventually<Result>,
  a: A,
  b: B,
): Eventually<Result>;
export function andThen(first: unknown, next: Continuation, a?: unknown, b?: unknown): unknown {
  if (!isTask(first)) return next(first, a, b);
  return first === done ? next(undefined, a, b) : continueWith(first, next, a, b);
}

type Continuation = (value: unknown, a: unknown, b: unknown) => unknown;

function* continueWith(task: Task<unknown>, next: Continuation, a: unknown, b: unknown): Task<unknown> {
  const result = next(yield* task, a, b);
  return isTask(result) ? yield* result : result;
}

/** Runs a task now, up to its first wait. Gives its result, or a task for the rest. */
export function start<T>(task: Task<T>): Eventually<T> {
  const first = task.next();
  return first.done ? first.value : resume(task, first.value);
}

function* resume<T>(task: Task<T>, firstWait: Wait): Task<T> {
  let step: IteratorResult<Wait, T> = { value: firstWait };
  while (!step.done) {
    let answer: unknown;
    try {
      answer = yield step.value;
    } catch (error) {
      step = task.throw(error);
      continue;
    }
    step = task.next(answer);
  }
  return step.value;
}
