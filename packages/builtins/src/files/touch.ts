import { type Attributes, attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  choice,
  defineUtility,
  Failure,
  flag,
  type OptionValues,
  quote,
  quoteName,
  text,
  timesOf,
  timeZone,
  UsageFailure,
} from "@x/utility";
import { type ParsedDate, parseDate } from "@x/utility/parse-date";
import { Reporter } from "./reporter.ts";

const timeWords = { atime: "atime", access: "atime", use: "atime", mtime: "mtime", modify: "mtime" } as const;

const options = {
  access: flag("-a", "change only the access time"),
  noCreate: flag("-c, --no-create", "create no file"),
  date: text("-d, --date=STRING", "use this date instead of now"),
  ignored: flag("-f", "ignored"),
  noDereference: flag("-h, --no-dereference", "change symbolic links, not what they lead to"),
  modify: flag("-m", "change only the modification time"),
  reference: text("-r, --reference=FILE", "use the times of FILE instead of now"),
  stamp: text("-t STAMP", "use [[CC]YY]MMDDhhmm[.ss] instead of now"),
  time: choice("--time=WORD", "change only this time: access or modify", timeWords),
};

type Options = OptionValues<typeof options>;

export const touch = defineUtility({
  name: "touch",
  summary: "update the times of files, creating those that are missing",
  usage: "[OPTION]... FILE...",
  options,
  *run(process, values, operands) {
    const chosen = yield* chooseTimes(process, values);
    if (operands.length === 0) throw new UsageFailure("missing file operand");
    const reporter = new Reporter(process);
    for (const operand of operands) yield* touchFile(reporter, operand, chosen, values);
    return reporter.status;
  },
});

function* touchFile(
  reporter: Reporter,
  operand: string,
  chosen: Attributes | undefined,
  values: Options,
): Task<unknown> {
  const { process } = reporter;
  const { noCreate, noDereference } = values;
  const path = operand === "-" ? (process.descriptors.get(1)?.path ?? "/dev/stdout") : operand;
  const creates = !noCreate && !noDereference && !path.endsWith("/");
  if (creates && !(yield* process.files.probe(path))) {
    const created = yield* reporter.try(
      process.files.writeFile(path, "", "overwrite"),
      `cannot touch ${quoteName(path)}`,
    );
    if (!created || !chosen) return;
  }
  const both = chosen ?? { atime: process.now(), mtime: process.now() };
  const access = values.access || values.time === "atime";
  const modify = values.modify || values.time === "mtime";
  const times = access === modify ? both : { ...both, [access ? "mtime" : "atime"]: undefined };
  const error = yield* attempt(process.files.setAttributes(path, times, !noDereference));
  if (!(error instanceof SystemError) || (noCreate && error.code === "ENOENT")) return;
  yield* reporter.fail(`${creates ? "cannot touch" : "setting times of"} ${quoteName(operand)}`, error);
}

/** `undefined` stands for the present. With `-r`, a relative date counts from each of the file's times. */
function* chooseTimes(
  process: Process,
  { date, reference, stamp, noDereference }: Options,
): Task<Attributes | undefined> {
  const zone = timeZone(process.env.get("TZ"));
  const timeOf = (string: string, from: number, shown = string): ParsedDate => {
    const time = parseDate(string, from, zone);
    if (time === undefined) throw new Failure(`invalid date format ${quote(shown)}`);
    return time;
  };
  if (stamp !== undefined && (date ?? reference) !== undefined) {
    throw new UsageFailure("cannot specify times from more than one source");
  }
  if (reference !== undefined) {
    const stat = yield* attempt(noDereference ? process.files.lstat(reference) : process.files.stat(reference));
    if (stat instanceof SystemError) {
      throw new Failure(`failed to get attributes of ${quoteName(reference)}: ${stat.message}`);
    }
    return date === undefined ? timesOf(stat) : toTimes(timeOf(date, stat.atime), timeOf(date, stat.mtime));
  }
  const string = stamp === undefined ? date : stampAsDate(stamp);
  if (string === undefined) return undefined;
  const time = timeOf(string, process.now(), stamp);
  return toTimes(time, time);
}

function toTimes(access: ParsedDate, modification: ParsedDate): Attributes {
  return {
    atime: access.time,
    atimeNanoseconds: access.nanoseconds % 1000,
    mtime: modification.time,
    mtimeNanoseconds: modification.nanoseconds % 1000,
  };
}

/** Second 60 is allowed, and is the first of the next minute. */
function stampAsDate(stamp: string): string {
  const match = /^(\d{4}|\d\d)?(\d\d)(\d\d)(\d\d)(\d\d)(?:\.([0-5]\d|60))?$/.exec(stamp);
  if (!match) throw new Failure(`invalid date format ${quote(stamp)}`);
  const [, year, month, day, hour, minute, second = "0"] = match;
  return `${year ? `${year}-${month}-${day}` : `${month}/${day}`} ${hour}:${minute} ${second} seconds`;
}
