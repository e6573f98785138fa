import { patch } from "@decimalturn/toml-patch";
import { diffLines, splitLines } from "@x/diff";
import { Budget, runTaskSync } from "@x/kernel";
import { parse, stringify } from "smol-toml";
import { isTable, type Table } from "./setting.ts";

/** Makes TOML hold `wanted`, and keeps its comments and its layout. */
export function patchToml(text: string, wanted: Table): string {
  const appended = newTablesIn(wanted, parse(text)).reduce(append, text);
  return withLinesOf(appended, patch(appended, wanted));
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

/** The library takes the comments above an entry away with it, and tidies the ends of lines that it need not touch. */
function withLinesOf(before: string, after: string): string {
  const [old, fresh] = [splitLines(before), splitLines(after)];
  const [oldKeys, freshKeys] = [old, fresh].map((lines) => lines.map((line) => line.replace(/[ \t\r]+(?=\n)/, "")));
  const lines = [...old];
  for (const change of runTaskSync(diffLines(oldKeys!, freshKeys!, new Budget())).toReversed()) {
    const added = fresh.slice(change.afterStart, change.afterEnd);
    const removed = old.slice(change.beforeStart, change.beforeEnd);
    const comments = removed.filter((line) => /^\s*#/.test(line) && !added.some((one) => one.trim() === line.trim()));
    lines.splice(change.beforeStart, removed.length, ...comments, ...added);
  }
  return lines.join("");
}
