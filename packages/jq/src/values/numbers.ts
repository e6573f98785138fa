import { Literal, type Numeric, toDouble } from "./value.ts";

const decimalSyntax = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d+))?$/;

/** `digits` times ten to the `exponent`. */
interface Decimal {
  readonly negative: boolean;
  readonly digits: string;
  readonly exponent: number;
}

function readDecimal(text: string): Decimal | undefined {
  const match = decimalSyntax.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+(?=\d)/, "");
  return { negative: sign === "-", digits, exponent: Number(exponent) - fraction.length };
}

/** The canonical form of the General Decimal Arithmetic specification, which is how jq prints a literal. */
function formatDecimal({ negative, digits, exponent }: Decimal): string {
  const sign = negative ? "-" : "";
  const point = digits.length + exponent;
  if (exponent === 0) return sign + digits;
  if (exponent < 0 && point > 0) return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
  if (exponent < 0 && point > -6) return `${sign}0.${"0".repeat(-point)}${digits}`;
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : "";
  return `${sign}${digits[0]}${fraction}E${point > 0 ? "+" : ""}${point - 1}`;
}

/** Reads a number as jq does, and keeps its digits if a double would lose any. */
export function parseNumber(text: string): Numeric | undefined {
  const value = Number(text);
  if (text.length < 16 && (Math.abs(value) >= 1e-4 || value === 0) && `${value}` === text && Math.abs(value) < 1e15) {
    return value;
  }
  const decimal = readDecimal(text);
  if (!decimal) return parseNonFinite(text);
  if (Math.abs(decimal.exponent) > 2e9) return value;
  const canonical = formatDecimal(decimal);
  return canonical === formatNumber(value) && decimal.digits.length < 16 ? value : new Literal(value, canonical);
}

function parseNonFinite(text: string): number | undefined {
  if (/^[-+]?nan$/i.test(text)) return Number.NaN;
  if (!/^[-+]?inf(inity)?$/i.test(text)) return undefined;
  return text.startsWith("-") ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
}

export function formatNumber(number: Numeric): string {
  if (typeof number !== "number") return number.text;
  const size = Math.abs(number);
  if (size >= 1e-4 && size < 1e16) return `${number}`;
  if (number === 0) return Object.is(number, -0) ? "-0" : "0";
  if (Number.isNaN(number)) return "null";
  const sign = number < 0 ? "-" : "";
  const [mantissa = "", power = ""] = Math.min(size, Number.MAX_VALUE).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const point = Number(power) + 1;
  if (point > 0 && point <= digits.length + 15) return sign + digits.padEnd(point, "0");
  return `${sign}${mantissa}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

export function negate(number: Numeric): Numeric {
  if (typeof number === "number") return 0 - number;
  const unsigned = number.text.startsWith("-") || readDecimal(number.text)?.digits === "0";
  return new Literal(0 - number.value, unsigned ? number.text.replace(/^-/, "") : `-${number.text}`);
}

export function absolute(number: Numeric): Numeric {
  return typeof number === "number"
    ? Math.abs(number)
    : new Literal(Math.abs(number.value), number.text.replace(/^-/, ""));
}

/** NaN is below everything, itself included. Two literals compare by all their digits. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  const a = toDouble(left);
  const b = toDouble(right);
  if (a !== b) return a < b || Number.isNaN(a) ? -1 : 1;
  if (typeof left === "number" || typeof right === "number" || left.text === right.text) return 0;
  return compareDecimals(readDecimal(left.text)!, readDecimal(right.text)!);
}

function compareDecimals(left: Decimal, right: Decimal): number {
  const signOf = ({ negative, digits }: Decimal): number => (digits === "0" ? 0 : negative ? -1 : 1);
  const sign = signOf(left);
  if (sign === 0 || sign !== signOf(right)) return sign - signOf(right);
  const magnitude = left.digits.length + left.exponent - right.digits.length - right.exponent;
  if (magnitude !== 0) return sign * magnitude;
  const a = left.digits.padEnd(right.digits.length, "0");
  const b = right.digits.padEnd(left.digits.length, "0");
  if (a === b) return 0;
  return a < b ? -sign : sign;
}
