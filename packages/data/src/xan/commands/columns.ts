import type { Task } from "@x/kernel";
import { Failure, flag, integer, text, UsageFailure } from "@x/utility";
import { parseCsv } from "@x/utility/csv";
import { compileExpression, compileForCell } from "../expressions/compile.ts";
import { parseClauses } from "../expressions/parser.ts";
import { toText } from "../expressions/values.ts";
import { otherColumns, pick, replaceCells, selectColumns } from "../selection.ts";
import { defineSubcommand, type Job, selectOption } from "../subcommand.ts";
import { type Row, Table } from "../table.ts";

function* copyColumns(job: Job, table: Table, columns: readonly number[]): Task<void> {
  if (columns.length === 0) throw new Failure("no column would be left");
  yield* job.writeHeaders(pick(table.headers, columns));
  yield* table.each((row) => job.write(pick(row, columns)));
}

function compileClauses({ process: { budget } }: Job, source: string, headers: Row) {
  const clauses = parseClauses(source, budget);
  const evaluators = clauses.map(({ expression }) => compileExpression(expression, { headers, budget }));
  return {
    names: clauses.map(({ name }) => name),
    cells: (row: Row, index: number): string[] => evaluators.map((evaluate) => toText(evaluate(row, index))),
  };
}

/** The headers, with the names in a list, if there is one, for some of the columns. */
export function renamed(job: Job, { headers }: Table, columns: readonly number[], list: string | undefined): Row {
  if (list === undefined) return headers;
  const names = parseCsv(list, job.process.budget, { delimiter: "," }).flat();
  if (names.length === columns.length) return replaceCells(headers, columns, names);
  throw new Failure(`${names.length} name(s) for ${columns.length} column(s); choose as many columns as names`);
}

export const renameOption = text("-r, --rename=NAMES", "give the columns new names");

export const headers = defineSubcommand({
  name: "headers",
  summary: "list the columns",
  usage: "[FILE]...",
  operands: [0, Number.POSITIVE_INFINITY],
  options: { justNames: flag("-j, --just-names", "leave out the indices") },
  *run(job, { justNames }, files) {
    for (const [position, file] of (files.length > 0 ? files : ["-"]).entries()) {
      const table = yield* Table.open(job.process, file, { ...job.dialect, noHeaders: false });
      if (files.length > 1) yield* job.print(`${position > 0 ? "\n" : ""}${file}\n`);
      for (const [index, name] of table.headers.entries())
        yield* job.print(`${justNames ? "" : `${index} `.padEnd(4)}${name}\n`);
    }
  },
});

export const select = defineSubcommand({
  name: "select",
  summary: "keep some columns",
  usage: "COLUMNS [FILE]",
  operands: [1, 2],
  notes: "COLUMNS lists names, indices from 0, ranges FIRST:LAST, PREFIX* and *SUFFIX. A leading ! takes the others.",
  options: { evaluate: flag("-e, --evaluate", "COLUMNS is a list of EXPRESSION [as NAME]") },
  *run(job, { evaluate }, [selection, file]) {
    const table = yield* job.open(file);
    if (!evaluate) return yield* copyColumns(job, table, selectColumns(table.headers, selection!));
    const { names, cells } = compileClauses(job, selection!, table.headers);
    yield* job.writeHeaders(names);
    yield* table.each((row, index) => job.write(cells(row, index)));
  },
});

export const drop = defineSubcommand({
  name: "drop",
  summary: "leave out some columns",
  usage: "COLUMNS [FILE]",
  operands: [1, 2],
  options: {},
  *run(job, _, [selection, file]) {
    const table = yield* job.open(file);
    yield* copyColumns(job, table, otherColumns(table.headers, selectColumns(table.headers, selection!)));
  },
});

export const rename = defineSubcommand({
  name: "rename",
  summary: "rename columns",
  usage: "NAMES [FILE]",
  operands: [0, 2],
  options: {
    select: selectOption("rename"),
    prefix: text("-p, --prefix=TEXT", "put TEXT before each name, and take no NAMES"),
    suffix: text("-x, --suffix=TEXT", "put TEXT after each name, and take no NAMES"),
  },
  *run(job, { select, prefix, suffix }, operands) {
    const adorns = (prefix ?? suffix) !== undefined;
    const list = adorns ? "" : operands.shift();
    if (list === undefined || operands.length > 1)
      throw new UsageFailure("give either new names, or --prefix and --suffix");
    const table = yield* job.open(operands[0]);
    const columns = selectColumns(table.headers, select);
    const adorned = pick(table.headers, columns).map((name) => (prefix ?? "") + name + (suffix ?? ""));
    yield* job.write(adorns ? replaceCells(table.headers, columns, adorned) : renamed(job, table, columns, list));
    yield* table.each((row) => job.write(row));
  },
});

export const map = defineSubcommand({
  name: "map",
  summary: "add computed columns",
  usage: "'EXPRESSION as NAME, ...' [FILE]",
  operands: [1, 2],
  options: { overwrite: flag("-O, --overwrite", "replace a column that has the same name") },
  *run(job, { overwrite }, [source, file]) {
    const table = yield* job.open(file);
    const { names, cells } = compileClauses(job, source!, table.headers);
    const headers = [...table.headers];
    const targets = names.map((name) =>
      overwrite && headers.includes(name) ? headers.indexOf(name) : headers.push(name) - 1,
    );
    yield* job.writeHeaders(headers);
    yield* table.each((row, index) => job.write(replaceCells(row, targets, cells(row, index))));
  },
});

export const transform = defineSubcommand({
  name: "transform",
  summary: "replace the cells of some columns with an expression, in which _ is the cell",
  usage: "COLUMNS EXPRESSION [FILE]",
  operands: [2, 3],
  options: { names: renameOption },
  *run(job, { names }, [selection, source, file]) {
    const table = yield* job.open(file);
    const columns = selectColumns(table.headers, selection!);
    const evaluators = columns.map((column) => compileForCell(source!, column, table.headers, job.process.budget));
    const cells = (row: Row, index: number): Row => evaluators.map((evaluate) => toText(evaluate(row, index)));
    yield* job.writeHeaders(renamed(job, table, columns, names));
    yield* table.each((row, index) => job.write(replaceCells(row, columns, cells(row, index))));
  },
});

export const enumerate = defineSubcommand({
  name: "enum",
  summary: "put a column of row numbers first",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    name: text("-c, --column-name=NAME", "the column's name; index unless given", { default: "index" }),
    start: integer("-S, --start=N", "the first number; 0 unless given", { default: 0 }),
  },
  *run(job, { name, start }, [file]) {
    const table = yield* job.open(file);
    yield* job.writeHeaders([name, ...table.headers]);
    yield* table.each((row, index) => job.write([`${start + index}`, ...row]));
  },
});
