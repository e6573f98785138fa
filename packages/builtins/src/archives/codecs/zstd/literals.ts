import { readFseTable } from "./fse.ts";
import { BackwardBits, bitLength, bitsAt, check, Fields, firstBit } from "./readers.ts";

const kinds = { raw: 0, repeated: 1, compressed: 2, withLastTable: 3 };
const longestCode = 12;
const mostWeights = 255;

/** Reads the first section of each block in a frame: the bytes that no match supplies. */
export class LiteralsReader {
  #table: HuffmanTable | undefined;

  read(fields: Fields, most: number): Uint8Array {
    const kind = fields.bits(2);
    if (kind === kinds.raw || kind === kinds.repeated) {
      const size = fields.bits(fields.bits(1) === 0 ? 5 : 12 + 8 * fields.bits(1));
      check(size <= most);
      return kind === kinds.raw ? fields.take(size) : new Uint8Array(size).fill(fields.number(1));
    }
    const format = fields.bits(2);
    const width = [10, 10, 14, 18][format]!;
    const literals = new Uint8Array(fields.bits(width));
    const section = new Fields(fields.take(fields.bits(width)));
    if (kind === kinds.compressed) this.#table = new HuffmanTable(readWeights(section));
    check(this.#table && literals.length <= most);
    const sizes = format === 0 ? [undefined] : [section.number(2), section.number(2), section.number(2), undefined];
    const share = Math.ceil(literals.length / sizes.length);
    for (const [index, size] of sizes.entries()) {
      this.#table.decode(new BackwardBits(section.take(size)), literals.subarray(index * share, (index + 1) * share));
    }
    return literals;
  }
}

/** The weights of all the symbols but the last. Each step of weight makes a code one bit shorter. */
function readWeights(section: Fields): number[] {
  const header = section.number(1);
  if (header >= 128) {
    const count = header - 127;
    return [...section.take((count + 1) >> 1)].flatMap((byte) => [byte >> 4, byte & 15]).slice(0, count);
  }
  const fields = new Fields(section.take(header));
  const table = readFseTable(fields, longestCode + 1, 6);
  const bits = new BackwardBits(fields.take());
  const weights: number[] = [];
  // Two states take turns, until one has run out of bits.
  let [state, other] = [table.first(bits), table.first(bits)];
  do {
    check(weights.push(table.symbols[state]!) < mostWeights);
    [state, other] = [other, table.next(state, bits)];
  } while (bits.end >= firstBit);
  return [...weights, table.symbols[state]!];
}

/** Indexed by as many bits as the longest code has. */
class HuffmanTable {
  readonly #width: number;
  readonly #symbols: Uint8Array;
  readonly #lengths: Uint8Array;

  constructor(given: readonly number[]) {
    const used = given.reduce((sum, weight) => sum + ((1 << weight) >> 1), 0);
    this.#width = bitLength(used);
    const unused = (1 << this.#width) - used;
    check(used > 0 && this.#width <= longestCode && (unused & (unused - 1)) === 0);
    const weights = [...given, bitLength(unused)];
    check(weights.includes(1));
    this.#symbols = new Uint8Array(used + unused);
    this.#lengths = new Uint8Array(used + unused);
    for (let weight = 1, start = 0; weight <= this.#width; weight++) {
      for (let symbol = weights.indexOf(weight); symbol >= 0; symbol = weights.indexOf(weight, symbol + 1)) {
        const end = start + (1 << (weight - 1));
        this.#symbols.fill(symbol, start, end);
        this.#lengths.fill(this.#width + 1 - weight, start, end);
        start = end;
      }
    }
  }

  decode({ view, end }: BackwardBits, target: Uint8Array): void {
    const [width, symbols, lengths] = [this.#width, this.#symbols, this.#lengths];
    let bit = end;
    let at = 0;
    for (; at < target.length && bit > firstBit; at++) {
      const entry = bitsAt(view, bit - width, width);
      target[at] = symbols[entry]!;
      bit -= lengths[entry]!;
    }
    check(bit === firstBit && at === target.length);
  }
}
