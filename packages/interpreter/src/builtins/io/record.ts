import {
  type Budget,
  chunkSize,
  concatBytes,
  decodeInTurns,
  type Eventually,
  type Stream,
  type Task,
  turn,
} from "@x/kernel";

/** Where a record ends. */
export interface RecordShape {
  /** The byte that ends it, or -1. */
  readonly delimiter: number;
  /** The most characters that it may have. */
  readonly limit: number;
  /** Whether a backslash is an ordinary character. */
  readonly raw: boolean;
  /** Whether a character is a byte. */
  readonly bytewise: boolean;
}

const backslash = 0x5c;
const newline = 0x0a;
/** What is read past the record is read again by the next call, which for a file on disk means copied again. */
const firstFileRead = 512;

/** Takes one record from a stream, and leaves all that follows it for the next reader. */
export class InputRecord {
  readonly #shape: RecordShape;
  #parts: Uint8Array[] = [];
  #size = 0;
  #characters = 0;
  /** How many bytes the last character still lacks. */
  #lacking = 0;
  #escaped = false;
  #complete = false;

  constructor(shape: RecordShape) {
    this.#shape = shape;
  }

  /** What has been read so far, with its backslashes and without its delimiter. */
  text(): Eventually<string> {
    return decodeInTurns(concatBytes(this.#parts));
  }

  /** Returns whether the record ended as it should, and not with the input. */
  *fill(stream: Stream, budget: Budget): Task<boolean> {
    const { delimiter, limit, raw } = this.#shape;
    while (!this.#complete) {
      const chunk = yield* stream.read(this.#size === 0 && stream.path !== undefined ? firstFileRead : chunkSize);
      if (!chunk) return false;
      const end = raw && limit === Number.POSITIVE_INFINITY ? this.#findDelimiter(chunk) : this.#scan(chunk);
      const next = this.#complete && this.#characters < limit && chunk[end] === delimiter ? end + 1 : end;
      if (next < chunk.length) stream.unread(chunk.subarray(next));
      this.#size += end;
      budget.require("maxStringSize", this.#size);
      this.#parts.push(chunk.subarray(0, end));
      if (budget.tick(4 + (end >> 4))) yield turn;
    }
    return true;
  }

  #findDelimiter(chunk: Uint8Array): number {
    const index = chunk.indexOf(this.#shape.delimiter);
    this.#complete = index >= 0;
    return this.#complete ? index : chunk.length;
  }

  /** Returns how much of the chunk belongs to the record. A NUL, a backslash and an escaped newline do not count. */
  #scan(chunk: Uint8Array): number {
    const { delimiter, limit, raw, bytewise } = this.#shape;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]!;
      const escaped = this.#escaped;
      this.#escaped = !escaped && !raw && byte === backslash;
      if (this.#lacking > 0 && (byte & 0xc0) === 0x80) this.#lacking--;
      else if (this.#characters === limit || (byte === delimiter && !escaped && !this.#escaped))
        return this.#endAt(index);
      else if (byte !== 0 && !this.#escaped && !(escaped && byte === newline)) {
        this.#characters++;
        this.#lacking = bytewise || byte < 0xc2 ? 0 : Math.clz32(~byte << 24) - 1;
      }
      if (this.#characters === limit && this.#lacking === 0) return this.#endAt(index + 1);
    }
    return chunk.length;
  }

  #endAt(index: number): number {
    this.#complete = true;
    return index;
  }
}
