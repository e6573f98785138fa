import { type Conversion, padField, padNumber, signOf } from "./conversion.ts";
import { type BinaryFloat, bitLength, divideRounded, type LongDouble, toBinaryFloat } from "./long-double.ts";

/** A finite float whose sign is ignored. */
type Magnitude = number | BinaryFloat;

/** C's `%e`, `%f`, `%g` and `%a` and their capitals, exactly, with ties rounded to even. */
export function formatFloat(value: number | LongDouble, conversion: Conversion): string {
  const { letter } = conversion;
  const sign = signOf(typeof value === "number" ? value < 0 || Object.is(value, -0) : value.negative, conversion);
  const inCase = letter < "a" ? inCapitals : asItIs;
  if (typeof value === "number" && !Number.isFinite(value)) {
    return padField(sign + inCase(Number.isNaN(value) ? "nan" : "inf"), conversion);
  }
  if (typeof value === "object" && "special" in value) return padField(sign + inCase(value.special), conversion);
  const digits = formatMagnitude(typeof value === "number" ? Math.abs(value) : value, conversion);
  return padNumber(letter === "a" || letter === "A" ? sign + inCase("0x") : sign, inCase(digits), conversion);
}

const inCapitals = (text: string): string => text.toUpperCase();
const asItIs = (text: string): string => text;

function formatMagnitude(value: Magnitude, { letter, flags, precision }: Conversion): string {
  const keepPoint = flags !== "" && flags.includes("#");
  switch (letter) {
    case "f":
    case "F":
      return fixed(value, precision ?? 6) + (keepPoint && precision === 0 ? "." : "");
    case "e":
    case "E": {
      const { digits, exponent } = significant(value, (precision ?? 6) + 1);
      return withPoint(digits[0]!, digits.slice(1), keepPoint) + exponentSuffix("e", exponent, 2);
    }
    case "a":
    case "A":
      return hexadecimal(value, precision, keepPoint);
    default:
      return general(value, Math.max(precision ?? 6, 1), keepPoint);
  }
}

function general(value: Magnitude, count: number, keepZeros: boolean): string {
  const { digits, exponent } = significant(value, count);
  const join = (whole: string, fraction: string): string =>
    withPoint(whole, keepZeros ? fraction : withoutTrailingZeros(fraction), keepZeros);
  if (exponent < -4 || exponent >= count) return join(digits[0]!, digits.slice(1)) + exponentSuffix("e", exponent, 2);
  if (exponent < 0) return join("0", "0".repeat(-exponent - 1) + digits);
  return join(digits.slice(0, exponent + 1), digits.slice(exponent + 1));
}

function fixed(value: Magnitude, decimals: number): string {
  if (typeof value === "number") {
    // Most numbers are small and far from a tie. Two integers then print in a third of the time that `toFixed` takes.
    const unit = powersOfTen[decimals] ?? Number.NaN;
    const units = Math.floor(value * unit + 0.5);
    if (units < 2 ** 31 && Math.abs(value * unit - units) < 0.499) {
      const whole = Math.floor(units / unit);
      return decimals === 0 ? `${whole}` : `${whole}.${`${units - whole * unit}`.padStart(decimals, "0")}`;
    }
    if (value < 1e21 && decimals <= 100 && !mayBeTie(value, decimals)) return value.toFixed(decimals);
  }
  const digits = scaledDigits(exactly(value), decimals).padStart(decimals + 1, "0");
  return withPoint(digits.slice(0, digits.length - decimals), digits.slice(digits.length - decimals), false);
}

const powersOfTen = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000];

/** The first `count` digits, and the power of ten of the first. */
function significant(value: Magnitude, count: number): { digits: string; exponent: number } {
  if (typeof value === "number" && count <= 100) {
    const text = value.toExponential(count - 1);
    const mark = text.indexOf("e");
    const exponent = Number(text.slice(mark + 1));
    if (!mayBeTie(value, count - 1 - exponent)) return { digits: text[0] + text.slice(2, mark), exponent };
  }
  const exact = exactly(value);
  if (exact.mantissa === 0n) return { digits: "0".repeat(count), exponent: 0 };
  const estimate = Math.floor((bitLength(exact.mantissa) + exact.exponent - 1) * Math.log10(2));
  for (let exponent = estimate; ; exponent++) {
    const digits = scaledDigits(exact, count - 1 - exponent);
    if (digits.length <= count) return { digits, exponent };
  }
}

/** JavaScript's own formatting is exact too, but it rounds a tie away from zero. */
function mayBeTie(value: number, decimals: number): boolean {
  const scaled = value * 2 ** decimals;
  return Number.isInteger(scaled * 2) && !Number.isInteger(scaled);
}

/** The digits of `value * 10 ** power`, rounded. */
function scaledDigits({ mantissa, exponent }: BinaryFloat, power: number): string {
  // A binary fraction has no more decimals than bits, so any further ones are zeros.
  const needed = Math.min(power, Math.max(0, -exponent));
  const fives = 5n ** BigInt(Math.abs(needed));
  const rounded =
    needed < 0
      ? divideRounded(mantissa, fives, exponent + needed)
      : divideRounded(mantissa * fives, 1n, exponent + needed);
  return rounded + "0".repeat(power - needed);
}

/** As glibc has it, a double has one bit before the point, and a long double four. */
function hexadecimal(value: Magnitude, precision: number | undefined, keepPoint: boolean): string {
  const { mantissa, exponent } = exactly(value);
  const available = typeof value === "number" ? 13 : 15;
  const kept = Math.min(precision ?? available, available);
  const rounded = divideRounded(mantissa, 1n, 4 * (kept - available));
  const digits = rounded.toString(16).padStart(kept + 1, "0");
  const carry = digits.length - kept - 1;
  const fraction = digits.slice(1, kept + 1);
  const shown = precision === undefined ? withoutTrailingZeros(fraction) : fraction.padEnd(precision, "0");
  const power = mantissa === 0n ? 0 : exponent + 4 * (available + carry);
  return withPoint(digits[0]!, shown, keepPoint) + exponentSuffix("p", power, 1);
}

function exactly(value: Magnitude): BinaryFloat {
  return typeof value === "number" ? toBinaryFloat(value) : value;
}

function withPoint(whole: string, fraction: string, keepPoint: boolean): string {
  return fraction !== "" || keepPoint ? `${whole}.${fraction}` : whole;
}

function withoutTrailingZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}

function exponentSuffix(mark: string, exponent: number, width: number): string {
  return mark + (exponent < 0 ? "-" : "+") + `${Math.abs(exponent)}`.padStart(width, "0");
}
