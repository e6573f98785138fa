import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { compileRegex, type Dialect, PatternError, type Regex, type RegexOptions } from "@x/pattern";
import { Failure, type GivenOption, readLines, tryInput, UsageFailure, warn } from "@x/utility";
import type { GrepOptions } from "./options.ts";

interface Origin {
  readonly file: string | undefined;
  readonly line: number;
}

/** Each pattern, with where it was first given. */
export type Patterns = ReadonlyMap<string, Origin>;

/** The lines of a file that an option names. */
export function* readListFile(process: Process, name: string): Task<string[]> {
  const input = yield* tryInput(process, name);
  const lines = input instanceof SystemError ? input : yield* attempt(readLines(process, input));
  if (!(input instanceof SystemError)) yield* input.close();
  if (lines instanceof SystemError) throw new Failure(`${name}: ${lines.message}`);
  return lines;
}

/** Gathers the patterns of `-e` and `-f`, or else takes them from the first operand. */
export function* gatherPatterns(process: Process, given: readonly GivenOption[], operands: string[]): Task<Patterns> {
  const sources = given.filter(({ key }) => key === "patterns" || key === "patternFiles");
  if (sources.length === 0 && operands.length === 0) throw new UsageFailure("");
  if (sources.length === 0) sources.push({ key: "patterns", name: "-e", argument: operands.shift(), position: 0 });
  const patterns = new Map<string, Origin>();
  for (const { key, argument = "" } of sources) {
    const lines = key === "patterns" ? argument.split("\n") : yield* readListFile(process, argument);
    const file = key === "patterns" ? undefined : argument;
    for (let index = 0; index < lines.length; index++) {
      if (!patterns.has(lines[index]!)) patterns.set(lines[index]!, { file, line: index + 1 });
    }
  }
  return patterns;
}

const dialects = ["basic", "extended", "fixed", "perl"] as const;

export function chooseDialect(options: GrepOptions, implied: Dialect | undefined): Dialect {
  const chosen = dialects.filter((each) => options[each] || each === implied);
  if (chosen.length > 1) throw new Failure("conflicting matchers specified");
  return chosen[0] ?? "basic";
}

function tryToCompile(sources: readonly string[], settings: RegexOptions): Regex | PatternError {
  try {
    return compileRegex(sources, settings);
  } catch (error) {
    if (error instanceof PatternError) return error;
    throw error;
  }
}

export function* compilePatterns(process: Process, patterns: Patterns, settings: RegexOptions): Task<Regex> {
  if (settings.dialect === "perl" && patterns.size > 1) {
    throw new Failure("the -P option only supports a single pattern");
  }
  const regex = tryToCompile([...patterns.keys()], settings);
  if (!(regex instanceof PatternError)) {
    for (const warning of regex.warnings) yield* warn(process, `warning: ${warning}`);
    return regex;
  }
  for (const [pattern, { file, line }] of patterns) {
    process.budget.charge(64 + pattern.length);
    const alone = tryToCompile([pattern], settings);
    if (alone instanceof PatternError)
      throw new Failure((file === undefined ? "" : `${file}:${line}: `) + alone.message);
  }
  throw new Failure(regex.message);
}
