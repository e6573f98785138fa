import { encodeBase64 } from "@x/codecs";
import { encode } from "@x/kernel";
import { newline } from "../text/ascii.ts";

const padding = 0x3d;

/** An encoding of RFC 4648. */
export class Alphabet {
  readonly digits: Uint8Array;
  /** The value of each byte as a digit, or -1. */
  readonly values = new Int8Array(256).fill(-1);
  readonly bits: number;
  /** How many digits make a whole number of bytes. */
  readonly groupLength: number;

  /** Two digits, as they lie in memory, by the bits that they stand for. */
  #pairs: Uint16Array | undefined;
  readonly #isBase64: boolean;

  constructor(digits: string) {
    this.#isBase64 = digits.endsWith("+/");
    this.digits = Uint8Array.from(digits, (digit) => digit.charCodeAt(0));
    for (const [value, digit] of this.digits.entries()) this.values[digit] = value;
    this.bits = Math.log2(digits.length);
    this.groupLength = [2, 4, 8].find((length) => (length * this.bits) % 8 === 0)!;
  }

  /** The last group is padded. */
  encode(bytes: Uint8Array): Uint8Array {
    if (this.#isBase64) return encode(encodeBase64(bytes));
    const { bits, digits, groupLength } = this;
    this.#pairs ??= this.#makePairs();
    const pairs = this.#pairs;
    const step = 2 * bits;
    const mask = pairs.length - 1;
    const output = new Uint16Array((Math.ceil((bytes.length * 8) / (bits * groupLength)) * groupLength) / 2);
    let length = 0;
    let held = 0;
    let count = 0;
    for (let index = 0; index < bytes.length; index++) {
      held = (held << 8) | bytes[index]!;
      for (count += 8; count >= step; count -= step) output[length++] = pairs[(held >> (count - step)) & mask]!;
    }
    const text = new Uint8Array(output.buffer);
    for (length *= 2; count > 0; count -= bits)
      text[length++] = digits[((held << bits) >> count) & (digits.length - 1)]!;
    return text.fill(padding, length);
  }

  #makePairs(): Uint16Array {
    const { bits, digits } = this;
    const both = new Uint8Array(2 * digits.length ** 2);
    for (let value = 0; 2 * value < both.length; value++) {
      both[2 * value] = digits[value >> bits]!;
      both[2 * value + 1] = digits[value & (digits.length - 1)]!;
    }
    return new Uint16Array(both.buffer);
  }
}

/** Decodes a stream, and keeps what came before a fault. */
export class Decoder {
  readonly #alphabet: Alphabet;
  readonly #ignoreGarbage: boolean;
  #held = 0;
  #count = 0;
  /** How much of the present group has come. */
  #position = 0;
  #padded = false;
  failed = false;

  constructor(alphabet: Alphabet, ignoreGarbage: boolean) {
    this.#alphabet = alphabet;
    this.#ignoreGarbage = ignoreGarbage;
  }

  get complete(): boolean {
    return !this.failed && this.#position === 0;
  }

  push(text: Uint8Array): Uint8Array {
    const { values, bits, groupLength } = this.#alphabet;
    const output = new Uint8Array(Math.ceil((text.length * bits) / 8));
    let length = 0;
    for (let index = 0; index < text.length && !this.failed; index++) {
      // Runs of digits are nearly all of the work, and are quicker with the state in variables.
      const start = index;
      let held = this.#held;
      let count = this.#count;
      for (const end = this.#padded ? index : text.length; index < end; index++) {
        const value = values[text[index]!]!;
        if (value < 0) break;
        held = (held << bits) | value;
        count += bits;
        if (count >= 8) output[length++] = held >> (count - 8);
        count &= 7;
      }
      this.#held = held;
      this.#count = count;
      this.#position = (this.#position + index - start) % groupLength;
      if (index < text.length) this.#takeOther(text[index]!);
    }
    return output.subarray(0, length);
  }

  /** Takes a byte that is no digit, or a digit after padding. */
  #takeOther(byte: number): void {
    const { values, bits, groupLength } = this.#alphabet;
    if (byte === padding && this.#position > 0 && this.#count < bits) {
      this.#padded = ++this.#position < groupLength;
      if (!this.#padded) this.#position = this.#count = 0;
    } else this.failed = byte !== newline && !(this.#ignoreGarbage && values[byte]! < 0 && byte !== padding);
  }
}
