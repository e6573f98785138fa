import type { Task } from "@x/kernel";
import { Failure, flag, lastOf, text, UsageFailure } from "@x/utility";
import { keyOf, otherColumns, pick, selectColumns } from "../selection.ts";
import { defineSubcommand, type Job } from "../subcommand.ts";
import { type Row, requireSameColumns, type Table } from "../table.ts";
import { copyRows } from "./rows.ts";

type JoinKind = "inner" | "left" | "right" | "full" | "semi" | "anti" | "cross";

interface Side {
  readonly table: Table;
  readonly columns: readonly number[];
  /** `undefined` for a row that matches nothing. */
  key(row: Row): string | undefined;
}

const blankRow = (headers: Row): Row => headers.map(() => "");

/** Holds the right table, and streams the left. */
function* joinSides(job: Job, kind: JoinKind, left: Side, right: Side): Task<void> {
  const rightRows = yield* right.table.collect((row) => row);
  const index = new Map<string | undefined, Row[]>();
  for (const row of rightRows) {
    const key = right.key(row);
    if (index.has(key)) index.get(key)!.push(row);
    else if (key !== undefined) index.set(key, [row]);
  }
  if (kind === "semi" || kind === "anti")
    return yield* copyRows(job, left.table, (row) => index.has(left.key(row)) === (kind === "semi"));

  const sameNames = keyOf(left.table.headers, left.columns) === keyOf(right.table.headers, right.columns);
  const kept = otherColumns(
    right.table.headers,
    sameNames && (kind === "inner" || kind === "left") ? right.columns : [],
  );
  const merge = (first: Row, second: Row): Row => [...first, ...pick(second, kept)];
  const fallback = kind === "left" || kind === "full" ? [blankRow(right.table.headers)] : [];
  const unmatched = new Set(kind === "right" || kind === "full" ? rightRows : []);
  yield* job.writeHeaders(merge(left.table.headers, right.table.headers));
  yield* left.table.each((row) => {
    const partners = index.get(left.key(row)) ?? fallback;
    for (const partner of partners) unmatched.delete(partner);
    return job.writeAll(partners.map((partner) => merge(row, partner)));
  });
  yield* job.writeAll([...unmatched].map((row) => merge(blankRow(left.table.headers), row)));
}

export const join = defineSubcommand({
  name: "join",
  summary: "join two files on some columns",
  usage: "COLUMNS FILE [COLUMNS] FILE",
  operands: [2, 4],
  notes: "An inner or left join leaves out the second file's key if it has the same name as the first's.",
  options: {
    kind: lastOf({
      inner: flag("--inner", "keep the pairs that match, as is the default"),
      left: flag("--left", "also keep the first file's other rows"),
      right: flag("--right", "also keep the second file's other rows"),
      full: flag("--full", "also keep both files' other rows"),
      semi: flag("--semi", "keep the first file's rows that have a match"),
      anti: flag("--anti", "keep the first file's rows that have none"),
      cross: flag("--cross", "keep every pair, and take no COLUMNS"),
    }),
    ignoreCase: flag("-i, --ignore-case", "ignore case in keys"),
    nulls: flag("--nulls", "let empty keys match"),
  },
  *run(job, { kind = "inner", ignoreCase, nulls }, operands) {
    if ((kind === "cross") !== (operands.length === 2))
      throw new UsageFailure("give either the columns to join on, or --cross");
    const files = [operands[kind === "cross" ? 0 : 1]!, operands.at(-1)!];
    if (files.every((file) => file === "-")) throw new UsageFailure("only one file can be standard input");
    function* openSide(file: string, selection: string): Task<Side> {
      const table = yield* job.open(file);
      const columns = kind === "cross" ? [] : selectColumns(table.headers, selection);
      const key = (row: Row): string | undefined => {
        if (kind !== "cross" && !nulls && columns.every((column) => row[column] === "")) return undefined;
        return ignoreCase ? keyOf(row, columns).toLowerCase() : keyOf(row, columns);
      };
      return { table, columns, key };
    }
    const left = yield* openSide(files[0]!, operands[0]!);
    const right = yield* openSide(files[1]!, operands[operands.length === 4 ? 2 : 0]!);
    if (left.columns.length !== right.columns.length)
      throw new Failure("the two keys have different numbers of columns");
    yield* joinSides(job, kind, left, right);
  },
});

function* catRows(job: Job, files: readonly string[], sourceColumn: string | undefined): Task<void> {
  let first: Table | undefined;
  for (const file of files) {
    const table = yield* job.open(file);
    if (table.headers.length === 0) continue;
    if (!first) yield* job.writeHeaders(sourceColumn ? [sourceColumn, ...table.headers] : table.headers);
    first ??= table;
    requireSameColumns(table, first);
    yield* table.each((row) => job.write(sourceColumn ? [file, ...row] : row));
  }
}

function* catColumns(job: Job, files: readonly string[], pad: boolean): Task<void> {
  const parts: { readonly headers: Row; readonly rows: Row[] }[] = [];
  for (const file of files) {
    const table = yield* job.open(file);
    parts.push({ headers: table.headers, rows: yield* table.collect((row) => row) });
  }
  const lengths = parts.map(({ rows }) => rows.length);
  if (!pad && new Set(lengths).size > 1)
    throw new Failure(`the files have ${lengths.join(", ")} rows; --pad fills out the shorter`);
  const rowAt = (index: number): Row => parts.flatMap(({ headers, rows }) => rows[index] ?? blankRow(headers));
  yield* job.writeHeaders(parts.flatMap(({ headers }) => headers));
  yield* job.writeAll(Array.from({ length: Math.max(...lengths) }, (_, index) => rowAt(index)));
}

export const cat = defineSubcommand({
  name: "cat",
  summary: "put files one after another, or side by side",
  usage: "rows|columns [FILE]...",
  operands: [1, Number.POSITIVE_INFINITY],
  options: {
    sourceColumn: text("-S, --source-column=NAME", "for rows, add a column with each file's name"),
    pad: flag("-p, --pad", "for columns, fill out the shorter files"),
  },
  run(job, { sourceColumn, pad }, [direction, ...named]) {
    const files = named.length > 0 ? named : ["-"];
    if (direction === "rows" && !pad) return catRows(job, files, sourceColumn);
    if ((direction === "columns" || direction === "cols") && !sourceColumn) return catColumns(job, files, pad);
    throw new UsageFailure("use 'xan cat rows [-S NAME] FILE...' or 'xan cat columns [-p] FILE...'");
  },
});
