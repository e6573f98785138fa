import { characterOrDot } from "../values.ts";

export interface Layout {
  readonly columns: number;
  readonly group: number;
  readonly style: "hexadecimal" | "bits" | "littleEndian";
  readonly upper: boolean;
  readonly decimal: boolean;
}

const lowerPairs = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const upperPairs = lowerPairs.map((pair) => pair.toUpperCase());

export function hexadecimalOf(bytes: Uint8Array, upper: boolean): string {
  const pairs = upper ? upperPairs : lowerPairs;
  let text = "";
  for (const byte of bytes) text += pairs[byte];
  return text;
}

/** A line of the usual dump: offset, groups of digits, characters. */
export function dumpLine(block: Uint8Array, offset: number, { columns, group, style, upper, decimal }: Layout): string {
  let digits = "";
  for (let start = 0; start < block.length; start += group) {
    const bytes = block.subarray(start, start + group);
    if (style === "bits") digits += Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
    else if (style === "littleEndian") digits += hexadecimalOf(bytes.toReversed(), upper).padStart(2 * group);
    else digits += hexadecimalOf(bytes, upper);
    digits += " ";
  }
  const groupWidth = (style === "bits" ? 8 : 2) * group + 1;
  const width = Math.floor((groupWidth * columns - 1) / group) + 2;
  const address = offset.toString(decimal ? 10 : 16).padStart(8, "0");
  return `${address}: ${digits.padEnd(width)}${Array.from(block, characterOrDot).join("")}\n`;
}

/** Puts `*` for a run of lines of zeros, but for its first and, at the end of the input, its last. */
export class ZeroRuns {
  #count = 0;
  #second = "";
  #last = "";

  filter(line: string, isZero: boolean): string {
    if (!isZero) return this.#close(this.#count) + line;
    this.#count++;
    this.#last = line;
    if (this.#count === 2) this.#second = line;
    return this.#count === 1 ? line : "";
  }

  end(): string {
    return this.#count < 2 ? "" : this.#close(this.#count - 1) + this.#last;
  }

  #close(count: number): string {
    this.#count = 0;
    if (count < 2) return "";
    return count === 2 ? this.#second : "*\n";
  }
}
