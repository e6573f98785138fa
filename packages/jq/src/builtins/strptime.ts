/** The parts of a date that a text gave. Months count from 0. */
interface Parts {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  century?: number;
  dayOfYear?: number;
  afternoon?: number;
  clockHour?: number;
  epoch?: number;
}

const months = "january february march april may june july august september october november december".split(" ");
const weekdays = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

const shorthands = new Map(
  Object.entries({
    T: "%H:%M:%S",
    X: "%H:%M:%S",
    R: "%H:%M",
    r: "%I:%M:%S %p",
    F: "%Y-%m-%d",
    D: "%m/%d/%y",
    x: "%m/%d/%y",
    c: "%a %b %e %H:%M:%S %Y",
    n: " ",
    t: " ",
  }),
);

/** Reads the start of a text into the parts, and gives how much it took, or `undefined` if it does not fit. */
type Field = (text: string, parts: Parts) => number | undefined;

function numeric(part: keyof Parts | undefined, min: number, max: number, adjust = (value: number) => value): Field {
  return (text, parts) => {
    const digits = new RegExp(`^ *\\d{1,${`${max}`.length}}`).exec(text)?.[0];
    if (digits === undefined || Number(digits) < min || Number(digits) > max) return undefined;
    if (part) parts[part] = adjust(Number(digits));
    return digits.length;
  };
}

function named(part: keyof Parts | undefined, names: readonly string[]): Field {
  return (text, parts) => {
    const start = text.slice(0, 9).toLowerCase();
    const position = names.findIndex((name) => start.startsWith(name.slice(0, 3)));
    const name = names[position];
    if (!name) return undefined;
    if (part) parts[part] = position;
    return start.startsWith(name) ? name.length : 3;
  };
}

function ignored(pattern: RegExp): Field {
  return (text) => pattern.exec(text)?.[0].length;
}

/** By the letters that name each. As in jq, a zone's offset is read and not applied. */
const directives: readonly (readonly [letters: string, field: Field])[] = [
  ["Y", numeric("year", 0, 9999)],
  ["y", numeric("year", 0, 99, (year) => year + (year < 69 ? 2000 : 1900))],
  ["C", numeric("century", 0, 99)],
  ["m", numeric("month", 1, 12, (month) => month - 1)],
  ["de", numeric("day", 1, 31)],
  ["j", numeric("dayOfYear", 1, 366)],
  ["Hk", numeric("hour", 0, 23)],
  ["Il", numeric("clockHour", 1, 12)],
  ["M", numeric("minute", 0, 59)],
  ["S", numeric("second", 0, 61)],
  ["s", numeric("epoch", 0, 999_999_999_999)],
  ["uw", numeric(undefined, 0, 7)],
  ["UVW", numeric(undefined, 0, 53)],
  ["bBh", named("month", months)],
  ["aA", named(undefined, weekdays)],
  ["p", named("afternoon", ["am", "pm"])],
  ["z", ignored(/^\s*(Z|[-+]\d\d(:?[0-5]\d)?)/)],
  ["Z", ignored(/^\s*\S*/)],
  ["%", ignored(/^%/)],
];

/** C's `strptime`: the seconds since the epoch and the text that is left, or `undefined` if the text does not fit. */
export function parseTime(text: string, format: string): { seconds: number; rest: string } | undefined {
  const parts: Parts = { year: 1900, month: 0, day: 0, hour: 0, minute: 0, second: 0 };
  const expanded = format.replace(/%[-_0^#]?[EO]?(.)/gs, (_, letter: string) => shorthands.get(letter) ?? `%${letter}`);
  let rest = text;
  for (const [piece, letter] of expanded.matchAll(/%(.)|./gs)) {
    let taken: number | undefined;
    if (letter) taken = directives.find(([letters]) => letters.includes(letter))?.[1](rest, parts);
    else if (/\s/.test(piece)) taken = rest.length - rest.trimStart().length;
    else if (rest.startsWith(piece)) taken = 1;
    if (taken === undefined) return undefined;
    rest = rest.slice(taken);
  }
  const year = parts.century === undefined ? parts.year : parts.century * 100 + (parts.year % 100);
  const hour = parts.clockHour === undefined ? parts.hour : (parts.clockHour % 12) + 12 * (parts.afternoon ?? 0);
  const day = parts.day || (parts.dayOfYear ?? 0);
  return { seconds: parts.epoch ?? secondsOf([year, parts.month, day, hour, parts.minute, parts.second]), rest };
}

/** C's `timegm`. */
export function secondsOf([
  year = 1900,
  month = 0,
  day = 0,
  hour = 0,
  minute = 0,
  second = 0,
]: readonly number[]): number {
  return new Date(0).setUTCFullYear(year, month, day) / 1000 + hour * 3600 + minute * 60 + second;
}
