import { Failure } from "@x/utility";
import type { Row } from "./table.ts";

/** A column by its name, by `name[1]` for the second of that name, or by an index that may count from the end. */
export function findColumn(headers: Row, reference: string): number {
  const [, written = reference, nth] = /^(.*)\[(-?\d+)\]$/s.exec(reference) ?? [];
  const name = /^".*"$/s.test(written) ? written.slice(1, -1).replaceAll('""', '"') : written;
  if (headers.includes(reference) && !/^-?\d+$/.test(reference)) return headers.indexOf(reference);
  const indices = [...headers.keys()];
  const byIndex = /^-?\d+$/.test(reference) ? indices.at(Number(reference)) : undefined;
  const found = byIndex ?? indices.filter((index) => headers[index] === name).at(Number(nth ?? 0));
  if (found === undefined) throw missingColumn(headers, reference);
  return found;
}

export function missingColumn(headers: Row, name: string): Failure {
  const names = headers.slice(0, 50).map((header) => JSON.stringify(header));
  return new Failure(
    `no column ${JSON.stringify(name)}; ${names.length > 0 ? `there are ${names.join(", ")}` : "the input is empty"}`,
  );
}

function splitOutsideQuotes(text: string, separator: string): string[] {
  const parts = [""];
  let quoted = false;
  for (const character of text) {
    if (character === '"') quoted = !quoted;
    if (character === separator && !quoted) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts;
}

function selectPart(headers: Row, part: string): number[] {
  const indices = [...headers.keys()];
  if (part === "*") return indices;
  if (headers.includes(part)) return [findColumn(headers, part)];
  if (part.startsWith("*") || part.endsWith("*")) {
    const fits = (name: string) =>
      part.startsWith("*") ? name.endsWith(part.slice(1)) : name.startsWith(part.slice(0, -1));
    if (!headers.some(fits)) throw missingColumn(headers, part);
    return indices.filter((index) => fits(headers[index]!));
  }
  const ends = splitOutsideQuotes(part, ":");
  if (ends.length !== 2) return [findColumn(headers, part)];
  const first = findColumn(headers, ends[0] || "0");
  const last = findColumn(headers, ends[1] || "-1");
  return first <= last ? indices.slice(first, last + 1) : indices.slice(last, first + 1).reverse();
}

/** Reads a list such as `name,2,first:last,prefix*`. A leading `!` selects the other columns. */
export function selectColumns(headers: Row, selection: string): number[] {
  const inverted = selection.startsWith("!");
  const indices = splitOutsideQuotes(selection.slice(inverted ? 1 : 0), ",").flatMap((part) =>
    selectPart(headers, part),
  );
  return inverted ? otherColumns(headers, indices) : indices;
}

export function otherColumns(headers: Row, indices: readonly number[]): number[] {
  const excluded = new Set(indices);
  return [...headers.keys()].filter((index) => !excluded.has(index));
}

export function pick(row: Row, indices: readonly number[]): string[] {
  return indices.map((index) => row[index]!);
}

export function replaceCells(row: Row, indices: readonly number[], cells: Row): Row {
  const changed = [...row];
  for (const [position, index] of indices.entries()) changed[index] = cells[position]!;
  return changed;
}

/** Equal for two rows just when the selected cells are. */
export function keyOf(row: Row, indices: readonly number[]): string {
  return indices.length === 1 ? row[indices[0]!]! : JSON.stringify(pick(row, indices));
}
