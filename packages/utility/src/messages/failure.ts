import { abridge, type Process, type Task } from "@x/kernel";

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

/** Writes `name: message` to stderr, and lets the utility go on. */
export function warn(process: Process, message: string): Task<void> {
  return process.stderr.write(`${process.name}: ${abridge(message)}\n`);
}
