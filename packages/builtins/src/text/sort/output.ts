import { attempt, type Process, SystemError, type Task, type Writer } from "@x/kernel";
import { Failure, quoteNameIfNeeded } from "@x/utility";
import { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import type { Collator } from "./collator.ts";

/** What to sort, and how. */
export interface Job {
  readonly inputs: readonly string[];
  readonly output: string | undefined;
  readonly collator: Collator;
  readonly delimiter: number;
  readonly unique: boolean;
  /** What to print in place of a line, for `--debug`. */
  readonly annotate: ((line: Span) => Uint8Array) | undefined;
}

/** Runs a step on a file, and words its failure as sort does. */
export function* orFail<T>(what: string, name: string, step: Task<T>): Task<T> {
  const result = yield* attempt(step);
  if (result instanceof SystemError) throw new Failure(`${what}: ${quoteNameIfNeeded(name)}: ${result.message}`);
  return result;
}

/** Gathers sorted lines into chunks. */
export class Output {
  readonly #job: Job;
  readonly #writer: Writer;
  readonly #buffer = new ByteBuilder();

  private constructor(job: Job, writer: Writer) {
    this.#job = job;
    this.#writer = writer;
  }

  /** This empties the file, so an input that is also the output must have been read. */
  static *open(process: Process, job: Job): Task<Output> {
    if (job.output === undefined) return new Output(job, process.stdout);
    return new Output(job, yield* orFail("open failed", job.output, process.files.open(job.output, "write")));
  }

  get full(): boolean {
    return this.#buffer.isFull;
  }

  /** The line's delimiter is at `end`. */
  add(bytes: Uint8Array, start: number, end: number): void {
    const { annotate } = this.#job;
    if (annotate) this.#buffer.append(annotate({ bytes, start, end }));
    else this.#buffer.append(bytes, start, end + 1);
  }

  flush(): Task<void> {
    return orFail("write failed", this.#job.output ?? "standard output", this.#writer.write(this.#buffer.take()));
  }
}
