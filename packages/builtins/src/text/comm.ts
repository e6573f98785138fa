import { encode, noBytes, type Process, type Task } from "@x/kernel";
import { defineUtility, Failure, flag, list, requireOperands } from "@x/utility";
import { ByteBuilder } from "./byte-builder.ts";
import { LineSource } from "./line-source.ts";
import { compareSpans, delimiterOf, type Span, zeroTerminated } from "./lines.ts";
import { checkOrder, OrderCheck } from "./order-check.ts";

export const comm = defineUtility({
  name: "comm",
  summary: "compare two sorted files line by line",
  usage: "[OPTION]... FILE1 FILE2",
  options: {
    hideFirst: flag("-1", "leave out the lines that are only in FILE1"),
    hideSecond: flag("-2", "leave out the lines that are only in FILE2"),
    hideBoth: flag("-3", "leave out the lines that are in both"),
    checkOrder,
    delimiters: list("--output-delimiter=TEXT", "part the columns with TEXT"),
    total: flag("--total", "end with the three counts"),
    zeroTerminated,
  },
  *run(process, options, operands) {
    if (new Set(options.delimiters).size > 1) throw new Failure("multiple output delimiters specified");
    requireOperands(operands, 2, 2);
    const gap = options.delimiters[0] ?? "\t";
    const shown = [!options.hideFirst, !options.hideSecond, !options.hideBoth];
    const indents = shown.map((isShown, column) =>
      isShown ? encode((gap || "\0").repeat(shown.slice(0, column).filter(Boolean).length)) : undefined,
    );
    const output = new ByteBuilder();
    const sides: Side[] = [];
    for (const name of operands)
      sides.push(new Side(yield* LineSource.open(process, name, delimiterOf(options), output)));
    const order = new OrderCheck(process, options.checkOrder, output);
    const counts = yield* compare(process, sides, indents, order, output);
    if (options.total) {
      output.append(encode([...counts, "total"].join(gap)));
      output.push(delimiterOf(options));
    }
    return yield* order.conclude();
  },
});

/** A file, with the line before its present one. At its end, those are its last two. */
class Side {
  readonly source: LineSource;
  line: Span = { bytes: noBytes, start: 0, end: 0 };
  before: Span = { bytes: noBytes, start: 0, end: 0 };

  constructor(source: LineSource) {
    this.source = source;
  }

  takeLine(): void {
    const { before: line, source } = this;
    line.bytes = source.bytes;
    line.start = source.start;
    line.end = source.end;
    this.before = this.line;
    this.line = line;
  }
}

/** Prints each line after the indent of its column, if that has one. Returns how many each column had. */
function* compare(
  process: Process,
  sides: readonly Side[],
  indents: readonly (Uint8Array | undefined)[],
  order: OrderCheck,
  output: ByteBuilder,
): Task<number[]> {
  const first = sides[0]!.source;
  const second = sides[1]!.source;
  const counts = [0, 0, 0];
  for (let column = 2; ; ) {
    for (let index = 0; index < 2; index++) {
      if (column === 1 - index) continue;
      const side = sides[index]!;
      if (side.source.step() || (yield* side.source.readOn())) side.takeLine();
      if (order.minds(index) && compareSpans(side.before, side.line) > 0)
        yield* order.report(index, `file ${index + 1} is not in sorted order`);
    }
    if (first.ended && second.ended) return counts;
    const difference = first.ended ? 1 : second.ended ? -1 : compareSpans(first, second);
    column = difference < 0 ? 0 : difference > 0 ? 1 : 2;
    counts[column]!++;
    order.sawUnpaired ||= column < 2;
    const indent = indents[column];
    if (!indent) continue;
    const { block, start, end } = column === 1 ? second : first;
    output.append(indent);
    output.copy(block, start, end + 1);
    if (output.isFull) yield* process.stdout.write(output.take());
  }
}
