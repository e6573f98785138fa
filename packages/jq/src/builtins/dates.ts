import { formatTime, localTime, type TimeZone, timeOnClock, timeZone } from "@x/utility";
import { computed } from "../engine/filter.ts";
import { type Builtins, definitions, type Native, pure } from "../engine/library.ts";
import { raise } from "../values/errors.ts";
import { isNumber, toDouble, type Value } from "../values/value.ts";
import { textual } from "./strings.ts";
import { parseTime, secondsOf } from "./strptime.ts";

const utc = timeZone(undefined);
const maxSeconds = 8e12;

function inZone(make: (zone: TimeZone) => Native): Native {
  return (runtime, ...args) => make(timeZone(runtime.process.env.get("TZ")))(runtime, ...args);
}

function wholeSeconds(seconds: number): number {
  return Math.abs(seconds) < maxSeconds
    ? Math.trunc(seconds)
    : raise("error converting number of seconds since epoch to datetime");
}

/** jq's broken-down time. */
function breakDown(seconds: number, zone: TimeZone): Value[] {
  const time = localTime({ seconds: wholeSeconds(seconds), nanoseconds: 0 }, zone);
  const second = time.second + (seconds - Math.floor(seconds));
  return [time.year, time.month - 1, time.day, time.hour, time.minute, second, time.weekday, time.dayOfYear];
}

function assemble(parts: Value, name: string): number {
  const complaint = `${name} requires parsed datetime inputs`;
  if (!Array.isArray(parts)) return raise(complaint);
  const numbers = parts
    .slice(0, 8)
    .map((part) => (isNumber(part) && !Number.isNaN(part) ? Math.trunc(toDouble(part)) : raise(complaint)));
  return wholeSeconds(secondsOf(numbers));
}

function breakingDown(name: string, zone: TimeZone): Native {
  return pure((input) =>
    isNumber(input) ? breakDown(toDouble(input), zone) : raise(`${name}() requires numeric inputs`),
  );
}

function formatting(name: string, zone: TimeZone): Native {
  return pure((input, budget, format) => {
    const seconds = isNumber(input)
      ? wholeSeconds(toDouble(input))
      : timeOnClock(zone, assemble(input, name) * 1000) / 1000;
    if (typeof format !== "string") return raise(`${name} requires a string format`);
    budget.charge(16 + format.length);
    return formatTime(format, { seconds, nanoseconds: 0 }, zone, { dialect: "c", budget });
  });
}

export const dateBuiltins: Builtins = {
  "now/0": ({ process }) => computed(() => process.now() / 1000),
  "mktime/0": pure((input) =>
    Array.isArray(input) ? assemble(input, "mktime") : raise("mktime requires array inputs"),
  ),
  "gmtime/0": breakingDown("gmtime", utc),
  "localtime/0": inZone((zone) => breakingDown("localtime", zone)),
  "strftime/1": formatting("strftime/1", utc),
  "strflocaltime/1": inZone((zone) => formatting("strflocaltime/1", zone)),
  "strptime/1": textual("strptime/1 requires string inputs and arguments", (text, budget, format) => {
    budget.charge(4 * format.length);
    const parsed = parseTime(text, format);
    if (!parsed || /^\S/.test(parsed.rest)) return raise(`date "${text}" does not match format "${format}"`);
    return [...breakDown(parsed.seconds, utc), ...(parsed.rest ? [parsed.rest] : [])];
  }),
  ...definitions(`
    def todateiso8601: strftime("%Y-%m-%dT%H:%M:%SZ");
    def fromdateiso8601: strptime("%Y-%m-%dT%H:%M:%SZ") | mktime;
    def todate: todateiso8601;
    def fromdate: fromdateiso8601;
  `),
};
