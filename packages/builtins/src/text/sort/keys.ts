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

function startOfField({ bytes, start, end }: Span, field: number, separator: number | undefined): number {
  let at = start;
  for (let count = 0; count < field && at < end; count++) {
    at = endOfField(bytes, at, end, separator);
    if (separator !== undefined && at < end) at++;
  }
  return at;
}

function locate(line: Span, position: KeyPosition, separator: number | undefined): number {
  const at = startOfField(line, position.field, separator);
  return Math.min(line.end, (position.skipBlanks ? skipBlanks(line.bytes, at, line.end) : at) + position.offset);
}

/** Sets `found` to the part of the line that the key names. */
export function findKey(line: Span, { start, end }: Key, separator: number | undefined, found: Span): void {
  found.bytes = line.bytes;
  found.start = locate(line, start, separator);
  if (!end) found.end = line.end;
  else if (end.offset > 0) found.end = locate(line, end, separator);
  else found.end = endOfField(line.bytes, startOfField(line, end.field, separator), line.end, separator);
  if (found.end < found.start) found.end = found.start;
}
