/** V8 keeps an array of up to this size in its heap, and a view of it costs more than it saves. */
const shortLength = 64;

/**
 * Bytes that are searched four at a time. Over a line of usual length, that is twice as fast as a plain loop or a call
 * to `indexOf`. A search that finds nothing gives its `end`.
 */
export class Block {
  readonly bytes: Uint8Array;
  readonly view: DataView | undefined;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = bytes.length > shortLength ? new DataView(bytes.buffer, bytes.byteOffset, bytes.length) : undefined;
  }

  find(byte: number, start: number, end = this.bytes.length): number {
    const { bytes, view } = this;
    const pattern = Math.imul(byte, 0x01010101);
    let at = start;
    for (; view !== undefined && at + 4 <= end; at += 4) {
      const difference = view.getInt32(at, true) ^ pattern;
      const marks = (difference - 0x01010101) & ~difference & 0x80808080;
      if (marks !== 0) return at + firstMarked(marks);
    }
    while (at < end && bytes[at] !== byte) at++;
    return at;
  }

  /** Searches backwards from before `end`, and gives -1 if it finds nothing. */
  findLast(byte: number, end: number): number {
    const { bytes, view } = this;
    const pattern = Math.imul(byte, 0x01010101);
    let at = end;
    for (; view !== undefined && at >= 4; at -= 4) {
      const difference = view.getInt32(at - 4, true) ^ pattern;
      if (((difference - 0x01010101) & ~difference & 0x80808080) !== 0) break;
    }
    while (at > 0 && bytes[at - 1] !== byte) at--;
    return at - 1;
  }

  /** Finds a byte that is less than `bound`, which is at most 0x80. */
  findBelow(bound: number, start: number, end = this.bytes.length): number {
    const { bytes, view } = this;
    const bounds = Math.imul(bound, 0x01010101);
    let at = start;
    for (; view !== undefined && at + 4 <= end; at += 4) {
      const word = view.getInt32(at, true);
      const marks = (word - bounds) & ~word & 0x80808080;
      if (marks !== 0) return at + firstMarked(marks);
    }
    while (at < end && bytes[at]! >= bound) at++;
    return at;
  }

  /** Finds a byte that is neither a space nor visible ASCII. */
  findInvisible(start: number, end = this.bytes.length): number {
    const { bytes, view } = this;
    let at = start;
    for (; view !== undefined && at + 4 <= end; at += 4) {
      const word = view.getInt32(at, true);
      const marks = ((word - 0x20202020) | (word + 0x01010101) | word) & 0x80808080;
      if (marks !== 0) return at + firstMarked(marks);
    }
    while (at < end && bytes[at]! >= 0x20 && bytes[at]! < 0x7f) at++;
    return at;
  }

  count(byte: number): number {
    const { bytes, view } = this;
    const pattern = Math.imul(byte, 0x01010101);
    let count = 0;
    let at = 0;
    for (const last = bytes.length - 4; view !== undefined && at <= last; at += 4) {
      const difference = view.getInt32(at, true) ^ pattern;
      const marks = ~(((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) & 0x80808080;
      count += Math.imul(marks >>> 7, 0x01010101) >>> 24;
    }
    for (; at < bytes.length; at++) if (bytes[at] === byte) count++;
    return count;
  }
}

/** Which of a word's bytes is the first to have its top bit set. A borrow may have marked later ones wrongly. */
function firstMarked(marks: number): number {
  return (31 - Math.clz32(marks & (0 - marks))) >> 3;
}

export const emptyBlock = /* @__PURE__ */ new Block(/* @__PURE__ */ new Uint8Array(0));

const noWords = /* @__PURE__ */ new Int32Array(0);

/** A copy in which each byte is looked up in a table. */
export function mapBytes(chunk: Uint8Array, table: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(chunk);
  const words = bytes.length > shortLength ? new Int32Array(bytes.buffer, 0, bytes.length >> 2) : noWords;
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const low = table[word & 0xff]! | (table[(word >> 8) & 0xff]! << 8);
    words[index] = low | (table[(word >> 16) & 0xff]! << 16) | (table[word >>> 24]! << 24);
  }
  for (let at = 4 * words.length; at < bytes.length; at++) bytes[at] = table[bytes[at]!]!;
  return bytes;
}
