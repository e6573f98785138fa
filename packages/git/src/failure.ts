import type { Task } from "@x/kernel";
import { Failure } from "@x/utility";

/** Ends git with a message that is printed as it stands. */
export class GitFailure extends Failure {}

export function fatal(message: string): GitFailure {
  return new GitFailure(`fatal: ${message}`, 128);
}

export function refusal(message: string, status = 1): GitFailure {
  return new GitFailure(`error: ${message}`, status);
}

/** Runs a task, and gives its refusal one more line and another status. */
export function* orFatally<T>(task: Task<T>, ending: string, status = 128): Task<T> {
  try {
    return yield* task;
  } catch (error) {
    if (!(error instanceof GitFailure) || error.status !== 1) throw error;
    throw new GitFailure(`${error.message}\n${ending}`, status);
  }
}
