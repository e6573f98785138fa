import type { Task } from "@x/kernel";
import { displayWidth, flag, formatCsvRow, integer, parsed, text } from "@x/utility";
import { selectColumns } from "../selection.ts";
import { defineSubcommand, limitOption, parseDelimiter, selectOption } from "../subcommand.ts";
import { type Row, sizeOfRow, Table } from "../table.ts";

const rule = "─".repeat(80);

export const flatten = defineSubcommand({
  name: "flatten",
  summary: "show each row as a list of its cells",
  usage: "[FILE]",
  operands: [0, 1],
  options: { select: selectOption("show"), limit: limitOption("stop after N rows") },
  *run(job, { select, limit }, [file]) {
    const table = yield* job.open(file);
    const fields = selectColumns(table.headers, select).map((column) => ({
      column,
      width: displayWidth(table.headers[column]!),
    }));
    const widest = fields.reduce((most, { width }) => Math.max(most, width), 0);
    job.process.budget.require("maxStringSize", widest * fields.length);
    let shown = 0;
    const show = (row: Row): string => {
      const lines = fields.map(
        ({ column, width }) => `${table.headers[column]}${" ".repeat(widest - width)} ${row[column] || "<empty>"}\n`,
      );
      return `${shown > 0 ? "\n" : ""}Row n°${shown++}\n${rule}\n${lines.join("")}`;
    };
    yield* table.each(
      (row) => job.print(show(row)),
      () => shown >= limit,
    );
  },
});

export const fmt = defineSubcommand({
  name: "fmt",
  summary: "write the CSV with another delimiter, line ending or quoting",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    given: parsed("-t, --out-delimiter=CHARACTER", "the delimiter; a comma unless given", parseDelimiter, {
      default: ",",
    }),
    tabs: flag("--tabs", "the same as -t '\\t'"),
    crlf: flag("--crlf", "end lines as Windows does"),
    quotesAll: flag("--quote-always", "put every cell in quotes"),
  },
  *run(job, { given, tabs, crlf, quotesAll }, [file = "-"]) {
    const table = yield* Table.open(job.process, file, { ...job.dialect, noHeaders: true });
    const delimiter = tabs ? "\t" : given;
    const format = (row: Row): string =>
      quotesAll
        ? row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)
        : formatCsvRow(row, delimiter).slice(0, -1);
    yield* table.each((row) => job.print(format(row) + (crlf ? "\r\n" : "\n")));
  },
});

export const fixlengths = defineSubcommand({
  name: "fixlengths",
  summary: "give all the rows the same number of cells",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    length: integer("-l, --length=N", "pad or cut to N cells; unless given, as many as keep every value", { min: 1 }),
    filler: text("--default=TEXT", "what to pad with", { default: "" }),
  },
  *run(job, { length, filler }, [file = "-"]) {
    const table = yield* Table.open(job.process, file, { ...job.dialect, noHeaders: true, flexible: true });
    const { budget } = job.process;
    const fitting = (width: number): ((row: Row) => Task<void>) => {
      budget.require("maxArrayElements", width);
      budget.require("maxStringSize", width * filler.length);
      return (row) => job.writeAll([Array.from({ length: width }, (_, column) => row[column] ?? filler)]);
    };
    if (length !== undefined) return yield* table.each(fitting(length));
    // Millions of short rows would be millions of arrays, so their cells are kept in one.
    const cells: string[] = [];
    const ends: number[] = [];
    let width = 1;
    yield* table.each((row): undefined => {
      job.process.hold(sizeOfRow(row));
      for (const cell of row) cells.push(cell);
      ends.push(cells.length);
      width = Math.max(width, 1 + row.findLastIndex((cell) => cell !== ""));
    });
    const fit = fitting(width);
    for (const [index, end] of ends.entries()) yield* fit(cells.slice(ends[index - 1] ?? 0, end));
  },
});
