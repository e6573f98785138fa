import { byteLength, compareText, type Process } from "@x/kernel";
import { flag, warn } from "@x/utility";
import { parseNumber, toText, type Value } from "../expressions/values.ts";
import { selectColumns } from "../selection.ts";
import { Moments, quantile } from "../statistics.ts";
import { defineSubcommand, selectOption } from "../subcommand.ts";
import { Tally } from "../tally.ts";

/** The statistics that need memory in proportion to the input. */
interface Extras {
  readonly quartiles: boolean;
  readonly cardinality: boolean;
}

const typeNames = ["string", "float", "int", "empty"] as const;

class ColumnSummary {
  readonly #process: Process;
  readonly #extras: Extras;
  readonly #types = new Set<(typeof typeNames)[number]>();
  readonly #moments = new Moments();
  readonly #lengths = new Moments();
  readonly #numbers: number[] = [];
  readonly #tally: Tally;
  #empty = 0;
  #firstText: { readonly cell: string; readonly row: number } | undefined;
  #first: string | undefined;
  #last: string | undefined;

  constructor(process: Process, extras: Extras) {
    this.#process = process;
    this.#extras = extras;
    this.#tally = new Tally(process);
  }

  add(cell: string, index: number): void {
    const number = parseNumber(cell);
    this.#types.add(cell === "" ? "empty" : number === undefined ? "string" : /[.eE]/.test(cell) ? "float" : "int");
    if (cell === "") {
      this.#empty++;
      return;
    }
    this.#lengths.add(byteLength(cell));
    if (this.#first === undefined || compareText(cell, this.#first) < 0) this.#first = cell;
    if (this.#last === undefined || compareText(cell, this.#last) > 0) this.#last = cell;
    if (this.#extras.cardinality) this.#tally.add(cell);
    if (number === undefined) {
      this.#firstText ??= { cell, row: index + 1 };
      return;
    }
    this.#moments.add(number);
    if (!this.#extras.quartiles) return;
    this.#process.hold(8);
    this.#numbers.push(number);
  }

  /** Why a column that has numbers gets no figures for them. */
  get objection(): string | undefined {
    if (!this.#firstText || this.#moments.count === 0) return undefined;
    const { cell, row } = this.#firstText;
    const others = this.#lengths.count - this.#moments.count;
    return `${others} of its ${this.#lengths.count} cells are not numbers, such as ${JSON.stringify(cell.slice(0, 40))} in row ${row}`;
  }

  /** A column with any text in it has no sum, since that would leave cells out. */
  report(): Record<string, Value> {
    const moments = this.#moments;
    const lengths = this.#lengths;
    const types = typeNames.filter((type) => this.#types.has(type));
    const ifNumeric = (number: number): Value => (moments.count > 0 && !this.#firstText ? number : null);
    const quartile = (fraction: number): Value => ifNumeric(quantile(this.#numbers, fraction));
    const ranked = this.#tally.ranked();
    const [mode = null, modeCount] = ranked[0] ?? [];
    return {
      count: lengths.count,
      count_empty: this.#empty,
      type: types[0] === "string" && moments.count > 0 ? "mixed" : (types[0] ?? "empty"),
      types,
      sum: this.#firstText ? null : moments.sum.value,
      mean: ifNumeric(moments.mean),
      ...(this.#extras.quartiles && { q1: quartile(0.25), median: quartile(0.5), q3: quartile(0.75) }),
      variance: ifNumeric(moments.variance),
      stddev: ifNumeric(Math.sqrt(moments.variance)),
      min: ifNumeric(moments.min),
      max: ifNumeric(moments.max),
      ...(this.#extras.cardinality && {
        cardinality: ranked.length,
        mode,
        tied_for_mode: ranked.filter(([, count]) => count === modeCount).length,
      }),
      lex_first: this.#first ?? null,
      lex_last: this.#last ?? null,
      min_length: lengths.count > 0 ? lengths.min : null,
      max_length: lengths.count > 0 ? lengths.max : null,
    };
  }
}

const bytesPerSummary = 2048;

export const stats = defineSubcommand({
  name: "stats",
  summary: "describe each column",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    select: selectOption("describe"),
    quartiles: flag("-q, --quartiles", "add q1, median and q3"),
    cardinality: flag("-c, --cardinality", "add cardinality and mode"),
    all: flag("-A, --all", "the same as -cq"),
  },
  *run(job, { select, quartiles, cardinality, all }, [file]) {
    const table = yield* job.open(file);
    const start = () =>
      new ColumnSummary(job.process, { quartiles: quartiles || all, cardinality: cardinality || all });
    const columns = selectColumns(table.headers, select);
    job.process.hold(bytesPerSummary * columns.length);
    const summaries = columns.map((column) => ({ column, summary: start() }));
    yield* table.each((row, index) => {
      for (const { column, summary } of summaries) summary.add(row[column]!, index);
    });
    for (const { column, summary } of summaries) {
      if (!summary.objection) continue;
      const remedy = "mend them with 'xan transform', or empty them with the expression try(float(_))";
      yield* warn(
        job.process,
        `${JSON.stringify(table.headers[column])} gets no sum or mean: ${summary.objection}; ${remedy}`,
      );
    }
    yield* job.write(["field", ...Object.keys(start().report())]);
    yield* job.writeAll(
      summaries.map(({ column, summary }) => [table.headers[column]!, ...Object.values(summary.report()).map(toText)]),
    );
  },
});
