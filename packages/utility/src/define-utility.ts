import { attempt, type Command, done, type Process, SystemError, type Task } from "@x/kernel";
import { PatternError } from "@x/pattern";
import { Failure, UsageFailure, warn } from "./messages/failure.ts";
import { quote } from "./messages/quote.ts";
import type { OptionTable, OptionValues } from "./options/declare.ts";
import { formatHelp, type Manual } from "./options/help.ts";
import { type GivenOption, OptionParser, type ParsedArguments, type ParseSettings } from "./options/parse.ts";

export interface UtilityDefinition<Table extends OptionTable> extends Manual<Table>, ParseSettings {
  /** What `--version` prints after the name. Scripts look for GNU in it to learn which options they may use. */
  readonly version?: string;
  /** The status for a `Failure` or a failed write; 1 unless set. */
  readonly failureStatus?: number;
  /** The status for a `UsageFailure`; `failureStatus` unless set. */
  readonly usageStatus?: number;
  /** A `UsageFailure` is followed by the first form of usage, as in grep. Its own message may then be empty. */
  readonly repeatsUsage?: boolean;
  /** The pointer to `--help` starts with the name, as in diff. */
  readonly signsAdvice?: boolean;
  /** The status after `--help` or `--version`; 0 unless set. */
  readonly helpStatus?: number;
  /** Every argument is an operand, unless the only one is `--help` or `--version`: for the likes of `echo`. */
  readonly rawArguments?: boolean;
  /** Rewrites the arguments before they are parsed, for old forms such as `tail +5` and `tar xf`. */
  rewrite?(args: readonly string[], process: Process): readonly string[];
  run(
    process: Process,
    options: OptionValues<Table>,
    operands: string[],
    given: readonly GivenOption<keyof Table & string>[],
  ): Task<number>;
}

/** A command whose declarations can be read. */
export interface Utility extends Command {
  readonly summary: string;
  readonly manual: Manual;
}

/** Makes a command that parses its options, answers `--help` and `--version`, and reports a thrown `Failure`. */
export function defineUtility<Table extends OptionTable>(definition: UtilityDefinition<Table>): Utility {
  let parser: OptionParser<Table> | undefined;
  const parse = (process: Process): ParsedArguments<Table> => {
    const args = process.argv.slice(1);
    parser ??= new OptionParser(definition.options, definition);
    const asksAboutUtility = args.length === 1 && (args[0] === "--help" || args[0] === "--version");
    if (definition.rawArguments && !asksAboutUtility) return parser.parse(["--", ...args]);
    return parser.parse(definition.rewrite?.(args, process) ?? args);
  };
  const { name, summary } = definition;
  const flagsOf = (args: readonly string[]): string[] | undefined => {
    parser ??= new OptionParser(definition.options, definition);
    return definition.rawArguments || definition.rewrite ? undefined : parser.flagsOf(args);
  };
  return { name, summary, manual: definition, flagsOf, run: (process) => runUtility(process, definition, parse) };
}

function* runUtility<Table extends OptionTable>(
  process: Process,
  definition: UtilityDefinition<Table>,
  parse: (process: Process) => ParsedArguments<Table>,
): Task<number> {
  const { argv, budget } = process;
  for (let index = 1; index < argv.length; index++) {
    if (argv[index]!.length > budget.limits.maxArgumentSize) return yield* refuseArgument(process);
  }
  try {
    const { options, operands, given, request } = parse(process);
    const status = yield* request
      ? answer(process, definition, request)
      : definition.run(process, options, operands, given);
    const flushing = process.stdout.flush();
    const error = flushing === done ? undefined : yield* attempt(flushing);
    if (error) throw new Failure(`write error: ${error.message}`);
    return status;
  } catch (error) {
    return yield* reportFailure(process, definition, error);
  }
}

/** As Linux refuses to start a program, though it does so at an eighth of the default size. */
function* refuseArgument(process: Process): Task<number> {
  const limit = `maxArgumentSize (${process.budget.limits.maxArgumentSize} characters)`;
  yield* warn(process, `Argument list too long: one argument is past ${limit}; give it in a file or on standard input`);
  return 126;
}

function* answer<Table extends OptionTable>(
  process: Process,
  definition: UtilityDefinition<Table>,
  request: "help" | "version",
): Task<number> {
  const { name, version = "(nacre, compatible with GNU coreutils) 9.1", helpStatus = 0 } = definition;
  yield* process.stdout.write(request === "help" ? formatHelp(definition) : `${name} ${version}\n`);
  return helpStatus;
}

/** Says what went wrong and gives the status. What is no `Failure`, `SystemError` or `PatternError` is thrown on. */
function* reportFailure<Table extends OptionTable>(
  process: Process,
  definition: UtilityDefinition<Table>,
  error: unknown,
): Task<number> {
  const { failureStatus = 1 } = definition;
  if (error instanceof UsageFailure) {
    const usage = definition.repeatsUsage ? `Usage: ${process.name} ${[definition.usage].flat()[0]}\n` : "";
    const advice = `${usage}${definition.signsAdvice ? `${process.name}: ` : ""}Try '${process.name} --help' for more information.`;
    yield* error.message ? warn(process, `${error.message}\n${advice}`) : process.stderr.write(`${advice}\n`);
    return error.status ?? definition.usageStatus ?? failureStatus;
  }
  if (!(error instanceof Failure || error instanceof SystemError || error instanceof PatternError)) throw error;
  yield* warn(process, error.message);
  return error instanceof Failure ? (error.status ?? failureStatus) : failureStatus;
}

/** Throws GNU's message if there are too few operands or too many. */
export function requireOperands(operands: readonly string[], min: number, max = Number.POSITIVE_INFINITY): void {
  if (operands.length > max) throw new UsageFailure(`extra operand ${quote(operands[max]!)}`);
  if (operands.length >= min) return;
  const last = operands.at(-1);
  throw new UsageFailure(last === undefined ? "missing operand" : `missing operand after ${quote(last)}`);
}
