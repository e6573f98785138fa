import { type Eventually, type Process, SystemError, type Task } from "@x/kernel";
import { Failure, LineReader, quoteNameIfNeeded, ReadError, tryInput } from "@x/utility";

/** A file that is read a line at a time, side by side with others. Any fault in it ends the utility. */
export class LineSource {
  readonly name: string;
  readonly #reader: LineReader;
  #lines: readonly string[] = [];
  #next = 0;
  /** How many lines have been read. */
  count = 0;

  private constructor(name: string, reader: LineReader) {
    this.name = name;
    this.#reader = reader;
  }

  static *open(process: Process, name: string, delimiter: string): Task<LineSource> {
    const input = yield* tryInput(process, name);
    if (input instanceof SystemError) throw new Failure(`${quoteNameIfNeeded(name)}: ${input.message}`);
    return new LineSource(name, new LineReader(process, input, delimiter));
  }

  /** It is a task only once a chunk. */
  next(): Eventually<string | undefined> {
    if (this.#next === this.#lines.length) return this.#firstOfBatch();
    this.count++;
    return this.#lines[this.#next++];
  }

  *#firstOfBatch(): Task<string | undefined> {
    try {
      this.#lines = (yield* this.#reader.batch()) ?? [];
    } catch (error) {
      throw error instanceof ReadError ? new Failure(`${quoteNameIfNeeded(this.name)}: ${error.message}`) : error;
    }
    this.#next = 0;
    return this.#lines.length > 0 ? (this.next() as string) : undefined;
  }
}
