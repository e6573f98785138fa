import { quote, UsageFailure } from "@x/utility";

/** Positions counted from 1, with both ends included. */
export interface Range {
  readonly first: number;
  readonly last: number;
}

const complaints = {
  fields: {
    zero: "fields are numbered from 1",
    range: "invalid field range",
    value: (text: string) => `invalid field value ${quote(text)}`,
    size: (text: string) => `field number ${quote(text)} is too large`,
  },
  bytes: {
    zero: "byte/character positions are numbered from 1",
    range: "invalid byte or character range",
    value: (text: string) => `invalid byte/character position ${quote(text)}`,
    size: (text: string) => `byte/character offset ${quote(text)} is too large`,
  },
};

/** Gives the ranges in order. Those that overlap are joined; those that only touch are not, as delimiters show. */
export function parseRanges(list: string, unit: keyof typeof complaints): Range[] {
  const complaint = complaints[unit];
  const ranges: Range[] = [];
  for (const { 1: from = "", 2: dash, 3: to = "", 4: next, index, 0: item } of list.matchAll(/(\d*)(-?)(\d*)(.?)/gs)) {
    const tooLarge = [from, to].find((digits) => Number(digits) >= 2 ** 64);
    if (tooLarge) throw new UsageFailure(complaint.size(tooLarge));
    if (dash && from && Number(from) === 0) throw new UsageFailure(complaint.zero);
    if (next === "-") throw new UsageFailure(complaint.range);
    if (!/^[, \t]?$/.test(next!)) throw new UsageFailure(complaint.value(list.slice(index + item.length - 1)));
    if (dash && !from && !to) throw new UsageFailure("invalid range with no endpoint: -");
    if (!dash && Number(from) === 0) throw new UsageFailure(complaint.zero);
    const first = Number(from || 1);
    const last = dash ? Number(to || Number.POSITIVE_INFINITY) : first;
    if (last < first) throw new UsageFailure("invalid decreasing range");
    ranges.push({ first, last });
    if (!next) break;
  }
  return joinOverlapping(ranges);
}

function joinOverlapping(ranges: readonly Range[]): Range[] {
  const joined: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.first - b.first)) {
    const previous = joined.at(-1);
    if (!previous || range.first > previous.last) joined.push(range);
    else joined[joined.length - 1] = { first: previous.first, last: Math.max(previous.last, range.last) };
  }
  return joined;
}

export function complementOf(ranges: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let next = 1;
  for (const { first, last } of ranges) {
    if (first > next) gaps.push({ first: next, last: first - 1 });
    next = last + 1;
  }
  return Number.isFinite(next) ? [...gaps, { first: next, last: Number.POSITIVE_INFINITY }] : gaps;
}
