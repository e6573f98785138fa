import { chunkSize, type Data, encode } from "@x/kernel";
import { type BinaryFloat, formatFloat, type LongDouble, roundLongDouble, scanLongDouble } from "@x/utility";
import { zero } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import type { Format } from "./operands.ts";

/** The output in pieces, with the separator between numbers and none after the last. */
export type Sequence = Generator<Data>;

export interface Counting {
  readonly first: bigint;
  readonly step: number;
  /** At least 1, and may be infinite. */
  readonly count: number;
}

/** Counts upwards from 0 or more by adding to the digits in place, which is exact at any size and spares converting. */
export function* countUp({ first, step, count }: Counting, width: number, separator: string): Sequence {
  const joiner = encode(separator);
  const start = `${first}`.padStart(width, "0");
  const output = new ByteBuilder();
  let item: Uint8Array = encode(separator + start);
  const fill = (most: number): number => {
    const bytes = output.reserve(Math.min(chunkSize, most * (item.length + 20)) + item.length + 20);
    let to = 0;
    let made = 0;
    for (; made < most && to < chunkSize; made++) {
      item = addToDigits(item, joiner.length, step);
      for (let from = 0; from < item.length; ) bytes[to++] = item[from++]!;
    }
    output.length = to;
    return made;
  };
  yield start;
  for (let left = count - 1; left > 0; ) {
    left -= fill(Math.min(left, chunkSize));
    yield output.take();
  }
}

/** The digits begin at `start`. Returns the same array unless the number has grown longer. */
function addToDigits(item: Uint8Array, start: number, amount: number): Uint8Array {
  let carry = amount;
  for (let at = item.length - 1; carry > 0 && at >= start; at--) {
    const sum = item[at]! - zero + carry;
    carry = sum < 10 ? 0 : (sum / 10) | 0;
    item[at] = zero + sum - 10 * carry;
  }
  if (carry === 0) return item;
  return Uint8Array.from([...item.subarray(0, start), ...encode(`${carry}`), ...item.subarray(start)]);
}

/** Counts in integers that a double holds exactly, of which `unit` make one. */
export function* countExactly(
  { first, step, count }: Counting,
  unit: number,
  format: Format,
  separator: string,
): Sequence {
  const { prefix, conversion, suffix } = format;
  const show = (units: number): string => prefix + formatFloat(units / unit, conversion) + suffix;
  const start = Number(first);
  let text = show(start);
  for (let index = 1; index < count; index++) {
    text += separator + show(start + index * step);
    if (text.length < chunkSize) continue;
    yield text;
    text = "";
  }
  yield text;
}

function signed({ negative, mantissa }: BinaryFloat): bigint {
  return negative ? -mantissa : mantissa;
}

/** `left + right * sign`, exactly, in units of two to the power of the lesser exponent. */
function exactSum(left: BinaryFloat, right: BinaryFloat, sign = 1n): bigint {
  const shift = BigInt(left.exponent - right.exponent);
  return shift > 0 ? (signed(left) << shift) + sign * signed(right) : signed(left) + ((sign * signed(right)) << -shift);
}

function compare(left: LongDouble, right: LongDouble): number {
  if (!("special" in left || "special" in right)) return Math.sign(Number(exactSum(left, right, -1n)));
  const rank = (value: LongDouble): number => ("special" in value ? (value.negative ? -1 : 1) : 0);
  return Math.sign(rank(left) - rank(right));
}

function termAt(first: LongDouble, step: LongDouble, index: bigint): LongDouble {
  if ("special" in first) return first;
  const distance = "special" in step ? step : roundLongDouble(signed(step) * index, step.exponent);
  if ("special" in distance) return distance;
  return roundLongDouble(exactSum(first, distance), Math.min(first.exponent, distance.exponent));
}

/** Computes in `long double` as GNU's seq does, so that the last digits and the last number agree with it. */
export function* stepFloats(
  [first, step, last]: readonly [LongDouble, LongDouble, LongDouble],
  { prefix, conversion, suffix }: Format,
  separator: string,
): Sequence {
  const beyond = step.negative ? -1 : 1;
  if (compare(first, last) === beyond) return;
  let previous = formatFloat(first, conversion);
  yield prefix + previous + suffix;
  for (let index = 1n; ; index++) {
    const term = termAt(first, step, index);
    const text = formatFloat(term, conversion);
    const ended = compare(term, last) === beyond;
    // Rounding can carry a term just past the end. It still counts if it prints as the end does.
    const counts =
      !ended || (text !== previous && text.trimEnd() === text && compare(scanLongDouble(text).value, last) === 0);
    if (counts) yield separator + prefix + text + suffix;
    if (ended) return;
    previous = text;
  }
}
