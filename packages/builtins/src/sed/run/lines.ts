import { encode, type Process, type Task } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import { Failure, type Input, LineReader, ReadError } from "@x/utility";

export interface LineFormat {
  readonly delimiter: string;
  readonly bytewise: boolean;
}

/** The lines of some files, end to end. A chunk of them is at hand without waiting. */
export class Lines {
  /** Of the line last taken: its number, its file, and whether it had a delimiter. */
  number = 0;
  name = "-";
  terminated = true;
  /** Whether `fill` has found that nothing is left. */
  ended = false;
  readonly #process: Process;
  readonly #format: LineFormat;
  readonly #openNext: () => Task<Input | undefined>;
  #current: { readonly input: Input; readonly reader: LineReader } | undefined;
  #chunk = "";
  #chunkName = "-";
  #position = 0;

  constructor(process: Process, format: LineFormat, openNext: () => Task<Input | undefined>) {
    this.#process = process;
    this.#format = format;
    this.#openNext = openNext;
  }

  get ready(): boolean {
    return this.#position < this.#chunk.length;
  }

  /** The next line without its delimiter. One must be `ready`. */
  take(): string {
    const start = this.#position;
    const delimiter = this.#chunk.indexOf(this.#format.delimiter, start);
    const end = delimiter < 0 ? this.#chunk.length : delimiter;
    this.#position = end + 1;
    this.terminated = delimiter >= 0;
    this.name = this.#chunkName;
    this.number++;
    return this.#chunk.slice(start, end);
  }

  /** Makes a line `ready`, and tells whether there was one. */
  *fill(): Task<boolean> {
    while (!this.ready && !this.ended) {
      const text = yield* this.#readChunk();
      if (text !== undefined) {
        this.#chunk = this.#format.bytewise ? splitBytes(text) : text;
        this.#position = 0;
        break;
      }
      yield* this.close();
      const input = yield* this.#openNext();
      if (input) this.#current = { input, reader: new LineReader(this.#process, input, this.#format.delimiter) };
      this.#chunkName = input?.name ?? "-";
      this.ended = !input;
    }
    return this.ready;
  }

  *#readChunk(): Task<string | undefined> {
    try {
      return this.#current && (yield* this.#current.reader.text());
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      throw new Failure(`read error on ${this.#chunkName === "-" ? "stdin" : this.#chunkName}: ${error.message}`, 4);
    }
  }

  /** Leaves the rest for the next command, as in `{ sed 1q; cat; } < file`. GNU does so for a pipe only with `-u`. */
  *giveBack(unbuffered: boolean): Task<void> {
    if (this.#current?.input.name !== "-") return;
    const { input, reader } = this.#current;
    if (!unbuffered && (yield* input.stat()).type !== "file") return;
    reader.release();
    if (this.ready) input.unread(encode(this.#chunk.slice(this.#position)));
  }

  *close(): Task<void> {
    const current = this.#current;
    this.#current = undefined;
    if (current) yield* current.input.close();
  }
}
