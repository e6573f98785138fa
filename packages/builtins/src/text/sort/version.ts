import { isDigit, isLetter, point, tilde, zero } from "../ascii.ts";
import type { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import { skipDigits, writeCount } from "./digits.ts";

const endOfText = 1;

/** Within a version, `~` sorts before the end of the text, and letters before all other bytes. */
function rankVersionBytes(): Uint8Array {
  const ranks = new Uint8Array(256);
  const others = [...ranks.keys()].filter((byte) => !isDigit(byte) && byte !== tilde);
  const ordered = [...others.filter(isLetter), ...others.filter((byte) => !isLetter(byte))];
  for (const [index, byte] of ordered.entries()) ranks[byte] = endOfText + 1 + index;
  return ranks;
}

const versionRanks = /* @__PURE__ */ rankVersionBytes();

function writeVersion(bytes: Uint8Array, start: number, end: number, code: ByteBuilder): void {
  let at = start;
  do {
    while (at < end && !isDigit(bytes[at]!)) code.push(versionRanks[bytes[at++]!]!);
    code.push(endOfText);
    while (at < end && bytes[at] === zero) at++;
    const numberEnd = skipDigits(bytes, at, end);
    writeCount(numberEnd - at, code);
    code.append(bytes, at, numberEnd);
    at = numberEnd;
  } while (at < end);
  code.push(endOfText);
}

/** Where suffixes such as `.tar.gz` begin. */
function startOfSuffixes({ bytes, start, end }: Span): number {
  let found = end;
  for (let at = end - 1; at >= start; at--) {
    const byte = bytes[at]!;
    if (byte === point && at + 1 < found && !isDigit(bytes[at + 1]!)) found = at;
    else if (!isLetter(byte) && !isDigit(byte) && byte !== tilde) break;
  }
  return found;
}

/** The empty name comes first, then `.`, `..`, hidden names and the rest. Suffixes only break ties. */
export function byVersion(key: Span, code: ByteBuilder): number {
  const { bytes, start, end } = key;
  const onlyDots = end - start <= 2 && bytes.subarray(start, end).every((byte) => byte === point);
  code.push(onlyDots ? end - start : bytes[start] === point ? 3 : 4);
  writeVersion(bytes, start, startOfSuffixes(key), code);
  writeVersion(bytes, start, end, code);
  return end;
}
