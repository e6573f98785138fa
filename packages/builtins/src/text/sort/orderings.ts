import { chunkSize, decode, encode } from "@x/kernel";
import { scanLongDouble } from "@x/utility";
import { minus, point, space, tilde, toUpper, zero } from "../ascii.ts";
import type { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import { skipDigits, writeCount, writeWord } from "./digits.ts";
import { skipBlanks } from "./keys.ts";

/**
 * Writes bytes that compare, one by one, as the key should. No code is the start of another, so codes can be joined,
 * and inverting one reverses its order. Returns where the part of the key that counted ends.
 */
export type Ordering = (key: Span, code: ByteBuilder) => number;

export function invert(code: ByteBuilder, from: number): void {
  const { bytes, length } = code;
  for (let at = from; at < length; at++) bytes[at] = ~bytes[at]!;
}

/** The code ends with 0, so the bytes 0 and 1 are written as two. */
export function byText(key: Span, code: ByteBuilder): number {
  appendText(key, code);
  code.bytes[code.length++] = 0;
  return key.end;
}

/** The code of some text, with room for its end. */
export function appendText({ bytes, start, end }: Span, code: ByteBuilder): void {
  const target = code.reserve(2 * (end - start) + 1);
  let to = code.length;
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (byte < 2) target[to++] = 1;
    target[to++] = byte;
  }
  code.length = to;
}

const rank = { notNumeric: 0, nan: 1, lowest: 2, negative: 3, zero: 4, positive: 5, highest: 6 } as const;

/** Exact for any number of digits. */
export function byNumber({ bytes, start, end }: Span, code: ByteBuilder): number {
  let first = skipBlanks(bytes, start, end);
  const negative = first < end && bytes[first] === minus;
  if (negative) first++;
  const wholeEnd = skipDigits(bytes, first, end);
  const numberEnd = wholeEnd < end && bytes[wholeEnd] === point ? skipDigits(bytes, wholeEnd + 1, end) : wholeEnd;
  const hasDigits = wholeEnd > first || numberEnd > wholeEnd + 1;
  while (first < wholeEnd && bytes[first] === zero) first++;
  let last = numberEnd;
  while (last > wholeEnd && (bytes[last - 1] === zero || bytes[last - 1] === point)) last--;

  code.push(first === last ? rank.zero : negative ? rank.negative : rank.positive);
  if (first === last) return hasDigits ? numberEnd : start;
  const from = code.length;
  writeCount(wholeEnd - first, code);
  code.append(bytes, first, last);
  code.push(0);
  if (negative) invert(code, from);
  return numberEnd;
}

const units = "KMGTPEZY";

export function byHumanNumber(key: Span, code: ByteBuilder): number {
  const unitAt = code.length;
  code.push(0);
  const end = byNumber(key, code);
  const letter = end > key.start && end < key.end ? String.fromCharCode(key.bytes[end]!) : " ";
  const power = units.indexOf(letter === "k" ? "K" : letter) + 1;
  code.bytes[unitAt] = units.length + power * (code.bytes[unitAt + 1]! - rank.zero);
  return power > 0 ? end + 1 : end;
}

/** Makes every exponent of a `long double` positive. */
const exponentBias = 1 << 16;

export function byGeneralNumber(key: Span, code: ByteBuilder): number {
  const { bytes, end } = key;
  const first = skipBlanks(bytes, key.start, end);
  // Only the first word can be the number, and the rest may be long.
  let last = first;
  while (last < end && bytes[last]! <= space) last++;
  while (last < end && bytes[last]! > space && bytes[last]! < tilde) last++;
  const { value, length } = scanLongDouble(decode(bytes.subarray(first, last)));
  if (length === 0) code.push(rank.notNumeric);
  else if ("special" in value) {
    code.push(value.special === "nan" ? rank.nan : value.negative ? rank.lowest : rank.highest);
    code.push(Number(value.negative));
  } else if (value.mantissa === 0n) code.push(rank.zero);
  else {
    code.push(value.negative ? rank.negative : rank.positive);
    const from = code.length;
    writeWord(value.exponent + exponentBias, code);
    writeWord(Number(value.mantissa >> 32n), code);
    writeWord(Number(BigInt.asUintN(32, value.mantissa)), code);
    if (value.negative) invert(code, from);
  }
  return length === 0 ? key.start : first + length;
}

const months = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];

export function byMonth({ bytes, start, end }: Span, code: ByteBuilder): number {
  const first = skipBlanks(bytes, start, end);
  const month = months.indexOf(String.fromCharCode(...bytes.subarray(first, Math.min(end, first + 3)).map(toUpper)));
  code.push(month + 1);
  return month < 0 ? start : first + 3;
}

/** Orders by a salted hash of the start, which shuffles keys but keeps equal ones together. */
export function byHash(salt: Uint8Array = encode(`${Math.random()}`)): Ordering {
  const mix = (hash: number, byte: number): number => Math.imul(hash ^ (hash >>> 15) ^ byte, 0x2c1b3c6d);
  const seed = salt.reduce(mix, 1);
  return (key, code) => {
    writeWord(mix(key.bytes.subarray(key.start, Math.min(key.end, key.start + chunkSize)).reduce(mix, seed), 0), code);
    return byText(key, code);
  };
}
