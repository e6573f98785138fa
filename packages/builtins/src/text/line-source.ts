import type { Process, Task } from "@x/kernel";
import { Failure, type Input, openInput, orFail, quoteNameIfNeeded, ReadError } from "@x/utility";
import type { ByteBuilder } from "./byte-builder.ts";
import { Lines } from "./lines.ts";

/** A file that is read side by side with others. Any fault in it ends the utility. */
export class LineSource extends Lines {
  readonly name: string;
  readonly #process: Process;
  readonly #output: ByteBuilder;

  private constructor(process: Process, input: Input, delimiter: number, output: ByteBuilder) {
    super(process, input, delimiter);
    this.name = input.name;
    this.#process = process;
    this.#output = output;
  }

  /** What has gathered in `output` is printed before each read, since a read may wait. */
  static *open(process: Process, name: string, delimiter: number, output: ByteBuilder): Task<LineSource> {
    const input = yield* orFail(quoteNameIfNeeded(name), openInput(process, name));
    return new LineSource(process, input, delimiter, output);
  }

  /** For when `step` has failed: moves to the first line of the next block, if there is one. */
  *readOn(): Task<boolean> {
    if (this.ended) return false;
    yield* this.#process.stdout.write(this.#output.take());
    try {
      return (yield* this.refill()) && this.step();
    } catch (error) {
      throw error instanceof ReadError ? new Failure(`${quoteNameIfNeeded(this.name)}: ${error.message}`) : error;
    }
  }
}
