import type { Task, Wait } from "./task.ts";

/** Runs a task that needs no other process, such as a filesystem call that the embedder makes. */
export async function runTask<T>(task: Task<T>): Promise<T> {
  return continueFrom(task.next(), task);
}

/** `runTask`, with a promise only if the task has to wait. Until it does, what it throws reaches the caller. */
export function startTask<T>(task: Task<T>): T | Promise<T> {
  let first = task.next();
  while (!first.done && (first.value.kind === "scope" || first.value.kind === "report")) first = task.next();
  return first.done ? first.value : continueFrom(first, task);
}

async function continueFrom<T>(first: IteratorResult<Wait, T>, task: Task<T>): Promise<T> {
  let step = first;
  while (!step.done) {
    const outcome = await serve(step.value).then(
      (value) => ({ value }),
      (error: unknown) => ({ error }),
    );
    step = "error" in outcome ? task.throw(outcome.error) : task.next(outcome.value);
  }
  return step.value;
}

async function serve(wait: Wait): Promise<unknown> {
  switch (wait.kind) {
    case "promise":
      return wait.promise;
    case "call":
      return runTask(wait.task);
    case "condition":
      return new Promise<void>((resolve) => wait.watch(resolve));
    case "timer":
      return new Promise((resolve) => setTimeout(resolve, wait.ms));
    case "turn":
    case "signal":
    case "scope":
    case "report":
      return undefined;
  }
}

/** `runTask` for a task that never waits; it throws if this one does. */
export function runTaskSync<T>(task: Task<T>): T {
  let step = task.next();
  while (!step.done) {
    const wait = step.value;
    if (wait.kind === "turn" || wait.kind === "scope" || wait.kind === "report") step = task.next();
    else if (wait.kind !== "call") step = task.throw(new Error("this needs to wait, so it cannot run synchronously"));
    else step = resumeAfter(task, wait.task);
  }
  return step.value;
}

function resumeAfter<T>(caller: Task<T>, callee: Task<unknown>): IteratorResult<Wait, T> {
  let value: unknown;
  try {
    value = runTaskSync(callee);
  } catch (error) {
    return caller.throw(error);
  }
  return caller.next(value);
}
