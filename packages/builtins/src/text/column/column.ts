import { changeInTurns, hasRawBytes, type Process, type Task } from "@x/kernel";
import {
  defineUtility,
  displayWidth,
  eachInput,
  Failure,
  flag,
  integer,
  type OptionValues,
  parseInteger,
  readLines,
  text,
  unsupported,
} from "@x/utility";
import { findColumns, formatJson, gapPattern, splitCells, writeTable } from "./table.ts";

const columnOptions = {
  table: flag("-t, --table", "line up the cells of each line in a table"),
  title: text("-n, --table-name=NAME", "name the table, for JSON"),
  order: text("-O, --table-order=COLUMNS", "put these columns first"),
  names: text("-N, --table-columns=NAMES", "name the columns"),
  limit: integer("-l, --table-columns-limit=NUM", "make at most NUM columns", { min: 1 }),
  noHeadings: flag("-d, --table-noheadings", "do not print the names"),
  hide: text("-H, --table-hide=COLUMNS", "leave out these columns"),
  right: text("-R, --table-right=COLUMNS", "align these columns to the right"),
  keepEmpty: flag("-L, --keep-empty-lines, --table-empty-lines", "keep empty lines"),
  json: flag("-J, --json", "print the table as JSON"),
  width: integer("-c, --output-width=WIDTH", "fill WIDTH, not $COLUMNS or 80", { invalid: "invalid columns argument" }),
  outputSeparator: text("-o, --output-separator=TEXT", "part a table's columns with TEXT", { default: "  " }),
  separators: text("-s, --separator=CHARS", "any of CHARS ends a cell"),
  fillRows: flag("-x, --fillrows", "fill rows before columns"),
  repeatHeader: flag("-e, --table-header-repeat", "repeat the names on each page; there is only one"),
  noExtreme: unsupported("-E, --table-noextreme=COLUMNS"),
  truncate: unsupported("-T, --table-truncate=COLUMNS"),
  wrap: unsupported("-W, --table-wrap=COLUMNS"),
  tree: unsupported("-r, --tree=COLUMN"),
  treeId: unsupported("-i, --tree-id=COLUMN"),
  treeParent: unsupported("-p, --tree-parent=COLUMN"),
};

type Options = OptionValues<typeof columnOptions>;

export const column = defineUtility({
  name: "column",
  summary: "set a list in columns, or line up a table",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with util-linux) 2.38",
  options: columnOptions,
  *run(process, options, operands) {
    const isTable = options.table || options.json;
    if (!isTable && (options.order ?? options.title ?? options.hide ?? options.right ?? options.names) !== undefined) {
      throw new Failure("option --table required for all --table-*");
    }
    if (options.json && options.names === undefined) throw new Failure("option --table-columns required for --json");
    const lines: string[] = [];
    const status = yield* eachInput(process, operands, function* (input) {
      for (const line of yield* readLines(process, input)) {
        if (/[^ \t-\r]/.test(line))
          lines.push(hasRawBytes(line) ? yield* changeInTurns(line, escapeBytes, process.budget) : line);
        else if (options.keepEmpty) lines.push("");
      }
    });
    if (lines.length > 0) yield* isTable ? printTable(process, lines, options) : printList(process, lines, options);
    return status;
  },
});

function escapeBytes(text: string): string {
  return text.replace(/[\udc80-\udcff]/gu, (raw) => `\\x${(raw.charCodeAt(0) & 0xff).toString(16)}`);
}

function* printTable(process: Process, lines: readonly string[], options: Options): Task<void> {
  const names = options.names?.split(",") ?? [];
  const gaps = gapPattern(options.separators);
  const rows: string[][] = [];
  for (const line of lines)
    rows.push(yield* splitCells(process, line, gaps, options.limit ?? Number.POSITIVE_INFINITY));
  const count = rows.reduce((most, row) => Math.max(most, row.length), names.length);
  const find = (list: string | undefined): Iterable<number> => findColumns(list, names, count);
  const hidden = new Set(find(options.hide));
  const first = new Set(find(options.order));
  const shown = [...first].filter((index) => !hidden.has(index));
  for (let index = 0; index < count; index++) if (!first.has(index) && !hidden.has(index)) shown.push(index);
  if (!options.json) {
    const table = { names: options.noHeadings ? [] : names, rows, shown };
    return yield* writeTable(process, table, options.outputSeparator, new Set(find(options.right)));
  }
  if (shown.some((index) => index >= names.length)) {
    const line = rows.findIndex((row) => row.length > names.length) + 1;
    throw new Failure(`line ${line}: for JSON the name of the column ${names.length + 1} is required`);
  }
  process.budget.require("maxStringSize", rows.length * (options.names!.length + 20 * names.length));
  yield* process.stdout.write(formatJson({ names, rows, shown }, options.title ?? "table"));
}

function* printList(process: Process, items: readonly string[], { width, fillRows }: Options): Task<void> {
  const widest = items.reduce((most, item) => Math.max(most, displayWidth(item)), 0);
  const cellWidth = (widest + 8) & ~7;
  const columns = Math.max(1, Math.floor((width ?? parseInteger(process.env.get("COLUMNS") ?? "") ?? 80) / cellWidth));
  const rows = Math.ceil(items.length / columns);
  const tabsAfter = (item: string): string => "\t".repeat(Math.ceil((cellWidth - displayWidth(item)) / 8));
  for (let row = 0; row < rows; row++) {
    const cells = fillRows
      ? items.slice(row * columns, (row + 1) * columns)
      : Array.from({ length: Math.ceil((items.length - row) / rows) }, (_, index) => items[row + index * rows]!);
    const last = cells.pop();
    yield* process.stdout.write(`${cells.map((cell) => cell + tabsAfter(cell)).join("")}${last}\n`);
  }
}
