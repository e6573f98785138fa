import { type Budget, type Task, turn } from "@x/kernel";

/** Byte strings laid end to end. String `n` runs from `bounds[n]` to `gap` bytes before `bounds[n + 1]`. */
export interface Strings {
  readonly bytes: Uint8Array;
  readonly bounds: Uint32Array;
  readonly gap: number;
}

/** What sorting needs for each string, besides the string. */
export const bytesPerString = 10;

const smallGroup = 12;

/** The most bytes that one look for a common start may cover. */
const longestSkip = 32;

/** How many strings are handled between two chances for others to run. */
const batch = 16_384;

/** Compares two strings that agree in their first `depth` bytes. */
export function compareStrings({ bytes, bounds, gap }: Strings, left: number, right: number, depth: number): number {
  let a = bounds[left]! + depth;
  let b = bounds[right]! + depth;
  const leftEnd = bounds[left + 1]! - gap;
  const rightEnd = bounds[right + 1]! - gap;
  for (; a < leftEnd && b < rightEnd; a++, b++) if (bytes[a] !== bytes[b]) return bytes[a]! - bytes[b]!;
  return leftEnd - a - (rightEnd - b);
}

/** A stable radix sort from the first byte on. Its time is linear in the bytes that tell the strings apart. */
export class RadixSort {
  readonly #strings: Strings;
  readonly #order: Uint32Array;
  readonly #spare: Uint32Array;
  /** For each place in the order, its string's byte at the depth in hand plus 1, or 0 if the string has ended. */
  readonly #digits: Uint16Array;
  readonly #counts = new Uint32Array(257);
  /** Groups still to be sorted, each as its start, its end and the depth to which its strings agree. */
  readonly #pending: number[] = [];
  #lowest = 0;
  #highest = 0;

  constructor(strings: Strings) {
    const count = strings.bounds.length - 1;
    this.#strings = strings;
    this.#order = new Uint32Array(count);
    this.#spare = new Uint32Array(count);
    this.#digits = new Uint16Array(count);
    for (let index = 0; index < count; index++) this.#order[index] = index;
    if (count > 1) this.#pending.push(0, count, 0);
  }

  /** Returns the strings' numbers in order. */
  *run(budget: Budget): Task<Uint32Array> {
    const pending = this.#pending;
    while (pending.length > 0) {
      if (budget.tick(this.#sortSome() >> 3)) yield turn;
      if (pending.length === 0 || pending.at(-2)! - pending.at(-3)! <= batch) continue;
      const [start, end, known] = pending.splice(-3) as [number, number, number];
      let depth = known + longestSkip;
      for (let from = start; from < end && depth > known; from += batch) {
        depth = this.#agreement(start, from, Math.min(end, from + batch), known, depth);
        if (budget.tick(batch >> 3)) yield turn;
      }
      for (let from = this.#begin(start); from < end; from += batch) {
        this.#count(from, Math.min(end, from + batch), depth);
        if (budget.tick(batch >> 3)) yield turn;
      }
      if (!this.#divide(start, end, depth)) continue;
      for (let from = start; from < end; from += batch) {
        this.#scatter(from, Math.min(end, from + batch));
        if (budget.tick(batch >> 4)) yield turn;
      }
      this.#gather(start, end);
    }
    return this.#order;
  }

  /** Works on groups that are small enough to need no pause, and returns how much work that was. */
  #sortSome(): number {
    const pending = this.#pending;
    let work = 0;
    while (work < batch && pending.length > 0 && pending.at(-2)! - pending.at(-3)! <= batch) {
      const known = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      work += end - start;
      if (end - start <= smallGroup) work += this.#insert(start, end, known);
      else {
        const depth = this.#agreement(start, start, end, known, known + longestSkip);
        this.#count(this.#begin(start), end, depth);
        if (!this.#divide(start, end, depth)) continue;
        this.#scatter(start, end);
        this.#gather(start, end);
      }
    }
    return work;
  }

  /**
   * How deep, from `known` up to `limit`, the strings from `start` to `end` agree with the one at `first`. Passing over
   * what they share costs far less than counting it byte by byte.
   */
  #agreement(first: number, start: number, end: number, known: number, limit: number): number {
    const { bytes, bounds, gap } = this.#strings;
    const order = this.#order;
    const model = bounds[order[first]!]!;
    let depth = Math.min(limit, bounds[order[first]! + 1]! - gap - model);
    for (let place = start; place < end && depth > known; place++) {
      const string = order[place]!;
      const offset = bounds[string]!;
      const most = Math.min(depth, bounds[string + 1]! - gap - offset);
      for (depth = known; depth < most && bytes[offset + depth] === bytes[model + depth]; ) depth++;
    }
    return depth;
  }

  #begin(start: number): number {
    this.#counts.fill(0, this.#lowest, this.#highest + 1);
    this.#lowest = 256;
    this.#highest = 0;
    return start;
  }

  #count(start: number, end: number, depth: number): void {
    const { bytes, bounds, gap } = this.#strings;
    const order = this.#order;
    const digits = this.#digits;
    const counts = this.#counts;
    let lowest = this.#lowest;
    let highest = this.#highest;
    for (let place = start; place < end; place++) {
      const string = order[place]!;
      const at = bounds[string]! + depth;
      const digit = at < bounds[string + 1]! - gap ? bytes[at]! + 1 : 0;
      digits[place] = digit;
      counts[digit]!++;
      if (digit < lowest) lowest = digit;
      if (digit > highest) highest = digit;
    }
    this.#lowest = lowest;
    this.#highest = highest;
  }

  /** Queues a group for each digit, and turns its count into its first place. False if no string need move. */
  #divide(start: number, end: number, depth: number): boolean {
    const counts = this.#counts;
    for (let digit = this.#lowest, place = start; place < end; digit++) {
      const count = counts[digit]!;
      if (count > 1 && digit > 0) this.#pending.push(place, place + count, depth + 1);
      counts[digit] = place;
      place += count;
    }
    return this.#lowest < this.#highest;
  }

  #scatter(start: number, end: number): void {
    const order = this.#order;
    const spare = this.#spare;
    const digits = this.#digits;
    const places = this.#counts;
    for (let place = start; place < end; place++) spare[places[digits[place]!]!++] = order[place]!;
  }

  #gather(start: number, end: number): void {
    this.#order.set(this.#spare.subarray(start, end), start);
  }

  /** An insertion sort. Returns an estimate of its work. */
  #insert(start: number, end: number, depth: number): number {
    const strings = this.#strings;
    const order = this.#order;
    let work = 0;
    for (let next = start + 1; next < end; next++) {
      const string = order[next]!;
      let place = next;
      for (; place > start && compareStrings(strings, order[place - 1]!, string, depth) > 0; place--) {
        order[place] = order[place - 1]!;
      }
      order[place] = string;
      work += (next - place + 1) * (1 + ((strings.bounds[string + 1]! - strings.bounds[string]! - depth) >> 4));
    }
    return work;
  }
}
