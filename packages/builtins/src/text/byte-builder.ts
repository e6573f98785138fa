import { space, zero } from "./ascii.ts";

/** Below this length, a loop copies faster than `set` with a subarray. */
const shortCopy = 48;

/** Bytes that grow at the end. */
export class ByteBuilder {
  /** What lies past `length` is spare room. */
  bytes: Uint8Array;
  length = 0;

  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity);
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
    this.reserve(1)[this.length++] = byte;
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    const bytes = this.reserve(end - start);
    if (end - start > shortCopy) bytes.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end; ) bytes[to++] = source[from++]!;
    this.length += end - start;
  }

  /** Appends text that is known to be ASCII. */
  appendAscii(text: string): void {
    const bytes = this.reserve(text.length);
    for (let index = 0; index < text.length; index++) bytes[this.length++] = text.charCodeAt(index);
  }

  /** Appends a count, with spaces before it to fill `width`. */
  appendNumber(count: number, width: number): void {
    let size = width;
    for (let bound = 10 ** width; bound <= count; bound *= 10) size++;
    const bytes = this.reserve(size);
    let at = this.length + size;
    let rest = count;
    do {
      const tens = Math.floor(rest / 10);
      bytes[--at] = zero + rest - 10 * tens;
      rest = tens;
    } while (rest > 0);
    while (at > this.length) bytes[--at] = space;
    this.length += size;
  }

  /** Returns a copy of the content, and starts again. */
  take(): Uint8Array {
    const content = this.bytes.slice(0, this.length);
    this.length = 0;
    return content;
  }
}
