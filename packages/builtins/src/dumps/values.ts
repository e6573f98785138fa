import { parseSize } from "@x/utility";
import { isVisible, showByte } from "../text/ascii.ts";

export const controlNames =
  "nul soh stx etx eot enq ack bel bs ht nl vt ff cr so si dle dc1 dc2 dc3 dc4 nak syn etb can em sub esc fs gs rs us".split(
    " ",
  );

export function characterOrDot(byte: number): string {
  return isVisible(byte) ? String.fromCharCode(byte) : ".";
}

/** A byte as itself, as a C escape or in octal. */
export function characterOrEscape(byte: number): string {
  const shown = showByte(byte);
  return byte === 0 ? "\\0" : shown.length > 2 ? shown.slice(1) : shown;
}

/** `size` bytes from `start`, least significant first, with zeros for those past the end. */
export function wordAt(bytes: Uint8Array, start: number, size: number, bigEndian = false): DataView {
  const word = new Uint8Array(size);
  word.set(bytes.subarray(start, start + size));
  return new DataView((bigEndian ? word.reverse() : word).buffer);
}

export function integerAt(bytes: Uint8Array, start: number, size: number, signed: boolean, bigEndian = false) {
  if (size === 8) {
    const word = wordAt(bytes, start, size, bigEndian);
    return signed ? word.getBigInt64(0, true) : word.getBigUint64(0, true);
  }
  let value = 0;
  for (let index = 0; index < size; index++) {
    value = value * 256 + (bytes[start + (bigEndian ? index : size - 1 - index)] ?? 0);
  }
  return signed && value >= 2 ** (8 * size - 1) ? value - 2 ** (8 * size) : value;
}

/** A count in decimal, in octal after `0` or in hexadecimal after `0x`, with any suffix such as `K`. */
export function parseOffset(text: string): number | undefined {
  const match = /^\+?(?:0[xX]([\da-fA-F]+)|(0[0-7]*)|(\d+))(\D*)$/.exec(text);
  if (!match) return undefined;
  const [, hexadecimal, octal, decimal, suffix] = match;
  const value = hexadecimal ? Number.parseInt(hexadecimal, 16) : octal ? Number.parseInt(octal, 8) : decimal;
  return parseSize(`${value}${suffix}`);
}
