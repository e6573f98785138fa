import { done, encode, type Process, patiently, type Task, toTask } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import { Failure, type Input, LineReader, ReadError } from "@x/utility";

export interface LineFormat {
  readonly delimiter: string;
  readonly bytewise: boolean;
}

export type OpenNext = () => Task<Input | undefined>;

/** The lines of some files, end to end. A chunk of them is at hand without waiting. */
export class LineInput {
  /** Of the line last taken: its number, its file, and whether it had a delimiter. */
  number = 0;
  name = "-";
  terminated = true;
  readonly #process: Process;
  readonly #format: LineFormat;
  readonly #openNext: OpenNext | undefined;
  #input: Input | undefined;
  #reader: LineReader | undefined;
  #chunk = "";
  #position = 0;

  constructor(process: Process, format: LineFormat, first: Input | undefined, openNext?: OpenNext) {
    this.#process = process;
    this.#format = format;
    this.#openNext = openNext;
    this.#start(first);
  }

  get ready(): boolean {
    return this.#position < this.#chunk.length;
  }

  /** Whether it is known that nothing is left. */
  get ended(): boolean {
    return this.#reader === undefined;
  }

  /** The next line without its delimiter. One must be `ready`. */
  take(): string {
    const start = this.#position;
    const delimiter = this.#chunk.indexOf(this.#format.delimiter, start);
    const end = delimiter < 0 ? this.#chunk.length : delimiter;
    this.#position = end + 1;
    this.terminated = delimiter >= 0;
    this.name = this.#input!.name;
    this.number++;
    return this.#chunk.slice(start, end);
  }

  /** Makes a line `ready`, and tells whether there was one. */
  *fill(): Task<boolean> {
    if (this.ready) return true;
    const { budget } = this.#process;
    while (this.#reader) {
      let text: string | undefined;
      try {
        text = yield* this.#reader.text();
      } catch (error) {
        throw error instanceof ReadError ? readFailure(this.#input!, error) : error;
      }
      if (text !== undefined) {
        this.#chunk = this.#format.bytewise ? yield* toTask(patiently(budget, splitBytes, text, budget)) : text;
        this.#position = 0;
        return true;
      }
      yield* this.close();
      if (this.#openNext) this.#start(yield* this.#openNext());
    }
    return false;
  }

  #start(input: Input | undefined): void {
    this.#input = input;
    this.#reader = input && new LineReader(this.#process, input, this.#format.delimiter);
  }

  /** Leaves the rest for the next command, as in `{ sed 1q; cat; } < file`. GNU does so for a pipe only with `-u`. */
  *giveBack(unbuffered: boolean): Task<void> {
    const input = this.#input;
    if (input?.name !== "-") return;
    if (!unbuffered && (yield* input.stat()).type !== "file") return;
    this.#reader!.release();
    if (this.ready) input.unread(encode(this.#chunk.slice(this.#position)));
  }

  close(): Task<void> {
    const input = this.#input;
    this.#start(undefined);
    return input?.close() ?? done;
  }
}

function readFailure({ name }: Input, { message }: ReadError): Failure {
  return new Failure(`read error on ${name === "-" ? "stdin" : name}: ${message}`, 4);
}
