import { attempt, type Process, type Reader, SystemError, type Task, turn } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  type GivenOption,
  LineReader,
  type OptionValues,
  parsed,
  parseInteger,
  quote,
  text,
  UsageFailure,
  unsupported,
  warn,
} from "@x/utility";
import { CommandLines, type Grouping } from "./command-lines.ts";
import { literalSplitter, parseDelimiter, QuotingSplitter, type Splitter } from "./items.ts";
import { Jobs } from "./jobs.ts";

const defaultBytes = 131_072;
const mostBytes = 2_095_104;
/** What `-P 0` means, well inside the default limit on processes. */
const mostJobs = 256;

function count(letter: string, min: number): (argument: string) => number {
  return (argument) => {
    const value = parseInteger(argument);
    if (value === undefined) throw new UsageFailure(`invalid number "${argument}" for -${letter} option`);
    if (value < min) throw new UsageFailure(`value ${argument} for -${letter} option should be >= ${min}`);
    return value;
  };
}

const options = {
  null: flag("-0, --null", "items end with a NUL; quotes and backslashes are not special", { group: "delimiter" }),
  delimiter: parsed("-d, --delimiter=CHAR", "items end with CHAR; as for -0", parseDelimiter, { group: "delimiter" }),
  file: text("-a, --arg-file=FILE", "read items from FILE, and leave standard input to the command"),
  end: text("-E END", "stop at an item that is END", { group: "end" }),
  oldEnd: text("-e[END], --eof[=END]", "the same as -E END", { group: "end" }),
  replace: text("-I TEXT", "run once for each line, which replaces TEXT in the arguments"),
  oldReplace: text("-i[TEXT], --replace[=TEXT]", "the same as -I TEXT, or -I {}"),
  lines: parsed("-L NUM", "use at most NUM lines for each command", count("L", 1)),
  oldLines: parsed("-l[NUM], --max-lines[=NUM]", "the same as -L NUM, or -L 1", count("l", 1), { implied: "1" }),
  arguments: parsed("-n, --max-args=NUM", "use at most NUM items for each command", count("n", 1)),
  processes: parsed("-P, --max-procs=NUM", "run up to NUM commands at once; 0 for many", count("P", 0), { default: 1 }),
  slotVariable: text("--process-slot-var=NAME", "give each running command its own number in the variable NAME"),
  skipEmpty: flag("-r, --no-run-if-empty", "run nothing if there are no items"),
  bytes: parsed("-s, --max-chars=NUM", "limit a command line to NUM bytes", count("s", 1), { default: defaultBytes }),
  showLimits: flag("--show-limits", "show the limits on a command line"),
  verbose: flag("-t, --verbose", "show each command on standard error before running it"),
  exact: flag("-x, --exit", "fail if a group of items does not fit on a command line"),
  openTerminal: unsupported("-o, --open-tty", "there is no terminal"),
  interactive: unsupported("-p, --interactive", "there is no terminal to ask; -t shows the commands"),
};

type Options = OptionValues<typeof options>;

export const xargs = defineUtility({
  name: "xargs",
  summary: "run a command with arguments read from input",
  usage: "[OPTION]... [COMMAND [ARGUMENT]...]",
  version: "(nacre, compatible with GNU findutils) 4.9.0",
  stopAtOperand: true,
  options,
  *run(process, values, operands, given) {
    const grouping = yield* chooseGrouping(process, given);
    const maxBytes = Math.min(values.bytes, mostBytes);
    if (values.showLimits) yield* showLimits(process, maxBytes);
    if (values.slotVariable === "") throw new Failure("failed to unset environment variable : Invalid argument");
    if (values.slotVariable?.includes("=")) {
      throw new Failure("option --process-slot-var may not be set to a value which includes `='");
    }
    const file = values.file === "-" ? undefined : values.file;
    const reader = file === undefined ? process.stdin : yield* openItems(process, file);
    const input = file === undefined ? yield* process.files.open("/dev/null") : undefined;
    const { verbose, slotVariable, exact } = values;
    const jobs = new Jobs(process, { maxRunning: values.processes || mostJobs, verbose, slotVariable, input });
    const command = operands.length > 0 ? operands : ["echo"];
    const lines = new CommandLines(process, jobs, command, { grouping, maxBytes, exact });
    try {
      yield* feed(process, reader, lines, values, grouping);
      yield* lines.flush();
      if (jobs.started === 0 && !values.skipEmpty && grouping.kind !== "replace") yield* jobs.start(command);
      yield* jobs.finish();
      return jobs.status;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      yield* warn(process, error.message);
      yield* jobs.abandon();
      return error.status ?? 1;
    }
  },
});

const groupingNames = { arguments: "--max-args", lines: "--max-lines", replace: "--replace" } as const;
const groupingSpellings = { arguments: "--max-args/-n", lines: "-L", replace: "--replace/-I/-i" } as const;

/** Of `-I`, `-L` and `-n` the last one wins, except that `-n 1` agrees with `-I`. */
function* chooseGrouping(process: Process, given: readonly GivenOption<keyof Options>[]): Task<Grouping> {
  let grouping: Grouping = { kind: "size" };
  for (const { key, argument } of given) {
    let next: Exclude<Grouping, { kind: "size" }>;
    if (key === "replace" || key === "oldReplace") next = { kind: "replace", marker: argument ?? "{}" };
    else if (key === "lines" || key === "oldLines") next = { kind: "lines", count: Number(argument ?? 1) };
    else if (key === "arguments") next = { kind: "arguments", count: Number(argument) };
    else continue;
    if (grouping.kind === "replace" && next.kind === "arguments" && next.count === 1) continue;
    if (grouping.kind !== "size" && grouping.kind !== next.kind) {
      const previous = groupingNames[grouping.kind];
      const current = key === "oldLines" ? "--max-lines/-l" : groupingSpellings[next.kind];
      const outcome = `are mutually exclusive, ignoring previous ${previous} value`;
      yield* warn(process, `warning: options ${previous} and ${current} ${outcome}`);
    }
    grouping = next;
  }
  return grouping;
}

function* openItems(process: Process, file: string): Task<Reader> {
  const stream = yield* attempt(process.files.open(file));
  if (stream instanceof SystemError) throw new Failure(`Cannot open input file ${quote(file)}: ${stream.message}`);
  return stream;
}

function showLimits(process: Process, maxBytes: number): Task<void> {
  return process.stderr.write(
    `Maximum length of command we could actually use: ${mostBytes}\n` +
      `Size of command buffer we are actually using: ${maxBytes}\n` +
      `Maximum parallelism (--max-procs must be no greater): ${process.budget.limits.maxProcesses}\n`,
  );
}

const nulWarning =
  "WARNING: a NUL character occurred in the input.  It cannot be passed through in the argument list.  " +
  "Did you mean to use the --null option?";

function* feed(process: Process, reader: Reader, lines: CommandLines, values: Options, grouping: Grouping): Task<void> {
  const delimiter = values.null ? "\0" : values.delimiter;
  const end = values.end || values.oldEnd || undefined;
  if (delimiter !== undefined && end !== undefined) {
    yield* warn(process, "warning: the -E option has no effect if -0 or -d is used.\n");
  }
  const splitter: Splitter =
    delimiter === undefined
      ? new QuotingSplitter(process.budget, grouping.kind === "replace")
      : literalSplitter(delimiter);
  const source = new LineReader(process, reader, splitter.delimiter);
  let warned = delimiter !== undefined;
  for (let more = true; more; ) {
    const piece = yield* source.text();
    more = piece !== undefined;
    for (const item of piece === undefined ? splitter.finish() : splitter.split(piece)) {
      if (item instanceof Failure) {
        yield* lines.flushBeforeFailure();
        throw item;
      }
      if (item.text === end && delimiter === undefined) return;
      if (process.budget.tick(4)) yield turn;
      const nul = item.text.indexOf("\0");
      if (nul >= 0 && !warned) yield* warn(process, nulWarning);
      warned ||= nul >= 0;
      yield* lines.add(nul < 0 ? item : { ...item, text: item.text.slice(0, nul) });
    }
  }
}
