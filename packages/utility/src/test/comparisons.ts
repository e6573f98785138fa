import { compareText } from "@x/kernel";
import { Failure } from "../messages/failure.ts";
import { quote } from "../messages/quote.ts";

/** The `test` that is built into bash, or the program from coreutils. */
export type TestDialect = "bash" | "gnu";

/** Compares two strings or two integers. Gives `undefined` if `operator` does neither. */
export function compareWords(left: string, operator: string, right: string, dialect: TestDialect): boolean | undefined {
  switch (operator) {
    case "=":
    case "==":
      return left === right;
    case "!=":
      return left !== right;
    case "-lt":
      return integerOf(left, dialect) < integerOf(right, dialect);
    case "-le":
      return integerOf(left, dialect) <= integerOf(right, dialect);
    case "-gt":
      return integerOf(left, dialect) > integerOf(right, dialect);
    case "-ge":
      return integerOf(left, dialect) >= integerOf(right, dialect);
    case "-eq":
      return integerOf(left, dialect) === integerOf(right, dialect);
    case "-ne":
      return integerOf(left, dialect) !== integerOf(right, dialect);
    case "<":
      return dialect === "bash" ? compareText(left, right) < 0 : undefined;
    case ">":
      return dialect === "bash" ? compareText(left, right) > 0 : undefined;
    default:
      return undefined;
  }
}

/** coreutils takes integers of any length; reading one costs more than its length, so there is a bound. */
const maxDigits = 10_000;

/** A number wherever that is exact, so that `===` can compare two results. */
export function integerOf(text: string, dialect: TestDialect): number | bigint {
  // Loop counters come through here, and a scan by hand is several times faster than a pattern and `Number`.
  let small = text.length > 0 && text.length < 16 ? 0 : Number.NaN;
  for (let index = 0; index < text.length && small >= 0; index++) {
    const digit = text.charCodeAt(index) - 48;
    small = digit >= 0 && digit <= 9 ? small * 10 + digit : Number.NaN;
  }
  if (small >= 0) return small;

  const digits = /^[ \t-\r]*([-+]?\d+)[ \t]*$/.exec(text)?.[1];
  if (digits !== undefined && digits.length <= maxDigits) {
    if (Number.isSafeInteger(Number(digits))) return Number(digits);
    const large = BigInt(digits);
    if (dialect === "gnu" || large === BigInt.asIntN(64, large)) return large;
  }
  throw new Failure(dialect === "bash" ? `${text}: integer expression expected` : `invalid integer ${quote(text)}`, 2);
}
