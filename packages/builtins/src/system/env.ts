import { type Environment, type Process, parseSignal, SystemError, signalName, signals, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  type GivenOption,
  list,
  OptionParser,
  type OptionValues,
  orFail,
  quote,
  quoteName,
  text,
  UsageFailure,
  unsupported,
  warn,
} from "@x/utility";
import { splitString } from "./env-split.ts";
import { become, reportLaunchFailure } from "./launch.ts";

const options = {
  empty: flag("-i, --ignore-environment", "start with an empty environment; so does a lone -"),
  zero: flag("-0, --null", "end each variable with NUL, not a newline"),
  unset: list("-u, --unset=NAME", "remove a variable"),
  directory: text("-C, --chdir=DIR", "run the command in DIR"),
  split: text("-S, --split-string=S", "split S into arguments, as a #! line needs"),
  restore: list("--default-signal[=SIG]", "give these signals, or all, their default action"),
  ignore: list("--ignore-signal[=SIG]", "ignore these signals, or all"),
  listSignals: flag("--list-signal-handling", "list the ignored signals on stderr"),
  debug: flag("-v, --debug", "describe each step on stderr"),
  block: unsupported("--block-signal[=SIG]", "use --ignore-signal"),
};

type Options = OptionValues<typeof options>;

export const env = defineUtility({
  name: "env",
  summary: "run a command in a changed environment, or print the environment",
  usage: "[OPTION]... [-] [NAME=VALUE]... [COMMAND [ARG]...]",
  options,
  stopAtOperand: true,
  failureStatus: 125,
  rewrite: expandSplitStrings,
  *run(process, settings, operands, given) {
    const words = operands[0] === "-" ? operands.slice(1) : operands;
    const start = words.findIndex((word) => !word.includes("="));
    const [assignments, argv] = start < 0 ? [words, []] : [words.slice(0, start), words.slice(start)];
    const empty = settings.empty || operands[0] === "-";
    const variables = yield* buildEnvironment(process, { ...settings, empty }, assignments);
    setDispositions(process, given);
    if (argv.length > 0) return yield* runCommand(process, argv, variables, settings);

    if (settings.directory !== undefined) throw new UsageFailure("must specify command with --chdir (-C)");
    for (const [name, value] of variables)
      yield* process.stdout.write(`${name}=${value}${settings.zero ? "\0" : "\n"}`);
    return 0;
  },
});

/** The words of a `-S` string take its place, and may be options themselves. */
function expandSplitStrings(original: readonly string[], process: Process): readonly string[] {
  if (!original.some((word) => /^-.*S|^--s/s.test(word))) return original;
  const parser = new OptionParser(options, { stopAtOperand: true, stopAfter: "split" });
  const settled: string[] = [];
  for (let args = original, depth = 0; ; process.budget.require("maxNesting", ++depth)) {
    const parsed = parser.parse(args);
    if (parsed.options.split === undefined) return [...settled, ...args];
    settled.push(...args.slice(0, args.length - parsed.operands.length));
    args = [...splitString(parsed.options.split, process.env), ...parsed.operands];
    process.budget.require("maxArrayElements", args.length);
  }
}

function* buildEnvironment(process: Process, settings: Options, assignments: readonly string[]): Task<Environment> {
  const variables = new Map(settings.empty ? [] : process.env);
  if (settings.empty && settings.debug) yield* process.stderr.write("cleaning environ\n");
  for (const name of settings.empty ? [] : settings.unset) {
    if (settings.debug) yield* process.stderr.write(`unset:    ${name}\n`);
    if (name === "" || name.includes("=")) throw new Failure(`cannot unset ${quote(name)}: Invalid argument`);
    variables.delete(name);
  }
  for (const assignment of assignments) {
    if (settings.debug) yield* process.stderr.write(`setenv:   ${assignment}\n`);
    const equals = assignment.indexOf("=");
    variables.set(assignment.slice(0, equals), assignment.slice(equals + 1));
  }
  return variables;
}

function catchableSignals(): number[] {
  const all = Array.from({ length: 64 }, (_, index) => index + 1);
  return all.filter((signal) => signalName(signal) && signal !== signals.KILL && signal !== signals.STOP);
}

function setDispositions(process: Process, given: readonly GivenOption[]): void {
  for (const { key, argument } of given) {
    if (key !== "ignore" && key !== "restore") continue;
    for (const signal of argument?.split(",").filter(Boolean).map(requireSignal) ?? catchableSignals()) {
      if (key === "ignore") process.dispositions.set(signal, "ignore");
      else process.dispositions.delete(signal);
    }
  }
}

function requireSignal(name: string): number {
  const signal = parseSignal(name);
  if (!signal) throw new UsageFailure(`${quote(name)}: invalid signal`);
  if (catchableSignals().includes(signal)) return signal;
  throw new Failure(`failed to set signal action for signal ${signal}: Invalid argument`);
}

function* runCommand(
  process: Process,
  argv: readonly string[],
  variables: Environment,
  settings: Options,
): Task<number> {
  const { directory, debug } = settings;
  if (settings.zero) throw new UsageFailure("cannot specify --null (-0) with command");
  for (const signal of settings.listSignals ? catchableSignals() : []) {
    const label = `${signalName(signal)!.padEnd(10)} (${`${signal}`.padStart(2)})`;
    if (process.dispositions.has(signal)) yield* process.stderr.write(`${label}: IGNORE\n`);
  }
  if (directory !== undefined) {
    if (debug) yield* process.stderr.write(`chdir:    ${quoteName(directory)}\n`);
    yield* orFail(`cannot change directory to ${quoteName(directory)}`, process.files.changeDirectory(directory));
  }
  if (debug) {
    const lines = argv.map((word, index) => `   arg[${index}]= ${quote(word)}\n`);
    yield* process.stderr.write(`executing: ${argv[0]}\n${lines.join("")}`);
  }
  const result = yield* become(process, argv, variables);
  if (!(result instanceof SystemError)) return result;
  const status = yield* reportLaunchFailure(process, quote(argv[0]!), result);
  if (status === 127 && /\s/.test(argv[0]!)) yield* warn(process, "use -[v]S to pass options in shebang lines");
  return status;
}
