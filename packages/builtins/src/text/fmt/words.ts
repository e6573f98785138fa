import type { Block } from "../block.ts";
import { ByteBuilder } from "../byte-builder.ts";

/** A paragraph with more than this is set a part at a time. */
export const maxWords = 998;
const maxBytes = 5000;

/** How a word ends. A stop is `.`, `?` or `!`, perhaps inside brackets or quotes, and may be an abbreviation's. */
export const endings = { plain: 0, stop: 1, sentence: 2 } as const;

/** The words of a paragraph that are yet to be set. */
export class Words {
  count = 0;
  /** The words, end to end. Word `n` runs from `bounds[n]` to `bounds[n + 1]`. */
  readonly text = new ByteBuilder();
  readonly bounds = new Int32Array(maxWords + 1);
  /** The columns between each word and the next. */
  readonly gaps = new Int32Array(maxWords);
  readonly endings = new Uint8Array(maxWords);

  lengthOf(index: number): number {
    return this.bounds[index + 1]! - this.bounds[index]!;
  }

  hasRoomFor(length: number): boolean {
    return this.count === 0 || (this.count < maxWords && this.text.length + length <= maxBytes);
  }

  add(block: Block, start: number, end: number, gap: number, ending: number): void {
    this.text.copy(block, start, end);
    this.gaps[this.count] = gap;
    this.endings[this.count] = ending;
    this.bounds[++this.count] = this.text.length;
  }

  dropFirst(count: number): void {
    const size = this.bounds[count]!;
    this.text.keepLast(this.text.length - size);
    this.gaps.copyWithin(0, count, this.count);
    this.endings.copyWithin(0, count, this.count);
    this.count -= count;
    for (let index = 1; index <= this.count; index++) this.bounds[index] = this.bounds[index + count]! - size;
  }
}
