import { done, type Process, type Task, turn } from "@x/kernel";
import { displayWidth, Failure } from "@x/utility";

export interface Table {
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The indexes of the columns to show, in order. */
  readonly shown: readonly number[];
}

const bytesPerCell = 32;

/** What ends a cell: any of `separators`, or without them a run of blanks. */
export function gapPattern(separators: string | undefined): RegExp {
  return separators === undefined ? blanks : new RegExp(`[${separators.replace(/[\\\]^-]/g, "\\$&")}]`, "gu");
}

const blanks = /[ \t]+/g;

/** The last of `limit` cells takes the rest. */
export function* splitCells(process: Process, line: string, gaps: RegExp, limit: number): Task<string[]> {
  const cells: string[] = [];
  let start = gaps === blanks ? line.search(/[^ \t]|$/) : 0;
  while (cells.length < limit - 1) {
    gaps.lastIndex = start;
    const gap = gaps.exec(line);
    if (!gap) break;
    process.budget.require("maxArrayElements", cells.push(line.slice(start, gap.index)));
    start = gaps.lastIndex;
    if (process.budget.tick(2)) yield turn;
  }
  if (start < line.length || (gaps !== blanks && line !== "")) cells.push(line.slice(start));
  process.hold(bytesPerCell * cells.length);
  return cells;
}

/** Finds the columns in a list of names and numbers, where `0` is all and `-` those with no name. */
export function* findColumns(list: string | undefined, names: readonly string[], count: number): Iterable<number> {
  for (const item of list?.split(",") ?? []) {
    if (item === "0" || item === "-") {
      for (let index = item === "0" ? 0 : names.length; index < count; index++) yield index;
      continue;
    }
    const index = /^\d+$/.test(item) ? Number(item) - 1 : names.indexOf(item);
    if (index < 0 || index >= count) throw new Failure(`undefined column name '${item}'`);
    yield index;
  }
}

/** Colours take no room. Like util-linux, this takes all from `ESC [` to the next `m` for one. */
function cellWidth(cell: string): number {
  if (!cell.includes("\x1b[")) return displayWidth(cell);
  return displayWidth(cell.replace(/\x1b\[[^m]*(m?)/g, (sequence, end) => (end ? "" : sequence)));
}

export function* writeTable(process: Process, table: Table, separator: string, right: ReadonlySet<number>): Task<void> {
  const { budget, stdout } = process;
  const { names, shown } = table;
  const rows = names.length > 0 ? [names, ...table.rows] : table.rows;
  const widths: number[] = [];
  for (const row of rows) {
    for (let index = 0; index < row.length; index++) {
      widths[index] = Math.max(widths[index] ?? 0, cellWidth(row[index]!));
      if (budget.tick(1 + (row[index]!.length >> 5))) yield turn;
    }
  }
  for (const row of rows) {
    for (const index of shown) {
      const cell = row[index] ?? "";
      const isLast = index === shown.at(-1);
      const alignsRight = cell !== "" && right.has(index);
      const padding = isLast && !alignsRight ? "" : " ".repeat((widths[index] ?? 0) - cellWidth(cell));
      const writing = stdout.write((alignsRight ? padding + cell : cell + padding) + (isLast ? "" : separator));
      if (writing !== done) yield* writing;
      if (budget.tick()) yield turn;
    }
    const writing = stdout.write("\n");
    if (writing !== done) yield* writing;
  }
}

export function formatJson({ names, rows, shown }: Table, title: string): string {
  const member = (row: readonly string[], index: number): string =>
    `         ${JSON.stringify(names[index]!.toLowerCase())}: ${JSON.stringify(row[index] || null)}`;
  const objects = rows.map((row) => `{\n${shown.map((index) => member(row, index)).join(",\n")}\n      }`);
  return `{\n   ${JSON.stringify(title.toLowerCase())}: [\n      ${objects.join(",")}\n   ]\n}\n`;
}
