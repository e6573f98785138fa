import type { Process, Task } from "@x/kernel";
import { displayWidth, Failure } from "@x/utility";

export interface Table {
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The indexes of the columns to show, in order. */
  readonly shown: readonly number[];
}

/** Any of `separators` ends a cell. Without them, a run of blanks does. The last of `limit` cells takes the rest. */
export function splitCells(line: string, separators: string | undefined, limit: number): string[] {
  const escaped = separators?.replace(/[\\\]^-]/g, "\\$&");
  const text = escaped === undefined ? line.replace(/^[ \t]+/, "") : line;
  const cells: string[] = [];
  let start = 0;
  for (const gap of text.matchAll(escaped === undefined ? /[ \t]+/g : new RegExp(`[${escaped}]`, "gu"))) {
    if (cells.length === limit - 1) break;
    cells.push(text.slice(start, gap.index));
    start = gap.index + gap[0].length;
  }
  if (start < text.length || (escaped !== undefined && text !== "")) cells.push(text.slice(start));
  return cells;
}

/** Finds the columns in a list of names and numbers, where `0` is all and `-` those with no name. */
export function findColumns(list: string | undefined, names: readonly string[], count: number): number[] {
  const all = Array.from({ length: count }, (_, index) => index);
  return (list?.split(",") ?? []).flatMap((item) => {
    if (item === "0" || item === "-") return all.slice(item === "0" ? 0 : names.length);
    const index = /^\d+$/.test(item) ? Number(item) - 1 : names.indexOf(item);
    if (index < 0 || index >= count) throw new Failure(`undefined column name '${item}'`);
    return [index];
  });
}

export function* writeTable(process: Process, table: Table, separator: string, right: ReadonlySet<number>): Task<void> {
  const { names, shown } = table;
  const rows = names.length > 0 ? [names, ...table.rows] : table.rows;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, displayWidth(cell));
  }
  process.budget.require("maxStringSize", shown.length * separator.length);
  for (const row of rows) {
    const cells = shown.map((index) => {
      const cell = row[index] ?? "";
      const padding = " ".repeat((widths[index] ?? 0) - displayWidth(cell));
      if (cell !== "" && right.has(index)) return padding + cell;
      return index === shown.at(-1) ? cell : cell + padding;
    });
    process.budget.charge(cells.length);
    yield* process.stdout.write(`${cells.join(separator)}\n`);
  }
}

export function formatJson({ names, rows, shown }: Table, title: string): string {
  const member = (row: readonly string[], index: number): string =>
    `         ${JSON.stringify(names[index]!.toLowerCase())}: ${JSON.stringify(row[index] || null)}`;
  const objects = rows.map((row) => `{\n${shown.map((index) => member(row, index)).join(",\n")}\n      }`);
  return `{\n   ${JSON.stringify(title.toLowerCase())}: [\n      ${objects.join(",")}\n   ]\n}\n`;
}
