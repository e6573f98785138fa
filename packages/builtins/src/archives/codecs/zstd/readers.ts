import { readNumber } from "../byte-source.ts";
import { Corrupt } from "../codec.ts";

export function check(condition: unknown): asserts condition {
  if (!condition) throw new Corrupt("data");
}

export const bitLength = (value: number): number => 32 - Math.clz32(value);

/** Reads the fields of a block, which is in memory whole, from its start. */
export class Fields {
  readonly #bytes: Uint8Array;
  #bit = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** At most 25 bits, least significant first. */
  bits(count: number): number {
    const value = readNumber(this.#bytes, this.#bit >> 3, 4) >>> (this.#bit & 7);
    this.#bit += count;
    check(this.#bit <= 8 * this.#bytes.length);
    return value & ((1 << count) - 1);
  }

  align(): void {
    this.#bit = (this.#bit + 7) & ~7;
  }

  /** `count` bytes, or all that are left. */
  take(count?: number): Uint8Array {
    const start = this.#bit >> 3;
    const end = count === undefined ? this.#bytes.length : start + count;
    check(end <= this.#bytes.length);
    this.#bit = 8 * end;
    return this.#bytes.subarray(start, end);
  }

  number(size: number): number {
    return readNumber(this.take(size), 0, size);
  }
}

/** Zeros before the stream, since a decoder may read a whole sequence before it finds that it has run out. */
const padding = 16;

/** Where the bits of a stream begin in its `view`. */
export const firstBit = 8 * padding;

/** At most 25 bits, from bit `start` on. */
export function bitsAt(view: DataView, start: number, count: number): number {
  return (view.getInt32(start >> 3, true) >> (start & 7)) & ((1 << count) - 1);
}

/** Entropy-coded data is read from its end, where the highest set bit marks the start. */
export class BackwardBits {
  readonly view: DataView;
  /** Where the unread bits end. It is before `firstBit` once more have been read than there were. */
  end: number;

  constructor(bytes: Uint8Array) {
    const last = bytes.at(-1);
    check(last);
    this.end = firstBit + 8 * (bytes.length - 1) + bitLength(last) - 1;
    const padded = new Uint8Array(padding + bytes.length + 4);
    padded.set(bytes, padding);
    this.view = new DataView(padded.buffer);
  }

  read(count: number): number {
    this.end -= count;
    return bitsAt(this.view, this.end, count);
  }
}
