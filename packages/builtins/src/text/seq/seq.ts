import { turn } from "@x/kernel";
import { defineUtility, flag, parsed, quote, requireOperands, text, UsageFailure } from "@x/utility";
import { defaultFormat, type Format, type Operand, parseFormat, parseOperand } from "./operands.ts";
import { countExactly, countUp, type Sequence, stepFloats } from "./sequences.ts";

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
    const exact = exactSequence([first, step, last], format, separator, given === undefined);

    let printed = false;
    for (const piece of exact ?? stepFloats([first.value, step.value, last.value], format, separator)) {
      printed = true;
      yield* process.stdout.write(piece);
      if (process.budget.tick(16 + (piece.length >> 4))) yield turn;
    }
    if (printed) yield* process.stdout.write("\n");
    return 0;
  },
});

const largestStep = 1e9;
/** Fewer than a double holds. */
const mostDigits = 14;

/** An operand in units of its `places`th decimal, if it is written plainly. */
function unitsOf({ text }: Operand, places: number): bigint | undefined {
  const [, whole, fraction = ""] = /^(?!-0*\.?0*$)(-?\d+)(?:\.(\d*))?$/.exec(text) ?? [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(places, "0"));
}

/** The quick ways, for a sequence that is not empty and in which no error of rounding could show. */
function exactSequence(
  operands: readonly Operand[],
  format: Format,
  separator: string,
  isUsual: boolean,
): Sequence | undefined {
  const places = Math.max(...operands.map(({ precision = 0 }) => precision));
  if (places > mostDigits) return undefined;
  const [first, step, last] = operands.map((operand) => unitsOf(operand, places));
  const endless = operands[2]!.text === "inf";
  if (first === undefined || step === undefined || (last === undefined && !endless)) return undefined;
  if (last !== undefined && (step > 0 ? first > last : first < last)) return undefined;
  const count = last === undefined ? Number.POSITIVE_INFINITY : Number((last - first) / step) + 1;
  const { letter, width, precision = 6, flags } = format.conversion;
  const counting = { first, step: Number(step), count };
  if (isUsual && places === 0 && first >= 0 && step > 0 && step <= largestStep)
    return countUp(counting, width, separator);
  const largest = Math.max(...[first, step, last].map((value) => Math.abs(Number(value))));
  // `%a` shows the bits of a long double, which are not those of a double.
  if (places === 0)
    return largest < 2 ** 52 && !/a/i.test(letter) ? countExactly(counting, 1, format, separator) : undefined;
  // A fraction's error shows in the sign of a zero, in digits past a double's, and as a last term that is left out.
  const showsAll = letter === "f" && precision >= places && largest * 10 ** (precision - places) < 10 ** mostDigits;
  const isSafe = showsAll && first >= 0 && (step > 0 || last! > 0) && !flags.includes("-");
  return isSafe ? countExactly(counting, 10 ** places, format, separator) : undefined;
}
