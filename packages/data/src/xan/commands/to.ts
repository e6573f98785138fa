import { type Cut, changeText, patiently, type Task, toTask, turn } from "@x/kernel";
import { displayWidth, Failure, flag, text, UsageFailure } from "@x/utility";
import { selectColumns } from "../selection.ts";
import { defineSubcommand, type Job, limitOption } from "../subcommand.ts";
import { type Row, sizeOfRow, type Table } from "../table.ts";

/** Only what JSON can hold unchanged: `007` and `+1` stay text. */
const jsonNumber = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

function widthsOf(rows: readonly Row[], least: number): number[] {
  return (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, displayWidth(row[column]!)), least),
  );
}

function* printAligned(job: Job, rows: readonly Row[], widths: readonly number[], bar: string): Task<void> {
  for (const row of rows) {
    const cells = row.map((cell, column) => cell + " ".repeat(widths[column]! - displayWidth(cell)));
    const line = `${bar} ${cells.join(` ${bar} `)} ${bar}\n`;
    yield* job.print(line);
    if (job.process.budget.tick(line.length >> 4)) yield turn;
  }
}

function escapeHtml(cell: string): string {
  return cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function escapeMarkdown(cell: string): string {
  return cell.replace(/[\\|<]/g, "\\$&").replace(/\r\n?|\n/g, "<br>");
}

const keepingLineEnds: Cut = (text, end) => (text[end] === "\n" ? end + 1 : end);

function escapeControls(cell: string): string {
  return cell.replace(/[\0-\x1f]/g, (control) => JSON.stringify(control).slice(1, -1));
}

function* toMarkdown(job: Job, table: Table): Task<void> {
  if (table.headers.length === 0) return;
  const escaped = (row: Row): Row =>
    row.map((cell) => changeText(cell, escapeMarkdown, job.process.budget, keepingLineEnds));
  const rows = [escaped(table.headers), ...(yield* table.collect(escaped))];
  const widths = widthsOf(rows, 3);
  yield* printAligned(
    job,
    rows.toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    ),
    widths,
    "|",
  );
}

function* toHtml(job: Job, table: Table): Task<void> {
  const line = (row: Row, tag: string): string =>
    `    <tr>${row.map((cell) => `<${tag}>${changeText(cell, escapeHtml, job.process.budget)}</${tag}>`).join("")}</tr>\n`;
  yield* job.print(`<table>\n  <thead>\n${line(table.headers, "th")}  </thead>\n  <tbody>\n`);
  yield* table.each((row) => job.print(line(row, "td")));
  yield* job.print("  </tbody>\n</table>\n");
}

function escapeJson(cell: string): string {
  return JSON.stringify(cell).slice(1, -1);
}

interface JsonSettings {
  readonly nulls: boolean;
  readonly omit: boolean;
  readonly strings: string | undefined;
}

/** A column holds numbers only if all its cells do, so the whole table is read first. */
function* toJson(job: Job, table: Table, asLines: boolean, { nulls, omit, strings }: JsonSettings): Task<void> {
  const { headers } = table;
  if (new Set(headers).size < headers.length)
    throw new Failure("two columns have the same name; use 'xan rename' first");
  const rows = yield* table.collect((row) => row);
  const numeric = headers.map((_, column) => rows.every((row) => row[column] === "" || jsonNumber.test(row[column]!)));
  for (const column of strings === undefined ? [] : selectColumns(headers, strings)) numeric[column] = false;
  const members = (row: Row): string[] =>
    row.flatMap((cell, column) => {
      const value =
        cell === "" && nulls
          ? "null"
          : cell !== "" && numeric[column]
            ? cell
            : `"${changeText(cell, escapeJson, job.process.budget)}"`;
      return cell === "" && omit ? [] : `${JSON.stringify(headers[column])}:${asLines ? "" : " "}${value}`;
    });
  for (const [index, row] of rows.entries()) {
    const parts = yield* toTask(patiently(job.process.budget, members, row));
    const object = asLines
      ? `{${parts.join(",")}}\n`
      : `${index > 0 ? "," : "["}\n  {\n    ${parts.join(",\n    ")}\n  }`;
    yield* job.print(object);
    if (job.process.budget.tick(object.length >> 4)) yield turn;
  }
  if (!asLines) yield* job.print(rows.length > 0 ? "\n]\n" : "[]\n");
}

const formats = ["json", "ndjson", "jsonl", "md", "html", "txt"];

export const to = defineSubcommand({
  name: "to",
  summary: "convert CSV to another format",
  usage: `${formats.join("|")} [FILE]`,
  operands: [1, 2],
  options: {
    nulls: flag("--nulls", "in JSON, write an empty cell as null"),
    omit: flag("--omit", "in JSON, leave out an empty cell"),
    strings: text("--strings=COLUMNS", "in JSON, keep these columns as text"),
  },
  *run(job, options, [format, file]) {
    if (!formats.includes(format!))
      throw new UsageFailure(`the format ${format} is not supported; use one of ${formats.join(", ")}`);
    const table = yield* job.open(file);
    if (format === "md") return yield* toMarkdown(job, table);
    if (format === "html") return yield* toHtml(job, table);
    if (format !== "txt") return yield* toJson(job, table, format !== "json", options);
    if (table.headers.length > 1) throw new Failure("txt holds one column; choose it with 'xan select'");
    yield* table.each(([cell]) => job.print(`${cell}\n`));
  },
});

export const view = defineSubcommand({
  name: "view",
  summary: "show the rows as an aligned table",
  usage: "[FILE]",
  operands: [0, 1],
  options: {
    limit: limitOption("how many rows; 100 unless given, and 0 for all", 100),
    all: flag("-A, --all", "show every row"),
    hideIndex: flag("-I, --hide-index", "leave out the rows' numbers"),
  },
  *run(job, { limit, all, hideIndex }, [file]) {
    const table = yield* job.open(file);
    if (table.headers.length === 0) return;
    const shown = (row: Row, label: string): Row =>
      (hideIndex ? row : [label, ...row]).map((cell) => changeText(cell, escapeControls, job.process.budget));
    const rows = [shown(table.headers, "-")];
    let hidden = 0;
    yield* table.each((row, index) => {
      if (!all && limit > 0 && index >= limit) hidden++;
      else {
        rows.push(shown(row, `${index}`));
        job.process.hold(sizeOfRow(row));
      }
    });
    const widths = widthsOf(rows, 1);
    const rule = ([left, middle, right]: string) =>
      job.print(`${left}${widths.map((width) => "─".repeat(width + 2)).join(middle)}${right}\n`);
    yield* rule("┌┬┐");
    yield* printAligned(job, rows.slice(0, 1), widths, "│");
    yield* rule("├┼┤");
    yield* printAligned(job, rows.slice(1), widths, "│");
    yield* rule("└┴┘");
    if (hidden > 0) yield* job.print(`${hidden} more row(s); -A shows all\n`);
  },
});
