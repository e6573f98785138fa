import { byteLength } from "@x/kernel";
import {
  choice,
  Failure,
  flag,
  type OptionValues,
  parsed,
  parseInteger,
  parseSize,
  quote,
  text,
  unsupported,
} from "@x/utility";
import { parseRanges, type Range } from "../cut/ranges.ts";
import { zeroTerminated } from "../lines.ts";

export interface Format {
  readonly before: string;
  readonly after: string;
  /** Negative to align to the left. */
  readonly padding?: number;
  readonly zeros?: number;
  readonly precision?: number;
}

function parseFormat(format: string): Format {
  const fail = (fault: string): never => {
    throw new Failure(`format ${quote(format)} ${fault}`);
  };
  const match = /^((?:[^%]|%%)*)%(?!%)([ '0]*)(-?\d+)?(?:\.(\d*))?(.?)(.*)/s.exec(format) ?? fail("has no % directive");
  const [, before = "", flags = "", digits, precision, letter, after = ""] = match;
  if (letter === "") fail("ends in %");
  if (letter !== "f") throw new Failure(`invalid format ${quote(format)}, directive must be %[0]['][-][N][.][N]f`);
  if (after.replaceAll("%%", "").includes("%")) fail("has too many % directives");
  const width = digits === undefined ? undefined : Number(digits);
  return {
    before: before.replaceAll("%%", "%"),
    after,
    precision: precision === undefined ? undefined : Number(precision),
    ...(flags.includes("0") && (width ?? 0) > 0 ? { zeros: width } : { padding: width }),
  };
}

function parseUnit(argument: string): bigint {
  const unit = parseSize(argument.replace(/\D$/, "$&B"));
  if (!unit || unit < 0) throw new Failure(`invalid unit size: ${quote(argument)}`);
  return BigInt(unit);
}

function nonZero(what: string, min: number): (argument: string) => number {
  return (argument) => {
    const value = parseInteger(argument);
    if (!value || value < min) throw new Failure(`invalid ${what} value ${quote(argument)}`);
    return value;
  };
}

function parseDelimiter(argument: string): string {
  if (byteLength(argument) > 1) throw new Failure("the delimiter must be a single character");
  return argument || "\0";
}

function parseFields(list: string): Range[] {
  return parseRanges(list === "-" ? "1-" : list, "fields");
}

export const numfmtOptions = {
  delimiter: parsed("-d, --delimiter=X", "X parts the fields, not blanks", parseDelimiter),
  fields: parsed("--field=FIELDS", "convert these fields, not the first", parseFields, { default: parseFields("1") }),
  format: parsed("--format=FORMAT", "print by a format such as %8.2f", parseFormat),
  from: choice("--from=UNIT", "read suffixes as auto, si, iec or iec-i", ["none", "auto", "si", "iec", "iec-i"], {
    default: "none",
  }),
  fromUnit: parsed("--from-unit=N", "the input counts units of N", parseUnit, { default: 1n }),
  grouping: flag("--grouping", "group digits as the locale does, which is not at all"),
  header: parsed("--header[=N]", "leave the first N lines as they are", nonZero("header", 1), {
    default: 0,
    implied: "1",
  }),
  invalid: choice(
    "--invalid=MODE",
    "on a bad number: abort, fail, warn or ignore",
    ["abort", "fail", "warn", "ignore"],
    {
      default: "abort",
    },
  ),
  padding: parsed(
    "--padding=N",
    "pad to N columns, on the right if negative",
    nonZero("padding", Number.NEGATIVE_INFINITY),
  ),
  rounding: choice(
    "--round=METHOD",
    "round up, down, from-zero, towards-zero or nearest",
    ["up", "down", "from-zero", "towards-zero", "nearest"],
    { default: "from-zero" },
  ),
  suffix: text("--suffix=SUFFIX", "add SUFFIX to the output, and allow it in the input", { default: "" }),
  to: choice("--to=UNIT", "write suffixes as si, iec or iec-i", ["none", "si", "iec", "iec-i"], { default: "none" }),
  toUnit: parsed("--to-unit=N", "the output counts units of N", parseUnit, { default: 1n }),
  zeroTerminated,
  debug: unsupported("--debug"),
};

export type NumfmtOptions = OptionValues<typeof numfmtOptions>;
