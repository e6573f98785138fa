import { type Budget, byteLength, decode, encode, type Process, type Task } from "@x/kernel";
import { compileRegex, type Regex } from "@x/pattern";
import {
  defineUtility,
  eachInput,
  Failure,
  flag,
  formatInteger,
  integer,
  type Option,
  type OptionValues,
  parsed,
  parseInteger,
  quote,
  text,
  UsageFailure,
} from "@x/utility";
import { newline, space } from "./ascii.ts";
import { ByteBuilder } from "./byte-builder.ts";
import { Lines, type Span } from "./lines.ts";

/** Which lines get a number: all, those with text, none, or those that match. */
type Style = "a" | "t" | "n" | Regex;

function style(letter: string, section: string, initial: Style): Option<Style> {
  const parse = (argument: string): Style => {
    const kind = argument[0];
    if (kind === "a" || kind === "t" || kind === "n") return kind;
    if (kind !== "p") throw new UsageFailure(`invalid ${section} numbering style: ${quote(argument)}`);
    return compileRegex(argument.slice(1), { dialect: "basic" });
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
    return eachInput(process, operands, (input) => copyNumbered(process, new Lines(process, input, newline), numberer));
  },
});

function* copyNumbered({ stdout }: Process, lines: Lines, numberer: Numberer): Task<void> {
  const { output } = numberer;
  while (yield* lines.refill()) {
    try {
      while (lines.step()) {
        numberer.render(lines);
        if (output.isFull) yield* stdout.write(output.take());
      }
    } catch (error) {
      if (error instanceof Failure) yield* stdout.write(output.take());
      throw error;
    }
    yield* stdout.write(output.take());
  }
}

function textOf({ bytes, start, end }: Span): string {
  return decode(bytes.subarray(start, end));
}

class Numberer {
  readonly output = new ByteBuilder();
  readonly #options: OptionValues<typeof nlOptions>;
  readonly #budget: Budget;
  /** The lines that start sections, with the style of each. */
  readonly #sections: ReadonlyMap<string, Style>;
  readonly #marker: Uint8Array;
  readonly #separator: Uint8Array;
  readonly #increment: number | bigint;
  #style: Style;
  /** A number while that is exact, since printing a bigint is slow. */
  #next: number | bigint;
  #blanks = 0;

  constructor(options: OptionValues<typeof nlOptions>, budget: Budget) {
    const { footer, body, header } = options;
    this.#options = options;
    this.#budget = budget;
    const marker = byteLength(options.marker) === 1 ? `${options.marker}:` : options.marker;
    this.#marker = encode(marker);
    this.#sections = new Map([footer, body, header].map((style, index) => [marker.repeat(index + 1), style]));
    this.#separator = encode(options.separator);
    this.#style = body;
    this.#next = narrow(options.start);
    this.#increment = narrow(options.increment);
  }

  render(line: Lines): void {
    const { output } = this;
    const { block, bytes, start, end } = line;
    const mayBeMarker = end > start && bytes[start] === this.#marker[0] && end - start <= 3 * this.#marker.length;
    const section = mayBeMarker ? this.#sections.get(textOf(line)) : undefined;
    if (section) {
      this.#style = section;
      if (!this.#options.keepCounting) this.#next = narrow(this.#options.start);
    } else if (this.#counts(line)) this.#printNumber();
    else output.repeat(space, this.#options.width + this.#separator.length);
    output.copy(block, section ? end : start, end + 1);
  }

  #counts(line: Span): boolean {
    const style = this.#style;
    const isEmpty = line.start === line.end;
    if (typeof style !== "string") return style.test(textOf(line), this.#budget);
    if (style !== "a") return style === "t" && !isEmpty;
    if (isEmpty && ++this.#blanks < this.#options.blanksPerNumber) return false;
    this.#blanks = 0;
    return true;
  }

  #printNumber(): void {
    const { format = "rn", width } = this.#options;
    const number = this.#next;
    const increment = this.#increment;
    if (typeof number === "bigint" && !fits(number)) throw new Failure("line number overflow");
    const isSmall = typeof number === "number" && typeof increment === "number" && Math.abs(number) < 2 ** 52;
    this.#next = isSmall ? number + increment : BigInt(number) + BigInt(increment);
    if (format === "rn" && typeof number === "number" && number >= 0) this.output.appendNumber(number, width);
    else {
      const flags = { ln: "-", rn: "", rz: "0" }[format];
      this.output.appendAscii(formatInteger(number, { flags, width, precision: undefined, letter: "d" }));
    }
    this.output.append(this.#separator);
  }
}
