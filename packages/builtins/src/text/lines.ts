import { concatBytes, isLong, noBytes, type Process, type Reader, type Task, turn } from "@x/kernel";
import { flag, LineReader } from "@x/utility";
import { newline } from "./ascii.ts";
import { Block, emptyBlock } from "./block.ts";

/** The bytes of one line without its delimiter, or of a part of one. */
export interface Span {
  bytes: Uint8Array;
  start: number;
  end: number;
}

export const zeroTerminated = /* @__PURE__ */ flag("-z, --zero-terminated", "lines end with NUL, not newline");

export function delimiterOf(options: { readonly zeroTerminated: boolean }): number {
  return options.zeroTerminated ? 0 : newline;
}

/** The lines of a stream, a block at a time. A last line that lacks its delimiter is given one. */
export class Lines implements Span {
  /** The present line runs from `start` to its delimiter at `end`. */
  block = emptyBlock;
  bytes = noBytes;
  start = 0;
  end = -1;
  ended = false;
  readonly delimiter: number;
  readonly #reader: LineReader;

  constructor(process: Process, reader: Reader, delimiter: number) {
    this.#reader = new LineReader(process, reader, String.fromCharCode(delimiter));
    this.delimiter = delimiter;
  }

  /** Whether the present line was given its delimiter. */
  get unterminated(): boolean {
    return this.#reader.unterminated;
  }

  /** Reads the next block, if there is one, and stands before its first line. Only that line can be long. */
  *refill(): Task<boolean> {
    let bytes = yield* this.#reader.bytes();
    this.ended = bytes === undefined;
    // Each copy of a long line has a turn to itself.
    if (bytes && isLong(bytes)) yield turn;
    if (bytes && this.unterminated) {
      bytes = concatBytes([bytes, Uint8Array.of(this.delimiter)]);
      if (isLong(bytes)) yield turn;
    }
    this.block = bytes ? new Block(bytes) : emptyBlock;
    this.bytes = this.block.bytes;
    this.end = -1;
    return !this.ended;
  }

  /** Moves to the next line, if the block has one. */
  step(): boolean {
    if (this.end + 1 >= this.bytes.length) return false;
    this.start = this.end + 1;
    this.end = this.block.find(this.delimiter, this.start);
    return true;
  }
}

export function countByte(bytes: Uint8Array, byte: number): number {
  return new Block(bytes).count(byte);
}

/** Orders spans by their bytes, as `C` and `C.UTF-8` collate. */
export function compareSpans(left: Span, right: Span): number {
  const { bytes: one, start: from } = left;
  const { bytes: other, start: to } = right;
  const shared = Math.min(left.end - from, right.end - to);
  for (let at = 0; at < shared; at++) {
    const difference = one[from + at]! - other[to + at]!;
    if (difference !== 0) return difference;
  }
  return left.end - from - (right.end - to);
}
