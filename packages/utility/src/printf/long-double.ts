/** A finite binary float, exactly: `mantissa * 2 ** exponent`. */
export interface BinaryFloat {
  readonly negative: boolean;
  readonly mantissa: bigint;
  readonly exponent: number;
}

/** x86's 80-bit float, in which bash and coreutils read `printf`'s arguments. A NaN keeps its sign. */
export type LongDouble = BinaryFloat | { readonly negative: boolean; readonly special: "inf" | "nan" };

export interface ScannedFloat {
  readonly value: LongDouble;
  /** How many characters made the number; 0 if there was none. */
  readonly length: number;
  readonly outOfRange: boolean;
}

const mantissaBits = 64;
const minExponent = -16_445;
const maxExponent = 16_320;
/** More digits than can decide how any long double rounds. */
const maxDigits = 12_000;

const syntax =
  /^[ \t-\r]*([-+]?)(?:(inf(?:inity)?|nan(?:\(\w*\))?)|0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)(?:p([-+]?\d+))?|(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?)/i;

/** C's `strtold`. */
export function scanLongDouble(text: string): ScannedFloat {
  const match = syntax.exec(text);
  if (!match) return { value: { negative: false, mantissa: 0n, exponent: 0 }, length: 0, outOfRange: false };
  const [{ length }, sign, word, hexWhole, hexFraction = "", twos = "0", whole, fraction = "", tens = "0"] = match;
  const negative = sign === "-";
  if (word) return { value: { negative, special: /^i/i.test(word) ? "inf" : "nan" }, length, outOfRange: false };

  const isHex = hexWhole !== undefined;
  const { digits, dropped } = significantDigits(isHex ? hexWhole + hexFraction : whole + fraction);
  if (digits === "") return { value: { negative, mantissa: 0n, exponent: 0 }, length, outOfRange: false };
  // Past these bounds every number overflows or vanishes alike, so the powers stay small.
  const power = Math.max(-20_000, Math.min(Number(tens) + dropped - fraction.length, 5000));
  const shift = Math.max(-80_000, Math.min(Number(twos) + 4 * (dropped - hexFraction.length), 20_000));
  const { mantissa, exponent } = isHex
    ? nearest(BigInt(`0x${digits}`), 1n, shift)
    : nearest(BigInt(digits) * 5n ** BigInt(Math.max(power, 0)), 5n ** BigInt(Math.max(-power, 0)), power);
  if (exponent > maxExponent) return { value: { negative, special: "inf" }, length, outOfRange: true };
  return { value: { negative, mantissa, exponent }, length, outOfRange: mantissa < 1n << 63n };
}

/** The long double nearest to `value * 2 ** shift`. */
export function roundLongDouble(value: bigint, shift: number): LongDouble {
  const negative = value < 0n;
  if (value === 0n) return { negative, mantissa: 0n, exponent: 0 };
  const { mantissa, exponent } = nearest(negative ? -value : value, 1n, shift);
  return exponent > maxExponent ? { negative, special: "inf" } : { negative, mantissa, exponent };
}

/** Cuts an endless number short, keeping only whether anything but zeros followed. */
function significantDigits(all: string): { digits: string; dropped: number } {
  const digits = all.replace(/^0+/, "");
  if (digits.length <= maxDigits) return { digits, dropped: 0 };
  const last = /[^0]/.test(digits.slice(maxDigits)) ? "1" : "0";
  return { digits: digits.slice(0, maxDigits) + last, dropped: digits.length - maxDigits - 1 };
}

/** Rounds `numerator / denominator * 2 ** shift` to a long double. */
function nearest(numerator: bigint, denominator: bigint, shift: number): { mantissa: bigint; exponent: number } {
  const estimate = bitLength(numerator) - bitLength(denominator) + shift - mantissaBits;
  for (let exponent = Math.max(estimate, minExponent); ; exponent++) {
    const mantissa = divideRounded(numerator, denominator, shift - exponent);
    if (mantissa >> 64n === 0n) return { mantissa, exponent };
  }
}

export function bitLength(value: bigint): number {
  const estimate = Math.floor(Math.log2(Number(value))) + 1;
  if (!Number.isFinite(estimate)) return value.toString(2).length;
  // Rounding can carry a value that is just under a power of two up to it.
  return value >> BigInt(estimate - 1) === 0n ? estimate - 1 : estimate;
}

/** `numerator / denominator * 2 ** shift`, with a tie going to the even neighbour. */
export function divideRounded(numerator: bigint, denominator: bigint, shift: number): bigint {
  if (denominator === 1n) return shiftRounded(numerator, shift);
  const dividend = shift > 0 ? numerator << BigInt(shift) : numerator;
  const divisor = shift < 0 ? denominator << BigInt(-shift) : denominator;
  const quotient = dividend / divisor;
  const twiceRemainder = (dividend % divisor) * 2n;
  return twiceRemainder > divisor || (twiceRemainder === divisor && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

function shiftRounded(value: bigint, shift: number): bigint {
  if (shift >= 0) return value << BigInt(shift);
  const halves = value >> BigInt(-shift - 1);
  const isTie = BigInt.asUintN(-shift - 1, value) === 0n;
  return isTie && (halves & 2n) === 0n ? halves >> 1n : (halves + 1n) >> 1n;
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The exact value of a finite double, with 53 bits of mantissa unless it is subnormal. */
export function toBinaryFloat(value: number): BinaryFloat {
  scratch.setFloat64(0, value);
  const bits = scratch.getBigUint64(0);
  const biased = Number((bits >> 52n) & 0x7ffn);
  const fraction = BigInt.asUintN(52, bits);
  return {
    negative: bits >> 63n === 1n,
    mantissa: biased === 0 ? fraction : fraction | (1n << 52n),
    exponent: Math.max(biased, 1) - 1075,
  };
}

export function toNumber(value: LongDouble): number {
  const sign = value.negative ? -1 : 1;
  if ("special" in value) return value.special === "inf" ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return sign * Number(value.mantissa) * 2 ** value.exponent;
}
