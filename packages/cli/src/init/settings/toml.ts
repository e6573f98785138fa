import { patch } from "@decimalturn/toml-patch";
import { diffLines, splitLines } from "@x/diff";
import { Budget, runTaskSync } from "@x/kernel";
import { parse, stringify } from "smol-toml";
import { isTable, type Table } from "./setting.ts";

/** Makes TOML hold `wanted`, and keeps its comments and its layout. */
export function patchToml(text: string, wanted: Table): string {
  const appended = newTablesIn(wanted, parse(text)).reduce(append, text);
  return withCommentsOf(appended, patch(appended, wanted));
}

/** Each table that is new, with the way to it from the top. */
function newTablesIn(wanted: Table, current: Table): Table[] {
  return Object.entries(wanted).flatMap(([key, value]) => {
    if (!isTable(value)) return [];
    const old = current[key];
    return (isTable(old) ? newTablesIn(value, old) : old === undefined ? [value] : []).map((table) => ({
      [key]: table,
    }));
  });
}

/** People write a new table at the end, where the library would squeeze it into one line at the top. */
function append(text: string, table: Table): string {
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  const longer = text + `${gap}${stringify(table).trimEnd()}\n`.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  try {
    parse(longer);
    return longer;
  } catch {
    // An inline table cannot be added to from outside.
    return text;
  }
}

/** The library takes the comments above an entry away with it. */
function withCommentsOf(before: string, after: string): string {
  const [old, lines] = [splitLines(before), splitLines(after)];
  for (const change of runTaskSync(diffLines(old, lines, new Budget())).toReversed()) {
    const kept = lines.slice(change.afterStart, change.afterEnd).map((line) => line.trim());
    const lost = old
      .slice(change.beforeStart, change.beforeEnd)
      .filter((line) => /^\s*#/.test(line) && !kept.includes(line.trim()));
    lines.splice(change.afterStart, 0, ...lost);
  }
  return lines.join("");
}
