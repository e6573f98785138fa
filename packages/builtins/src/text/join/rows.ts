import { isBlank, toUpper } from "../ascii.ts";
import type { Block } from "../block.ts";
import { compareSpans, type Lines, type Span } from "../lines.ts";

/** A line, as the span of its key within it. */
export interface Row extends Span {
  readonly block: Block;
  readonly lineStart: number;
  readonly lineEnd: number;
}

/** Finds the fields of rows. Without a separator, blanks before the first are skipped, and a run of them ends each. */
export class Fields {
  /** The present field. */
  start = 0;
  end = 0;
  readonly #separator: number | undefined;

  constructor(separator: number | undefined) {
    this.#separator = separator;
  }

  rowOf({ block, bytes, start: lineStart, end: lineEnd }: Lines, key: number): Row {
    const row = { bytes, start: lineEnd, end: lineEnd, block, lineStart, lineEnd };
    if (!this.seek(row, key)) return row;
    row.start = this.start;
    row.end = this.end;
    return row;
  }

  /** Moves to the field with this index, if the row has one. */
  seek(row: Row, index: number): boolean {
    this.#moveTo(row, row.lineStart);
    if (this.start === row.lineEnd) return false;
    for (let left = index; left > 0; left--) if (!this.next(row)) return false;
    return true;
  }

  next(row: Row): boolean {
    if (this.end === row.lineEnd) return false;
    this.#moveTo(row, this.end + 1);
    return true;
  }

  count(row: Row | undefined): number {
    let count = 0;
    if (row && this.seek(row, 0)) for (count = 1; this.next(row); ) count++;
    return count;
  }

  #moveTo({ block, bytes, lineEnd }: Row, from: number): void {
    let at = from;
    if (this.#separator === undefined) {
      while (at < lineEnd && isBlank(bytes[at]!)) at++;
      this.start = at;
      at = block.findBelow(0x21, at, lineEnd);
      while (at < lineEnd && !isBlank(bytes[at]!)) at++;
      this.end = at;
    } else {
      this.start = at;
      this.end = block.find(this.#separator, at, lineEnd);
    }
  }
}

export function compareKeys(left: Row, right: Row, ignoreCase: boolean): number {
  if (!ignoreCase) return compareSpans(left, right);
  for (let one = left.start, other = right.start; one < left.end && other < right.end; one++, other++) {
    const difference = toUpper(left.bytes[one]!) - toUpper(right.bytes[other]!);
    if (difference !== 0) return difference;
  }
  return left.end - left.start - (right.end - right.start);
}
