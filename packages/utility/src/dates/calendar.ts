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
/** The calendar repeats after 400 years, weekdays included. */
const daysPerCycle = 146_097;
/** From 1 March of the year 0. A year that is counted from March ends with its leap day. */
const daysBeforeEpoch = 719_468;

/** A number is milliseconds since the epoch, and is taken to the microsecond. */
export function localTime(time: number | Moment, zone: TimeZone): LocalTime {
  const { seconds, nanoseconds } = typeof time === "number" ? momentOf(time) : time;
  const { offset, abbreviation } = zone(seconds * 1000);
  const secondOfDay = (((seconds + offset) % secondsPerDay) + secondsPerDay) % secondsPerDay;
  const days = Math.round((seconds + offset - secondOfDay) / secondsPerDay) + daysBeforeEpoch;
  const cycle = Math.floor(days / daysPerCycle);
  const dayOfCycle = days - cycle * daysPerCycle;
  const century = Math.floor((4 * dayOfCycle + 3) / daysPerCycle);
  const dayOfCentury = dayOfCycle - 36_524 * century;
  const yearOfCentury = Math.floor((4 * dayOfCentury + 3) / 1461);
  const sinceMarch = dayOfCentury - Math.floor((1461 * yearOfCentury) / 4);
  const monthsSinceMarch = Math.floor((5 * sinceMarch + 2) / 153);
  const isEarly = monthsSinceMarch >= 10;
  const year = 400 * cycle + 100 * century + yearOfCentury + (isEarly ? 1 : 0);
  return {
    seconds,
    nanoseconds,
    offset,
    abbreviation,
    year,
    month: monthsSinceMarch + (isEarly ? -9 : 3),
    day: sinceMarch - Math.floor((153 * monthsSinceMarch + 2) / 5) + 1,
    hour: Math.floor(secondOfDay / 3600),
    minute: Math.floor(secondOfDay / 60) % 60,
    second: secondOfDay % 60,
    weekday: (dayOfCycle + 3) % 7,
    dayOfYear: sinceMarch - 306 + (isEarly ? 0 : daysIn(year)),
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
