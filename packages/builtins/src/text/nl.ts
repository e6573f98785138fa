import { type Budget, byteLength, done, type Process, type Task } from "@x/kernel";
import { compileRegex, PatternError, type Regex } from "@x/pattern";
import {
  defineUtility,
  eachInput,
  Failure,
  flag,
  formatInteger,
  type Input,
  integer,
  LineReader,
  type Option,
  type OptionValues,
  parsed,
  parseInteger,
  quote,
  text,
  UsageFailure,
} from "@x/utility";

/** Which lines get a number: all, those with text, none, or those that match. */
type Style = "a" | "t" | "n" | Regex;

function style(letter: string, section: string, initial: Style): Option<Style> {
  const parse = (argument: string): Style => {
    const kind = argument[0];
    if (kind === "a" || kind === "t" || kind === "n") return kind;
    if (kind !== "p") throw new UsageFailure(`invalid ${section} numbering style: ${quote(argument)}`);
    try {
      return compileRegex(argument.slice(1), { dialect: "basic" });
    } catch (error) {
      throw error instanceof PatternError ? new Failure(error.message) : error;
    }
  };
  const help = `number ${section} lines by STYLE, not '${initial}'`;
  return parsed(`-${letter}, --${section}-numbering=STYLE`, help, parse, { default: initial });
}

function fits(value: bigint): boolean {
  return value === BigInt.asIntN(64, value);
}

function narrow(value: bigint): number | bigint {
  return value === BigInt.asIntN(32, value) ? Number(value) : value;
}

function lineNumber(spelling: string, help: string, what: string): Option<bigint> {
  const parse = (argument: string): bigint => {
    const message = `invalid ${what}: ${quote(argument)}`;
    if (parseInteger(argument) === undefined) throw new Failure(message);
    if (!fits(BigInt(argument))) throw new Failure(`${message}: Value too large for defined data type`);
    return BigInt(argument);
  };
  return parsed(spelling, help, parse, { default: 1n });
}

function parseFormat(argument: string): "ln" | "rn" | "rz" {
  if (argument === "ln" || argument === "rn" || argument === "rz") return argument;
  throw new UsageFailure(`invalid line numbering format: ${quote(argument)}`);
}

const nlOptions = {
  body: style("b", "body", "t"),
  marker: text("-d, --section-delimiter=CC", "CC alone on a line starts a footer; twice, a body; thrice, a header", {
    default: "\\:",
  }),
  footer: style("f", "footer", "n"),
  header: style("h", "header", "n"),
  increment: lineNumber("-i, --line-increment=NUMBER", "add NUMBER for each line", "line number increment"),
  blanksPerNumber: integer("-l, --join-blank-lines=NUMBER", "count NUMBER empty lines as one", {
    default: 1,
    min: 1,
    invalid: "invalid line number of blank lines",
  }),
  format: parsed("-n, --number-format=FORMAT", "ln: to the left; rn: to the right; rz: with zeros", parseFormat),
  keepCounting: flag("-p, --no-renumber", "do not start again at each section"),
  separator: text("-s, --number-separator=STRING", "print STRING after the number, not a tab", { default: "\t" }),
  start: lineNumber("-v, --starting-line-number=NUMBER", "start each section at NUMBER", "starting line number"),
  width: integer("-w, --number-width=NUMBER", "give the number NUMBER columns, not 6", {
    default: 6,
    min: 1,
    max: 2 ** 31 - 1,
    invalid: "invalid line number field width",
  }),
};

export const nl = defineUtility({
  name: "nl",
  summary: "number the lines of files",
  usage: "[OPTION]... [FILE]...",
  options: nlOptions,
  notes: "STYLE is a (all lines), t (lines that are not empty), n (none) or pBRE (lines that match BRE).",
  run(process, options, operands) {
    process.budget.require("maxStringSize", options.width);
    const numberer = new Numberer(options, process.budget);
    return eachInput(process, operands, (input) => copyNumbered(process, input, numberer));
  },
});

function* copyNumbered(process: Process, input: Input, numberer: Numberer): Task<void> {
  const { stdout } = process;
  const reader = new LineReader(process, input);
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    for (let index = 0; index < lines.length; index++) {
      const writing = stdout.write(numberer.render(lines[index]!));
      if (writing !== done) yield* writing;
    }
  }
}

class Numberer {
  readonly #options: OptionValues<typeof nlOptions>;
  readonly #budget: Budget;
  /** The lines that start sections, with the style of each. */
  readonly #sections: ReadonlyMap<string, Style>;
  readonly #marker: string;
  readonly #margin: string;
  readonly #increment: number | bigint;
  #style: Style;
  /** A number while that is exact, since printing a bigint is slow. */
  #next: number | bigint;
  #blanks = 0;

  constructor(options: OptionValues<typeof nlOptions>, budget: Budget) {
    const { footer, body, header } = options;
    this.#options = options;
    this.#budget = budget;
    this.#marker = byteLength(options.marker) === 1 ? `${options.marker}:` : options.marker;
    this.#sections = new Map([footer, body, header].map((style, index) => [this.#marker.repeat(index + 1), style]));
    this.#margin = " ".repeat(options.width + byteLength(options.separator));
    this.#style = body;
    this.#next = narrow(options.start);
    this.#increment = narrow(options.increment);
  }

  render(line: string): string {
    const section = line !== "" && line[0] === this.#marker[0] ? this.#sections.get(line) : undefined;
    if (!section) return `${this.#counts(line) ? this.#takeNumber() : this.#margin}${line}\n`;
    this.#style = section;
    if (!this.#options.keepCounting) this.#next = narrow(this.#options.start);
    return "\n";
  }

  #counts(line: string): boolean {
    const style = this.#style;
    if (typeof style !== "string") return style.test(line, this.#budget);
    if (style !== "a") return style === "t" && line !== "";
    if (line === "" && ++this.#blanks < this.#options.blanksPerNumber) return false;
    this.#blanks = 0;
    return true;
  }

  #takeNumber(): string {
    const { format, width, separator } = this.#options;
    const number = this.#next;
    const increment = this.#increment;
    if (typeof number === "bigint" && !fits(number)) throw new Failure("line number overflow");
    const isSmall = typeof number === "number" && typeof increment === "number" && Math.abs(number) < 2 ** 52;
    this.#next = isSmall ? number + increment : BigInt(number) + BigInt(increment);
    if (format === "rz")
      return formatInteger(BigInt(number), { flags: "0", width, precision: undefined, letter: "d" }) + separator;
    return (format === "ln" ? `${number}`.padEnd(width) : `${number}`.padStart(width)) + separator;
  }
}
