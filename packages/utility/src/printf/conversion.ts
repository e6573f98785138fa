/** One `%…` of a C format. Whoever takes a width or a precision from a script checks it against `maxStringSize`. */
export interface Conversion {
  /** Any of `-+ #0'`. */
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** Such as `d` or `s`. */
  readonly letter: string;
}

/** A conversion as it is written, before arguments stand in for its stars. */
export interface WrittenConversion {
  readonly flags: string;
  readonly width: number | "*";
  readonly precision: number | "*" | undefined;
  /** Not checked; empty if the format ends first. */
  readonly letter: string;
  /** The index after the letter. */
  readonly end: number;
}

const syntax = /%([-+ #0']*)(\*|\d*)(?:\.(\*|-?\d*))?[hjlLtz]*(.?)/suy;

/** Reads the conversion whose `%` is at `start`. Length modifiers mean nothing, and are skipped. */
export function readConversion(format: string, start: number): WrittenConversion {
  syntax.lastIndex = start;
  const [, flags = "", width, precision, letter = ""] = syntax.exec(format)!;
  return {
    flags,
    width: width === "*" ? width : Number(width),
    precision: precision === "*" || precision === undefined ? precision : Math.max(0, Number(precision) || 0),
    letter,
    end: syntax.lastIndex,
  };
}

/** Fills the field with spaces. `length` is that of the text, in whatever unit the width counts. */
export function padField(text: string, { flags, width }: Conversion, length = text.length): string {
  if (length >= width) return text;
  const padding = " ".repeat(width - length);
  return flags.includes("-") ? text + padding : padding + text;
}

export function signOf(negative: boolean, { flags }: Conversion): string {
  if (negative || flags === "") return negative ? "-" : "";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

/** Fills the field, with zeros between the prefix and the digits if the flags ask for that. */
export function padNumber(prefix: string, digits: string, conversion: Conversion): string {
  const { flags, width } = conversion;
  if (prefix.length + digits.length >= width) return prefix + digits;
  if (flags.includes("0") && !flags.includes("-")) return prefix + digits.padStart(width - prefix.length, "0");
  return padField(prefix + digits, conversion);
}

/** C's `%d`, `%i`, `%u`, `%o`, `%x` and `%X` for an integer. The unsigned ones see a negative one as 64 bits. */
export function formatInteger(value: number | bigint, conversion: Conversion): string {
  const { letter, precision, flags } = conversion;
  const signed = letter === "d" || letter === "i";
  let magnitude = typeof value === "number" && !Number.isSafeInteger(value) ? BigInt(value) : value;
  if (magnitude < 0) magnitude = signed ? -magnitude : BigInt.asUintN(64, BigInt(magnitude));

  let digits = signed || letter === "u" ? `${magnitude}` : magnitude.toString(letter === "o" ? 8 : 16);
  let prefix = signed ? signOf(value < 0, conversion) : "";
  const isZero = digits === "0";
  if (letter === "X") digits = digits.toUpperCase();
  if (precision !== undefined) digits = (isZero ? "" : digits).padStart(precision, "0");
  if (flags.includes("#")) {
    if (letter === "o" && digits[0] !== "0") digits = `0${digits}`;
    if ((letter === "x" || letter === "X") && !isZero) prefix = `0${letter}`;
  }
  return precision === undefined ? padNumber(prefix, digits, conversion) : padField(prefix + digits, conversion);
}
