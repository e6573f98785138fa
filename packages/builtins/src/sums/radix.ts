import { encodeBase64 } from "@x/codecs";
import { concatBytes, encode } from "@x/kernel";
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
    // The host's own encoder is a third quicker.
    if (this.#isBase64) return encode(encodeBase64(bytes));
    const { bits, groupLength } = this;
    this.#pairs ??= this.#makePairs();
    const pairs = this.#pairs;
    const step = 2 * bits;
    const mask = pairs.length - 1;
    // Zeros follow the bytes, for the last digit and so that a whole word can be read anywhere.
    const input = new DataView(concatBytes([bytes, new Uint8Array(8)]).buffer);
    const length = Math.ceil((bytes.length * 8) / bits);
    const output = new Uint16Array(Math.ceil(length / 8) * 4);
    for (let index = 0, bit = 0; 2 * index < length; index += 2, bit += 2 * step) {
      const four = (input.getInt32(bit >> 3) << (bit & 7)) >>> (32 - 2 * step);
      output[index] = pairs[four >> step]!;
      output[index + 1] = pairs[four & mask]!;
    }
    return new Uint8Array(output.buffer, 0, Math.ceil(length / groupLength) * groupLength).fill(padding, length);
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
    const output = new DataView(new ArrayBuffer(Math.ceil((text.length * bits) / 8) + 4));
    let length = 0;
    for (let index = 0; index < text.length && !this.failed; index++) {
      // Runs of digits are nearly all of the work. They are taken four at a time where that can be done.
      const start = index;
      let held = this.#held;
      let count = this.#count;
      for (const end = this.#padded ? index : text.length; index < end; ) {
        let value = values[text[index]!]!;
        if (value < 0) break;
        let width = bits;
        const rest =
          index + 3 < end
            ? (values[text[index + 1]!]! << (2 * bits)) |
              (values[text[index + 2]!]! << bits) |
              values[text[index + 3]!]!
            : -1;
        if (rest < 0) index++;
        else {
          value = (value << (3 * bits)) | rest;
          width = 4 * bits;
          index += 4;
        }
        held = (held << width) | value;
        count += width;
        output.setInt32(length, held << (32 - count));
        length += count >> 3;
        count &= 7;
      }
      this.#held = held;
      this.#count = count;
      this.#position = (this.#position + index - start) % groupLength;
      if (index < text.length) this.#takeOther(text[index]!);
    }
    return new Uint8Array(output.buffer, 0, length);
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
