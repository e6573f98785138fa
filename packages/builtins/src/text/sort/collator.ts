import { noBytes } from "@x/kernel";
import { isBlank, isDigit, isLetter, toUpper } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import { findKey, type Key } from "./keys.ts";
import {
  byGeneralNumber,
  byHash,
  byHumanNumber,
  byMonth,
  byNumber,
  byText,
  byVersion,
  invert,
  type Ordering,
} from "./orderings.ts";

export interface Collation {
  readonly keys: readonly Key[];
  readonly separator: number | undefined;
  /** Whether lines with equal keys are then compared whole. */
  readonly lastResort: boolean;
  /** Whether that comparison is reversed. */
  readonly reverse: boolean;
  readonly salt: Uint8Array | undefined;
}

interface CompiledKey {
  readonly key: Key;
  readonly ordering: Ordering;
  readonly reverse: boolean;
}

/** Turns each line into a code, once, so that all of sort's comparisons are comparisons of bytes. */
export class Collator {
  readonly collation: Collation;
  readonly #keys: readonly CompiledKey[];
  readonly #found: Span = { bytes: noBytes, start: 0, end: 0 };

  constructor(collation: Collation) {
    this.collation = collation;
    this.#keys = collation.keys.map((key) => ({
      key,
      ordering: withFilter(key.letters, orderingOf(key.letters, collation.salt)),
      reverse: key.letters.includes("r"),
    }));
  }

  encode(line: Span, code: ByteBuilder): void {
    const { separator, lastResort, reverse } = this.collation;
    for (const compiled of this.#keys) {
      const from = code.length;
      findKey(line, compiled.key, separator, this.#found);
      compiled.ordering(this.#found, code);
      if (compiled.reverse) invert(code, from);
    }
    if (!lastResort) return;
    const from = code.length;
    byText(line, code);
    if (reverse) invert(code, from);
  }
}

export function orderingOf(letters: string, salt?: Uint8Array): Ordering {
  if (letters.includes("n")) return byNumber;
  if (letters.includes("g")) return byGeneralNumber;
  if (letters.includes("h")) return byHumanNumber;
  if (letters.includes("M")) return byMonth;
  if (letters.includes("R")) return byHash(salt);
  return letters.includes("V") ? byVersion : byText;
}

/** Applies `-d`, `-i` and `-f` to a key before it is ordered. */
function withFilter(letters: string, ordering: Ordering): Ordering {
  if (!/[dfi]/.test(letters)) return ordering;
  const keeps = (byte: number): boolean => {
    if (letters.includes("d")) return isBlank(byte) || isLetter(byte) || isDigit(byte);
    return !letters.includes("i") || (byte >= 0x20 && byte < 0x7f);
  };
  const table = Int16Array.from({ length: 256 }, (_, byte) => {
    if (!keeps(byte)) return -1;
    return letters.includes("f") ? toUpper(byte) : byte;
  });
  const kept = new ByteBuilder();
  return ({ bytes, start, end }, code) => {
    kept.length = 0;
    for (let at = start; at < end; at++) if (table[bytes[at]!]! >= 0) kept.push(table[bytes[at]!]!);
    ordering({ bytes: kept.bytes, start: 0, end: kept.length }, code);
    return end;
  };
}
