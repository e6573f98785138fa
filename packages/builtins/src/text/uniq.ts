import { isLong, type Process, type Task, turn, type Writer } from "@x/kernel";
import {
  choice,
  defineUtility,
  Failure,
  flag,
  type Input,
  type Option,
  openInput,
  orFail,
  parsed,
  parseInteger,
  quoteName,
  quoteNameIfNeeded,
  ReadError,
  requireOperands,
  UsageFailure,
} from "@x/utility";
import { isBlank, space, toUpper } from "./ascii.ts";
import { ByteBuilder } from "./byte-builder.ts";
import { delimiterOf, Lines, type Span, zeroTerminated } from "./lines.ts";

function amount(spelling: string, help: string, what: string): Option<number | undefined> {
  return parsed(spelling, help, (argument) => {
    const value = parseInteger(argument);
    if (value === undefined || value < 0) throw new Failure(`${argument}: invalid number of ${what}`);
    return value;
  });
}

export const uniq = defineUtility({
  name: "uniq",
  summary: "merge or report neighbouring lines that are equal",
  usage: "[OPTION]... [INPUT [OUTPUT]]",
  options: {
    count: flag("-c, --count", "put before each line how often it occurs"),
    repeated: flag("-d, --repeated", "print only repeated lines, once each"),
    allRepeated: choice(
      "-D, --all-repeated[=METHOD]",
      "print all repeated lines; METHOD is none, prepend or separate",
      ["none", "prepend", "separate"],
      { implied: "none" },
    ),
    fields: amount("-f, --skip-fields=N", "leave the first N fields out of the comparison", "fields to skip"),
    group: choice(
      "--group[=METHOD]",
      "print all lines, with empty ones around groups; METHOD is separate, prepend, append or both",
      ["prepend", "append", "separate", "both"],
      { implied: "separate" },
    ),
    ignoreCase: flag("-i, --ignore-case", "take upper and lower case as equal"),
    skip: amount("-s, --skip-chars=N", "leave the first N bytes out of the comparison", "bytes to skip"),
    unique: flag("-u, --unique", "print only lines that are not repeated"),
    zeroTerminated,
    width: amount("-w, --check-chars=N", "compare at most N bytes", "bytes to compare"),
    oldFields: amount("-NUM", "", "fields to skip"),
  },
  *run(process, options, given) {
    const { count, repeated, allRepeated, unique, group } = options;
    const oldSkip = process.argv.includes("--") ? undefined : given.findLast((operand) => /^\+\d+$/.test(operand));
    const operands = given.filter((operand) => operand !== oldSkip);
    requireOperands(operands, 0, 2);
    if (group && (count || repeated || allRepeated || unique)) {
      throw new UsageFailure("--group is mutually exclusive with -c/-d/-D/-u");
    }
    if (count && allRepeated) throw new UsageFailure("printing all duplicated lines and repeat counts is meaningless");
    const grouper = new Grouper({
      ...options,
      fields: options.fields ?? options.oldFields ?? 0,
      skip: options.skip ?? Number(oldSkip ?? 0),
      delimiter: delimiterOf(options),
      singles: !repeated && !allRepeated,
      repeats: !unique,
      all: Boolean(allRepeated ?? group),
      gaps: allRepeated ?? group ?? "none",
    });
    const [source = "-", target = "-"] = operands;
    const input = yield* orFail(quoteNameIfNeeded(source), openInput(process, source));
    const output =
      target === "-" ? process.stdout : yield* orFail(quoteNameIfNeeded(target), process.files.open(target, "write"));
    yield* filter(process, input, output, grouper);
    return 0;
  },
});

function* filter(process: Process, input: Input, output: Writer, grouper: Grouper): Task<void> {
  const lines = new Lines(process, input, grouper.settings.delimiter);
  try {
    while (yield* lines.refill()) {
      if (isLong(lines.bytes)) yield* grouper.addLongLine(lines);
      yield* output.write(grouper.add(lines));
    }
  } catch (error) {
    throw error instanceof ReadError ? new Failure(`error reading ${quoteName(input.name)}`) : error;
  }
  yield* output.write(grouper.finish());
}

interface Settings {
  readonly delimiter: number;
  readonly fields: number;
  readonly skip: number;
  readonly width: number | undefined;
  readonly ignoreCase: boolean;
  readonly count: boolean;
  /** Whether to print a line that has no equal. */
  readonly singles: boolean;
  /** Whether to print one line for a group of several. */
  readonly repeats: boolean;
  /** Whether to print the group's other lines too. */
  readonly all: boolean;
  readonly gaps: "none" | "prepend" | "append" | "separate" | "both";
}

interface Line extends Span {
  keyStart: number;
  keyEnd: number;
}

class Grouper {
  readonly settings: Settings;
  readonly #output = new ByteBuilder();
  /** Whether a line can be printed before its group has ended. */
  readonly #eager: boolean;
  #held: Line | undefined;
  #size = 0;
  #printedGroup = false;

  constructor(settings: Settings) {
    this.settings = settings;
    this.#eager = settings.singles && settings.repeats && !settings.count;
  }

  add(lines: Lines): Uint8Array {
    while (lines.step()) {
      const line = this.#measure(lines);
      this.#accept(line, this.#repeatsHeld(line));
    }
    return this.#output.take();
  }

  /** Adds a block's first line, with a turn for each pass over it. */
  *addLongLine(lines: Lines): Task<void> {
    lines.step();
    yield turn;
    const line = this.#measure(lines);
    yield turn;
    const isRepeat = this.#repeatsHeld(line);
    yield turn;
    this.#accept(line, isRepeat);
    yield turn;
  }

  finish(): Uint8Array {
    const { gaps, delimiter } = this.settings;
    this.#endGroup();
    if (this.#printedGroup && (gaps === "append" || gaps === "both")) this.#output.push(delimiter);
    return this.#output.take();
  }

  #repeatsHeld(line: Line): boolean {
    return this.#held !== undefined && this.#equal(this.#held, line);
  }

  #accept(line: Line, isRepeat: boolean): void {
    if (!isRepeat) this.#beginGroup(line);
    else if (!this.settings.all) this.#size++;
    else {
      if (++this.#size === 2 && !this.#eager) this.#printGap();
      this.#print(this.#eager ? line : this.#held!);
      this.#held = line;
    }
  }

  #beginGroup(line: Line): void {
    this.#endGroup();
    this.#held = line;
    this.#size = 1;
    if (!this.#eager) return;
    this.#printGap();
    this.#print(line);
  }

  #endGroup(): void {
    const { singles, repeats, count } = this.settings;
    if (!this.#held || this.#eager || !(this.#size > 1 ? repeats : singles)) return;
    if (count) {
      this.#output.appendNumber(this.#size, 7);
      this.#output.push(space);
    }
    this.#print(this.#held);
  }

  #printGap(): void {
    const { gaps, delimiter } = this.settings;
    if (gaps === "prepend" || gaps === "both" || (gaps !== "none" && this.#printedGroup)) this.#output.push(delimiter);
    this.#printedGroup = true;
  }

  #print({ bytes, start, end }: Line): void {
    this.#output.append(bytes, start, end + 1);
  }

  #measure({ bytes, start, end }: Span): Line {
    const { fields, skip, width = end } = this.settings;
    let at = start;
    for (let field = 0; field < fields && at < end; field++) {
      while (at < end && isBlank(bytes[at]!)) at++;
      while (at < end && !isBlank(bytes[at]!)) at++;
    }
    const keyStart = Math.min(end, at + skip);
    return { bytes, start, end, keyStart, keyEnd: Math.min(end, keyStart + width) };
  }

  #equal(left: Line, right: Line): boolean {
    if (left.keyEnd - left.keyStart !== right.keyEnd - right.keyStart) return false;
    for (let a = left.keyStart, b = right.keyStart; a < left.keyEnd; a++, b++) {
      const one = left.bytes[a]!;
      const other = right.bytes[b]!;
      if (one !== other && !(this.settings.ignoreCase && toUpper(one) === toUpper(other))) return false;
    }
    return true;
  }
}
