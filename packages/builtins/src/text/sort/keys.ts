import { isBlank } from "../ascii.ts";
import type { Span } from "../lines.ts";

/** One end of a key, counted from 0. */
export interface KeyPosition {
  readonly field: number;
  /** Bytes into the field. At a key's end, 0 means the whole field. */
  readonly offset: number;
  readonly skipBlanks: boolean;
}

/** A part of each line, and how it is ordered. */
export interface Key {
  readonly start: KeyPosition;
  /** Absent if the key runs to the end of the line. */
  readonly end: KeyPosition | undefined;
  /** The letters of the ordering options that apply, such as `nr`. */
  readonly letters: string;
}

export function skipBlanks(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isBlank(bytes[at]!)) at++;
  return at;
}

function endOfField(bytes: Uint8Array, start: number, end: number, separator: number | undefined): number {
  let at = start;
  if (separator !== undefined) while (at < end && bytes[at] !== separator) at++;
  else for (at = skipBlanks(bytes, at, end); at < end && !isBlank(bytes[at]!); ) at++;
  return at;
}

/** Where the field starts that is `fields` after the one at `start`. */
function skipFields({ bytes, end }: Span, start: number, fields: number, separator: number | undefined): number {
  let at = start;
  for (let count = 0; count < fields && at < end; count++) {
    at = endOfField(bytes, at, end, separator);
    if (separator !== undefined && at < end) at++;
  }
  return at;
}

function within(line: Span, field: number, position: KeyPosition): number {
  return Math.min(line.end, (position.skipBlanks ? skipBlanks(line.bytes, field, line.end) : field) + position.offset);
}

/** Sets `found` to the part of the line that the key names. */
export function findKey(line: Span, { start, end }: Key, separator: number | undefined, found: Span): void {
  const first = skipFields(line, line.start, start.field, separator);
  found.bytes = line.bytes;
  found.start = within(line, first, start);
  found.end = line.end;
  if (!end) return;
  const last =
    end.field < start.field
      ? skipFields(line, line.start, end.field, separator)
      : skipFields(line, first, end.field - start.field, separator);
  const limit = end.offset > 0 ? within(line, last, end) : endOfField(line.bytes, last, line.end, separator);
  found.end = Math.max(found.start, limit);
}
