import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import type { Value } from "../engine/connection.ts";
import { realLiteral } from "../engine/reals.ts";

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function quoteNameIfNeeded({ capi }: Sqlite3Static, name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) && !capi.sqlite3_keyword_check(name, name.length) ? name : quoteName(name);
}

export function literal(value: Value): string {
  switch (value.type) {
    case "null":
      return "NULL";
    case "integer":
      return value.text;
    case "real":
      return realLiteral(value.number);
    case "text":
      return quoteText(value.text);
    case "blob":
      return `X'${Buffer.from(value.bytes).toString("hex")}'`;
  }
}

const controls = [
  ["\n", "\\n", "\\012"],
  ["\r", "\\r", "\\015"],
  ["\0", "\\0", "\\000"],
] as const;

/** A literal that stays on one line, and so survives a change of line ends. */
export function oneLineLiteral(value: Value): string {
  let sql = literal(value);
  if (value.type !== "text") return sql;
  for (const [character, short, long] of controls.filter(([character]) => value.text.includes(character))) {
    let marker: string = value.text.includes(short) ? long : short;
    for (let count = 0; value.text.includes(marker); count++) marker = `(${short}${count})`;
    sql = `replace(${sql.replaceAll(character, marker)},'${marker}',char(${character.charCodeAt(0)}))`;
  }
  return sql;
}
