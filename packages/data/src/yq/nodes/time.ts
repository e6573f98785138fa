import { timegm } from "@x/jq/internal";
import { localTime, type TimeZone } from "@x/utility";
import { isDate } from "./scalars.ts";

/** A moment, and the zone in which it is written. */
export interface Time {
  /** Since 1970. */
  readonly nanoseconds: bigint;
  readonly zone: TimeZone;
}

/** Go describes a format by showing how it writes 15:04:05 on 2 January 2006, seven hours west of Greenwich. */
export const standardLayout = "2006-01-02T15:04:05Z07:00";

const layoutField =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|002|0[1-6]|15|2006|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?::00(?::00)?|00(?:00)?)?|[.,](?:0+|9+)(?!\d))/;
const months = "January February March April May June July August September October November December".split(" ");
const weekdays = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const billion = 1_000_000_000n;

function padded(value: number, width: number, filler = "0"): string {
  return `${value}`.padStart(width, filler);
}

export function secondsOf({ nanoseconds }: Time): number {
  return Number(nanoseconds / billion - BigInt(nanoseconds % billion < 0n));
}

function writeOffset(field: string, offset: number): string {
  if (offset === 0 && field[0] === "Z") return "Z";
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  return (offset < 0 ? "-" : "+") + field.slice(1).replace(/0./g, () => padded(parts.shift()!, 2));
}

export function writeTime(time: Time, layout: string): string {
  const seconds = secondsOf(time);
  const { year, month, day, hour, minute, second, weekday, dayOfYear, offset, abbreviation } = localTime(
    { seconds, nanoseconds: 0 },
    time.zone,
  );
  const fraction = padded(Number(time.nanoseconds - BigInt(seconds) * billion), 9);
  const numbers = [0, month, day, hour % 12 || 12, minute, second, year % 100];
  const fields: Record<string, string> = {
    January: months[month - 1]!,
    Jan: months[month - 1]!.slice(0, 3),
    Monday: weekdays[weekday]!,
    Mon: weekdays[weekday]!.slice(0, 3),
    MST: abbreviation || writeOffset("-0700", offset),
    PM: hour < 12 ? "AM" : "PM",
    pm: hour < 12 ? "am" : "pm",
    2006: padded(year, 4),
    15: padded(hour, 2),
    _2: padded(day, 2, " "),
    __2: padded(dayOfYear + 1, 3, " "),
    "002": padded(dayOfYear + 1, 3),
  };
  const write = (field: string): string => {
    if (/^[-Z]/.test(field)) return writeOffset(field, offset);
    if (!/^[.,]/.test(field)) return fields[field] ?? padded(numbers[Number(field)]!, field.length);
    const digits = field[0] + fraction.slice(0, field.length - 1);
    return field[1] === "9" ? digits.replace(/[.,]?0*$/, "") : digits;
  };
  return layout
    .split(layoutField)
    .map((piece, index) => (index % 2 === 1 ? write(piece) : piece))
    .join("");
}

type Part =
  "year" | "month" | "day" | "hour" | "minute" | "second" | "fraction" | "half" | "offset" | "zone" | "weekday";

/** What a field of a layout stands for, and what it matches. */
function readerOf(field: string): [Part, RegExp] | undefined {
  if (/^[-Z]/.test(field)) return ["offset", new RegExp(`^(?:Z|[-+]${field.slice(1).replace(/\d/g, "\\d")})`)];
  if (/^[.,]/.test(field)) return ["fraction", /^(?:[.,]\d+)?/];
  if (/^0?[1-5]$/.test(field)) {
    const part = (["month", "day", "hour", "minute", "second"] as const)[Number(field) - 1]!;
    return [part, field.length === 2 ? /^\d\d/ : /^\d\d?/];
  }
  const readers: Record<string, [Part, RegExp]> = {
    January: ["month", new RegExp(`^(?:${months.join("|")})`, "i")],
    Jan: ["month", /^[a-z]{3}/i],
    Monday: ["weekday", new RegExp(`^(?:${weekdays.join("|")})`, "i")],
    Mon: ["weekday", /^(?:sun|mon|tue|wed|thu|fri|sat)/i],
    MST: ["zone", /^[A-Z]{3,5}/],
    PM: ["half", /^[AP]M/],
    pm: ["half", /^[ap]m/],
    2006: ["year", /^\d{4}/],
    "06": ["year", /^\d\d/],
    15: ["hour", /^\d\d?/],
    _2: ["day", /^ ?\d\d?/],
  };
  return readers[field];
}

function readParts(text: string, layout: string): Partial<Record<Part, string>> | undefined {
  const parts: Partial<Record<Part, string>> = {};
  let rest = text;
  const take = (part: Part, pattern: RegExp): boolean => {
    const found = pattern.exec(rest)?.[0];
    if (found) parts[part] = found;
    rest = rest.slice(found?.length);
    return found !== undefined;
  };
  for (const [index, piece] of layout.split(layoutField).entries()) {
    if (index % 2 === 0) {
      if (!rest.startsWith(piece)) return undefined;
      rest = rest.slice(piece.length);
      continue;
    }
    const reader = readerOf(piece);
    if (!reader || !take(...reader)) return undefined;
    if (reader[0] === "second") take("fraction", /^[.,]\d+/);
  }
  return rest === "" ? parts : undefined;
}

/** The standard layout also takes a date alone. */
export function readTime(text: string, layout: string): Time | undefined {
  if (layout === standardLayout && !/^\d{4}-/.test(text)) return undefined;
  const parts = readParts(text, layout) ?? (layout === standardLayout ? readParts(text, "2006-01-02") : undefined);
  if (!parts) return undefined;
  const { year = "0000", month = "1", day = "1", hour = "0", minute = "0", second = "0", fraction = "", half } = parts;
  const fullYear = Number(year) + (year.length === 4 ? 0 : Number(year) < 69 ? 2000 : 1900);
  const monthNumber =
    Number(month) || 1 + months.findIndex((name) => name.toLowerCase().startsWith(month.toLowerCase()));
  const isValid = Number(hour) < (half ? 13 : 24) && Number(minute) < 60 && Number(second) < 60;
  if (!isValid || !isDate(fullYear, monthNumber, Number(day))) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const east = parts.offset
    ?.match(/\d\d/g)
    ?.reduce((sum, digits, place) => sum + Number(digits) * 60 ** (2 - place), 0);
  const offset = parts.offset?.startsWith("-") ? -east! : (east ?? 0);
  const seconds = timegm([fullYear, monthNumber - 1, Number(day), hours, Number(minute), Number(second)]) - offset;
  const state = { offset, abbreviation: parts.zone ?? (offset === 0 ? "UTC" : "") };
  return { nanoseconds: BigInt(seconds) * billion + BigInt(fraction.slice(1, 10).padEnd(9, "0")), zone: () => state };
}

const units: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 };
const amount = /(\d{1,18}(?:\.\d{0,18})?|\.\d{1,18})(ns|us|µs|ms|s|m|h)/g;

/** Nanoseconds in a text such as `1h30m`. */
export function readDuration(text: string): bigint | undefined {
  const size = text.replace(/^[-+]/, "");
  if (size !== "0" && (size === "" || size.replace(amount, "") !== "")) return undefined;
  let sum = 0n;
  for (const [, count, unit] of size.matchAll(amount)) sum += BigInt(Math.round(Number(count) * units[unit!]!));
  if (sum >= 2n ** 63n) return undefined;
  return text.startsWith("-") ? -sum : sum;
}
