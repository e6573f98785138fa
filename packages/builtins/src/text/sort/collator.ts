import { type Budget, chunkSize, noBytes, type Task, turn } from "@x/kernel";
import { isBlank, isDigit, isLetter, isVisible, toUpper } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import { findKey, type Key } from "./keys.ts";
import {
  appendText,
  byGeneralNumber,
  byHash,
  byHumanNumber,
  byMonth,
  byNumber,
  byText,
  invert,
  type Ordering,
} from "./orderings.ts";
import { byVersion } from "./version.ts";

export interface Collation {
  readonly keys: readonly Key[];
  readonly separator: number | undefined;
  /** Whether lines with equal keys are then compared whole. */
  readonly lastResort: boolean;
  /** Whether that comparison is reversed. */
  readonly reverse: boolean;
  readonly salt: Uint8Array | undefined;
}

/** Appends what counts of a key. */
type Filter = (key: Span, kept: ByteBuilder) => void;

interface CompiledKey {
  readonly key: Key;
  readonly filter: Filter | undefined;
  readonly ordering: Ordering;
  readonly reverse: boolean;
}

/** Turns each line into a code, once, so that all of sort's comparisons are comparisons of bytes. */
export class Collator {
  readonly collation: Collation;
  readonly #keys: readonly CompiledKey[];
  readonly #found: Span = { bytes: noBytes, start: 0, end: 0 };
  readonly #kept = new ByteBuilder();

  constructor(collation: Collation) {
    this.collation = collation;
    this.#keys = collation.keys.map((key) => ({
      key,
      filter: filterOf(key.letters),
      ordering: orderingOf(key.letters, collation.salt),
      reverse: key.letters.includes("r"),
    }));
  }

  encode(line: Span, code: ByteBuilder): void {
    const { separator, lastResort, reverse } = this.collation;
    for (const compiled of this.#keys) {
      const from = code.length;
      findKey(line, compiled.key, separator, this.#found);
      this.#kept.length = 0;
      compiled.filter?.(this.#found, this.#kept);
      compiled.ordering(compiled.filter ? spanOf(this.#kept) : this.#found, code);
      if (compiled.reverse) invert(code, from);
    }
    if (!lastResort) return;
    const from = code.length;
    byText(line, code);
    if (reverse) invert(code, from);
  }

  /** `encode`, for a long line. Each pass gives way as it goes, or at least at its end. */
  *encodeInTurns(line: Span, code: ByteBuilder, budget: Budget): Task<void> {
    const { separator, lastResort, reverse } = this.collation;
    for (const { key, filter, ordering, reverse: isReversed } of this.#keys) {
      findKey(line, key, separator, this.#found);
      const kept = new ByteBuilder(filter ? this.#found.end - this.#found.start : 0);
      if (filter) yield* eachPiece(this.#found, budget, (piece) => filter(piece, kept));
      yield* order(filter ? spanOf(kept) : this.#found, ordering, isReversed, code, budget);
    }
    if (lastResort) yield* order(line, byText, reverse, code, budget);
  }
}

/** The code of any other ordering ends with the key's text, and so can be made from its start and then extended. */
const readsWholeKey = new Set<Ordering>([byNumber, byGeneralNumber, byHumanNumber, byMonth, byVersion]);

function* order(key: Span, ordering: Ordering, reverse: boolean, code: ByteBuilder, budget: Budget): Task<void> {
  const from = code.length;
  yield turn;
  if (ordering === byVersion) budget.require("maxArgumentSize", key.end - key.start);
  if (!readsWholeKey.has(ordering)) {
    code.reserve(key.end - key.start + 2 * chunkSize);
    const middle = Math.min(key.end, key.start + chunkSize);
    ordering({ ...key, end: middle }, code);
    code.length--;
    yield* eachPiece({ ...key, start: middle }, budget, (piece) => appendText(piece, code));
    code.push(0);
  } else ordering(key, code);
  yield turn;
  if (reverse) invert(code, from);
}

function* eachPiece({ bytes, start, end }: Span, budget: Budget, visit: (piece: Span) => void): Task<void> {
  for (let from = start; from < end; from += chunkSize) {
    visit({ bytes, start: from, end: Math.min(end, from + chunkSize) });
    if (budget.tick(chunkSize >> 5)) yield turn;
  }
}

function spanOf({ bytes, length }: ByteBuilder): Span {
  return { bytes, start: 0, end: length };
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
function filterOf(letters: string): Filter | undefined {
  if (!/[dfi]/.test(letters)) return undefined;
  const keeps = (byte: number): boolean => {
    if (letters.includes("d")) return isBlank(byte) || isLetter(byte) || isDigit(byte);
    return !letters.includes("i") || isVisible(byte);
  };
  const table = Int16Array.from({ length: 256 }, (_, byte) => {
    if (!keeps(byte)) return -1;
    return letters.includes("f") ? toUpper(byte) : byte;
  });
  return ({ bytes, start, end }, kept) => {
    for (let at = start; at < end; at++) if (table[bytes[at]!]! >= 0) kept.push(table[bytes[at]!]!);
  };
}
