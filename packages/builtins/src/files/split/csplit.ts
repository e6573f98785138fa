import { attempt, type Process, SystemError, type Task, turn } from "@x/kernel";
import { compileRegex, PatternError, type Regex } from "@x/pattern";
import {
  defineUtility,
  Failure,
  flag,
  formatInteger,
  integer,
  type OptionValues,
  quote,
  quoteName,
  quoteNameIfNeeded,
  readConversion,
  requireOperands,
  text,
  tryInput,
} from "@x/utility";
import { newline } from "../../text/ascii.ts";
import { LineTable } from "../../text/line-table.ts";

const options = {
  suffixFormat: text("-b, --suffix-format=FORMAT", "make suffixes with this printf format instead of %02d"),
  prefix: text("-f, --prefix=PREFIX", "start names with PREFIX instead of xx", { default: "xx" }),
  keep: flag("-k, --keep-files", "keep the pieces after an error"),
  suppress: flag("--suppress-matched", "leave out the lines that match"),
  digits: integer("-n, --digits=DIGITS", "use this many digits instead of 2", {
    default: 2,
    max: 4096,
    invalid: "invalid number",
  }),
  quiet: flag("-s, -q, --quiet, --silent", "do not print the sizes of the pieces"),
  elideEmpty: flag("-z, --elide-empty-files", "make no empty piece"),
};

type Options = OptionValues<typeof options>;

interface Cut {
  readonly source: string;
  readonly regex?: Regex;
  /** The line's number, or its offset from the line that matches. */
  readonly number: number;
  repeats: number;
}

export const csplit = defineUtility({
  name: "csplit",
  summary: "cut a file into pieces at lines that match",
  usage: "[OPTION]... FILE PATTERN...",
  notes:
    "A PATTERN is a line number, /REGEXP/[OFFSET] to cut there or %REGEXP%[OFFSET] to skip there. {N} or {*} repeats it.",
  options,
  *run(process, values, operands) {
    requireOperands(operands, 2);
    const [path = "", ...patterns] = operands;
    const suffix = suffixFormatter(values.suffixFormat ?? `%0${values.digits}d`);
    const input = yield* tryInput(process, path);
    if (input instanceof SystemError) throw new Failure(`cannot open ${quoteName(path)} for reading: ${input.message}`);
    const cuts = readCuts(patterns);
    yield* new Cutter(process, values, yield* LineTable.read(process, input, newline), suffix).run(cuts);
    return 0;
  },
});

function suffixFormatter(format: string): (index: number) => string {
  const [start, extra] = Array.from(format.matchAll(/%%?/g))
    .filter(([found]) => found === "%")
    .map(({ index }) => index);
  if (start === undefined) throw new Failure("missing % conversion specification in suffix");
  const { flags, width, precision, letter, end } = readConversion(format, start);
  if (letter === "") throw new Failure("missing conversion specifier in suffix");
  if (width === "*" || precision === "*" || !"diuoxX".includes(letter))
    throw new Failure(`invalid conversion specifier in suffix: ${letter}`);
  if (extra !== undefined) throw new Failure("too many % conversion specifications in suffix");
  if (width + (precision ?? 0) > 4096) throw new SystemError("ENAMETOOLONG");
  const [before, after] = [format.slice(0, start), format.slice(end)].map((part) => part.replaceAll("%%", "%"));
  return (index) => `${before}${formatInteger(index, { flags, width, precision, letter })}${after}`;
}

function readCuts(patterns: readonly string[]): Cut[] {
  const cuts: Cut[] = [];
  let lastLine = 0;
  for (const source of patterns) {
    const previous = cuts.at(-1);
    if (source.startsWith("{") && previous) {
      if (!source.endsWith("}")) throw new Failure(`${quote(source)}: '}' is required in repeat count`);
      if (!/^\{(\d+|\*)\}$/.test(source))
        throw new Failure(`${quote(source.slice(0, -1))}}: integer required between '{' and '}'`);
      previous.repeats = source === "{*}" ? Number.POSITIVE_INFINITY : Number(source.slice(1, -1));
    } else if (/^[/%]/.test(source)) cuts.push(readRegexCut(source));
    else {
      const number = Number(source);
      if (!/^\d+$/.test(source)) throw new Failure(`${quote(source)}: invalid pattern`);
      if (number === 0) throw new Failure(`${source}: line number must be greater than zero`);
      if (number < lastLine)
        throw new Failure(`line number ${quote(source)} is smaller than preceding line number, ${lastLine}`);
      lastLine = number;
      cuts.push({ source, number, repeats: 0 });
    }
  }
  return cuts;
}

function readRegexCut(source: string): Cut {
  const end = source.lastIndexOf(source[0]!);
  if (end === 0) throw new Failure(`${source}: closing delimiter '${source[0]}' missing`);
  const offset = source.slice(end + 1);
  if (!/^([-+]?\d+)?$/.test(offset)) throw new Failure(`${quote(source)}: integer expected after delimiter`);
  try {
    return {
      source,
      regex: compileRegex(source.slice(1, end), { dialect: "basic" }),
      number: Number(offset),
      repeats: 0,
    };
  } catch (error) {
    throw error instanceof PatternError
      ? new Failure(`${quote(source)}: invalid regular expression: ${error.message}`)
      : error;
  }
}

class Cutter {
  readonly #process: Process;
  readonly #options: Options;
  readonly #lines: LineTable;
  readonly #suffix: (index: number) => string;
  readonly #made: string[] = [];
  /** The first line that is not yet in a piece, and the first that no pattern has seen. */
  #start = 0;
  #unseen = 0;

  constructor(process: Process, values: Options, lines: LineTable, suffix: (index: number) => string) {
    this.#process = process;
    this.#options = values;
    this.#lines = lines;
    this.#suffix = suffix;
  }

  *run(cuts: readonly Cut[]): Task<void> {
    try {
      for (const cut of cuts) {
        for (let round = 0; round <= cut.repeats; round++) {
          if (!cut.regex) yield* this.#cutAtNumber(cut, round);
          else if (!(yield* this.#cutAtMatch(cut, cut.regex, round))) return;
        }
      }
      yield* this.#writeUpTo(this.#lines.length);
    } catch (error) {
      if (error instanceof Failure && !this.#options.keep)
        for (const name of this.#made) yield* this.#process.files.unlink(name);
      throw error;
    }
  }

  *#cutAtNumber({ source, number }: Cut, round: number): Task<void> {
    const { length } = this.#lines;
    const { suppress } = this.#options;
    const end = Math.max(this.#start, number * (round + 1) - 1);
    yield* this.#writeUpTo(end);
    if (end >= length + Number(suppress))
      throw new Failure(`${quote(source)}: line number out of range${repetition(round)}`);
    if (suppress) this.#start++;
  }

  /** Tells whether there is more to do. */
  *#cutAtMatch({ source, number, repeats }: Cut, regex: Regex, round: number): Task<boolean> {
    const lines = this.#lines;
    const { budget } = this.#process;
    const skips = source.startsWith("%");
    let index = Math.max(this.#start, this.#unseen);
    for (; index < lines.length && !regex.test(lines.textOf(index), budget); index++) if (budget.tick()) yield turn;
    const found = index < lines.length;
    const end = found ? index + number : index;
    const inRange = end >= this.#start && end <= lines.length;
    if (skips) this.#start = end;
    else yield* this.#writeUpTo(Math.max(end, this.#start));
    if (!found && !Number.isFinite(repeats)) return false;
    if (!found) throw new Failure(`${quote(source)}: match not found${repetition(round)}`);
    if (!inRange) throw new Failure(`${quote(source)}: line number out of range`);
    this.#unseen = Math.max(index, end) + 1;
    if (this.#options.suppress) this.#start++;
    return true;
  }

  *#writeUpTo(end: number): Task<void> {
    const { files, stdout, budget } = this.#process;
    const content = this.#lines.slice(this.#start, end);
    this.#start = end;
    if (budget.tick(4 + (content.length >> 6))) yield turn;
    if (content.length === 0 && this.#options.elideEmpty) return;
    const name = this.#options.prefix + this.#suffix(this.#made.length);
    const error = yield* attempt(files.writeFile(name, content));
    if (error) throw new Failure(`${quoteNameIfNeeded(name)}: ${error.message}`);
    this.#made.push(name);
    if (!this.#options.quiet) yield* stdout.write(`${content.length}\n`);
  }
}

function repetition(round: number): string {
  return round > 0 ? ` on repetition ${round}` : "";
}
