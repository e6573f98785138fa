import { isTask, type Process, SystemError, type Task } from "@x/kernel";
import { Failure, LineReader, quoteNameIfNeeded, ReadError, tryInput } from "@x/utility";

/** A file that is read a line at a time, side by side with others. Any fault in it ends the utility. */
export class LineSource {
  readonly name: string;
  readonly #reader: LineReader;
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

  *next(): Task<string | undefined> {
    try {
      const pending = this.#reader.line();
      const line = isTask(pending) ? yield* pending : pending;
      if (line !== undefined) this.count++;
      return line;
    } catch (error) {
      throw error instanceof ReadError ? new Failure(`${quoteNameIfNeeded(this.name)}: ${error.message}`) : error;
    }
  }
}
