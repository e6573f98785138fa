import { parameterTable, SqlError } from "../../engine/connection.ts";
import { CommandError, type Session } from "../session.ts";

export const parameterUsage = "clear|init|list|set NAME VALUE|unset NAME";
const widestName = 40;

/** `.parameter`. As in the native program, the values lie in a temporary table, which SQL can change too. */
export function manageParameters(session: Session, [action, ...args]: string[]): void {
  const { database } = session;
  const [name, value] = args;
  const run = (sql: string, ...values: string[]): void => database.prepared(sql, (once) => once(values));
  if (args.length !== { set: 2, unset: 1, clear: 0, init: 0, list: 0 }[action!])
    throw new CommandError(`usage: .parameter ${parameterUsage}`);
  if (action === "clear") return void database.run(`DROP TABLE IF EXISTS ${parameterTable}`);
  if (action === "init" || action === "set") createTable(session);
  if (!database.hasParameters) return;
  if (action === "unset") run(`DELETE FROM ${parameterTable} WHERE key = ?`, name!);
  if (action === "list") list(session);
  if (action !== "set") return;
  try {
    run(`REPLACE INTO ${parameterTable} VALUES (?, ${value})`, name!);
  } catch (error) {
    // What is no expression is taken for text.
    if (!(error instanceof SqlError && error.stage === "prepare")) throw error;
    run(`REPLACE INTO ${parameterTable} VALUES (?, ?)`, name!, value!);
  }
}

/** A name that starts with `sqlite_` is reserved, unless the schema is writable. */
function createTable({ database }: Session): void {
  const before = database.run("PRAGMA writable_schema")[0]![0];
  database.run(`PRAGMA writable_schema = ON;
    CREATE TABLE IF NOT EXISTS ${parameterTable}(key TEXT PRIMARY KEY, value) WITHOUT ROWID;
    PRAGMA writable_schema = ${before}`);
}

function list({ database, print }: Session): void {
  const rows = database.run(`SELECT key, quote(value) FROM ${parameterTable}`);
  const width = Math.min(widestName, Math.max(...rows.map(([key]) => key!.length)));
  for (const [key, value] of rows) print(`${key!.padEnd(width)} ${value}\n`);
}
