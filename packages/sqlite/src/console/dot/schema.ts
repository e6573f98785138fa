import { SqlError } from "../../engine/connection.ts";
import { quoteName, quoteText } from "../literals.ts";
import type { Session } from "../session.ts";
import { splitOptions } from "./words.ts";

const screenWidth = 80;

/** Rows of every attached database's schema, with the database's name first. */
function fromEachSchema({ database }: Session, columns: string, condition: string): string[][] {
  return database
    .run("PRAGMA database_list")
    .flatMap(([, name = ""]) =>
      database.run(
        `SELECT ${quoteText(name)}, ${columns} FROM ${quoteName(name)}.sqlite_schema WHERE ${condition} ORDER BY rowid`,
      ),
    );
}

function listNames(session: Session, condition: string): void {
  const names = fromEachSchema(session, "name", condition)
    .map(([schema, name = ""]) => (schema === "main" ? name : `${schema}.${name}`))
    .sort();
  const width = names.reduce((most, name) => Math.max(most, Buffer.byteLength(name)), 0);
  const height = Math.ceil(names.length / Math.max(1, Math.floor(screenWidth / (width + 2))));
  for (let row = 0; row < height; row++) {
    const line = names.filter((_, index) => index % height === row);
    session.print(`${line.map((name) => name + " ".repeat(width - Buffer.byteLength(name))).join("  ")}\n`);
  }
}

export function listTables(session: Session, [pattern = "%"]: string[]): void {
  listNames(session, `type IN ('table', 'view') AND name NOT LIKE 'sqlite_%' AND name LIKE ${quoteText(pattern)}`);
}

export function listIndexes(session: Session, [pattern = "%"]: string[]): void {
  listNames(session, `type = 'index' AND tbl_name LIKE ${quoteText(pattern)}`);
}

export function showSchema(session: Session, args: string[]): void {
  const { options, operands } = splitOptions(args, ["nosys"]);
  const [pattern = "%"] = operands;
  const matches = /[*?[]/.test(pattern) ? `GLOB ${quoteText(pattern)}` : `LIKE ${quoteText(pattern)} ESCAPE '\\'`;
  const condition = `sql NOT NULL AND lower(tbl_name) ${matches}${options.has("nosys") ? " AND name NOT LIKE 'sqlite_%'" : ""}`;
  for (const [schema = "", name = "", sql = ""] of fromEachSchema(session, "name, sql", condition)) {
    const prefix = schema === "main" ? "" : `${session.quoteName(schema)}.`;
    const qualified = sql.replace(
      /^CREATE (?:TABLE|(?:UNIQUE )?INDEX|VIEW|TRIGGER|VIRTUAL TABLE) /,
      (start) => start + prefix,
    );
    const columns = /^CREATE V/.test(sql) ? columnsOf(session, schema, name) : [];
    const comment = columns.length > 0 ? `\n/* ${prefix}${session.quoteName(name)}(${columns.join(",")}) */` : "";
    session.print(asStatement(qualified + comment));
  }
}

/** A view of a table that has gone has no columns. */
function columnsOf({ database, quoteName }: Session, schema: string, name: string): string[] {
  try {
    return database
      .run(`SELECT name FROM pragma_table_info(${quoteText(name)}, ${quoteText(schema)})`)
      .flat()
      .map(quoteName);
  } catch (error) {
    if (error instanceof SqlError) return [];
    throw error;
  }
}

/** A table with a quoted name may be one that a virtual table has already made. */
export function asStatement(sql: string): string {
  const endsInComment = /--[^\n')]*$/.test(sql);
  return `${sql.replace(/^CREATE TABLE (?=['"])/, "CREATE TABLE IF NOT EXISTS ")}${endsInComment ? "\n" : ""};\n`;
}
