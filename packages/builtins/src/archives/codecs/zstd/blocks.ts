import { concatBytes } from "@x/kernel";
import type { ByteBuilder } from "../../../text/byte-builder.ts";
import { FseTable, rare, readFseTable } from "./fse.ts";
import { LiteralsReader } from "./literals.ts";
import { BackwardBits, bitsAt, check, Fields, firstBit } from "./readers.ts";

export const largestBlock = 2 ** 17;
const wordSize = 4;

/** How one of the three numbers in a sequence is coded: a symbol picks a range, and more bits pick the value in it. */
class Code {
  readonly widths: Uint8Array;
  readonly bases: Int32Array;
  readonly #usual: FseTable;
  readonly #highestAccuracy: number;

  constructor(least: number, widths: readonly number[], usual: FseTable, highestAccuracy: number) {
    this.widths = Uint8Array.from(widths);
    this.bases = Int32Array.from(widths, (_, symbol) =>
      widths.slice(0, symbol).reduce((sum, width) => sum + 2 ** width, least),
    );
    this.#usual = usual;
    this.#highestAccuracy = highestAccuracy;
  }

  table(mode: number, fields: Fields, previous: FseTable | undefined): FseTable {
    if (mode === modes.usual) return this.#usual;
    if (mode === modes.described) return readFseTable(fields, this.widths.length, this.#highestAccuracy);
    if (mode === modes.previous) {
      check(previous);
      return previous;
    }
    const symbol = fields.number(1);
    check(symbol < this.widths.length);
    return new FseTable([...times(symbol, 0), 1], 0);
  }
}

const modes = { usual: 0, oneSymbol: 1, described: 2, previous: 3 };
const times = (count: number, value: number): number[] => Array<number>(count).fill(value);
const upTo = (first: number, last: number): number[] => times(last - first + 1, first).map((base, at) => base + at);

// RFC 8878, 3.1.1.3.2.
const runCode = new Code(
  0,
  [...times(16, 0), 1, 1, 1, 1, 2, 2, 3, 3, 4, ...upTo(6, 16)],
  new FseTable([4, 3, ...times(11, 2), 1, 1, 1, ...times(9, 2), 3, 2, ...times(5, 1), ...times(4, rare)], 6),
  9,
);
const offsetCode = new Code(
  1,
  upTo(0, 31),
  new FseTable([...times(6, 1), 2, 2, 2, ...times(15, 1), ...times(5, rare)], 5),
  8,
);
const matchCode = new Code(
  3,
  [...times(32, 0), 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, ...upTo(7, 16)],
  new FseTable([1, 4, 3, ...times(6, 2), ...times(37, 1), ...times(7, rare)], 6),
  9,
);

/** Decodes the compressed blocks of one frame, which inherit tables and offsets from those before. */
export class BlockDecoder {
  readonly #literals = new LiteralsReader();
  readonly #recentOffsets = [1, 4, 8];
  #tables: readonly FseTable[] = [];

  /** A block is literals, and then sequences: each takes a run of the literals, and repeats a match from the window. */
  decode(block: Uint8Array, window: ByteBuilder): void {
    const fields = new Fields(block);
    const literals = this.#literals.read(fields, largestBlock);
    const first = fields.number(1);
    const count =
      first < 128 ? first : first < 255 ? 256 * (first - 128) + fields.number(1) : 0x7f00 + fields.number(2);
    if (count === 0) {
      check(fields.take().length === 0);
      window.append(literals);
      return;
    }
    const chosen = fields.number(1);
    check((chosen & 3) === 0);
    this.#tables = [runCode, offsetCode, matchCode].map((code, index) =>
      code.table((chosen >> (6 - 2 * index)) & 3, fields, this.#tables[index]),
    );
    this.#runSequences(count, new BackwardBits(fields.take()), literals, window);
  }

  /** Nearly all the time goes here, so the place in each array is a local, and bytes are copied by the word. */
  #runSequences(count: number, bits: BackwardBits, literals: Uint8Array, window: ByteBuilder): void {
    const [runs, offsets, matches] = this.#tables as [FseTable, FseTable, FseTable];
    let runState = runs.first(bits);
    let offsetState = offsets.first(bits);
    let matchState = matches.first(bits);
    const bytes = window.reserve(largestBlock + wordSize);
    const target = window.block.view!;
    const source = new DataView(concatBytes([literals, new Uint8Array(wordSize)]).buffer);
    const { view } = bits;
    let bit = bits.end;
    let end = window.length;
    let taken = 0;
    let room = largestBlock - literals.length;
    for (let left = count; left > 0; left--) {
      const offsetWidth = offsets.symbols[offsetState]!;
      const matchSymbol = matches.symbols[matchState]!;
      const runSymbol = runs.symbols[runState]!;
      bit -= offsetWidth;
      let offsetValue = (1 << offsetWidth) | bitsAt(view, bit, Math.min(offsetWidth, 24));
      if (offsetWidth > 24) offsetValue |= bitsAt(view, bit + 24, offsetWidth - 24) << 24;
      bit -= matchCode.widths[matchSymbol]!;
      const match = matchCode.bases[matchSymbol]! + bitsAt(view, bit, matchCode.widths[matchSymbol]!);
      bit -= runCode.widths[runSymbol]!;
      const run = runCode.bases[runSymbol]! + bitsAt(view, bit, runCode.widths[runSymbol]!);
      const offset = this.#offsetOf(offsetValue, run);
      room -= match;
      const fits = room >= 0 && taken + run <= literals.length && offset > 0 && offset <= end + run;
      check(fits && offsetValue > 0 && bit >= firstBit);
      for (let at = 0; at < run; at += wordSize) target.setInt32(end + at, source.getInt32(taken + at, true), true);
      taken += run;
      end += run;
      if (offset < wordSize) for (let at = end; at < end + match; at++) bytes[at] = bytes[at - offset]!;
      else
        for (let at = end; at < end + match; at += wordSize)
          target.setInt32(at, target.getInt32(at - offset, true), true);
      end += match;
      if (left === 1) break;
      bit -= runs.widths[runState]!;
      runState = runs.bases[runState]! + bitsAt(view, bit, runs.widths[runState]!);
      bit -= matches.widths[matchState]!;
      matchState = matches.bases[matchState]! + bitsAt(view, bit, matches.widths[matchState]!);
      bit -= offsets.widths[offsetState]!;
      offsetState = offsets.bases[offsetState]! + bitsAt(view, bit, offsets.widths[offsetState]!);
    }
    check(bit === firstBit);
    window.length = end;
    window.append(literals, taken);
  }

  /** The values 1 to 3 name recent offsets. After an empty run, they name the next one, or the latest less one. */
  #offsetOf(value: number, run: number): number {
    const recent = this.#recentOffsets;
    const index = run === 0 ? value : value - 1;
    const offset = value > 3 ? value - 3 : index === 3 ? recent[0]! - 1 : recent[index]!;
    if (index > 1) recent[2] = recent[1]!;
    if (index > 0) recent[1] = recent[0]!;
    recent[0] = offset;
    return offset;
  }
}
