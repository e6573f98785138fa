import type { Process, Task, Writer } from "@x/kernel";
import { orFail, quoteNameIfNeeded } from "@x/utility";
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
export function onFile<T>(what: string, name: string, step: Task<T>): Task<T> {
  return orFail(`${what}: ${quoteNameIfNeeded(name)}`, step);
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
    return new Output(job, yield* onFile("open failed", job.output, process.files.open(job.output, "write")));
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
    return onFile("write failed", this.#job.output ?? "standard output", this.#writer.write(this.#buffer.take()));
  }
}
