import { byteLength, decode, encode, type Process, type Task } from "@x/kernel";
import {
  type Conversion,
  expandEscapes,
  Failure,
  formatInteger,
  formatTime,
  type Moment,
  padField,
  quote,
  timeZone,
} from "@x/utility";
import type { Field, Fields } from "./fields.ts";

const pieces = /%([-+ #0'I]*)(\d*)(?:\.(\d*))?([HL][dr]|.?)|\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|[^%])?|[^%\\]+/gsu;

/** Prints a format piece by piece, so that what precedes a bad directive is kept. */
export function* printFields(process: Process, format: string, fields: Fields, escapes: boolean): Task<void> {
  for (const [piece, flags, width, precision, letter] of format.matchAll(pieces)) {
    if (letter === undefined) {
      yield* process.stdout.write(escapes && piece.startsWith("\\") ? expandEscape(piece) : piece);
    } else if (letter === "" || letter === "%") {
      if (piece.length > 1 + letter.length) throw new Failure(`${quote(piece)}: invalid directive`);
      yield* process.stdout.write("%");
    } else {
      const field = fields[letter];
      const digits = precision === "" && typeof field === "object" && field.kind === "seconds" ? "9" : precision;
      const conversion = {
        flags: flags!,
        width: Number(width),
        precision: digits === undefined ? undefined : Number(digits),
        letter,
      };
      process.budget.require("maxStringSize", conversion.width + (conversion.precision ?? 0));
      yield* process.stdout.write(field === undefined ? "?" : showField(process, field, conversion));
    }
  }
}

function expandEscape(piece: string): string {
  return /^\\[^abefnrtv"\\x0-7]/.test(piece) ? piece.slice(1) : expandEscapes(piece, "gnu-format").text;
}

function showField(process: Process, field: Field, conversion: Conversion): string {
  if (typeof field === "string") {
    const text = conversion.precision === undefined ? field : decode(encode(field).subarray(0, conversion.precision));
    return padField(text, conversion, byteLength(text));
  }
  if (field.kind === "number") return formatInteger(field.value, { ...conversion, letter: field.letter });
  if (field.kind === "seconds") return showSeconds(field.time, conversion);
  return showField(
    process,
    formatTime("%Y-%m-%d %H:%M:%S.%N %z", field.time, timeZone(process.env.get("TZ"))),
    conversion,
  );
}

function showSeconds(time: Moment, { flags, width, precision }: Conversion): string {
  const whole = { flags, width, precision: undefined, letter: "d" };
  if (!precision) return formatInteger(time.seconds, whole);
  const borrows = time.seconds < 0 && time.nanoseconds > 0;
  const seconds = Math.abs(time.seconds) - Number(borrows);
  const nanoseconds = borrows ? 1e9 - time.nanoseconds : time.nanoseconds;
  const fraction = `${nanoseconds}`.padStart(9, "0").padEnd(precision, "0").slice(0, precision);
  const text = `${time.seconds < 0 ? "-" : ""}${seconds}.${fraction}`;
  return flags.includes("0") && !flags.includes("-") && time.seconds >= 0
    ? text.padStart(width, "0")
    : padField(text, whole);
}
