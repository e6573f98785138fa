import { attempt, type Process, type Stat, SystemError, type Task } from "@x/kernel";
import { copyBytes, defineUtility, eachInput, flag, type Input, quoteNameIfNeeded, warn } from "@x/utility";
import { carriageReturn, newline, space, tab } from "./ascii.ts";
import { Block } from "./block.ts";
import { ByteBuilder } from "./byte-builder.ts";

export const cat = defineUtility({
  name: "cat",
  summary: "print files one after another",
  usage: "[OPTION]... [FILE]...",
  options: {
    all: flag("-A, --show-all", "the same as -vET"),
    numberNonblank: flag("-b, --number-nonblank", "number the lines that are not empty; overrides -n"),
    visibleEnds: flag("-e", "the same as -vE"),
    ends: flag("-E, --show-ends", "show $ at the end of each line"),
    number: flag("-n, --number", "number all lines"),
    squeeze: flag("-s, --squeeze-blank", "print one empty line for each run of them"),
    visibleTabs: flag("-t", "the same as -vT"),
    tabs: flag("-T, --show-tabs", "show tabs as ^I"),
    unbuffered: flag("-u", "has no effect: output is never held back while waiting"),
    nonprinting: flag("-v, --show-nonprinting", "use ^ and M- notation, except for newlines and tabs"),
  },
  *run(process, options, operands) {
    const style: Style = {
      numbers: options.numberNonblank ? "nonblank" : options.number ? "all" : undefined,
      squeeze: options.squeeze,
      ends: options.all || options.visibleEnds || options.ends,
      tabs: options.all || options.visibleTabs || options.tabs,
      nonprinting: options.all || options.visibleEnds || options.visibleTabs || options.nonprinting,
    };
    const isPlain = !(style.numbers || style.squeeze || style.ends || style.tabs || style.nonprinting);
    const decorator = isPlain ? undefined : new Decorator(style);
    const output = yield* attempt(process.descriptors.require(1).stat());
    const outputFile = output instanceof SystemError || output.type !== "file" ? undefined : output;
    const status = yield* eachInput(process, operands, (input) => copyInput(process, input, decorator, outputFile));
    if (decorator?.heldReturn) yield* process.stdout.write("\r");
    return status;
  },
});

function* copyInput(
  process: Process,
  input: Input,
  decorator: Decorator | undefined,
  outputFile: Stat | undefined,
): Task<number> {
  const isFile = input.stream.path !== undefined;
  if (outputFile && isFile && (yield* wouldChase(input, outputFile))) {
    yield* warn(process, `${quoteNameIfNeeded(input.name)}: input file is output file`);
    return 1;
  }
  yield* decorator ? decorator.copy(process, input) : copyBytes(input, process.stdout);
  if (outputFile) yield* process.stdout.flush();
  return 0;
}

/** Whether copying would read what it has itself written, for ever. */
function* wouldChase(input: Input, output: Stat): Task<boolean> {
  const { inode, device, size } = yield* input.stat();
  return inode === output.inode && device === output.device && (yield* input.stream.seek(0, "current")) < size;
}

interface Style {
  readonly numbers: "all" | "nonblank" | undefined;
  readonly squeeze: boolean;
  readonly ends: boolean;
  readonly tabs: boolean;
  readonly nonprinting: boolean;
}

const dollar = 0x24;

function caretNotation(byte: number): string {
  if (byte >= 0x80) return `M-${caretNotation(byte - 0x80)}`;
  return byte < 0x20 || byte === 0x7f ? `^${String.fromCharCode(byte ^ 0x40)}` : String.fromCharCode(byte);
}

/** Lines and their numbers run on from one file into the next. */
class Decorator {
  /** Under `-E` a carriage return shows as `^M` only before a newline, so it waits for the next byte. */
  heldReturn = false;
  readonly #style: Style;
  readonly #output = new ByteBuilder();
  #lineNumber = 0;
  #atLineStart = true;
  #afterEmptyLine = false;

  constructor(style: Style) {
    this.#style = style;
  }

  *copy(process: Process, input: Input): Task<void> {
    for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
      this.#decorate(chunk);
      yield* process.stdout.write(this.#output.take());
    }
  }

  #decorate(chunk: Uint8Array): void {
    const { nonprinting, ends, tabs } = this.#style;
    const block = new Block(chunk);
    const output = this.#output;
    for (let at = 0; at < chunk.length; at++) {
      if (this.#atLineStart && !this.#beginLine(chunk[at] === newline)) continue;
      if (this.heldReturn) output.appendAscii(chunk[at] === newline ? "^M" : "\r");
      this.heldReturn = false;
      const start = at;
      at = nonprinting ? block.findInvisible(at) : block.findBelow(space, at);
      output.copy(block, start, at);
      this.#atLineStart = false;
      if (at === chunk.length) return;
      const byte = chunk[at]!;
      if (byte === newline) {
        if (ends) output.push(dollar);
        output.push(newline);
        this.#atLineStart = true;
      } else if (byte === tab ? tabs : nonprinting) output.appendAscii(caretNotation(byte));
      else if (byte === carriageReturn && ends) this.heldReturn = true;
      else output.push(byte);
    }
  }

  /** Numbers the line, or returns false if it is to be left out. */
  #beginLine(empty: boolean): boolean {
    const { squeeze, numbers } = this.#style;
    if (empty && squeeze && this.#afterEmptyLine) return false;
    this.#afterEmptyLine = empty;
    if (numbers === "all" || (numbers === "nonblank" && !empty)) {
      this.#output.appendNumber(++this.#lineNumber, 6);
      this.#output.push(tab);
    }
    return true;
  }
}
