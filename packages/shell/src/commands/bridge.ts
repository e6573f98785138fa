import type { Process, Task } from "@x/kernel";
import { toError } from "../errors.ts";

/**
 * Runs a task for a custom command, which may leave the promise unawaited without harming the host. A failure is an
 * `Error` whose message starts with the `subject`.
 */
export function promised<T>(process: Process, task: Task<T>, subject?: string): Promise<T> {
  const promise = process.thread(task).catch((thrown: unknown) => {
    throw toError(thrown, subject);
  });
  promise.catch(() => {});
  return promise;
}
