import { compareText, done, type Task } from "@x/kernel";
import { defineUtility, Failure, flag, list, requireOperands } from "@x/utility";
import { LineSource } from "./line-source.ts";
import { zeroTerminated } from "./lines.ts";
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
    const delimiter = (options.delimiters[0] ?? "\t") || "\0";
    const ending = options.zeroTerminated ? "\0" : "\n";
    const shown = [!options.hideFirst, !options.hideSecond, !options.hideBoth];
    const indents = shown.map((_, column) => delimiter.repeat(shown.slice(0, column).filter(Boolean).length));
    const sources: LineSource[] = [];
    for (const name of operands) sources.push(yield* LineSource.open(process, name, ending));
    const order = new OrderCheck(process, options.checkOrder);
    const lines: (string | undefined)[] = [];
    const earlier: (string | undefined)[] = [];
    const take = (side: number, next: string | undefined): Task<void> => {
      const before = next === undefined ? earlier[side] : lines[side];
      earlier[side] = lines[side];
      lines[side] = next;
      if (before === undefined || !order.minds(side) || compareText(before, next ?? earlier[side]!) <= 0) return done;
      return order.report(side, `file ${side + 1} is not in sorted order`);
    };
    function* takeLater(side: number, reading: Task<string | undefined>): Task<void> {
      yield* take(side, yield* reading);
    }
    const advance = (side: number): Task<void> => {
      const next = sources[side]!.next();
      return typeof next === "object" ? takeLater(side, next) : take(side, next);
    };

    const counts = [0, 0, 0];
    yield* advance(0);
    yield* advance(1);
    while (lines[0] !== undefined || lines[1] !== undefined) {
      const column = columnOf(lines[0], lines[1]);
      counts[column]!++;
      order.sawUnpaired ||= column < 2;
      const writing = shown[column] ? process.stdout.write(indents[column]! + lines[column % 2] + ending) : done;
      if (writing !== done) yield* writing;
      for (let side = 0; side < 2; side++) {
        const reading = column === 1 - side ? done : advance(side);
        if (reading !== done) yield* reading;
      }
    }
    if (options.total) yield* process.stdout.write([...counts, "total"].join(options.delimiters[0] ?? "\t") + ending);
    return order.conclude();
  },
});

function columnOf(first: string | undefined, second: string | undefined): number {
  if (first === undefined) return 1;
  if (second === undefined) return 0;
  if (first === second) return 2;
  return compareText(first, second) < 0 ? 0 : 1;
}
