import { isDigit } from "../ascii.ts";
import type { ByteBuilder } from "../byte-builder.ts";

export function writeWord(word: number, code: ByteBuilder): void {
  for (let shift = 24; shift >= 0; shift -= 8) code.push(word >>> shift);
}

export function writeCount(count: number, code: ByteBuilder): void {
  code.push(Math.min(count, 0xff));
  if (count >= 0xff) writeWord(count, code);
}

export function skipDigits(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isDigit(bytes[at]!)) at++;
  return at;
}
