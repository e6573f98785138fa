/** Where each group of adaptive probabilities starts in their one array. */
export const at = {
  isMatch: 0,
  isRepeat: 192,
  isNotLatest: 204,
  isNotSecond: 216,
  isNotThird: 228,
  isLongRepeat: 240,
  slots: 432,
  nearDistances: 688,
  alignment: 816,
  matchLengths: 832,
  repeatLengths: 1346,
  literals: 1860,
} as const;

/** The same within a group for lengths. */
export const lengthsAt = { isNotShort: 0, isLong: 1, short: 2, medium: 130, long: 258 } as const;

export const certainty = 2048;
export const shortestMatch = 2;
export const longestMatch = 273;
/** States below this one follow a literal. */
export const firstMatchState = 7;
/** Slots from this one on have bits that are not modelled. */
export const firstFarSlot = 14;

/** What LZMA's coder and decoder both know. */
export class Model {
  readonly probabilities: Uint16Array;
  readonly positionMask: number;
  state = 0;
  /** The last four distances, less one. */
  readonly distances = [0, 0, 0, 0];
  readonly #contextBits: number;
  readonly #literalMask: number;

  constructor(properties: number) {
    const literalBits = Math.floor(properties / 9) % 5;
    this.#contextBits = properties % 9;
    this.#literalMask = (1 << literalBits) - 1;
    this.positionMask = (1 << Math.floor(properties / 45)) - 1;
    this.probabilities = new Uint16Array(at.literals + (0x300 << (this.#contextBits + literalBits))).fill(
      certainty / 2,
    );
  }

  literalsFor(position: number, previous: number): number {
    return (
      at.literals +
      0x300 * (((position & this.#literalMask) << this.#contextBits) + (previous >> (8 - this.#contextBits)))
    );
  }

  afterLiteral(): void {
    this.state = this.state < 4 ? 0 : this.state - (this.state < 10 ? 3 : 6);
  }

  after(kind: "match" | "repeat" | "byte"): void {
    if (this.state < firstMatchState) this.state = kind === "match" ? 7 : kind === "repeat" ? 8 : 9;
    else this.state = kind === "match" ? 10 : 11;
  }

  /** Makes `distance` the latest, in place of the one at `index`. */
  promote(index: number, distance: number): void {
    for (let place = index; place > 0; place--) this.distances[place] = this.distances[place - 1]!;
    this.distances[0] = distance;
  }
}

export function slotsFor(length: number): number {
  return at.slots + 64 * Math.min(length - shortestMatch, 3);
}
