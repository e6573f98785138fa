import type { Result, Row, Value } from "../../engine/connection.ts";
import { realLiteral } from "../../engine/reals.ts";
import { literal, oneLineLiteral, quoteText } from "../literals.ts";
import type { Format } from "./format.ts";
import { renderGrid } from "./grid.ts";

export interface Printer {
  readonly format: Format;
  print(text: string): void;
  /** Pays for text that is kept, or gives it back. */
  hold(bytes: number): void;
  quoteName(name: string): string;
}

/** A mode that prints each row as it comes. With no rows, it prints nothing at all. */
interface Layout {
  readonly head?: string | undefined;
  readonly between?: string;
  readonly tail?: string;
  row(row: Row): string;
}

export function render(result: Result, printer: Printer): void {
  const layout = layoutOf(result.columns, printer);
  if (!layout) {
    renderGrid(result, printer);
    return;
  }
  let started = false;
  for (const row of result.rows) {
    printer.print(((started ? layout.between : layout.head) ?? "") + layout.row(row));
    started = true;
  }
  if (started) printer.print(layout.tail ?? "");
}

function layoutOf(columns: readonly string[], { format, quoteName }: Printer): Layout | undefined {
  const { headers, columnSeparator, rowSeparator } = format;
  const separated = (name: (text: string) => string, cell: (value: Value) => string): Layout => ({
    head: headers ? columns.map(name).join(columnSeparator) + rowSeparator : undefined,
    row: (row) => row.map(cell).join(columnSeparator) + rowSeparator,
  });
  const csv = (text: string): string =>
    /^[!#-&(-~]+$/.test(text) && !text.includes(columnSeparator) ? text : `"${text.replaceAll('"', '""')}"`;
  switch (format.mode) {
    case "list":
    case "ascii":
      return separated(String, (value) => format.show(value));
    case "csv":
      return separated(csv, (value) => (value.type === "null" ? format.nullText : csv(format.show(value))));
    case "quote":
      return separated(quoteText, literal);
    case "line": {
      const width = Math.max(5, ...columns.map((name) => Buffer.byteLength(name)));
      const labels = columns.map((name) => " ".repeat(width - Buffer.byteLength(name)) + name);
      const row = (values: Row): string =>
        values.map((value, at) => `${labels[at]} = ${format.show(value)}${rowSeparator}`).join("");
      return { between: rowSeparator, row };
    }
    case "html":
      return {
        head: headers ? htmlRow("TH", columns) : undefined,
        row: (row) =>
          htmlRow(
            "TD",
            row.map((value) => format.show(value)),
          ),
      };
    case "insert": {
      const target = format.table + (headers ? `(${columns.map(quoteName).join(",")})` : "");
      return { row: (row) => `INSERT INTO ${target} VALUES(${row.map(oneLineLiteral).join(",")});\n` };
    }
    case "json": {
      const keys = columns.map(jsonString);
      const row = (values: Row): string =>
        `{${values.map((value, at) => `${keys[at]}:${jsonValue(value)}`).join(",")}}`;
      return { head: "[", between: ",\n", tail: "]\n", row };
    }
    default:
      return undefined;
  }
}

const entities: Readonly<Record<string, string>> = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&quot;",
  "'": "&#39;",
};

function htmlRow(tag: string, cells: readonly string[]): string {
  const escaped = cells.map((text) => text.replace(/[<>&"']/g, (mark) => entities[mark] ?? mark));
  return `<TR>${escaped.map((text) => `<${tag}>${text}</${tag}>\n`).join("")}</TR>\n`;
}

/** Bytes that are not UTF-8 pass through, where `JSON.stringify` would escape their stand-ins. */
function jsonString(text: string): string {
  return `"${text.replace(/["\\\0-\x1f]/g, (mark) => JSON.stringify(mark).slice(1, -1))}"`;
}

function jsonValue(value: Value): string {
  if (value.type === "null") return "null";
  if (value.type === "real") return realLiteral(value.number);
  return value.type === "integer" ? value.text : jsonString(value.text);
}
