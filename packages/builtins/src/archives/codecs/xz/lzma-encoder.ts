import { ByteBuilder } from "../../../text/byte-builder.ts";
import {
  at,
  certainty,
  firstFarSlot,
  firstMatchState,
  lengthsAt,
  longestMatch,
  type Model,
  shortestMatch,
  slotsFor,
} from "./model.ts";

const hashBits = 16;
const usefulMatch = 4;

/** Chains together the places in some data where the same four bytes may start. */
export class MatchFinder {
  readonly data: Uint8Array;
  /** The distance, less one, of the match that `longest` last found. */
  distance = 0;
  readonly #heads = new Int32Array(1 << hashBits).fill(-1);
  readonly #links: Int32Array;
  readonly #depth: number;
  #indexed = 0;

  constructor(data: Uint8Array, depth: number) {
    this.data = data;
    this.#links = new Int32Array(data.length);
    this.#depth = depth;
  }

  measure(position: number, distance: number, limit: number): number {
    const { data } = this;
    let length = 0;
    while (length < limit && data[position + length] === data[position + length - distance - 1]) length++;
    return length;
  }

  longest(position: number, limit: number): number {
    const { data } = this;
    for (; this.#indexed <= position; this.#indexed++) {
      const start = this.#indexed;
      const word = data[start]! | (data[start + 1]! << 8) | (data[start + 2]! << 16) | (data[start + 3]! << 24);
      const hash = Math.imul(word, 0x9e3779b1) >>> (32 - hashBits);
      this.#links[start] = this.#heads[hash]!;
      this.#heads[hash] = start;
    }
    let best = 0;
    let candidate = this.#links[position]!;
    for (let tries = this.#depth; tries > 0 && candidate >= 0 && best < limit; tries--) {
      const length = this.measure(position, position - candidate - 1, limit);
      if (length > best) this.distance = position - candidate - 1;
      best = Math.max(best, length);
      candidate = this.#links[candidate]!;
    }
    return best;
  }
}

/** Encodes one chunk of LZMA, taking the longest match at each step. */
export class LzmaEncoder {
  readonly #model: Model;
  readonly #output = new ByteBuilder();
  #low = 0;
  #range = 0xffffffff;

  constructor(model: Model) {
    this.#model = model;
    this.#output.push(0);
  }

  run(finder: MatchFinder, start: number, end: number): Uint8Array {
    const model = this.#model;
    for (let position = start; position < end; ) {
      const phase = position & model.positionMask;
      const limit = Math.min(longestMatch, end - position);
      const length = finder.longest(position, limit);
      const repeated = finder.measure(position, model.distances[0]!, limit);
      const repeats = repeated >= shortestMatch && repeated + 1 >= length;
      const matches = repeats || length >= usefulMatch;
      this.#bit(at.isMatch + 16 * model.state + phase, Number(matches));
      if (matches) this.#bit(at.isRepeat + model.state, Number(repeats));
      if (repeats) this.#repeat(repeated, phase);
      else if (matches) this.#match(length, finder.distance, phase);
      else this.#literal(finder.data, position);
      position += repeats ? repeated : matches ? length : 1;
    }
    for (let count = 0; count < 4; count++) this.#shift();
    return this.#output.take();
  }

  /** Writes the top byte of `low`, and carries into those already written. */
  #shift(): void {
    const { bytes, length } = this.#output;
    for (let index = length - 1, carries = this.#low >= 2 ** 32; carries; index--) carries = bytes[index]!++ === 255;
    this.#output.push(this.#low >>> 24);
    this.#low = (this.#low & 0xffffff) * 256;
  }

  #narrow(bound: number, bit: number, upper: number): void {
    this.#low += bit * bound;
    this.#range = bit ? upper : bound;
    if (this.#range >= 2 ** 24) return;
    this.#range *= 256;
    this.#shift();
  }

  #bit(index: number, bit: number): void {
    const { probabilities } = this.#model;
    const probability = probabilities[index]!;
    const bound = (this.#range >>> 11) * probability;
    probabilities[index] = bit ? probability - (probability >> 5) : probability + ((certainty - probability) >> 5);
    this.#narrow(bound, bit, this.#range - bound);
  }

  #tree(base: number, bits: number, value: number, reversed = false): void {
    for (let index = 0, node = 1; index < bits; index++) {
      const bit = (value >> (reversed ? index : bits - 1 - index)) & 1;
      this.#bit(base + node, bit);
      node = 2 * node + bit;
    }
  }

  #literal(data: Uint8Array, position: number): void {
    const model = this.#model;
    const base = model.literalsFor(position, data[position - 1] ?? 0);
    const byte = 256 | data[position]!;
    const expected = model.state >= firstMatchState ? 256 | data[position - model.distances[0]! - 1]! : 0;
    for (let shift = 7; shift >= 0; shift--) {
      const node = byte >> (shift + 1);
      const bank = node === expected >> (shift + 1) ? 1 + ((expected >> shift) & 1) : 0;
      this.#bit(base + 256 * bank + node, (byte >> shift) & 1);
    }
    model.afterLiteral();
  }

  #length(base: number, length: number, phase: number): void {
    const value = length - shortestMatch;
    this.#bit(base + lengthsAt.isNotShort, Number(value >= 8));
    if (value >= 8) this.#bit(base + lengthsAt.isLong, Number(value >= 16));
    if (value >= 16) this.#tree(base + lengthsAt.long, 8, value - 16);
    else this.#tree(base + (value < 8 ? lengthsAt.short : lengthsAt.medium) + 8 * phase, 3, value & 7);
  }

  #repeat(length: number, phase: number): void {
    this.#bit(at.isNotLatest + this.#model.state, 0);
    this.#bit(at.isLongRepeat + 16 * this.#model.state + phase, 1);
    this.#length(at.repeatLengths, length, phase);
    this.#model.after("repeat");
  }

  #match(length: number, distance: number, phase: number): void {
    const bits = 30 - Math.clz32(distance);
    const slot = distance < 4 ? distance : 2 * (bits + 1) + ((distance >> bits) & 1);
    this.#length(at.matchLengths, length, phase);
    this.#tree(slotsFor(length), 6, slot);
    if (slot >= firstFarSlot) {
      for (let bit = bits - 1; bit >= 4; bit--)
        this.#narrow(this.#range >>> 1, (distance >> bit) & 1, this.#range >>> 1);
      this.#tree(at.alignment, 4, distance, true);
    } else if (slot >= 4) this.#tree(at.nearDistances + ((distance >> bits) << bits) - slot, bits, distance, true);
    this.#model.promote(3, distance);
    this.#model.after("match");
  }
}
