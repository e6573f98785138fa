import type { Task } from "@x/kernel";
import { Failure, flag, text } from "@x/utility";
import { compileExpression, compileForCell, type Evaluate } from "../expressions/compile.ts";
import { parseClauses } from "../expressions/parser.ts";
import { isList, toText, type Value } from "../expressions/values.ts";
import { keyOf, otherColumns, replaceCells, selectColumns } from "../selection.ts";
import { defineSubcommand, type Job } from "../subcommand.ts";
import { type Row, sizeOfRow, Table } from "../table.ts";
import { renamed, renameOption } from "./columns.ts";

const separator = text("-s, --sep, --separator=TEXT", "what is between the values; | unless given", { default: "|" });

function valuesOf(value: Value): Row {
  return isList(value) ? value.map(toText) : [toText(value)];
}

/** A row for each place in some lists, which fill its columns. There is always one. */
function* spread(row: Row, columns: readonly number[], lists: readonly Row[]): Generator<Row> {
  const length = lists.reduce((longest, list) => Math.max(longest, list.length), 1);
  for (let place = 0; place < length; place++)
    yield replaceCells(
      row,
      columns,
      lists.map((list) => list[place] ?? ""),
    );
}

export const explode = defineSubcommand({
  name: "explode",
  summary: "give each value in a cell a row of its own",
  usage: "COLUMNS [FILE]",
  operands: [1, 2],
  options: {
    separator,
    source: text("-e, --evaluate=EXPRESSION", "split with an expression, in which _ is the cell"),
    names: renameOption,
    dropEmpty: flag("-D, --drop-empty", "leave out the rows whose cells are empty"),
    pad: flag("--pad", "let the columns of a row have different numbers of values"),
  },
  *run(job, { separator, source, names, dropEmpty, pad }, [selection, file]) {
    const table = yield* job.open(file);
    const columns = selectColumns(table.headers, selection!);
    const { budget } = job.process;
    const most = Math.min(budget.limits.maxArrayElements + 1, 2 ** 31);
    const splitters = columns.map(
      (column): Evaluate =>
        source === undefined
          ? (row) => row[column]!.split(separator, most)
          : compileForCell(source, column, table.headers, budget),
    );
    yield* job.writeHeaders(renamed(job, table, columns, names));
    yield* table.each((row, index) => {
      if (dropEmpty && columns.every((column) => row[column] === "")) return undefined;
      const lists = splitters.map((split) => valuesOf(split(row, index)));
      for (const { length } of lists) {
        budget.require("maxArrayElements", length);
        if (!pad && length !== lists[0]!.length)
          throw new Failure("the cells have different numbers of values; use --pad");
      }
      return job.writeAll(spread(row, columns, lists));
    });
  },
});

export const flatmap = defineSubcommand({
  name: "flatmap",
  summary: "add computed columns, with a row for each item of a list",
  usage: "'EXPRESSION as NAME, ...' [FILE]",
  operands: [1, 2],
  options: {},
  *run(job, _, [source, file]) {
    const { budget } = job.process;
    const table = yield* job.open(file);
    const { headers } = table;
    const clauses = parseClauses(source!, budget);
    const evaluators = clauses.map(({ expression }) => compileExpression(expression, { headers, budget }));
    const columns = clauses.map((_, position) => headers.length + position);
    yield* job.writeHeaders([...headers, ...clauses.map(({ name }) => name)]);
    yield* table.each((row, index) =>
      job.writeAll(
        spread(
          row,
          columns,
          evaluators.map((evaluate) => valuesOf(evaluate(row, index))),
        ),
      ),
    );
  },
});

function writeJoined(job: Job, rows: readonly Row[], columns: readonly number[], glue: string): Task<void> {
  const size = rows.reduce((sum, row) => sum + sizeOfRow(row), 0);
  job.process.budget.require("maxStringSize", glue.length * rows.length * columns.length);
  job.process.hold(-size);
  return job.write(
    replaceCells(
      rows[0]!,
      columns,
      columns.map((column) => rows.map((row) => row[column]).join(glue)),
    ),
  );
}

export const implode = defineSubcommand({
  name: "implode",
  summary: "join adjacent rows that differ only in some columns",
  usage: "COLUMNS [FILE]",
  operands: [1, 2],
  options: { separator, names: renameOption },
  *run(job, { separator, names }, [selection, file]) {
    const table = yield* job.open(file);
    const columns = selectColumns(table.headers, selection!);
    const others = otherColumns(table.headers, columns);
    const alike: Row[] = [];
    yield* job.writeHeaders(renamed(job, table, columns, names));
    yield* table.each((row) => {
      const finished = alike[0] && keyOf(alike[0], others) !== keyOf(row, others) ? alike.splice(0) : undefined;
      job.process.hold(sizeOfRow(row));
      alike.push(row);
      return finished && writeJoined(job, finished, columns, separator);
    });
    if (alike.length > 0) yield* writeJoined(job, alike, columns, separator);
  },
});

export const transpose = defineSubcommand({
  name: "transpose",
  summary: "turn the rows into columns",
  usage: "[FILE]",
  operands: [0, 1],
  options: {},
  *run(job, _, [file = "-"]) {
    const table = yield* Table.open(job.process, file, { ...job.dialect, noHeaders: true });
    const rows = yield* table.collect((row) => row);
    for (const column of table.headers.keys()) yield* job.writeAll([rows.map((row) => row[column]!)]);
  },
});
