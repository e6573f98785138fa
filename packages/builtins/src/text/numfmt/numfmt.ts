import { done, type Process, type Task, turn } from "@x/kernel";
import { defineUtility, eachField, eachInput, Failure, LineReader, warn } from "@x/utility";
import { type NumfmtOptions, numfmtOptions } from "./options.ts";
import { formatQuantity, InvalidNumber, parseQuantity } from "./quantities.ts";

export const numfmt = defineUtility({
  name: "numfmt",
  summary: "convert numbers to or from forms such as 1.5K",
  usage: "[OPTION]... [NUMBER]...",
  options: numfmtOptions,
  *run(process, options, operands) {
    const { format, grouping, padding = 0, to } = options;
    if (grouping && format) throw new Failure("--grouping cannot be combined with --format");
    if (grouping && to !== "none") throw new Failure("grouping cannot be combined with --to");
    const widths = [padding, format?.padding, format?.zeros, format?.precision];
    process.budget.require("maxStringSize", Math.max(...widths.map((width = 0) => Math.abs(width))));
    const ending = options.zeroTerminated ? "\0" : "\n";
    let valid = true;
    for (const operand of operands) valid = (yield* convertLine(process, operand, ending, options)) && valid;
    if (operands.length === 0) {
      let headers = options.header;
      const status = yield* eachInput(process, [], function* (input) {
        const reader = new LineReader(process, input, ending);
        for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
          const end = reader.unterminated ? "" : ending;
          for (const line of lines) {
            if (headers-- > 0) yield* process.stdout.write(line + end);
            else valid = (yield* convertLine(process, line, end, options)) && valid;
          }
        }
      });
      if (status !== 0) return status;
    }
    return valid || options.invalid !== "fail" ? 0 : 2;
  },
});

/** Returns whether all its numbers were valid. */
function* convertLine(process: Process, line: string, ending: string, options: NumfmtOptions): Task<boolean> {
  const { delimiter, fields, invalid } = options;
  let valid = true;
  let index = 0;
  const isOneField = delimiter === undefined && !/[ \t\n]/.test(line);
  for (const text of isOneField ? [line] : eachField(line, delimiter ?? /(?<=[^ \t\n])[ \t\n]/g)) {
    if (index > 0) yield* process.stdout.write(delimiter ?? " ");
    let converted = text;
    try {
      if (fields.some(({ first, last }) => first <= index + 1 && index < last))
        converted = convert(text, index, options);
    } catch (error) {
      if (!(error instanceof InvalidNumber) || invalid === "abort") throw error;
      if (invalid !== "ignore") yield* warn(process, error.message);
      valid = false;
    }
    const writing = process.stdout.write(converted);
    if (writing !== done) yield* writing;
    if (process.budget.tick(8)) yield turn;
    index++;
  }
  const writing = process.stdout.write(ending);
  if (writing !== done) yield* writing;
  return valid;
}

function convert(field: string, index: number, options: NumfmtOptions): string {
  const { format, suffix } = options;
  const padded =
    suffix && field.length > suffix.length && field.endsWith(suffix) ? field.slice(0, -suffix.length) : field;
  const text = padded[0] === " " || padded[0] === "\t" ? padded.replace(/^[ \t]+/, "") : padded;
  const { numerator, denominator, decimals } = parseQuantity(text, options.from);
  const quantity = { numerator: numerator * options.fromUnit, denominator: denominator * options.toUnit, decimals };
  const { number, unit } = formatQuantity(quantity, options.to, options.rounding, format?.precision);
  const zeros = (format?.zeros ?? 0) - number.length;
  const result = (zeros > 0 ? number.replace(/\d/, `${"0".repeat(zeros)}$&`) : number) + unit + suffix;
  const keepsWidth = options.delimiter === undefined && (text !== padded || index > 0);
  const width = format?.padding ?? options.padding ?? (keepsWidth ? padded.length : 0);
  return (format?.before ?? "") + (width < 0 ? result.padEnd(-width) : result.padStart(width)) + (format?.after ?? "");
}
