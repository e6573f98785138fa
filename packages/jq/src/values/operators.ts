import type { Budget } from "@x/kernel";
import { compare, equals } from "./compare.ts";
import { type Descent, descend } from "./descend.ts";
import { raise, raiseAboutPair } from "./errors.ts";
import { type Fields, isNumber, isTruthy, toDouble, type Value } from "./value.ts";

export type Operation = (left: Value, right: Value, budget: Budget) => Value;

/** Pays for a string that is about to be made. */
export function reserveText(length: number, budget: Budget): void {
  budget.require("maxStringSize", length);
  budget.charge(length >> 6);
}

/** Pays for an array or an object that is about to be made. */
export function reserveItems(count: number, budget: Budget): void {
  budget.require("maxArrayElements", count);
  budget.charge(1 + (count >> 2));
}

export function add(left: Value, right: Value, budget: Budget): Value {
  if (isNumber(left) && isNumber(right)) return toDouble(left) + toDouble(right);
  if (left === null) return right;
  if (right === null) return left;
  if (typeof left === "string" && typeof right === "string") {
    budget.require("maxStringSize", left.length + right.length);
    budget.charge(right.length >> 6);
    return left + right;
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    reserveItems(left.length + right.length, budget);
    return left.concat(right);
  }
  if (!(left instanceof Map && right instanceof Map)) return raiseAboutPair(left, right, "cannot be added");
  budget.charge(left.size + right.size);
  const sum = new Map(left);
  for (const [key, value] of right) sum.set(key, value);
  return sum;
}

function subtract(left: Value, right: Value, budget: Budget): Value {
  if (isNumber(left) && isNumber(right)) return toDouble(left) - toDouble(right);
  if (!Array.isArray(left) || !Array.isArray(right)) return raiseAboutPair(left, right, "cannot be subtracted");
  const strings = new Set(right.filter((item) => typeof item === "string"));
  const others = right.filter((item) => typeof item !== "string");
  return left.filter((item) => {
    if (typeof item === "string") return !strings.has(item);
    budget.charge(1 + (others.length >> 2));
    return !others.some((other) => equals(item, other, budget));
  });
}

function multiply(left: Value, right: Value, budget: Budget): Value {
  if (isNumber(left) && isNumber(right)) return toDouble(left) * toDouble(right);
  if (typeof left === "string" && isNumber(right)) return repeat(left, toDouble(right), budget);
  if (isNumber(left) && typeof right === "string") return repeat(right, toDouble(left), budget);
  if (!(left instanceof Map && right instanceof Map)) return raiseAboutPair(left, right, "cannot be multiplied");
  return descend(merge(left, right, budget), budget, "Object merge too deep");
}

const maxInt32 = 2 ** 31 - 1;

function repeat(text: string, times: number, budget: Budget): Value {
  if (!(times >= 0)) return null;
  const count = Math.min(Math.trunc(times), maxInt32);
  if (text.length * count >= maxInt32) raise("Repeat string result too long");
  reserveText(text.length * count, budget);
  return text.repeat(count);
}

function* merge(left: Fields, right: Fields, budget: Budget): Descent<Fields> {
  budget.charge(left.size + right.size);
  const merged = new Map(left);
  for (const [key, value] of right) {
    const old = left.get(key);
    merged.set(key, old instanceof Map && value instanceof Map ? yield merge(old, value, budget) : value);
  }
  return merged;
}

export function splitText(text: string, separator: string, budget: Budget): string[] {
  if (text === "") return [];
  if (separator === "") reserveItems(text.length, budget);
  const limit = Math.min(budget.limits.maxArrayElements + 1, maxInt32);
  const pieces = separator === "" ? [...text] : text.split(separator, limit);
  reserveItems(pieces.length, budget);
  budget.charge(pieces.length + (text.length >> 6));
  return pieces;
}

function divide(left: Value, right: Value, budget: Budget): Value {
  if (typeof left === "string" && typeof right === "string") return splitText(left, right, budget);
  if (!isNumber(left) || !isNumber(right)) return raiseAboutPair(left, right, "cannot be divided");
  if (toDouble(right) === 0) raiseAboutPair(left, right, "cannot be divided because the divisor is zero");
  return toDouble(left) / toDouble(right);
}

const int64Limit = 2n ** 63n;

function toInt64(whole: number): bigint {
  if (whole >= 2 ** 63) return int64Limit - 1n;
  return whole <= -(2 ** 63) ? -int64Limit : BigInt(whole);
}

function remainder(left: Value, right: Value): Value {
  if (!isNumber(left) || !isNumber(right)) return raiseAboutPair(left, right, "cannot be divided (remainder)");
  const dividend = Math.trunc(toDouble(left));
  const divisor = Math.trunc(toDouble(right));
  if (Number.isNaN(dividend) || Number.isNaN(divisor)) return Number.NaN;
  if (divisor === 0) raiseAboutPair(left, right, "cannot be divided (remainder) because the divisor is zero");
  if (Number.isSafeInteger(dividend)) return (dividend % divisor) + 0;
  return Number(toInt64(dividend) % toInt64(divisor));
}

export const operations: Readonly<Record<string, Operation>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
  "==": equals,
  "!=": (left, right, budget) => !equals(left, right, budget),
  "<": (left, right, budget) => compare(left, right, budget) < 0,
  "<=": (left, right, budget) => compare(left, right, budget) <= 0,
  ">": (left, right, budget) => compare(left, right, budget) > 0,
  ">=": (left, right, budget) => compare(left, right, budget) >= 0,
  "//": (left, right) => (isTruthy(left) ? left : right),
};
