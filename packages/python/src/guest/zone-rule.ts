import type { TimeZone } from "@x/utility";
import { day } from "./zones.ts";

/** Enough for a date to fall on every day of the week. */
const years = 12;

/** The POSIX rule that a zone's last transitions follow, or "" if there is none or they stop before `end` is near. */
export function ruleOf(zone: TimeZone, times: readonly number[], end: number): string {
  const recent = times.filter((time) => time >= end - years * 365 * day);
  if (recent.length !== 2 * years) return "";
  const forward = recent.filter((time) => zone(time).offset > zone(time - 1000).offset);
  const back = recent.filter((time) => !forward.includes(time));
  const dates = [forward, back].map((series) => dateOf(series.map((time) => time + zone(time - 1000).offset * 1000)));
  if (dates.includes(undefined)) return "";
  const states = [zone(back[0]!), zone(forward[0]!)];
  return `${states.map(({ abbreviation, offset }) => `<${abbreviation}>${clock(-offset)}`).join("")},${dates.join(",")}`;
}

/** Times on a clock as `M3.5.0/2:00`. Some zones change a day or two off such a weekday, which the hours then say. */
function dateOf(shown: readonly number[]): string | undefined {
  for (const shift of [0, 1, 2, -1]) {
    const dates = shown.map((time) => new Date(time - shift * day));
    const [month, weekday] = [dates[0]!.getUTCMonth(), dates[0]!.getUTCDay()];
    const isInWeek = (date: Date, week: number): boolean =>
      week === 5 ? new Date(+date + 7 * day).getUTCMonth() !== month : Math.ceil(date.getUTCDate() / 7) === week;
    const week = [1, 2, 3, 4, 5].find((n) => dates.every((date) => date.getUTCMonth() === month && isInWeek(date, n)));
    if (week) return `M${month + 1}.${week}.${weekday}/${clock(((shown[0]! % day) + shift * day) / 1000)}`;
  }
  return undefined;
}

function clock(seconds: number): string {
  const minutes = Math.abs(seconds) / 60;
  return `${seconds < 0 ? "-" : ""}${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, "0")}`;
}
