import { type Input, inputOf, type Target, words } from "./target.ts";

const maxLength = 32_768;
const numbers = words(`0 1 -1 -0 2 7 64 255 256 32767 65536 55296 1114112 2147483647 2147483648 4294967296 77777777777
  9007199254740993 9223372036854775807 -9223372036854775808 1e15 1e308 1e999 0.5 1e-320`);
const oddities = [
  ...["", " ", "\t", "\n", "\r", "\0", "\\", "\\\n", "é", "ß", "İ", "😀", "\u2028"].map(inputOf),
  ...["\xff", "\xc3", "\xed\xa0\x80", "__proto__", "constructor", "toString"],
];
const fields = ["\0", "\x01", "\x7f", "\x80", "\xff"].flatMap((byte) => [1, 2, 4, 8].map((size) => byte.repeat(size)));

/** Makes new inputs from those of a corpus. The same seed and corpus give the same ones. */
export class Mutator {
  readonly #target: Target;
  readonly #corpus: readonly Input[];
  #state: number;

  constructor(target: Target, corpus: readonly Input[], seed: number) {
    this.#target = target;
    this.#corpus = corpus;
    this.#state = seed;
  }

  next(): Input {
    let input = this.#pick(this.#corpus);
    for (let edits = 1 + this.#below(1 + this.#below(6)); edits > 0; edits--) {
      const isGentle = this.#below(8) > 0;
      const reshaped = isGentle ? this.#target.reshape?.(input, (items) => this.#pick(items)) : undefined;
      input = reshaped ?? (isGentle && this.#target.binary ? this.#overwrite(input) : this.#splice(input));
    }
    return input.slice(0, maxLength);
  }

  #overwrite(input: Input): Input {
    let at = this.#below(input.length);
    // Padding is most of some archives.
    for (let tries = 3; tries > 0 && input[at] === "\0"; tries--) at = this.#below(input.length);
    const piece = this.#pick([
      () => String.fromCharCode(input.charCodeAt(at) ^ (1 << this.#below(8))),
      () => String.fromCharCode((input.charCodeAt(at) + this.#below(9) - 4) & 255),
      () => this.#pick(fields),
      () => this.#piece(),
    ])();
    return input.slice(0, at) + piece + input.slice(at + piece.length);
  }

  #splice(input: Input): Input {
    const at = this.#below(input.length + 1);
    const end = at + 1 + this.#below(12);
    const put = (piece: Input, from: number, to: number): Input => input.slice(0, from) + piece + input.slice(to);
    const replace = (pattern: RegExp, piece: Input): Input => {
      pattern.lastIndex = at;
      const match = pattern.exec(input);
      return match ? put(piece, match.index, pattern.lastIndex) : put(piece, at, at);
    };
    return this.#pick([
      () => put(this.#piece(), at, at),
      () => put(this.#piece(), at, at),
      () => put(this.#piece(), at, end),
      () => put("", at, end),
      () => replace(/\b\w+/g, this.#piece()),
      () => replace(/\b\d+/g, this.#pick(numbers)),
      () => replace(/(?<=[\s:,[(]")[^"]*/g, this.#piece()),
      () => put(input.slice(at, end).repeat(this.#below(30) > 0 ? 2 : 2 ** this.#below(13)), at, end),
      () => input.slice(0, at) + this.#borrow(this.#below(2) * 200),
    ])();
  }

  #piece(): Input {
    const kind = this.#below(8);
    if (kind < 4) return this.#pick(this.#target.dictionary);
    if (kind < 6) return this.#borrow(1 + this.#below(24));
    return kind < 7 ? this.#pick(oddities) : String.fromCharCode(32 + this.#below(95));
  }

  #borrow(length: number): Input {
    const other = this.#pick(this.#corpus);
    const start = this.#below(other.length);
    return other.slice(start, start + length);
  }

  #pick<T>(items: readonly T[]): T {
    return items[this.#below(items.length)]!;
  }

  /** A counter through an integer hash. */
  #below(bound: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * bound);
  }
}
