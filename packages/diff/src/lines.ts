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
  /** Where each line starts, and then where the last one ends. */
  readonly #starts: number[] = [0];

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    findLineEnds(bytes, this.#starts);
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
    const bytes = this.#bytes;
    const end = this.#starts[index + 1]!;
    let hash = seed;
    for (let at = this.#starts[index]!; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at]!, 0x2c1b3c6d);
    return (hash ^ (hash >>> 15)) & 0x3fffffff;
  }

  /** @internal */
  matches(index: number, other: EncodedLines, otherIndex: number): boolean {
    const size = this.sizeAt(index);
    if (size !== other.sizeAt(otherIndex)) return false;
    const left = this.#bytes;
    const right = other.#bytes;
    const leftStart = this.#starts[index]!;
    const rightStart = other.#starts[otherIndex]!;
    for (let at = 0; at < size; at++) if (left[leftStart + at] !== right[rightStart + at]) return false;
    return true;
  }
}

function findLineEnds(bytes: Uint8Array, ends: number[]): void {
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === newline) ends.push(at + 1);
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
