import type { Budget } from "@x/kernel";

/** The platform's searches may compare the whole needle at each position. They get at most this many comparisons. */
const maxComparisons = 2 ** 26;
const shortNeedle = 16;

function isRisky(needle: string, distance: number): boolean {
  return needle.length > shortNeedle && needle.length * (distance - needle.length) > maxComparisons;
}

/** Knuth, Morris and Pratt's search, from `from` by steps of 1 or -1. Gives where the needle's last unit was met. */
function scan(text: string, needle: string, from: number, step: number): number {
  const unitAt = (index: number) => needle.charCodeAt(step > 0 ? index : needle.length - 1 - index);
  const borders = new Int32Array(needle.length);
  const extend = (matched: number, unit: number) => {
    let length = matched;
    while (length > 0 && unitAt(length) !== unit) length = borders[length - 1]!;
    return unitAt(length) === unit ? length + 1 : 0;
  };
  for (let index = 1; index < needle.length; index++) borders[index] = extend(borders[index - 1]!, unitAt(index));
  for (let position = from, matched = 0; position >= 0 && position < text.length; position += step) {
    matched = extend(matched, text.charCodeAt(position));
    if (matched === needle.length) return position;
  }
  return -1;
}

/** The first occurrence that starts at `from` or later, or -1; in linear time. */
export function findFirst(text: string, needle: string, from: number, budget: Budget): number {
  if (from > text.length) return -1;
  const found = isRisky(needle, text.length - from)
    ? Math.max(-1, scan(text, needle, from, 1) - needle.length + 1)
    : text.indexOf(needle, from);
  budget.charge(1 + (((found < 0 ? text.length : found) - from) >> 6));
  return found;
}

/** The last occurrence that ends by `end`, or -1; in linear time. */
export function findLast(text: string, needle: string, end: number, budget: Budget): number {
  if (end < needle.length) return -1;
  const found = isRisky(needle, end) ? scan(text, needle, end - 1, -1) : text.lastIndexOf(needle, end - needle.length);
  budget.charge(1 + ((end - found) >> 6));
  return found;
}
