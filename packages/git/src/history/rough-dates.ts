import { formatTime, parseDate, timeZone } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { parseMoment, type Signature } from "./commits.ts";

const numerals = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const span = new RegExp(
  String.raw`(?<![\w:])[-+]?(\d+|${numerals.join("|")}) *(second|minute|hour|day|week|month|year|sec|min)s?\b(?: +ago)?`,
  "gi",
);
const namedHours = new Map([
  ["midnight", 0],
  ["noon", 12],
  ["tea", 17],
]);

/** A date as an option takes it. A span lies in the past, and a day without a time has the time that it is now. */
export function parseRoughMoment(repository: Repository, written: string): Pick<Signature, "seconds" | "zone"> {
  const { process } = repository;
  if (/^(@|\d{9})/.test(written)) return parseMoment(repository, written);
  if (written === "never") return parseMoment(repository, "@0");
  const local = timeZone(process.env.get("TZ"));
  let hour: number | undefined;
  const text = written
    .replace(/\b(\d{4})\.(\d\d?)\.(\d\d?)\b/, "$1-$2-$3")
    .replace(/[._](?=[a-z])|(?<=[a-z])[._]/gi, " ")
    .replace(span, (_, count: string, unit: string) => {
      const numeral = numerals.indexOf(count.toLowerCase());
      return `${numeral < 0 ? count : numeral} ${unit} ago`;
    })
    .replace(/\b(midnight|noon|tea)\b/i, (name) => {
      hour = namedHours.get(name.toLowerCase());
      return "";
    });
  const now = formatTime("%T", process.now(), local);
  // A named hour is the last one that has passed.
  const time = hour === undefined ? now : `${hour}:00 ${Number(now.slice(0, 2)) < hour ? "yesterday" : ""}`;
  // Two times of day make no date, so one that is written wins.
  const reading = [`${time} ${text}`, text].find((candidate) => parseDate(candidate, process.now(), local));
  if (reading === undefined) throw fatal(`invalid date format: ${written}`);
  return parseMoment(repository, reading);
}
