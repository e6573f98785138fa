import type { Attributes, Stat } from "@x/kernel";
import { type Moment, momentOf } from "./calendar.ts";

type TimeField = "atime" | "mtime" | "ctime";

function nanosecondsOf(stat: Stat, field: TimeField): number {
  return field === "ctime" ? 0 : ((field === "atime" ? stat.atimeNanoseconds : stat.mtimeNanoseconds) ?? 0);
}

/** One of a file's times, to the nanosecond. */
export function fileTime(stat: Stat, field: TimeField): Moment {
  const { seconds, nanoseconds } = momentOf(stat[field]);
  return { seconds, nanoseconds: nanoseconds + nanosecondsOf(stat, field) };
}

/** Positive if the first file's time is the later. */
export function compareFileTimes(first: Stat, second: Stat, field: TimeField): number {
  return first[field] - second[field] || nanosecondsOf(first, field) - nanosecondsOf(second, field);
}

/** The attributes that give another file the times of this one. */
export function timesOf({ atime, mtime, atimeNanoseconds, mtimeNanoseconds }: Stat): Attributes {
  return { atime, mtime, atimeNanoseconds, mtimeNanoseconds };
}
