import { decode } from "@x/kernel";

/** Lines with their newlines. An array of strings is one. */
export interface LineList {
  readonly length: number;
  at(index: number): string | undefined;
  slice(start: number, end: number): string[];
}

const newline = 0x0a;

/** Unknown to scripts, so that they cannot make lines collide. */
const seed = Math.floor(Math.random() * 2 ** 30);

/** The lines of a file, which are compared as bytes and decoded only to be shown. */
export class EncodedLines implements LineList {
  readonly #bytes: Uint8Array;
  /** Bytes are searched, hashed and compared four at a time. */
  readonly #view: DataView;
  /** Where each line starts, and then where the last one ends. */
  readonly #starts: number[] = [0];

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    findLineEnds(bytes, this.#view, this.#starts);
    if (this.#starts.at(-1) !== bytes.length) this.#starts.push(bytes.length);
  }

  get length(): number {
    return this.#starts.length - 1;
  }

  at(index: number): string | undefined {
    const line = index < 0 ? index + this.length : index;
    if (line < 0 || line >= this.length) return undefined;
    return decode(this.#bytes.subarray(this.#starts[line], this.#starts[line + 1]));
  }

  slice(start: number, end: number): string[] {
    const last = Math.min(end, this.length);
    return start < last ? splitLines(decode(this.#bytes.subarray(this.#starts[start], this.#starts[last]))) : [];
  }

  /** @internal */
  sizeAt(index: number): number {
    return this.#starts[index + 1]! - this.#starts[index]!;
  }

  /** @internal */
  hashAt(index: number): number {
    const view = this.#view;
    const end = this.#starts[index + 1]!;
    let hash = seed;
    let at = this.#starts[index]!;
    for (; at + 4 <= end; at += 4) hash = mix(mix(hash, view.getUint16(at, true)), view.getUint16(at + 2, true));
    for (; at < end; at++) hash = mix(hash, view.getUint8(at));
    return (hash ^ (hash >>> 15)) & 0x3fffffff;
  }

  /** @internal */
  matches(index: number, other: EncodedLines, otherIndex: number): boolean {
    const size = this.sizeAt(index);
    if (size !== other.sizeAt(otherIndex)) return false;
    const left = this.#view;
    const right = other.#view;
    const leftStart = this.#starts[index]!;
    const rightStart = other.#starts[otherIndex]!;
    let at = 0;
    for (; at + 4 <= size; at += 4)
      if (left.getInt32(leftStart + at, true) !== right.getInt32(rightStart + at, true)) return false;
    for (; at < size; at++) if (left.getUint8(leftStart + at) !== right.getUint8(rightStart + at)) return false;
    return true;
  }
}

/** It takes half a word, since a difference in a word's top bit would pass through a product whatever the seed. */
function mix(hash: number, value: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ value, 0x2c1b3c6d);
}

function findLineEnds(bytes: Uint8Array, view: DataView, ends: number[]): void {
  let at = 0;
  for (const last = bytes.length - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    // The top bit of each byte that is now zero.
    let found = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | word | 0x7f7f7f7f);
    for (; found !== 0; found &= found - 1) ends.push(at + 4 - (Math.clz32(found & -found) >> 3));
  }
  for (; at < bytes.length; at++) if (bytes[at] === newline) ends.push(at + 1);
}

/** Each line keeps its newline, so that a last line without one differs from a line with one. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}
