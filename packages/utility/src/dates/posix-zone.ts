import type { TimeZone } from "./zones.ts";

const name = String.raw`([A-Za-z]{3,}|<[-+\w]{3,}>)`;
const clock = String.raw`([-+]?\d+(?::\d+){0,2})`;
const change = String.raw`,(J?\d+|M\d+\.\d\.\d)(?:/${clock})?`;
const secondsPerDay = 86_400;

/** A zone from a rule such as `JST-9` or `CET-1CEST,M3.5.0,M10.5.0/3`. Summer time with no dates is as in the US. */
export function posixZone(rule: string): TimeZone | undefined {
  const match = new RegExp(`^${name}${clock}(?:${name}${clock}?(?:${change}${change})?)?`).exec(rule);
  if (!match) return undefined;
  const [, standardName = "", standardClock = "", summerName, summerClock] = match;
  const [startDay = "M3.2.0", startClock = "2", endDay = "M11.1.0", endClock = "2"] = match.slice(5);
  const standard = { offset: offsetOf(standardClock), abbreviation: withoutBrackets(standardName) };
  if (summerName === undefined) return () => standard;

  const offset = summerClock === undefined ? standard.offset + 3600 : offsetOf(summerClock);
  const summer = { offset, abbreviation: withoutBrackets(summerName) };
  return (time) => {
    const seconds = time / 1000;
    const year = new Date(time).getUTCFullYear();
    const start = midnightOf(startDay, year) + secondsOf(startClock) - standard.offset;
    const end = midnightOf(endDay, year) + secondsOf(endClock) - summer.offset;
    const inSummer = start < end ? seconds >= start && seconds < end : seconds >= start || seconds < end;
    return inSummer ? summer : standard;
  };
}

function withoutBrackets(abbreviation: string): string {
  return abbreviation.replace(/[<>]/g, "");
}

/** POSIX counts westwards, and up to a day. */
function offsetOf(text: string): number {
  const limit = 25 * 3600 - 1;
  return 0 - Math.max(-limit, Math.min(secondsOf(text), limit));
}

function secondsOf(text: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = text.replace(/^[-+]/, "").split(":").map(Number);
  return (hours * 3600 + minutes * 60 + seconds) * (text[0] === "-" ? -1 : 1);
}

/** `Jn` counts from 1 and skips 29 February, `n` counts from 0, and `Mm.w.d` is weekday `d` of week `w`, 5 being the last. */
function midnightOf(day: string, year: number): number {
  const dayOf = (month: number, date: number): number => new Date(0).setUTCFullYear(year, month, date) / 1000;
  if (day[0] === "J") {
    const number = Number(day.slice(1));
    return number < 60 ? dayOf(0, number) : dayOf(2, number - 59);
  }
  if (day[0] !== "M") return dayOf(0, Number(day) + 1);
  const [month = 1, week = 1, weekday = 0] = day.slice(1).split(".").map(Number);
  const first = dayOf(month - 1, 1);
  const days = ((weekday - new Date(first * 1000).getUTCDay() + 7) % 7) + 7 * (week - 1);
  const midnight = first + days * secondsPerDay;
  return midnight < dayOf(month, 1) ? midnight : midnight - 7 * secondsPerDay;
}
