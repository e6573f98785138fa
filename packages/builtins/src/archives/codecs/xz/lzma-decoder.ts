import { Corrupt } from "../codec.ts";
import {
  at,
  certainty,
  firstFarSlot,
  firstMatchState,
  lengthsAt,
  type Model,
  shortestMatch,
  slotsFor,
} from "./model.ts";

/** Decodes one chunk of LZMA. */
export class LzmaDecoder {
  readonly #model: Model;
  readonly #probabilities: Uint16Array;
  readonly #input: Uint8Array;
  #next = 5;
  /** The range and the code. As fields, numbers this large would be boxed. */
  readonly #registers = Uint32Array.of(0xffffffff, 0);

  constructor(model: Model, input: Uint8Array) {
    this.#model = model;
    this.#probabilities = model.probabilities;
    this.#input = input;
    this.#registers[1] = input.subarray(1, 5).reduce((code, byte) => code * 256 + byte, 0);
  }

  /** Fills `window` from `start` to `end`. Its first byte lies at a multiple of 16 in the data. */
  run(window: Uint8Array, start: number, end: number): void {
    const model = this.#model;
    for (let position = start; position < end; ) {
      const phase = position & model.positionMask;
      if (this.#bit(at.isMatch + 16 * model.state + phase) === 0) {
        window[position] = this.#literal(window, position);
        position++;
        continue;
      }
      const stop = position + (this.#bit(at.isRepeat + model.state) ? this.#repeat(phase) : this.#match(phase));
      const distance = model.distances[0]! + 1;
      if (distance > position || stop > end) throw new Corrupt("data");
      for (; position < stop; position++) window[position] = window[position - distance]!;
    }
    if (this.#next !== this.#input.length || this.#registers[1] !== 0) throw new Corrupt("data");
  }

  #normalize(): void {
    const registers = this.#registers;
    if (registers[0]! >= 2 ** 24) return;
    registers[0]! <<= 8;
    registers[1] = (registers[1]! << 8) | this.#input[this.#next++]!;
  }

  #bit(index: number): number {
    const registers = this.#registers;
    const probability = this.#probabilities[index]!;
    const bound = (registers[0]! >>> 11) * probability;
    const bit = registers[1]! < bound ? 0 : 1;
    registers[0] = bit ? registers[0]! - bound : bound;
    if (bit) registers[1]! -= bound;
    this.#probabilities[index] = bit
      ? probability - (probability >> 5)
      : probability + ((certainty - probability) >> 5);
    this.#normalize();
    return bit;
  }

  #evenBits(count: number): number {
    const registers = this.#registers;
    let value = 0;
    for (let left = count; left > 0; left--) {
      registers[0]! >>>= 1;
      const bit = registers[1]! < registers[0]! ? 0 : 1;
      if (bit) registers[1]! -= registers[0]!;
      value = 2 * value + bit;
      this.#normalize();
    }
    return value;
  }

  #tree(base: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.#bit(base + node);
    return node - (1 << bits);
  }

  #reversedTree(base: number, bits: number): number {
    const value = this.#tree(base, bits);
    let reversed = 0;
    for (let bit = 0; bit < bits; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
    return reversed;
  }

  #literal(window: Uint8Array, position: number): number {
    const model = this.#model;
    const base = model.literalsFor(position, window[position - 1] ?? 0);
    let node = 1;
    if (model.state >= firstMatchState) {
      const expected = 256 | window[position - model.distances[0]! - 1]!;
      for (let shift = 7; shift >= 0 && node === expected >> (shift + 1); shift--) {
        node = 2 * node + this.#bit(base + 256 * (1 + ((expected >> shift) & 1)) + node);
      }
    }
    while (node < 256) node = 2 * node + this.#bit(base + node);
    model.afterLiteral();
    return node & 255;
  }

  #length(base: number, phase: number): number {
    if (!this.#bit(base + lengthsAt.isNotShort))
      return shortestMatch + this.#tree(base + lengthsAt.short + 8 * phase, 3);
    if (!this.#bit(base + lengthsAt.isLong))
      return shortestMatch + 8 + this.#tree(base + lengthsAt.medium + 8 * phase, 3);
    return shortestMatch + 16 + this.#tree(base + lengthsAt.long, 8);
  }

  #match(phase: number): number {
    const length = this.#length(at.matchLengths, phase);
    const slot = this.#tree(slotsFor(length), 6);
    const bits = (slot >> 1) - 1;
    let distance = slot < 4 ? slot : ((2 | (slot & 1)) << bits) >>> 0;
    if (slot >= firstFarSlot) distance += 16 * this.#evenBits(bits - 4) + this.#reversedTree(at.alignment, 4);
    else if (slot >= 4) distance += this.#reversedTree(at.nearDistances + distance - slot, bits);
    this.#model.promote(3, distance);
    this.#model.after("match");
    return length;
  }

  #repeat(phase: number): number {
    const model = this.#model;
    const { state } = model;
    if (this.#bit(at.isNotLatest + state)) {
      const index = this.#bit(at.isNotSecond + state) ? 2 + this.#bit(at.isNotThird + state) : 1;
      model.promote(index, model.distances[index]!);
    } else if (!this.#bit(at.isLongRepeat + 16 * state + phase)) {
      model.after("byte");
      return 1;
    }
    model.after("repeat");
    return this.#length(at.repeatLengths, phase);
  }
}
