import type { Process, Task } from "@x/kernel";
import { toError } from "../errors.ts";

/** Runs a task for a custom command. The command may leave the promise unawaited without harming the host. */
export function promised<T>(process: Process, subject: string, task: Task<T>): Promise<T> {
  const promise = process.thread(task).catch((thrown: unknown) => {
    throw toError(thrown, subject);
  });
  promise.catch(() => {});
  return promise;
}
