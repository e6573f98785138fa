import { compareText } from "@x/kernel";
import type { Regex } from "@x/pattern";
import { Failure } from "@x/utility";

export type Value = string | number | boolean | null | Regex | readonly Value[];

const numeral = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

export function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function isRegex(value: Value): value is Regex {
  return typeof value === "object" && value !== null && !isList(value);
}

export function parseNumber(text: string): number | undefined {
  return numeral.test(text.trim()) ? Number(text) : undefined;
}

export function toNumber(value: Value): number {
  const number = typeof value === "string" ? parseNumber(value) : typeof value === "object" ? undefined : Number(value);
  if (number === undefined) throw new Failure(`${JSON.stringify(toText(value).slice(0, 100))} is not a number`);
  return number;
}

/** As it is written in a cell. */
export function toText(value: Value): string {
  if (isRegex(value)) throw new Failure("a regular expression cannot be used as text");
  return isList(value) ? value.map(toText).join("|") : `${value ?? ""}`;
}

export function isTrue(value: Value): boolean {
  return isList(value) ? value.length > 0 : Boolean(value);
}

export function isMissing(value: Value): boolean {
  return value === "" || value === null;
}

/** Whole numbers too long for a double, such as identifiers, still compare exactly. */
export function compareNumbers(left: Value, right: Value): number {
  const difference = toNumber(left) - toNumber(right);
  if (difference !== 0 || Math.abs(toNumber(left)) <= Number.MAX_SAFE_INTEGER) return difference;
  const [first, second] = [toText(left), toText(right)];
  return /^-?\d+$/.test(first) && /^-?\d+$/.test(second) ? Number(BigInt(first) - BigInt(second)) : 0;
}

/** As numbers if both look like numbers, and otherwise as text. */
export function areEqual(left: Value, right: Value): boolean {
  const [first, second] = [toText(left), toText(right)];
  return (
    first === second ||
    (parseNumber(first) !== undefined && parseNumber(second) !== undefined && compareNumbers(first, second) === 0)
  );
}

export function compareAsText(left: Value, right: Value): number {
  return compareText(toText(left), toText(right));
}
