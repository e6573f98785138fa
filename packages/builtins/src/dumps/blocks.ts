import {
  attempt,
  chunkSize,
  concatBytes,
  done,
  noBytes,
  type Process,
  type Reader,
  SystemError,
  type Task,
  turn,
  type Writer,
} from "@x/kernel";
import { type Input, quoteNameIfNeeded, tryInput, warn } from "@x/utility";

type Readable = Pick<Reader, "read">;

/** The operands as one stream. A file that cannot be read is reported and passed over. */
export class JoinedInputs implements Readable {
  readonly #process: Process;
  readonly #names: Iterator<string>;
  #current: Input | undefined;
  failed = false;
  anyOpened = false;

  constructor(process: Process, names: readonly string[]) {
    this.#process = process;
    this.#names = (names.length > 0 ? names : ["-"]).values();
  }

  *read(limit?: number): Task<Uint8Array | undefined> {
    for (let input = yield* this.open(); input; input = yield* this.open()) {
      const chunk = yield* attempt(input.read(limit));
      if (chunk instanceof Uint8Array) return chunk;
      if (chunk) yield* this.#report(input.name, chunk);
      yield* input.close();
      this.#current = undefined;
    }
    return undefined;
  }

  /** The file being read, or else the next that opens. */
  *open(): Task<Input | undefined> {
    while (!this.#current) {
      const name = this.#names.next();
      if (name.done) break;
      const input = yield* tryInput(this.#process, name.value);
      if (input instanceof SystemError) yield* this.#report(name.value, input);
      else this.#current = input;
    }
    this.anyOpened ||= this.#current !== undefined;
    return this.#current;
  }

  #report(name: string, error: SystemError): Task<void> {
    this.failed = true;
    return warn(this.#process, `${quoteNameIfNeeded(name)}: ${error.message}`);
  }
}

/** Returns how many bytes there were to skip. */
export function* skipBytes(source: Readable, count: number): Task<number> {
  let skipped = 0;
  while (skipped < count) {
    const chunk = yield* source.read(Math.min(count - skipped, chunkSize));
    if (!chunk) break;
    skipped += chunk.length;
  }
  return skipped;
}

/** Reads up to `limit` bytes in multiples of a block's size. Only the last read may end in a shorter block. */
export class BlockReader {
  readonly #source: Readable;
  readonly #size: number;
  /** A whole number of blocks, so that a file leaves nothing over to be copied. */
  readonly #readSize: number;
  #left: number;
  #spare = noBytes;

  constructor(source: Readable, size: number, limit = Number.POSITIVE_INFINITY) {
    this.#source = source;
    this.#size = size;
    this.#readSize = Math.max(size, chunkSize - (chunkSize % size));
    this.#left = limit;
  }

  *read(): Task<Uint8Array | undefined> {
    const pieces = this.#spare.length > 0 ? [this.#spare] : [];
    let length = this.#spare.length;
    while (length < this.#size && this.#left > 0) {
      const chunk = yield* this.#source.read(Math.min(this.#left, this.#readSize - length, chunkSize));
      this.#left = chunk ? this.#left - chunk.length : 0;
      pieces.push(chunk ?? noBytes);
      length += chunk?.length ?? 0;
    }
    const bytes = concatBytes(pieces);
    const end = length < this.#size ? length : length - (length % this.#size);
    this.#spare = bytes.subarray(end);
    return length === 0 ? undefined : bytes.subarray(0, end);
  }

  /** Calls `format` on each block, and writes what it returns. */
  *print(process: Process, format: (block: Uint8Array) => string, output: Writer = process.stdout): Task<void> {
    for (let bytes = yield* this.read(); bytes; bytes = yield* this.read()) {
      for (let start = 0; start < bytes.length; start += this.#size) {
        if (process.budget.tick(this.#size)) yield turn;
        const writing = output.write(format(bytes.subarray(start, start + this.#size)));
        if (writing !== done) yield* writing;
      }
    }
  }
}

/** Spots a block that is the same as the one before, for which dumps print one `*`. */
export class Repeats {
  #previous: Uint8Array | undefined;
  #starred = false;

  /** What to print instead of the block, if it is a repeat. */
  standIn(block: Uint8Array): string | undefined {
    const previous = this.#previous;
    const same = previous?.length === block.length && block.every((byte, index) => byte === previous[index]);
    const mark = this.#starred ? "" : "*\n";
    this.#previous = block;
    this.#starred = same;
    return same ? mark : undefined;
  }
}
