import type { Integer, Scalar } from "../context.ts";

export type Operation = (left: Integer, right: Integer) => Integer;

const largest = Number.MAX_SAFE_INTEGER;
const word = 2 ** 32;

function isExact(value: number): boolean {
  return value <= largest && value >= -largest;
}

/** Wraps to 64 bits, and returns to a number where that is exact. */
export function wrap(value: bigint): Integer {
  const wrapped = BigInt.asIntN(64, value);
  const number = Number(wrapped);
  return isExact(number) ? number : wrapped;
}

export function toScalar(value: Integer): Scalar {
  return typeof value === "number" ? value : `${value}`;
}

/** The value of text that is nothing but a short decimal number, which is what variables mostly hold. */
export function plainInteger(text: string): number | undefined {
  const start = text.charCodeAt(0) === 0x2d ? 1 : 0;
  if (text.length === start || text.length > 15) return undefined;
  if (text.charCodeAt(start) === 0x30) return text.length === 1 ? 0 : undefined;
  let value = 0;
  for (let index = start; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return start === 0 ? value : -value;
}

export function add(left: Integer, right: Integer): Integer {
  if (typeof left === "number" && typeof right === "number" && isExact(left + right)) return left + right;
  return wrap(BigInt(left) + BigInt(right));
}

export function subtract(left: Integer, right: Integer): Integer {
  if (typeof left === "number" && typeof right === "number" && isExact(left - right)) return left - right;
  return wrap(BigInt(left) - BigInt(right));
}

// Here and below, `|| 0` turns a negative zero into zero.
function multiply(left: Integer, right: Integer): Integer {
  if (typeof left === "number" && typeof right === "number" && isExact(left * right)) return left * right || 0;
  return wrap(BigInt(left) * BigInt(right));
}

function divide(left: Integer, right: Integer): Integer {
  if (typeof left === "number" && typeof right === "number") return (left - (left % right)) / right || 0;
  return wrap(BigInt(left) / BigInt(right));
}

function remainder(left: Integer, right: Integer): Integer {
  if (typeof left === "number" && typeof right === "number") return left % right || 0;
  return wrap(BigInt(left) % BigInt(right));
}

function power(base: Integer, exponent: Integer): Integer {
  let result: Integer = 1;
  let square = base;
  for (let rest = exponent; rest > 0; rest = shiftRight(rest, 1)) {
    if (remainder(rest, 2) === 1) result = multiply(result, square);
    if (rest > 1) square = multiply(square, square);
  }
  return result;
}

/** The processor looks only at the low six bits of a shift's count. */
function shiftCount(count: Integer): number {
  return typeof count === "number" ? count & 63 : Number(count & 63n);
}

const powersOfTwo = Array.from({ length: 64 }, (_, exponent) => Number(1n << BigInt(exponent)));

function shiftLeft(value: Integer, count: Integer): Integer {
  return multiply(value, powersOfTwo[shiftCount(count)]!);
}

function shiftRight(value: Integer, count: Integer): Integer {
  if (typeof value === "number") return Math.floor(value / powersOfTwo[shiftCount(count)]!);
  return wrap(value >> BigInt(shiftCount(count)));
}

/** JavaScript's bit operators take 32 bits, so a number is handled as two halves. */
function bitwise(narrow: (a: number, b: number) => number, wide: (a: bigint, b: bigint) => bigint): Operation {
  return (left, right) => {
    if (typeof left === "number" && typeof right === "number") {
      if ((left | 0) === left && (right | 0) === right) return narrow(left, right);
      const result = narrow(Math.floor(left / word), Math.floor(right / word)) * word + (narrow(left, right) >>> 0);
      if (isExact(result)) return result;
    }
    return wrap(wide(BigInt(left), BigInt(right)));
  };
}

/** The operators that evaluate both sides. The caller rules out a zero divisor and a negative exponent. */
export const operations: Readonly<Record<string, Operation>> = {
  ",": (_, right) => right,
  "|": bitwise(
    (a, b) => a | b,
    (a, b) => a | b,
  ),
  "^": bitwise(
    (a, b) => a ^ b,
    (a, b) => a ^ b,
  ),
  "&": bitwise(
    (a, b) => a & b,
    (a, b) => a & b,
  ),
  "==": (left, right) => (left === right ? 1 : 0),
  "!=": (left, right) => (left !== right ? 1 : 0),
  "<": (left, right) => (left < right ? 1 : 0),
  "<=": (left, right) => (left <= right ? 1 : 0),
  ">": (left, right) => (left > right ? 1 : 0),
  ">=": (left, right) => (left >= right ? 1 : 0),
  "<<": shiftLeft,
  ">>": shiftRight,
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
  "**": power,
};
