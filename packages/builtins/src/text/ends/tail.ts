import { chunkSize, type Process, type Task } from "@x/kernel";
import {
  choice,
  copyBytes,
  defineUtility,
  eachInput,
  Failure,
  flag,
  type Input,
  integer,
  parsed,
  quote,
  warn,
} from "@x/utility";
import { delimiterOf, zeroTerminated } from "../lines.ts";
import { type Amount, amount, Headers, headers, inputMessages, tenLines } from "./amounts.ts";
import { Follower } from "./follower.ts";
import { copyFirst, countUnits, discard, divideAtLast, offsetAfter, type Unit } from "./measure.ts";

export const tail = defineUtility({
  name: "tail",
  summary: "print the last lines of each file",
  usage: "[OPTION]... [FILE]...",
  options: {
    bytes: amount("bytes", "-c, --bytes=[+]NUM", "print the last NUM bytes; with +, start at byte NUM"),
    follow: choice("-f, --follow[=HOW]", "print what is added, by 'descriptor' or by 'name'", ["descriptor", "name"], {
      implied: "descriptor",
    }),
    followName: flag("-F", "the same as --follow=name --retry"),
    lines: amount("lines", "-n, --lines=[+]NUM", "print the last NUM lines, not 10; with +, start at line NUM"),
    maxUnchangedStats: integer("--max-unchanged-stats=N", "has no effect: a name is checked at every look", {
      invalid: "invalid maximum number of unchanged stats between opens",
    }),
    pid: integer("--pid=PID", "with -f, end after process PID does", { invalid: "invalid PID" }),
    headers,
    retry: flag("--retry", "keep trying to open a file that cannot be opened"),
    interval: parsed("-s, --sleep-interval=N", "with -f, wait at most N seconds between looks", parseSeconds),
    zeroTerminated,
    misplacedCount: parsed("-NUM", "", (digits) => {
      throw new Failure(`option used in invalid context -- ${digits[0]}`);
    }),
  },
  rewrite: modernize,
  *run(process, options, operands, given) {
    const { follow = options.followName ? "name" : undefined, pid, interval } = options;
    const retry = options.retry || options.followName;
    const last = options.bytes ?? options.lines ?? tenLines;
    // In GNU's tail, a later amount does not take back the `+` of an earlier one.
    const fromStart = given.some(({ key, argument }) => (key === "bytes" || key === "lines") && argument?.[0] === "+");
    const wanted: Amount = fromStart ? { unit: last.unit, count: last.count, sign: "+" } : last;
    const names = new Headers(process, options.headers, operands.length);
    if (retry && !follow) yield* warn(process, "warning: --retry ignored; --retry is useful only when following");
    if (retry && follow === "descriptor") yield* warn(process, "warning: --retry only effective for the initial open");
    if (pid && !follow) yield* warn(process, "warning: PID ignored; --pid=PID is useful only when following");
    if (wanted.count === 0 && wanted.sign !== "+" && !follow) return 0;

    const visit = names.above((input) => copyTail(process, input, wanted, delimiterOf(options)));
    if (!follow) return yield* eachInput(process, operands, visit, inputMessages);
    const follower = new Follower(process, names, { byName: follow === "name", retry, pid, interval });
    return yield* follower.run(operands.length > 0 ? operands : ["-"], visit);
  },
});

function parseSeconds(argument: string): number {
  if (argument.trim() !== "" && Number(argument) >= 0) return Number(argument);
  throw new Failure(`invalid number of seconds: ${quote(argument)}`);
}

/** Reads the old form, such as `-5`, `+2` or `-20f`, which must be the only option and have at most one file. */
function modernize(args: readonly string[]): readonly string[] {
  const [first = "", ...rest] = args;
  const match = /^([-+])(\d*)([bcl]?)(f?)$/.exec(first);
  const alone = rest[0] === "--" ? rest.length <= 2 : rest.length <= 1 && !/^-./s.test(rest[0] ?? "");
  if (!match || !alone || first === "-" || first === "-c") return args;
  const [, sign, digits, unit, follow] = match;
  const count = `${sign}${digits || 10}${unit === "b" ? "b" : ""}`;
  return [unit === "b" || unit === "c" ? "-c" : "-n", count, ...(follow ? ["-f"] : []), ...rest];
}

function* copyTail(process: Process, input: Input, wanted: Amount, delimiter: number): Task<void> {
  const { stdout } = process;
  const { count } = wanted;
  const unit = wanted.unit === "lines" ? delimiter : undefined;
  if (wanted.sign === "+") {
    const rest = yield* copyFirst(input, discard, { count: count - 1, unit });
    if (rest) yield* stdout.write(rest);
    yield* copyBytes(input, stdout);
  } else if (input.stream.path === undefined) {
    yield* divideAtLast(process, input, { count, unit }, { early: discard, late: stdout });
  } else {
    const start = yield* input.stream.seek(0, "current");
    const end = Math.max(start, (yield* input.stat()).size);
    const from = unit === undefined ? end - count : yield* findLastLines(input, start, end, count, unit);
    const offset = yield* input.stream.seek(Math.max(start, from));
    yield* copyBytes(input, stdout, end - offset);
  }
}

/** Reads a file backwards, and returns where its last `count` lines begin. */
function* findLastLines(input: Input, start: number, end: number, count: number, unit: Unit): Task<number> {
  if (count === 0) return end;
  let left = count;
  // The last byte belongs to the last line, whether or not it is a delimiter.
  for (let limit = end - 1; limit > start; limit -= chunkSize) {
    const offset = yield* input.stream.seek(Math.max(start, limit - chunkSize));
    const chunk = yield* readExactly(input, limit - offset);
    const found = countUnits(chunk, unit);
    if (found >= left) return offset + offsetAfter(chunk, found - left + 1, unit);
    left -= found;
  }
  return start;
}

function* readExactly(input: Input, size: number): Task<Uint8Array> {
  const bytes = new Uint8Array(size);
  let length = 0;
  while (length < size) {
    const chunk = yield* input.read(size - length);
    if (!chunk) break;
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}
