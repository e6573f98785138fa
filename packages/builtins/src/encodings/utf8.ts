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

/** By the length of a sequence, the least code point that needs it. */
const leastOfLength = [0, 0, 0x80, 0x800, 0x10000];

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
  if (!isCharacter(codePoint) || codePoint < leastOfLength[length]!) return illegal;
  cursor.at = start + length;
  return codePoint;
}
