import { type Budget, turn } from "@x/kernel";
import { CsvParser, formatCsvRow } from "@x/utility";
import { toText } from "../../json/printer.ts";
import { formatNumber, parseNumber } from "../../values/numbers.ts";
import { type Fields, isContainer, type Value } from "../../values/value.ts";
import { type Format, FormatError } from "./format.ts";

const pieceLength = 65_536;

/** A cell is a number only if it would be written back the same, so `007` stays text. */
function readCell(cell: string): Value {
  if (cell === "") return null;
  if (cell === "true" || cell === "false") return cell === "true";
  const number = /^-?\d/.test(cell) ? parseNumber(cell) : undefined;
  return number !== undefined && formatNumber(number) === cell ? number : cell;
}

function toRows(items: Value[]): Value[][] {
  if (items.every((item) => Array.isArray(item))) return items;
  if (!items.every((item): item is Fields => item instanceof Map)) return [items];
  const header = [...new Set(items.flatMap((record) => [...record.keys()]))];
  return [header, ...items.map((record) => header.map((name) => record.get(name) ?? null))];
}

function encodeTable(value: Value, budget: Budget, delimiter: string): string {
  const writeCell = (cell: Value): string => {
    if (isContainer(cell)) throw new FormatError("a cell of a table must be a scalar; flatten it, or use to_json(0)");
    return cell === null ? "" : toText(cell, budget);
  };
  if (value instanceof Map) throw new FormatError("a table must be an array of maps, of arrays or of scalars");
  if (!Array.isArray(value)) return `${toText(value, budget)}\n`;
  return toRows(value)
    .map((row) => formatCsvRow(row.map(writeCell), delimiter))
    .join("");
}

function table(given: string | undefined): Format {
  return {
    *decode(text, budget, { separator = given }) {
      const parser = new CsvParser(budget, { delimiter: separator });
      const records: Fields[] = [];
      let header: string[] | undefined;
      for (let start = 0; start < text.length + pieceLength; start += pieceLength) {
        for (const row of start < text.length ? parser.push(text.slice(start, start + pieceLength)) : parser.end()) {
          if (!header) header = row;
          else if (row.length === 1 || row.some((cell) => cell !== ""))
            records.push(new Map(header.map((name, column) => [name, readCell(row[column]!)])));
          if (budget.tick(4 * row.length)) yield turn;
        }
        budget.require("maxArrayElements", records.length);
        if (budget.tick()) yield turn;
      }
      if (new Set(header).size < (header?.length ?? 0))
        throw new FormatError("line 1: the header names a column twice, or leaves several unnamed");
      return [{ value: records }];
    },
    encode: (value, budget, { separator = given ?? "," }) => encodeTable(value, budget, separator),
  };
}

export const csv = table(undefined);
export const tsv = table("\t");
