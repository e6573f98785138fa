import type { Task } from "@x/kernel";
import { Failure, flag, integer, UsageFailure } from "@x/utility";
import { compileExpression, compilePattern } from "../expressions/compile.ts";
import { parseClauses } from "../expressions/parser.ts";
import { isTrue } from "../expressions/values.ts";
import { selectColumns } from "../selection.ts";
import { defineSubcommand, type Job, limitOption, selectOption } from "../subcommand.ts";
import { type Row, sizeOfRow, type Table } from "../table.ts";

const invert = flag("-v, --invert-match", "keep the other rows");

/** Stops reading once it has written `limit` rows. */
export function* copyRows(
  job: Job,
  table: Table,
  keeps: (row: Row, index: number) => boolean,
  limit = Number.POSITIVE_INFINITY,
): Task<void> {
  let written = 0;
  yield* job.writeHeaders(table.headers);
  const visit = (row: Row, index: number): Task<void> | undefined => {
    if (!keeps(row, index)) return undefined;
    written++;
    return job.write(row);
  };
  yield* table.each(visit, () => written >= limit);
}

function* copyLast(job: Job, table: Table, limit: number): Task<void> {
  const ring: Row[] = [];
  let next = 0;
  yield* table.each(
    (row) => {
      job.process.hold(sizeOfRow(row) - (ring[next] ? sizeOfRow(ring[next]!) : 0));
      ring[next] = row;
      next = (next + 1) % limit;
    },
    () => limit === 0,
  );
  yield* job.writeHeaders(table.headers);
  yield* job.writeAll([...ring.slice(next), ...ring.slice(0, next)]);
}

export const count = defineSubcommand({
  name: "count",
  summary: "count the rows",
  usage: "[FILE]",
  operands: [0, 1],
  options: {},
  *run(job, _, [file]) {
    const table = yield* job.open(file);
    let total = 0;
    for (let rows = yield* table.batch(); rows; rows = yield* table.batch()) total += rows.length;
    yield* job.print(`${total}\n`);
  },
});

export const head = defineSubcommand({
  name: "head",
  summary: "keep the first rows",
  usage: "[FILE]",
  operands: [0, 1],
  options: { limit: limitOption("how many rows; 10 unless given", 10) },
  *run(job, { limit }, [file]) {
    yield* copyRows(job, yield* job.open(file), () => true, limit);
  },
});

export const tail = defineSubcommand({
  name: "tail",
  summary: "keep the last rows",
  usage: "[FILE]",
  operands: [0, 1],
  options: { limit: limitOption("how many rows; 10 unless given", 10) },
  *run(job, { limit }, [file]) {
    yield* copyLast(job, yield* job.open(file), limit);
  },
});

export const behead = defineSubcommand({
  name: "behead",
  summary: "leave out the header",
  usage: "[FILE]",
  operands: [0, 1],
  options: {},
  *run(job, _, [file]) {
    yield* (yield* job.open(file)).each((row) => job.write(row));
  },
});

const position = { min: 0, invalid: "invalid number of rows" };

export const slice = defineSubcommand({
  name: "slice",
  summary: "keep a range of rows, counted from 0",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    start: integer("-s, --start=N", "the first row to keep", position),
    skip: integer("--skip=N", "the same as --start", position),
    end: integer("-e, --end=N", "the row to stop before", position),
    length: integer("-l, --len=N", "how many rows to keep", position),
    index: integer("-i, --index=N", "keep this row alone", position),
    last: integer("-L, --last=N", "keep the last N rows", position),
  },
  *run(job, { skip, start = skip, end, length, index, last }, [file]) {
    const ways = [end, length, index, last].filter((value) => value !== undefined).length;
    if (ways > 1 || (start !== undefined && (index ?? last) !== undefined))
      throw new UsageFailure("the options describe more than one range");
    const first = index ?? start ?? 0;
    if (end !== undefined && end < first) throw new UsageFailure("the range ends before it starts");
    const table = yield* job.open(file);
    const limit = index !== undefined ? 1 : end === undefined ? length : end - first;
    yield* last === undefined ? copyRows(job, table, (_, row) => row >= first, limit) : copyLast(job, table, last);
  },
});

export const filter = defineSubcommand({
  name: "filter",
  summary: "keep the rows for which an expression is true",
  usage: "EXPRESSION [FILE]",
  operands: [1, 2],
  options: { invert, limit: limitOption("stop after N rows") },
  *run(job, { invert, limit }, [source, file]) {
    const { budget } = job.process;
    const [clause, extra] = parseClauses(source!, budget);
    if (extra) throw new Failure("give one expression; join conditions with && or ||");
    const table = yield* job.open(file);
    const evaluate = compileExpression(clause!.expression, { headers: table.headers, budget });
    yield* copyRows(job, table, (row, index) => isTrue(evaluate(row, index)) !== invert, limit);
  },
});

function cellMatcher(
  job: Job,
  pattern: string,
  { exact, regex, ignoreCase }: Record<"exact" | "regex" | "ignoreCase", boolean>,
): (cell: string) => boolean {
  if (regex) {
    const compiled = compilePattern(exact ? `\\A(?:${pattern})\\z` : pattern, ignoreCase);
    return (cell) => compiled.test(cell, job.process.budget);
  }
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const sought = fold(pattern);
  return (cell) => (exact ? fold(cell) === sought : fold(cell).includes(sought));
}

export const search = defineSubcommand({
  name: "search",
  summary: "keep the rows in which a cell contains some text",
  usage: "PATTERN [FILE]",
  operands: [0, 2],
  options: {
    select: selectOption("search"),
    exact: flag("-e, --exact", "match the whole cell"),
    regex: flag("-r, --regex", "PATTERN is a regular expression"),
    ignoreCase: flag("-i, --ignore-case", "ignore case"),
    empty: flag("-E, --empty", "look for an empty cell, and take no PATTERN"),
    nonEmpty: flag("-N, --non-empty", "look for a cell that is not empty, and take no PATTERN"),
    all: flag("-A, --all", "every selected cell must match"),
    invert,
    limit: limitOption("stop after N rows"),
  },
  *run(job, options, operands) {
    const { empty, nonEmpty, all, invert } = options;
    const pattern = empty || nonEmpty ? "" : operands.shift();
    if (pattern === undefined || operands.length > 1)
      throw new UsageFailure("give either a pattern, --empty or --non-empty");
    const matches = empty || nonEmpty ? (cell: string) => (cell === "") === empty : cellMatcher(job, pattern, options);
    const table = yield* job.open(operands[0]);
    const columns = selectColumns(table.headers, options.select);
    yield* copyRows(
      job,
      table,
      (row) => columns[all ? "every" : "some"]((column) => matches(row[column]!)) !== invert,
      options.limit,
    );
  },
});
