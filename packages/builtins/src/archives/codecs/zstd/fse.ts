import { type BackwardBits, bitLength, check, type Fields } from "./readers.ts";

/** The share of a symbol that is rarer than one state in the table. It gets a state at the table's end. */
export const rare = -1;

/** A table of finite state entropy. Each state stands for a symbol, and says how to reach the next state. */
export class FseTable {
  readonly symbols: Uint8Array;
  readonly #accuracy: number;
  /** The next state is a base, plus a number of this many bits. */
  readonly widths: Uint8Array;
  readonly bases: Uint16Array;

  /** `shares` are how many of the `2 ** accuracy` states each symbol has. */
  constructor(shares: readonly number[], accuracy: number) {
    const size = 1 << accuracy;
    this.#accuracy = accuracy;
    this.symbols = spread(shares, size);
    this.widths = new Uint8Array(size);
    this.bases = new Uint16Array(size);
    const ranks = shares.map(Math.abs);
    this.symbols.forEach((symbol, state) => {
      const rank = ranks[symbol]!++;
      const width = accuracy + 1 - bitLength(rank);
      this.widths[state] = width;
      this.bases[state] = (rank << width) - size;
    });
  }

  first(bits: BackwardBits): number {
    return bits.read(this.#accuracy);
  }

  next(state: number, bits: BackwardBits): number {
    return this.bases[state]! + bits.read(this.widths[state]!);
  }
}

function spread(shares: readonly number[], size: number): Uint8Array {
  const symbols = new Uint8Array(size);
  let end = size;
  for (const [symbol, share] of shares.entries()) if (share === rare) symbols[--end] = symbol;
  const step = (size >> 1) + (size >> 3) + 3;
  let state = 0;
  for (const [symbol, share] of shares.entries()) {
    for (let count = 0; count < share; count++) {
      symbols[state] = symbol;
      do state = (state + step) & (size - 1);
      while (state >= end);
    }
  }
  return symbols;
}

export function readFseTable(fields: Fields, symbolCount: number, highestAccuracy: number): FseTable {
  const accuracy = 5 + fields.bits(4);
  check(accuracy <= highestAccuracy);
  const shares: number[] = [];
  for (let left = 1 << accuracy; left > 0; ) {
    const share = readUpTo(fields, left + 1) - 1;
    shares.push(share);
    left -= Math.abs(share);
    for (let zeros = 3; share === 0 && zeros === 3 && shares.length <= symbolCount; ) {
      zeros = fields.bits(2);
      shares.push(...Array<number>(zeros).fill(0));
    }
    check(shares.length <= symbolCount);
  }
  fields.align();
  return new FseTable(shares, accuracy);
}

/** The codes that `most` leaves unused make the smallest values one bit shorter. */
function readUpTo(fields: Fields, most: number): number {
  const width = bitLength(most) - 1;
  const shortValues = (2 << width) - 1 - most;
  const low = fields.bits(width);
  return low >= shortValues && fields.bits(1) === 1 ? low + (1 << width) - shortValues : low;
}
