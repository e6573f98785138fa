import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { warn } from "@x/utility";

/** How a utility that goes on after a failure talks to its user. It keeps the exit status. */
export class Reporter {
  status = 0;
  readonly process: Process;
  readonly #verbose: boolean;

  constructor(process: Process, verbose = false) {
    this.process = process;
    this.#verbose = verbose;
  }

  /** Returns `false`, for a caller that tells whether it succeeded. */
  *fail(message: string, cause?: SystemError): Task<false> {
    this.status = 1;
    yield* warn(this.process, cause ? `${message}: ${cause.message}` : message);
    return false;
  }

  /** Makes a system call and tells whether it succeeded. A failure is reported as `message: cause`. */
  *try(task: Task<unknown>, message: string): Task<boolean> {
    const error = yield* attempt(task);
    return error instanceof SystemError ? yield* this.fail(message, error) : true;
  }

  /** Prints a line under `--verbose`. */
  *tell(line: string): Task<void> {
    if (this.#verbose) yield* this.process.stdout.write(`${line}\n`);
  }

  /** Asks on stderr, and takes one line of input. Only an answer that starts with `y` is a yes. */
  *confirm(question: string): Task<boolean> {
    const { name, stdin, stderr, budget } = this.process;
    yield* stderr.write(`${name}: ${question}? `);
    let answer: number | undefined;
    for (let chunk = yield* stdin.read(); chunk; chunk = yield* stdin.read()) {
      budget.charge(1 + (chunk.length >> 6));
      answer ??= chunk[0];
      const end = chunk.indexOf(newline) + 1;
      if (end === 0) continue;
      if (end < chunk.length) stdin.unread(chunk.subarray(end));
      break;
    }
    return answer !== undefined && /y/i.test(String.fromCharCode(answer));
  }
}

const newline = 0x0a;
