import {
  andThen,
  concatBytes,
  decodeInTurns,
  type Eventually,
  encode,
  isTask,
  type Process,
  type Reader,
  type Task,
  toTask,
  turn,
} from "@x/kernel";

const unchanged = (bytes: Uint8Array): Uint8Array => bytes;

/**
 * Reads whole lines, a chunk's worth at a time: as bytes, as text, as a batch or one by one. Keep to one of these for
 * each reader. It pays for what it reads, and holds a line to `maxStringSize`.
 */
export class LineReader {
  readonly #process: Process;
  readonly #reader: Reader;
  readonly #delimiter: string;
  readonly #delimiterByte: number;
  /** The start of a line whose end has not come. */
  #partial: Uint8Array[] = [];
  #partialSize = 0;
  #lines: string[] = [];
  #nextLine = 0;
  #ended = false;
  #unterminated = false;

  /** `delimiter` is one byte. */
  constructor(process: Process, reader: Reader, delimiter = "\n") {
    this.#process = process;
    this.#reader = reader;
    this.#delimiter = delimiter;
    this.#delimiterByte = delimiter.charCodeAt(0) & 0xff;
  }

  /** Whether what was last returned is a final line with no delimiter. Such a line always comes alone. */
  get unterminated(): boolean {
    return this.#unterminated;
  }

  /** One or more lines with their delimiters, or `undefined` at the end. */
  bytes(): Task<Uint8Array | undefined> {
    return this.#read(unchanged);
  }

  /** `bytes`, decoded. */
  text(): Task<string | undefined> {
    return this.#read(decodeInTurns);
  }

  /** One or more lines without their delimiters, or `undefined` at the end. */
  batch(): Task<string[] | undefined> {
    return this.#read(this.#decodeAndSplit);
  }

  *#read<T>(convert: (this: LineReader, bytes: Uint8Array) => Eventually<T>): Task<T | undefined> {
    const { budget } = this.#process;
    while (!this.#ended) {
      const chunk = yield* this.#reader.read();
      if (!chunk) break;
      if (budget.tick(16 + (chunk.length >> 5))) yield turn;
      const end = chunk.lastIndexOf(this.#delimiterByte) + 1;
      if (end === 0) {
        this.#keep(chunk);
        continue;
      }
      const lines = end === chunk.length ? chunk : chunk.subarray(0, end);
      const whole = this.#partialSize === 0 ? lines : concatBytes([...this.#takePartial(), lines]);
      if (end < chunk.length) this.#keep(chunk.subarray(end));
      const converted = convert.call(this, whole);
      return isTask(converted) ? yield* converted : converted;
    }
    this.#ended = true;
    if (this.#partialSize === 0) return undefined;
    this.#unterminated = true;
    return yield* toTask(convert.call(this, concatBytes(this.#takePartial())));
  }

  #decodeAndSplit(bytes: Uint8Array): Eventually<string[]> {
    return andThen(decodeInTurns(bytes), (text) => this.#split(text));
  }

  #split(text: string): string[] {
    const lines = text.split(this.#delimiter);
    if (!this.#unterminated) lines.pop();
    this.#process.budget.charge(lines.length);
    return lines;
  }

  /** The next line without its delimiter, or `undefined` at the end. It is a task only once a chunk. */
  line(): Eventually<string | undefined> {
    return this.#nextLine < this.#lines.length ? this.#lines[this.#nextLine++] : this.#firstOfBatch();
  }

  *#firstOfBatch(): Task<string | undefined> {
    this.#lines = (yield* this.batch()) ?? [];
    this.#nextLine = 1;
    return this.#lines[0];
  }

  /** Gives back what was read ahead, so that the next command finds it: `{ sed 1q; cat; }`. */
  release(): void {
    const ahead = this.#lines.slice(this.#nextLine).map((line) => line + this.#delimiter);
    this.#lines = [];
    const bytes = concatBytes([encode(ahead.join("")), ...this.#takePartial()]);
    if (bytes.length > 0) this.#reader.unread(bytes);
  }

  #keep(bytes: Uint8Array): void {
    this.#process.budget.require("maxStringSize", this.#partialSize + bytes.length);
    this.#process.hold(bytes.length);
    this.#partial.push(bytes);
    this.#partialSize += bytes.length;
  }

  #takePartial(): Uint8Array[] {
    const partial = this.#partial;
    this.#process.hold(-this.#partialSize);
    this.#partial = [];
    this.#partialSize = 0;
    return partial;
  }
}
