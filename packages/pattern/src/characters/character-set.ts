/** The first and the last code point, inclusive. */
export type Range = readonly [number, number];

const lastAscii = 0x7f;
const lastPoint = 0x10ffff;

/** Lower-case letters that share their capital with another one. */
const oddCases = new Map([..."ςσ σς ſs µμ μµ".split(" ")].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));

function onlyPoint(text: string, otherwise: number): number {
  const point = text.codePointAt(0)!;
  return text.length === widthOf(point) ? point : otherwise;
}

/** How many UTF-16 units a code point takes. */
export function widthOf(point: number): number {
  return point > 0xffff ? 2 : 1;
}

/** The code point that ends at `position`. */
export function pointBefore(text: string, position: number): number {
  const pair = position > 1 ? text.codePointAt(position - 2)! : 0;
  return pair > 0xffff ? pair : text.charCodeAt(position - 1);
}

/** A code point in each of its cases. */
export function casesOf(point: number): number[] {
  const character = String.fromCodePoint(point);
  const lower = onlyPoint(character.toLowerCase(), point);
  return [point, lower, onlyPoint(character.toUpperCase(), point), oddCases.get(lower) ?? point];
}

function merge(ranges: readonly Range[]): Range[] {
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((left, right) => left[0] - right[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

const asciiSingles: CharacterSet[] = [];

/** A set of code points. Unicode's classes are too large to list, so beyond ASCII a set may be a test instead. */
export class CharacterSet {
  /** Sorted and apart. With `beyondAscii`, they are exact only within ASCII and cover all that lies past it. */
  readonly ranges: readonly Range[];
  readonly beyondAscii: ((point: number) => boolean) | undefined;

  constructor(ranges: readonly Range[], beyondAscii?: (point: number) => boolean) {
    this.ranges = merge(beyondAscii ? [...ranges, [lastAscii + 1, lastPoint]] : ranges);
    this.beyondAscii = beyondAscii;
  }

  static of(point: number): CharacterSet {
    if (point > lastAscii) return new CharacterSet([[point, point]]);
    asciiSingles[point] ??= new CharacterSet([[point, point]]);
    return asciiSingles[point];
  }

  static union(sets: readonly CharacterSet[]): CharacterSet {
    if (sets.length === 1) return sets[0]!;
    const listed = new CharacterSet(sets.flatMap((set) => (set.beyondAscii ? [] : set.ranges)));
    const tested = [...new Set(sets.filter((set) => set.beyondAscii))];
    if (tested.length === 0) return listed;
    const ranges = [listed, ...tested].flatMap((set) => set.ranges);
    return new CharacterSet(ranges, (point) => listed.has(point) || tested.some((set) => set.has(point)));
  }

  /** The only member, if there is exactly one. */
  get single(): number | undefined {
    const range = this.ranges[0];
    return range && this.ranges.length === 1 && range[0] === range[1] ? range[0] : undefined;
  }

  get isAscii(): boolean {
    return this.ranges.every(([, last]) => last <= lastAscii);
  }

  has(point: number): boolean {
    if (point > lastAscii && this.beyondAscii) return this.beyondAscii(point);
    let low = 0;
    let high = this.ranges.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const range = this.ranges[middle]!;
      if (point < range[0]) high = middle;
      else if (point > range[1]) low = middle + 1;
      else return true;
    }
    return false;
  }

  /** False only if the sets surely share nothing. */
  mayOverlap(other: CharacterSet): boolean {
    return this.ranges.some(([first, last]) => other.ranges.some((range) => range[0] <= last && first <= range[1]));
  }

  complement(): CharacterSet {
    const gaps: Range[] = [];
    let next = 0;
    for (const [first, last] of this.ranges) {
      if (first > next) gaps.push([next, first - 1]);
      next = last + 1;
    }
    if (next <= lastPoint) gaps.push([next, lastPoint]);
    const { beyondAscii } = this;
    return new CharacterSet(gaps, beyondAscii && ((point) => !beyondAscii(point)));
  }

  without(other: CharacterSet): CharacterSet {
    return CharacterSet.union([this.complement(), other]).complement();
  }

  ignoringCase(): CharacterSet {
    const { single } = this;
    if (single !== undefined) return new CharacterSet(casesOf(single).map((point) => [point, point]));
    const ranges = [...this.ranges];
    for (let upper = 0x41; upper <= 0x5a; upper++) {
      const lower = upper + 0x20;
      if (this.has(upper) || this.has(lower)) ranges.push([upper, upper], [lower, lower]);
    }
    if (this.isAscii) return new CharacterSet(ranges);
    return new CharacterSet(ranges, (point) => casesOf(point).some((variant) => this.has(variant)));
  }
}

export const anyCharacter = new CharacterSet([[0, lastPoint]]);
export const noCharacter = new CharacterSet([]);
export const newline = CharacterSet.of(0x0a);

/** What stands in text for bytes that are not valid UTF-8. */
export const rawBytes = new CharacterSet([[0xdc80, 0xdcff]]);
