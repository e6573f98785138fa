import { newline } from "../text/ascii.ts";
import { ByteBuilder } from "../text/byte-builder.ts";

const padding = 0x3d;

/** An encoding of RFC 4648. */
export class Alphabet {
  readonly digits: Uint8Array;
  /** The value of each byte as a digit, or -1. */
  readonly values = new Int8Array(256).fill(-1);
  readonly bits: number;
  /** How many digits make a whole number of bytes. */
  readonly groupLength: number;

  constructor(digits: string) {
    this.digits = Uint8Array.from(digits, (digit) => digit.charCodeAt(0));
    for (const [value, digit] of this.digits.entries()) this.values[digit] = value;
    this.bits = Math.log2(digits.length);
    this.groupLength = [2, 4, 8].find((length) => (length * this.bits) % 8 === 0)!;
  }

  /** The last group is padded. */
  encode(bytes: Uint8Array): Uint8Array {
    const { bits, digits, groupLength } = this;
    const mask = digits.length - 1;
    const text = new Uint8Array(Math.ceil((bytes.length * 8) / (bits * groupLength)) * groupLength);
    let [length, held, count] = [0, 0, 0];
    for (let index = 0; index < bytes.length; index++) {
      held = (held << 8) | bytes[index]!;
      for (count += 8; count >= bits; count -= bits) text[length++] = digits[(held >> (count - bits)) & mask]!;
    }
    if (count > 0) text[length++] = digits[(held << (bits - count)) & mask]!;
    return text.fill(padding, length);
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
    const output = new ByteBuilder(text.length);
    for (let index = 0; index < text.length; index++) {
      const byte = text[index]!;
      const value = values[byte]!;
      if (value >= 0 && !this.#padded) {
        this.#held = (this.#held << bits) | value;
        this.#count += bits;
        if (this.#count >= 8) output.push(this.#held >> (this.#count - 8));
        this.#count &= 7;
      } else if (byte === padding && this.#position > 0 && this.#count < bits) {
        this.#padded = true;
      } else if (byte === newline || (this.#ignoreGarbage && value < 0 && byte !== padding)) {
        continue;
      } else {
        this.failed = true;
        break;
      }
      if (++this.#position < groupLength) continue;
      this.#position = this.#count = 0;
      this.#padded = false;
    }
    return output.take();
  }
}
