import { oneLineLiteral, quoteName, quoteText } from "../literals.ts";
import type { Session } from "../session.ts";
import { asStatement } from "./schema.ts";
import { splitOptions } from "./words.ts";

export function dump(session: Session, args: string[]): void {
  const { options, operands } = splitOptions(args, ["data-only", "nosys"]);
  const { database, print } = session;
  const printSchema = options.has("data-only") ? (): void => {} : print;
  const chosen = operands.map(isChosen).join(" OR ") || "1";
  const select = (condition: string): string[][] =>
    database.run(`SELECT name, sql FROM sqlite_schema AS entry WHERE (${chosen}) AND sql NOT NULL AND ${condition}`);
  let schemaIsWritable = false;
  database.run("SAVEPOINT dump");
  try {
    const tables = select("type = 'table' ORDER BY name = 'sqlite_sequence', rowid");
    printSchema("PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n");
    for (const [name = "", sql = ""] of tables) {
      if (name.startsWith("sqlite_")) {
        if (options.has("nosys")) continue;
        printSchema(name === "sqlite_sequence" ? "DELETE FROM sqlite_sequence;\n" : "ANALYZE sqlite_schema;\n");
      } else if (sql.startsWith("CREATE VIRTUAL TABLE")) {
        // Creating it would create its shadow tables, which are dumped with their rows.
        if (!schemaIsWritable) printSchema("PRAGMA writable_schema=ON;\n");
        schemaIsWritable = true;
        const values = `'table',${quoteText(name)},${quoteText(name)},0,${quoteText(sql)}`;
        printSchema(`INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES(${values});\n`);
        continue;
      } else printSchema(asStatement(sql));
      dumpRows(session, name);
    }
    for (const [, sql = ""] of select("type != 'table'")) printSchema(asStatement(sql));
    printSchema(`${schemaIsWritable ? "PRAGMA writable_schema=OFF;\n" : ""}COMMIT;\n`);
  } finally {
    database.run("RELEASE dump");
  }
}

/** A virtual table brings its shadow tables. */
function isChosen(pattern: string): string {
  const matches = `name LIKE ${quoteText(pattern)} ESCAPE '\\'`;
  const owns = "sql LIKE 'CREATE VIRTUAL TABLE%' AND substr(entry.name, 1, length(name) + 1) = name || '_'";
  return `${matches} OR EXISTS (SELECT 1 FROM sqlite_schema WHERE ${matches} AND ${owns})`;
}

function dumpRows(session: Session, table: string): void {
  const { database, print } = session;
  const columns = database.run(`SELECT name FROM pragma_table_info(${quoteText(table)}, 'main')`).flat();
  const target = session.quoteName(table);
  for (const { rows } of database.statements(
    `SELECT ${columns.map(quoteName).join(",")} FROM main.${quoteName(table)}`,
  )) {
    for (const row of rows) print(`INSERT INTO ${target} VALUES(${row.map(oneLineLiteral).join(",")});\n`);
  }
}
