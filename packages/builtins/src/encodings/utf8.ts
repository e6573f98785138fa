import type { ByteBuilder } from "../text/byte-builder.ts";

/** What reading gives in place of a code point. */
export const illegal = -1;
export const incomplete = -2;

export interface Cursor {
  readonly bytes: Uint8Array;
  at: number;
}

export function isCharacter(codePoint: number): boolean {
  return codePoint <= 0x10ffff && (codePoint < 0xd800 || codePoint > 0xdfff);
}

function lengthOf(codePoint: number): number {
  return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
}

/** Moves past one character, or past one byte of anything else. */
export function readUtf8(cursor: Cursor): number {
  const { bytes, at: start } = cursor;
  const lead = bytes[cursor.at++]!;
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf7) return illegal;
  const length = Math.clz32(~lead << 24);
  let codePoint = lead & (0x7f >> length);
  for (let at = start + 1; at < start + length; at++) {
    if (at === bytes.length) return incomplete;
    if (bytes[at]! >> 6 !== 2) return illegal;
    codePoint = (codePoint << 6) | (bytes[at]! & 0x3f);
  }
  if (!isCharacter(codePoint) || lengthOf(codePoint) !== length) return illegal;
  cursor.at = start + length;
  return codePoint;
}

export function writeUtf8(codePoint: number, output: ByteBuilder): true {
  const length = lengthOf(codePoint);
  const bytes = output.reserve(length);
  const start = output.length;
  let rest = codePoint;
  for (let at = start + length - 1; at > start; at--, rest >>= 6) bytes[at] = 0x80 | (rest & 0x3f);
  bytes[start] = length === 1 ? rest : (0xff00 >> length) | rest;
  output.length += length;
  return true;
}
