import { type Budget, decode, encode, noBytes } from "@x/kernel";
import { displayWidth } from "@x/utility";
import { ByteBuilder } from "../byte-builder.ts";
import type { Span } from "../lines.ts";
import { type Collation, orderingOf } from "./collator.ts";
import { orderingLetters } from "./key-syntax.ts";
import { findKey, type Key, skipBlanks } from "./keys.ts";

function shown(bytes: Uint8Array, start: number, end: number): string {
  return decode(bytes.subarray(start, end)).replaceAll("\t", ">");
}

/** An invalid byte takes one column. */
function widthOf(text: string): number {
  return displayWidth(text.replace(/[\udc80-\udcff]/gu, "?"));
}

function underline(line: Span, start: number, end: number): string {
  const indent = " ".repeat(widthOf(shown(line.bytes, line.start, start)));
  return `${indent}${"_".repeat(widthOf(shown(line.bytes, start, end))) || "^ no match for key"}\n`;
}

/** The line, and under it a mark for each comparison. */
export function annotate(line: Span, { keys, separator, lastResort }: Collation, budget: Budget): Uint8Array {
  budget.require("maxArgumentSize", line.end - line.start);
  let text = `${shown(line.bytes, line.start, line.end)}\n`;
  const found: Span = { bytes: noBytes, start: 0, end: 0 };
  for (const key of keys) {
    findKey(line, key, separator, found);
    if (/[nghM]/.test(key.letters)) {
      found.start = skipBlanks(found.bytes, found.start, found.end);
      found.end = orderingOf(key.letters)(found, new ByteBuilder());
    }
    text += underline(line, found.start, found.end);
  }
  return encode(lastResort ? text + underline(line, line.start, line.end) : text);
}

function* doubtsAbout({ start, end, letters }: Key, name: string, separator: number | undefined): Generator<string> {
  const empty = end !== undefined && end.field < start.field;
  const skipsByItself = /[nghM]/.test(letters);
  const withinFirstField = end?.field === 0 && end.offset > 0;
  const blanksCount =
    (!start.skipBlanks && (!skipsByItself || start.offset > 0)) || (end && !end.skipBlanks && end.offset > 0);
  if (empty) yield `${name} has zero width and will be ignored`;
  else if (separator === undefined && !withinFirstField && blanksCount) {
    yield `leading blanks are significant in ${name}; consider also specifying 'b'`;
  }
  if (/[ngh]/.test(letters) && (!end || start.field < end.field)) yield `${name} is numeric and spans multiple fields`;
}

/** What `--debug` says before it sorts. `given` are the keys as they were written, and `letters` the global options. */
export function* debugNotes(collation: Collation, given: readonly Key[], letters: string): Generator<string> {
  const { keys, separator, lastResort } = collation;
  yield "text ordering performed using ‘C.UTF-8’ sorting rules";
  if (given.length > 0)
    for (const [index, key] of keys.entries()) yield* doubtsAbout(key, `key ${index + 1}`, separator);
  if (keys.some((key) => /[ngh]/.test(key.letters))) yield "note numbers use ‘.’ as a decimal point in this locale";
  if (keys.length === 0) return;

  const unused = [...orderingLetters].filter(
    (letter) => letters.includes(letter) && !keys.some((key) => key.letters.includes(letter)),
  );
  const ignored = unused.filter((letter) => letter !== "r" || !lastResort).join("");
  if (ignored) yield ignored.length > 1 ? `options '-${ignored}' are ignored` : `option '-${ignored}' is ignored`;
  if (unused.includes("r") && lastResort) yield "option '-r' only applies to last-resort comparison";
}
