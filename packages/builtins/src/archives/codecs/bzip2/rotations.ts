import { type Budget, type Task, turn } from "@x/kernel";

/**
 * Where each rotation of a block starts, in their order. The suffixes of the least rotation have the same order as its
 * rotations, and suffixes can be sorted in linear time.
 */
export function* sortRotations(block: Uint8Array, budget: Budget): Task<Int32Array> {
  const size = block.length;
  const shift = leastRotation(block);
  const text = new Int32Array(size);
  text.set(block.subarray(shift));
  text.set(block.subarray(0, shift), size - shift);
  const order = yield* sortSuffixes(text, 256, budget);
  for (let place = 0; place < size; place++) order[place]! += order[place]! + shift < size ? shift : shift - size;
  return order;
}

function leastRotation(block: Uint8Array): number {
  const size = block.length;
  const at = (index: number): number => block[index < size ? index : index - size]!;
  let best = 0;
  for (let rival = 1, agreed = 0; rival < size && agreed < size; ) {
    const difference = at(best + agreed) - at(rival + agreed);
    agreed++;
    if (difference === 0) continue;
    // No rotation that starts within the loser's agreeing part can be the least.
    if (difference < 0) rival += agreed;
    else {
      best = Math.max(best + agreed, rival);
      rival = best + 1;
    }
    agreed = 0;
  }
  return best;
}

/**
 * Nong, Zhang and Chan's induced sorting (SA-IS), for symbols below `range`. A suffix rises if it is less than the next,
 * and a valley is one that rises after one that does not. The order of the valleys gives that of all the rest.
 */
function* sortSuffixes(text: Int32Array, range: number, budget: Budget): Task<Int32Array> {
  const suffixes = new Suffixes(text, range);
  const { valleys } = suffixes;
  if (budget.tick(text.length >> 2)) yield turn;
  suffixes.induce(valleys);
  if (valleys.length < 2) return suffixes.order;
  if (budget.tick(text.length >> 1)) yield turn;
  const { names, count } = suffixes.nameValleys();
  const sorted = count < names.length ? yield* sortSuffixes(names, count, budget) : inverse(names);
  for (let place = 0; place < sorted.length; place++) sorted[place] = valleys[sorted[place]!]!;
  if (budget.tick(text.length >> 1)) yield turn;
  suffixes.induce(sorted);
  return suffixes.order;
}

function inverse(permutation: Int32Array): Int32Array {
  const result = new Int32Array(permutation.length);
  for (let index = 0; index < permutation.length; index++) result[permutation[index]!] = index;
  return result;
}

class Suffixes {
  readonly order: Int32Array;
  /** In the order of the text. */
  readonly valleys: Int32Array;
  readonly #text: Int32Array;
  readonly #rises: Uint8Array;
  /** Where the suffixes that start with each symbol begin in the order. */
  readonly #bounds: Int32Array;

  constructor(text: Int32Array, range: number) {
    const size = text.length;
    const rises = new Uint8Array(size);
    const bounds = new Int32Array(range + 1);
    const valleys = new Int32Array(size >> 1);
    let first = valleys.length;
    for (let at = size - 2; at >= 0; at--) {
      rises[at] = text[at] === text[at + 1] ? rises[at + 1]! : (text[at]! - text[at + 1]!) >>> 31;
      if (rises[at]! < rises[at + 1]!) valleys[--first] = at + 1;
    }
    for (let at = 0; at < size; at++) bounds[text[at]! + 1]!++;
    for (let symbol = 0; symbol < range; symbol++) bounds[symbol + 1]! += bounds[symbol]!;
    this.order = new Int32Array(size);
    this.valleys = valleys.subarray(first);
    this.#text = text;
    this.#rises = rises;
    this.#bounds = bounds;
  }

  /** Fills the order from the valleys. If they are not sorted, it is right only as far as each suffix's next valley. */
  induce(valleys: Int32Array): void {
    const [order, text, rises] = [this.order.fill(0), this.#text, this.#rises];
    const last = text.length - 1;
    let places = this.#bounds.slice(1);
    for (let index = valleys.length - 1; index >= 0; index--)
      order[--places[text[valleys[index]!]!]!] = valleys[index]!;
    places = this.#bounds.slice();
    order[places[text[last]!]!++] = last;
    for (let place = 0; place <= last; place++) {
      const before = order[place]! - 1;
      if (before >= 0 && rises[before] === 0) order[places[text[before]!]!++] = before;
    }
    places = this.#bounds.slice(1);
    for (let place = last; place >= 0; place--) {
      const before = order[place]! - 1;
      if (before >= 0 && rises[before] === 1) order[--places[text[before]!]!] = before;
    }
  }

  /** Ranks the stretches from each valley to the next, and tells how many different ones there are. */
  nameValleys(): { readonly names: Int32Array; readonly count: number } {
    const [{ order, valleys }, text] = [this, this.#text];
    // No two valleys are neighbours, so half of a place is enough to tell them apart.
    const indexes = new Int32Array((text.length >> 1) + 1);
    for (let index = 0; index < valleys.length; index++) indexes[valleys[index]! >> 1] = index;
    const names = new Int32Array(valleys.length);
    let count = 0;
    for (let place = 0, previous = 0, previousLength = 0; place < order.length; place++) {
      const start = order[place]!;
      const index = indexes[start >> 1]!;
      if (valleys[index] !== start) continue;
      const length = index + 1 < valleys.length ? valleys[index + 1]! - start + 1 : -1;
      let agreed = 0;
      while (length === previousLength && agreed < length && text[start + agreed] === text[previous + agreed]) agreed++;
      if (agreed !== length) count++;
      names[index] = count - 1;
      previous = start;
      previousLength = length;
    }
    return { names, count };
  }
}
