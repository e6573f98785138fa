import { abridge, type Process, SystemError, type Task } from "@x/kernel";

/** Thrown to end a utility with `name: message` on stderr. It is not an `Error`, so that it costs no stack trace. */
export class Failure {
  readonly message: string;
  /** Overrides the status that the utility declares for failures. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    this.message = message;
    this.status = status;
  }
}

/** A failure of the command line. Its message is followed by a pointer to `--help`. */
export class UsageFailure extends Failure {}

/** Runs a task, and turns a `SystemError` into a `Failure` that reads `subject: cause`. */
export function* orFail<T>(subject: string, task: Task<T>, status?: number): Task<T> {
  try {
    return yield* task;
  } catch (error) {
    throw error instanceof SystemError ? new Failure(`${subject}: ${error.message}`, status) : error;
  }
}

/** Writes `name: message` to stderr, and lets the utility go on. */
export function warn(process: Process, message: string): Task<void> {
  return process.stderr.write(`${process.name}: ${abridge(message)}\n`);
}
