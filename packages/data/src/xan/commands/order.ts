import { compareText, type Task } from "@x/kernel";
import { flag, type OptionValues, text } from "@x/utility";
import { compareNumbers, toNumber } from "../expressions/values.ts";
import { findColumn, keyOf, pick, selectColumns } from "../selection.ts";
import { defineSubcommand, type Job, limitOption, selectOption } from "../subcommand.ts";
import { type Row, requireSameColumns, type Table } from "../table.ts";
import { Tally } from "../tally.ts";
import { copyRows } from "./rows.ts";

interface Ordering {
  readonly numeric: boolean;
  readonly reverse: boolean;
  readonly unique?: boolean;
}

interface Keyed {
  readonly row: Row;
  readonly cells: Row;
  /** Empty unless the order is numeric. An empty cell is less than any number. */
  readonly numbers: readonly number[];
}

function compareKeys(left: Keyed, right: Keyed): number {
  for (let index = 0; index < left.cells.length; index++) {
    const [first, second] = [left.cells[index]!, right.cells[index]!];
    if (first === second) continue;
    const order =
      left.numbers.length === 0
        ? compareText(first, second)
        : left.numbers[index]! - right.numbers[index]! || compareNumbers(first, second);
    if (order) return order;
  }
  return 0;
}

/** Stable, in either direction. */
function* sortedRows(
  job: Job,
  tables: readonly Table[],
  columns: readonly number[],
  { numeric, reverse, unique }: Ordering,
): Task<Row[]> {
  const keyed = (row: Row): Keyed => {
    const cells = pick(row, columns);
    return {
      row,
      cells,
      numbers: numeric ? cells.map((cell) => (cell === "" ? Number.NEGATIVE_INFINITY : toNumber(cell))) : [],
    };
  };
  const parts: Keyed[][] = [];
  for (const table of tables) parts.push(yield* table.collect(keyed));
  const items = parts.flat();
  items.sort((left, right) => {
    job.process.budget.charge(1);
    return reverse ? compareKeys(right, left) : compareKeys(left, right);
  });
  return items
    .filter((item, index) => !unique || index === 0 || compareKeys(item, items[index - 1]!) !== 0)
    .map(({ row }) => row);
}

const sortOptions = {
  select: selectOption("sort by"),
  numeric: flag("-N, --numeric", "compare as numbers"),
  reverse: flag("-R, --reverse", "put the greatest first"),
  unique: flag("-u, --uniq", "keep the first of rows that compare equal"),
};

function* sortFiles(job: Job, options: OptionValues<typeof sortOptions>, [first, ...others]: string[]): Task<void> {
  const table = yield* job.open(first);
  const tables = [table];
  for (const file of others) tables.push(requireSameColumns(yield* job.open(file), table));
  const rows = yield* sortedRows(job, tables, selectColumns(table.headers, options.select), options);
  yield* job.writeHeaders(table.headers);
  yield* job.writeAll(rows);
}

export const sort = defineSubcommand({
  name: "sort",
  summary: "sort the rows",
  usage: "[FILE]",
  operands: [0, 1],
  options: sortOptions,
  run: sortFiles,
});

export const merge = defineSubcommand({
  name: "merge",
  summary: "merge sorted files into one that is sorted",
  usage: "[FILE]...",
  operands: [0, Number.POSITIVE_INFINITY],
  options: { ...sortOptions, sort: text("--sort=COLUMNS", "the same as --select") },
  run: (job, options, files) => sortFiles(job, { ...options, select: options.sort ?? options.select }, files),
});

export const reverse = defineSubcommand({
  name: "reverse",
  summary: "put the last row first",
  usage: "[FILE]",
  operands: [0, 1],
  options: {},
  *run(job, _, [file]) {
    const table = yield* job.open(file);
    const rows = yield* table.collect((row) => row);
    yield* job.writeHeaders(table.headers);
    yield* job.writeAll(rows.reverse());
  },
});

export const top = defineSubcommand({
  name: "top",
  summary: "keep the rows with the greatest numbers in a column",
  usage: "COLUMN [FILE]",
  operands: [1, 2],
  options: {
    limit: limitOption("how many rows; 10 unless given", 10),
    reverse: flag("-R, --reverse", "keep the least instead"),
    groups: text("-g, --groupby=COLUMNS", "keep that many for each group"),
  },
  *run(job, { limit, reverse, groups }, [name, file]) {
    const table = yield* job.open(file);
    const column = findColumn(table.headers, name!);
    const keys = groups === undefined ? [] : selectColumns(table.headers, groups);
    const best = new Map<string, Row[]>();
    for (const row of yield* sortedRows(job, [table], [column], { numeric: true, reverse: !reverse })) {
      const rows = best.get(keyOf(row, keys)) ?? [];
      if (row[column] !== "" && rows.length < limit) rows.push(row);
      best.set(keyOf(row, keys), rows);
    }
    yield* job.writeHeaders(table.headers);
    yield* job.writeAll([...best.values()].flat());
  },
});

export const dedup = defineSubcommand({
  name: "dedup",
  summary: "keep one of each set of equal rows",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    select: selectOption("compare"),
    keepLast: flag("-l, --keep-last", "keep the last of each set instead of the first"),
  },
  *run(job, { select, keepLast }, [file]) {
    const table = yield* job.open(file);
    const columns = selectColumns(table.headers, select);
    const seen = new Tally(job.process);
    const isNew = (row: Row): boolean => seen.add(keyOf(row, columns)) === 1;
    if (!keepLast) return yield* copyRows(job, table, isNew);
    const rows = yield* table.collect((row) => row);
    yield* job.writeHeaders(table.headers);
    yield* job.writeAll(rows.reverse().filter(isNew).reverse());
  },
});
