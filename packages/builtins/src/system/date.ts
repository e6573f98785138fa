import { done, type Process, type Task } from "@x/kernel";
import {
  choice,
  defineUtility,
  eachInput,
  Failure,
  fileTime,
  flag,
  formatTime,
  LineReader,
  type Moment,
  type OptionValues,
  orFail,
  quote,
  quoteNameIfNeeded,
  requireOperands,
  text,
  timeZone,
  UsageFailure,
  unsupported,
  warn,
} from "@x/utility";
import { parseDate } from "@x/utility/parse-date";

const isoFormats = {
  hours: "%Y-%m-%dT%H%:z",
  minutes: "%Y-%m-%dT%H:%M%:z",
  date: "%Y-%m-%d",
  seconds: "%Y-%m-%dT%H:%M:%S%:z",
  ns: "%Y-%m-%dT%H:%M:%S,%N%:z",
};
const rfc3339Formats = { date: "%Y-%m-%d", seconds: "%Y-%m-%d %H:%M:%S%:z", ns: "%Y-%m-%d %H:%M:%S.%N%:z" };

const options = {
  date: text("-d, --date=STRING", "show this date, such as '2024-03-01 +2 days' or @1700000000, instead of now"),
  file: text("-f, --file=DATEFILE", "like --date, for each line of DATEFILE"),
  iso: choice(
    "-I[FMT], --iso-8601[=FMT]",
    "ISO 8601, to the date (default), hours, minutes, seconds or ns",
    ["hours", "minutes", "date", "seconds", "ns"],
    { implied: "date" },
  ),
  resolution: flag("--resolution", "show the resolution of timestamps"),
  email: flag("-R, --rfc-email, --rfc-822, --rfc-2822", "RFC 5322, as in Mon, 14 Aug 2006 02:34:56 -0600"),
  rfc3339: choice("--rfc-3339=FMT", "RFC 3339, to the date, seconds or ns", ["date", "seconds", "ns"]),
  reference: text("-r, --reference=FILE", "show when FILE was last modified"),
  set: text("-s, --set=STRING", "set the clock, which is not permitted"),
  utc: flag("-u, --utc, --universal, --uct", "use UTC, whatever TZ says"),
  debug: unsupported("--debug"),
};

type Options = OptionValues<typeof options>;
type Show = (time: number | Moment) => Task<void>;

export const date = defineUtility({
  name: "date",
  summary: "print a date and time",
  usage: "[OPTION]... [+FORMAT]",
  notes: "FORMAT is that of strftime, with %N for nanoseconds, %q for the quarter and %:z for +hh:mm.",
  options,
  *run(process, values, operands) {
    const sources = [values.date, values.file, values.reference, values.resolution || undefined].filter(
      (source) => source !== undefined,
    );
    if (sources.length > 1) throw new UsageFailure("the options to specify dates for printing are mutually exclusive");
    if (sources.length > 0 && values.set !== undefined) {
      throw new UsageFailure("the options to print and set the time may not be used together");
    }
    requireOperands(operands, 0, 1);
    const stamp = operands.find((operand) => !operand.startsWith("+"));
    if (stamp !== undefined && (sources.length > 0 || values.set !== undefined)) {
      const advice =
        "when using an option to specify date(s), any non-option\nargument must be a format string beginning with '+'";
      throw new UsageFailure(`the argument ${quote(stamp)} lacks a leading '+';\n${advice}`);
    }
    const format = chooseFormat(values, stamp === undefined ? operands[0]?.slice(1) : undefined);
    const zone = timeZone(values.utc ? "UTC0" : process.env.get("TZ"));
    const settings = { budget: process.budget };
    const show: Show = (time) => process.stdout.write(`${formatTime(format, time, zone, settings)}\n`);
    const read = (string: string): Moment | undefined => parseDate(string, process.now(), zone);
    if (values.file !== undefined) return yield* showLines(process, values.file, read, show);

    const setting = stamp === undefined ? values.set : stampAsDate(stamp);
    const string = setting ?? values.date;
    const time = string === undefined ? yield* timeOf(process, values) : read(string);
    if (time === undefined) throw new Failure(`invalid date ${quote(stamp ?? string!)}`);
    if (setting !== undefined) yield* warn(process, "cannot set date: Operation not permitted");
    yield* show(time);
    return setting === undefined ? 0 : 1;
  },
});

function chooseFormat({ iso, email, rfc3339, resolution }: Options, written: string | undefined): string {
  const formats = [
    written,
    iso && isoFormats[iso],
    rfc3339 && rfc3339Formats[rfc3339],
    email ? "%a, %d %b %Y %H:%M:%S %z" : undefined,
  ];
  const [format, extra] = formats.filter((one) => one !== undefined);
  if (extra !== undefined) throw new Failure("multiple output formats specified");
  return format ?? (resolution ? "%s.%N" : "%a %b %e %H:%M:%S %Z %Y");
}

function stampAsDate(stamp: string): string {
  const match = /^(\d\d)(\d\d)(\d\d)(\d\d)(\d{4}|\d\d)?(?:\.(\d\d))?$/.exec(stamp);
  if (!match) throw new Failure(`invalid date ${quote(stamp)}`);
  const [, month, day, hour, minute, year, second = "00"] = match;
  return `${month}/${day}${year ? `/${year}` : ""} ${hour}:${minute}:${second}`;
}

function* timeOf(process: Process, { reference, resolution }: Options): Task<number | Moment> {
  if (resolution) return { seconds: 0, nanoseconds: 1000 };
  if (reference === undefined) return process.now();
  const stat = yield* orFail(quoteNameIfNeeded(reference), process.files.stat(reference));
  return fileTime(stat, "mtime");
}

function showLines(
  process: Process,
  file: string,
  read: (line: string) => Moment | undefined,
  show: Show,
): Task<number> {
  return eachInput(process, [file], function* (input) {
    const reader = new LineReader(process, input);
    let status = 0;
    for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
      for (const line of lines) {
        process.budget.charge(50);
        const time = read(line);
        if (!time) status = 1;
        const writing = time ? show(time) : warn(process, `invalid date ${quote(line)}`);
        if (writing !== done) yield* writing;
      }
    }
    return status;
  });
}
