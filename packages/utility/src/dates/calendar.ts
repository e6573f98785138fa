import type { TimeZone, ZoneState } from "./zones.ts";

/** Whole seconds since the epoch, and the nanoseconds after that. */
export interface Moment {
  readonly seconds: number;
  readonly nanoseconds: number;
}

/** What the clocks and calendars of a zone show at a moment. */
export interface LocalTime extends Moment, ZoneState {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  /** From 0, for Sunday. */
  readonly weekday: number;
  /** From 0. */
  readonly dayOfYear: number;
}

const secondsPerDay = 86_400;
/** The calendar repeats after 400 years, weekdays included, which gives years that a `Date` cannot hold. */
const secondsPerCycle = 146_097 * secondsPerDay;

/** A number is milliseconds since the epoch, and is taken to the microsecond. */
export function localTime(time: number | Moment, zone: TimeZone): LocalTime {
  const { seconds, nanoseconds } = typeof time === "number" ? momentOf(time) : time;
  const { offset, abbreviation } = zone(seconds * 1000);
  const withinCycle = (seconds + offset) % secondsPerCycle;
  const cycles = Math.round((seconds + offset - withinCycle) / secondsPerCycle);
  const date = new Date(withinCycle * 1000);
  return {
    seconds,
    nanoseconds,
    offset,
    abbreviation,
    year: date.getUTCFullYear() + 400 * cycles,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    weekday: date.getUTCDay(),
    dayOfYear: Math.floor((withinCycle - Date.UTC(date.getUTCFullYear()) / 1000) / secondsPerDay),
  };
}

export function momentOf(milliseconds: number): Moment {
  const seconds = Math.floor(milliseconds / 1000);
  return { seconds, nanoseconds: Math.min(Math.round((milliseconds - seconds * 1000) * 1000), 999_999) * 1000 };
}

/** An ISO 8601 week belongs to the year that its Thursday is in. */
export function isoWeek({ year, dayOfYear, weekday }: LocalTime): { readonly year: number; readonly week: number } {
  const thursday = dayOfYear - ((weekday + 6) % 7) + 3;
  if (thursday >= daysIn(year)) return { year: year + 1, week: 1 };
  if (thursday < 0) return { year: year - 1, week: Math.floor((thursday + daysIn(year - 1)) / 7) + 1 };
  return { year, week: Math.floor(thursday / 7) + 1 };
}

function daysIn(year: number): number {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 366 : 365;
}
