import { space } from "../../text/ascii.ts";
import { isVisible } from "../values.ts";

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

/** A line of the usual dump: offset, groups of digits, characters. */
export function dumpLine(block: Uint8Array, offset: number, { columns, group, style, upper, decimal }: Layout): string {
  const digits = style === "bits" ? bitOctets : upper ? upperPairs : lowerPairs;
  const groupWidth = (style === "bits" ? 8 : 2) * group + 1;
  const width = Math.floor((groupWidth * columns - 1) / group) + 2;
  const units: number[] = [];
  for (let start = 0; start < block.length; start += group) {
    const count = style === "littleEndian" ? group : Math.min(group, block.length - start);
    for (let index = 0; index < count; index++) {
      const at = start + (style === "littleEndian" ? group - 1 - index : index);
      const text = at < block.length ? digits[block[at]!]! : "  ";
      for (let unit = 0; unit < text.length; unit++) units.push(text.charCodeAt(unit));
    }
    units.push(space);
  }
  while (units.length < width) units.push(space);
  for (let index = 0; index < block.length; index++) units.push(isVisible(block[index]!) ? block[index]! : dot);
  return `${offset.toString(decimal ? 10 : 16).padStart(8, "0")}: ${String.fromCharCode.apply(undefined, units)}\n`;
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
