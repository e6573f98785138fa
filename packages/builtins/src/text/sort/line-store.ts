import { isLong } from "@x/kernel";
import type { Block } from "../block.ts";
import type { Strings } from "./radix.ts";

/** What the store needs for each line, besides the line. */
export const bytesPerLine = 8;

const mostSlots = 2 ** 16;

/**
 * The lines to be sorted, with their delimiters. Columns of logs repeat themselves, so a line that was seen lately is
 * counted instead of being stored again. That is only a saving: equal lines may still be stored twice.
 */
export class LineStore {
  /** How many more times each stored line occurs. */
  readonly repeats: Uint32Array;
  readonly #bytes: Uint8Array;
  readonly #bounds: Uint32Array;
  readonly #delimiter: number;
  /** By hash, the number of the last line stored, plus 1. It is dropped if it finds too few repeats. */
  #recent: Uint32Array | undefined;
  #stored = 0;
  #seen = 0;

  /** `size` and `count` are those of all the lines to come. */
  constructor(size: number, count: number, delimiter: number, countsRepeats: boolean) {
    this.repeats = new Uint32Array(count);
    this.#bytes = new Uint8Array(size);
    this.#bounds = new Uint32Array(count + 1);
    this.#delimiter = delimiter;
    this.#recent = countsRepeats ? new Uint32Array(Math.min(2 ** (32 - Math.clz32(count)), mostSlots)) : undefined;
  }

  get lines(): Strings {
    return { bytes: this.#bytes, bounds: this.#bounds.subarray(0, this.#stored + 1), gap: 1 };
  }

  add(block: Block): void {
    if (this.#seen > mostSlots / 4 && this.#stored > 0.9 * this.#seen) this.#recent = undefined;
    if (this.#recent && !isLong(block.bytes)) this.#addUnseen(block.bytes, this.#recent);
    else this.#addAll(block);
  }

  #addAll(block: Block): void {
    const bounds = this.#bounds;
    const offset = bounds[this.#stored]!;
    this.#bytes.set(block.bytes, offset);
    for (let start = 0; start < block.bytes.length; ) {
      start = block.find(this.#delimiter, start) + 1;
      bounds[++this.#stored] = offset + start;
    }
  }

  #addUnseen(block: Uint8Array, recent: Uint32Array): void {
    const delimiter = this.#delimiter;
    for (let start = 0, end = 0; start < block.length; start = ++end, this.#seen++) {
      let hash = 0;
      for (; block[end] !== delimiter; end++) hash = (Math.imul(hash, 127) + block[end]!) | 0;
      const slot = (Math.imul(hash, 0x2c1b3c6d) >>> 16) & (recent.length - 1);
      const line = recent[slot]! - 1;
      if (line >= 0 && this.#holds(line, block, start, end)) this.repeats[line]!++;
      else recent[slot] = this.#store(block, start, end + 1);
    }
  }

  #holds(line: number, block: Uint8Array, start: number, end: number): boolean {
    const bytes = this.#bytes;
    const offset = this.#bounds[line]!;
    for (let at = start; at <= end; at++) if (block[at] !== bytes[offset + at - start]) return false;
    return true;
  }

  /** Returns how many lines are now stored. */
  #store(block: Uint8Array, start: number, end: number): number {
    const bytes = this.#bytes;
    let offset = this.#bounds[this.#stored]!;
    for (let at = start; at < end; at++) bytes[offset++] = block[at]!;
    this.#bounds[++this.#stored] = offset;
    return this.#stored;
  }
}
