import { type Items, readItems } from "./parse-items.ts";
import { type Token, tokenize } from "./parse-tokens.ts";
import { type TimeZone, timeZone } from "./zones.ts";

/** A date is read in one go, so longer text is not taken for one. */
const maxDateLength = 2 ** 16;

/** A moment, as whole seconds since the epoch and the nanoseconds after that. */
export interface ParsedDate {
  readonly seconds: number;
  readonly nanoseconds: number;
  /** The same moment in milliseconds, cut to the microsecond, as file times are kept. */
  readonly time: number;
}

const day = 86_400;
/** The range of a JavaScript `Date`, less room for an offset. */
const maxSeconds = 8.64e12 - 400 * day;

/** Reads a date string as GNU's `date -d` does, at `now` in milliseconds. Gives `undefined` if it is no valid date. */
export function parseDate(text: string, now: number, zone: TimeZone): ParsedDate | undefined {
  if (text.length > maxDateLength) return undefined;
  const { 0: prefix = "", 1: named } = /^\s*TZ="((?:[^"\\]|\\["\\])*)"/.exec(text) ?? [];
  const rules = named === undefined ? zone : timeZone(named.replace(/\\(.)/g, "$1"));
  const tokens = tokenize(text.slice(prefix.length), () => localZones(rules, now));
  if (tokens[0]?.kind === "@") return epochDate(tokens);
  const items = readItems(tokens);
  return items && resolve(items, now, rules);
}

/** The names that the zone goes by in the coming year. */
function localZones(rules: TimeZone, now: number): Map<string, number> {
  const seasons = [3, 2, 1, 0].map((quarter) => rules(now + quarter * 90 * day * 1000));
  return new Map(seasons.map(({ abbreviation, offset }) => [abbreviation, offset]));
}

function epochDate({ 1: number, 2: extra }: readonly Token[]): ParsedDate | undefined {
  if (extra || !number || !/signed/.test(number.kind)) return undefined;
  return moment(number.value, number.nanoseconds ?? 0);
}

function moment(wholeSeconds: number, excess: number): ParsedDate | undefined {
  const carry = Math.floor(excess / 1e9);
  const seconds = wholeSeconds + carry;
  const nanoseconds = excess - carry * 1e9;
  return Math.abs(seconds) <= maxSeconds
    ? { seconds, nanoseconds, time: seconds * 1000 + Math.floor(nanoseconds / 1000) / 1000 }
    : undefined;
}

/** Days, months and years move the clock on the wall; hours, minutes and seconds are then added as they pass. */
function resolve(items: Items, now: number, rules: TimeZone): ParsedDate | undefined {
  const { date, time, weekday, zone, shift } = items;
  const offsetAt = (seconds: number): number =>
    Math.abs(seconds) <= maxSeconds ? rules(seconds * 1000).offset : Number.NaN;
  const offsetNow = rules(now).offset;
  const keepsClock = shift && !date && !weekday && !time;
  const wall = wallClock(items, new Date(Math.floor(now) + offsetNow * 1000), keepsClock === true);
  if (!wall) return undefined;

  let offset = zone?.offset ?? (keepsClock ? offsetNow : offsetOf(wall, offsetAt));
  const isLocal = !zone || zone.local;
  if (isLocal && offsetAt(wall.getTime() / 1000 - offset) !== offset) return undefined;
  if (weekday && !date) {
    const ahead = (weekday.day - wall.getUTCDay() + 7) % 7;
    wall.setUTCDate(wall.getUTCDate() + ahead + 7 * (weekday.ordinal - (weekday.ordinal > 0 && ahead > 0 ? 1 : 0)));
  }
  if (shift) {
    const { years, months, days } = shift;
    wall.setUTCFullYear(wall.getUTCFullYear() + years, wall.getUTCMonth() + months, wall.getUTCDate() + days);
  }
  // A shift alone keeps the present offset, so that `6 months` can be an hour off on the wall, as with GNU.
  const stillFits = offsetAt(wall.getTime() / 1000 - offset) === offset;
  if (!zone && !keepsClock && !stillFits) offset = offsetOf(wall, offsetAt);
  const nanoseconds = time?.nanoseconds ?? (keepsClock ? Math.floor((now % 1000) * 1000) * 1000 : 0);
  return moment(wall.getTime() / 1000 - offset + (shift?.seconds ?? 0), nanoseconds + (shift?.nanoseconds ?? 0));
}

/** The stated date and time, with the rest from today, in the UTC fields of a `Date`. */
function wallClock({ year, date, time }: Items, today: Date, keepsClock: boolean): Date | undefined {
  const wall = new Date(today);
  if (keepsClock) wall.setUTCMilliseconds(0);
  else wall.setUTCHours(time?.hour ?? 0, time?.minute ?? 0, time?.second ?? 0, 0);
  if (time && (time.hour > 23 || time.minute > 59 || time.second > 59)) return undefined;
  if (!date) return wall;
  wall.setUTCFullYear(year ?? today.getUTCFullYear(), date.month - 1, date.day);
  return wall.getUTCMonth() === date.month - 1 && wall.getUTCDate() === date.day ? wall : undefined;
}

/**
 * The offset at which the zone's clocks show this time, as glibc's `mktime` finds it. If they skip the time, it is the
 * one from before the skip. If they show it twice, it depends on the zone: east of Greenwich it is the second showing,
 * whereas `timeOnClock` always takes the first, as JavaScript and Python do.
 */
function offsetOf(wall: Date, offsetAt: (seconds: number) => number): number {
  const seconds = wall.getTime() / 1000;
  const first = offsetAt(seconds - offsetAt(seconds));
  return Math.min(first, offsetAt(seconds - first));
}
