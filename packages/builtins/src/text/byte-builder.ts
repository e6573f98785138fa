import { chunkSize } from "@x/kernel";
import { space, zero } from "./ascii.ts";
import { Block, emptyBlock } from "./block.ts";

/** Below this length, a loop copies faster than `set` with a subarray. */
const shortCopy = 96;

/** Bytes that grow at the end. */
export class ByteBuilder {
  /** What lies past `length` is spare room. */
  bytes: Uint8Array;
  length = 0;
  #target = emptyBlock;
  /** What was last appended from. */
  #source = emptyBlock;

  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity);
  }

  /** `bytes`, spare room included. */
  get block(): Block {
    if (this.bytes !== this.#target.bytes) this.#target = new Block(this.bytes);
    return this.#target;
  }

  /** Whether there is a chunk's worth to write. */
  get isFull(): boolean {
    return this.length >= chunkSize;
  }

  /** Makes room for `count` more bytes, and returns the array to write them into. */
  reserve(count: number): Uint8Array {
    if (this.length + count <= this.bytes.length) return this.bytes;
    const larger = new Uint8Array(Math.max(this.length + count, 2 * this.bytes.length));
    larger.set(this.bytes);
    this.bytes = larger;
    return larger;
  }

  push(byte: number): void {
    if (this.length === this.bytes.length) this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  repeat(byte: number, count: number): void {
    const bytes = this.reserve(count);
    const end = this.length + count;
    if (count > shortCopy) bytes.fill(byte, this.length, end);
    else for (let at = this.length; at < end; at++) bytes[at] = byte;
    this.length = end;
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    if (end - start >= 8 && source !== this.#source.bytes) this.#source = new Block(source);
    if (end - start >= 8) this.copy(this.#source, start, end);
    else for (let at = start; at < end; at++) this.push(source[at]!);
  }

  /** `append`, for whoever takes from several arrays in turn. */
  copy({ bytes: source, view: from }: Block, start: number, end: number): void {
    const size = end - start;
    const bytes = this.reserve(size);
    const { length } = this;
    const to = this.block.view;
    if (size > shortCopy) bytes.set(source.subarray(start, end), length);
    else if (size >= 4 && from !== undefined && to !== undefined) {
      for (let at = 0; at < size - 4; at += 4) to.setInt32(length + at, from.getInt32(start + at, true), true);
      to.setInt32(length + size - 4, from.getInt32(end - 4, true), true);
    } else for (let at = 0; at < size; at++) bytes[length + at] = source[start + at]!;
    this.length += size;
  }

  /** Appends text that is known to be ASCII. */
  appendAscii(text: string): void {
    const bytes = this.reserve(text.length);
    for (let index = 0; index < text.length; index++) bytes[this.length++] = text.charCodeAt(index);
  }

  /** Appends a count, with spaces before it to fill `width`. */
  appendNumber(count: number, width: number): void {
    let digits = 1;
    for (let bound = 10; bound <= count; bound *= 10) digits++;
    const size = Math.max(digits, width);
    const bytes = this.reserve(size);
    let at = this.length + size;
    let rest = count;
    do {
      const tens = rest < 2 ** 31 ? ((rest | 0) / 10) | 0 : Math.floor(rest / 10);
      bytes[--at] = zero + rest - 10 * tens;
      rest = tens;
    } while (rest > 0);
    while (at > this.length) bytes[--at] = space;
    this.length += size;
  }

  keepLast(count: number): void {
    this.bytes.copyWithin(0, this.length - count, this.length);
    this.length = count;
  }

  /** Returns a copy of the content, and starts again. */
  take(): Uint8Array {
    const content = this.bytes.slice(0, this.length);
    this.length = 0;
    return content;
  }
}
