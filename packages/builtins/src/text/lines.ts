import { concatBytes, isLong, type Process, type Reader, type Task, turn } from "@x/kernel";
import { flag, LineReader } from "@x/utility";
import { newline } from "./ascii.ts";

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

/** Reads blocks of whole lines. A last line that lacks its delimiter is given one, so a scan needs no other bound. */
export class LineBlocks {
  readonly #lines: LineReader;
  readonly #delimiter: number;

  constructor(process: Process, reader: Reader, delimiter: number) {
    this.#lines = new LineReader(process, reader, String.fromCharCode(delimiter));
    this.#delimiter = delimiter;
  }

  *next(): Task<Uint8Array | undefined> {
    const block = yield* this.#lines.bytes();
    if (!block) return undefined;
    // Each copy of a long line has a turn to itself.
    if (isLong(block)) yield turn;
    if (!this.#lines.unterminated) return block;
    const terminated = concatBytes([block, Uint8Array.of(this.#delimiter)]);
    if (isLong(block)) yield turn;
    return terminated;
  }
}

/** Where the line that holds `start` ends. For lines of usual length this beats a call to `indexOf`. */
export function endOfLine(block: Uint8Array, start: number, delimiter: number): number {
  if (isLong(block)) return block.indexOf(delimiter, start);
  let end = start;
  while (block[end] !== delimiter) end++;
  return end;
}

/** How often a byte occurs. It looks at four bytes at a time, since `wc -l` and `tail` do little else. */
export function countByte(bytes: Uint8Array, byte: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const pattern = Math.imul(byte, 0x01010101);
  let count = 0;
  let index = 0;
  for (const last = bytes.length - 4; index <= last; index += 4) {
    const difference = view.getInt32(index, true) ^ pattern;
    const matches = ~(((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) & 0x80808080;
    count += Math.imul(matches >>> 7, 0x01010101) >>> 24;
  }
  for (; index < bytes.length; index++) if (bytes[index] === byte) count++;
  return count;
}
