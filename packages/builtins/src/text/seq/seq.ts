import { turn } from "@x/kernel";
import { defineUtility, flag, parsed, quote, requireOperands, text, UsageFailure } from "@x/utility";
import { defaultFormat, type Format, type Operand, parseFormat, parseOperand } from "./operands.ts";
import { countIntegers, countUp, type Sequence, stepFloats } from "./sequences.ts";

export const seq = defineUtility({
  name: "seq",
  summary: "print a sequence of numbers",
  usage: ["[OPTION]... LAST", "[OPTION]... FIRST LAST", "[OPTION]... FIRST INCREMENT LAST"],
  stopAtOperand: true,
  isOperand: (argument) => /^-[\d.]/.test(argument),
  options: {
    format: parsed("-f, --format=FORMAT", "print each number with printf's floating-point FORMAT", parseFormat),
    separator: text("-s, --separator=STRING", "print STRING between numbers, not a newline", { default: "\n" }),
    equalWidth: flag("-w, --equal-width", "pad with zeros to an equal width"),
  },
  *run(process, { format: given, separator, equalWidth }, operands) {
    requireOperands(operands, 1, 3);
    if (given && equalWidth) {
      throw new UsageFailure("format string may not be specified when printing equal width strings");
    }
    const first = parseOperand(operands.length > 1 ? operands[0]! : "1");
    const step = parseOperand(operands.length > 2 ? operands[1]! : "1");
    if ("mantissa" in step.value && step.value.mantissa === 0n) {
      throw new UsageFailure(`invalid Zero increment value: ${quote(step.text)}`);
    }
    const last = parseOperand(operands.at(-1)!);
    const format = given ?? defaultFormat(first, step, last, equalWidth);
    const { width, precision = 0 } = format.conversion;
    process.budget.require("maxStringSize", width + precision);
    const integers = integerSequence([first, step, last], width, separator, given ? format : undefined);

    let printed = false;
    for (const piece of integers ?? stepFloats([first.value, step.value, last.value], format, separator)) {
      printed = true;
      yield* process.stdout.write(piece);
      if (process.budget.tick(16 + (piece.length >> 4))) yield turn;
    }
    if (printed) yield* process.stdout.write("\n");
    return 0;
  },
});

const largestStep = 1e9;

/** The quick ways, where the operands are plain integers and the sequence is not empty. */
function integerSequence(
  operands: readonly Operand[],
  width: number,
  separator: string,
  format: Format | undefined,
): Sequence | undefined {
  const [first, step, last] = operands.map(({ text }) => (/^(\d+|-[1-9]\d*)$/.test(text) ? BigInt(text) : undefined));
  const endless = operands[2]!.text === "inf";
  if (first === undefined || step === undefined || (last === undefined && !endless)) return undefined;
  if (last !== undefined && (step > 0 ? first > last : first < last)) return undefined;
  const count = last === undefined ? Number.POSITIVE_INFINITY : Number((last - first) / step) + 1;
  const counting = { first, step: Number(step), count, width };
  if (!format && first >= 0 && step > 0 && step <= largestStep) return countUp(counting, separator);
  const small = [first, step, last].every((value) => Math.abs(Number(value)) < 2 ** 52);
  // `%a` shows the bits of a long double, which are not those of a double.
  return small && !/a/i.test(format?.conversion.letter ?? "") ? countIntegers(counting, separator, format) : undefined;
}
