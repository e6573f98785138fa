import { type Budget, type Task, turn } from "@x/kernel";

/**
 * One operation on a `bigint` cannot be interrupted. These functions cut a large one into native operations of about a
 * millisecond, and pay for each. Their operands are not negative.
 */
const nativeBits = 2 ** 17;
const nativeDigits = 20_000;
const small = 1n << 256n;
const minusSmall = -small;

/** Even adding takes a few milliseconds at this size, which is some 20 million digits. */
const maxBits = 2 ** 26;

/** Abandons the statement that is running. */
export class RuntimeError {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

/** Rounded up to a multiple of 4. */
export function bitLength(value: bigint): number {
  return value.toString(16).length * 4;
}

export function isSmall(value: bigint): boolean {
  return value < small && value > minusSmall;
}

function requireRoom(budget: Budget, bits: number): void {
  budget.require("maxStringSize", bits / 4);
  if (bits > maxBits) throw new RuntimeError("the result would have more than 20 million digits");
}

export function* multiply(budget: Budget, left: bigint, right: bigint): Task<bigint> {
  if (left < small && right < small) return left * right;
  const [leftBits, rightBits] = [bitLength(left), bitLength(right)];
  requireRoom(budget, leftBits + rightBits);
  if (budget.tick((leftBits + rightBits) >> 5)) yield turn;
  if (leftBits * rightBits <= nativeBits ** 2) return left * right;
  const half = Math.max(leftBits, rightBits) >> 1;
  const shift = BigInt(half);
  const [leftHigh, leftLow] = [left >> shift, BigInt.asUintN(half, left)];
  const [rightHigh, rightLow] = [right >> shift, BigInt.asUintN(half, right)];
  const high = yield* multiply(budget, leftHigh, rightHigh);
  const low = yield* multiply(budget, leftLow, rightLow);
  const middle = (yield* multiply(budget, leftHigh + leftLow, rightHigh + rightLow)) - high - low;
  return (((high << shift) + middle) << shift) + low;
}

export function* divide(budget: Budget, dividend: bigint, divisor: bigint): Task<[quotient: bigint, rest: bigint]> {
  if (dividend < divisor) return [0n, dividend];
  if (dividend < small) return [dividend / divisor, dividend % divisor];
  const bits = bitLength(dividend);
  if (budget.tick(bits >> 4)) yield turn;
  if (bits <= nativeBits) return [dividend / divisor, dividend % divisor];
  const quotientBits = bits - bitLength(divisor);
  const surplus = BigInt(bits - 2 * quotientBits - 64);
  if (surplus > 8n) {
    // The leading bits alone give the quotient, or one more than it.
    const [estimate] = yield* divide(budget, dividend >> surplus, divisor >> surplus);
    const rest = dividend - (yield* multiply(budget, estimate, divisor));
    return rest < 0n ? [estimate - 1n, rest + divisor] : [estimate, rest];
  }
  const half = quotientBits >> 1;
  const [high, carry] = yield* divide(budget, dividend >> BigInt(half), divisor);
  const [low, rest] = yield* divide(budget, (carry << BigInt(half)) + BigInt.asUintN(half, dividend), divisor);
  return [(high << BigInt(half)) + low, rest];
}

export function* power(budget: Budget, base: bigint, exponent: number): Task<bigint> {
  if (base < 16n && exponent < 64) return base ** BigInt(exponent);
  requireRoom(budget, exponent * (base < small ? Math.log2(Number(base)) : bitLength(base)));
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = yield* multiply(budget, result, result);
    if (bit === "1") result = yield* multiply(budget, result, base);
  }
  return result;
}

/** Newton's method, from the root of the leading half. */
export function* squareRoot(budget: Budget, value: bigint): Task<bigint> {
  if (value < 2n) return value;
  const shift = BigInt(bitLength(value) >> 2);
  let root = ((yield* squareRoot(budget, value >> (2n * shift))) + 1n) << shift;
  for (;;) {
    const next = (root + (yield* divide(budget, value, root))[0]) >> 1n;
    if (next >= root) return root;
    root = next;
  }
}

/** The digits in a base, with zeros before them to fill `width`. Past base 16, each is a space and a decimal number. */
export function* toDigits(budget: Budget, value: bigint, base: number, width = 1): Task<string> {
  if (base === 10 && value < small) return `${value}`.padStart(width, "0");
  const bits = bitLength(value);
  if (budget.tick(1 + (bits >> 3))) yield turn;
  if (base <= 16 && bits <= nativeBits / 2) return value.toString(base).toUpperCase().padStart(width, "0");
  if (value < base && width <= 1) return ` ${`${value}`.padStart(`${base - 1}`.length, "0")}`;
  const half = Math.max(1, width >> 1, Math.floor(bits / Math.log2(base) / 2));
  const [high, low] = yield* divide(budget, value, yield* power(budget, BigInt(base), half));
  const leading = high > 0n || width > half ? yield* toDigits(budget, high, base, width - half) : "";
  return leading + (yield* toDigits(budget, low, base, half));
}

/** A digit that is too large for the base counts as the largest that fits. */
export function* fromDigits(budget: Budget, digits: string, base: number): Task<bigint> {
  if (budget.tick(1 + (digits.length >> 2))) yield turn;
  if (base === 10 && digits.length <= nativeDigits) return BigInt(digits.replace(/[A-Z]/g, "9"));
  if (digits.length <= 1) return BigInt(Math.min(base - 1, Number.parseInt(digits || "0", 36)));
  const half = digits.length >> 1;
  const high = yield* fromDigits(budget, digits.slice(0, -half), base);
  const weight = yield* power(budget, BigInt(base), half);
  return (yield* multiply(budget, high, weight)) + (yield* fromDigits(budget, digits.slice(-half), base));
}
