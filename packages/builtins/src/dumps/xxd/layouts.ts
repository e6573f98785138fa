import { decode } from "@x/kernel";
import { isVisible, space } from "../../text/ascii.ts";

export interface Layout {
  readonly columns: number;
  readonly group: number;
  readonly style: "hexadecimal" | "bits" | "littleEndian";
  readonly upper: boolean;
  readonly decimal: boolean;
}

const lowerPairs = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const upperPairs = lowerPairs.map((pair) => pair.toUpperCase());
const bitOctets = Array.from({ length: 256 }, (_, byte) => byte.toString(2).padStart(8, "0"));
const dot = 0x2e;

export function hexadecimalOf(bytes: Uint8Array, upper: boolean): string {
  const pairs = upper ? upperPairs : lowerPairs;
  let text = "";
  for (let index = 0; index < bytes.length; index++) text += pairs[bytes[index]!];
  return text;
}

/** Makes the lines of the usual dump: offset, groups of digits, characters. */
export function dumpLines({
  columns,
  group,
  style,
  upper,
  decimal,
}: Layout): (block: Uint8Array, offset: number) => string {
  const digits = style === "bits" ? bitOctets : upper ? upperPairs : lowerPairs;
  const size = digits[0]!.length;
  const groupWidth = size * group + 1;
  const places = Array.from({ length: columns }, (_, index) => {
    const within = style === "littleEndian" ? group - 1 - (index % group) : index % group;
    return Math.floor(index / group) * groupWidth + within * size;
  });
  const usualWidth = Math.floor((groupWidth * columns - 1) / group) + 2;
  const line = new Uint8Array(usualWidth + groupWidth + columns);
  return (block, offset) => {
    const width =
      style === "littleEndian" ? Math.max(usualWidth, Math.ceil(block.length / group) * groupWidth) : usualWidth;
    line.fill(space);
    for (let index = 0; index < block.length; index++) {
      const byte = block[index]!;
      for (let unit = 0; unit < size; unit++) line[places[index]! + unit] = digits[byte]!.charCodeAt(unit);
      line[width + index] = isVisible(byte) ? byte : dot;
    }
    return `${offset.toString(decimal ? 10 : 16).padStart(8, "0")}: ${decode(line.subarray(0, width + block.length))}\n`;
  };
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
