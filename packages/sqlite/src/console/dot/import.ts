import { SqlError } from "../../engine/connection.ts";
import { quoteName, quoteText } from "../literals.ts";
import { CommandError, type Session } from "../session.ts";
import { type Delimited, type Dialect, readRecords } from "./records.ts";
import { splitOptions } from "./words.ts";

type Warn = (line: number, message: string) => void;

/** A table that does not exist is made, with the first row as the names of its columns. */
export function importFile(session: Session, args: string[]): boolean {
  const { options, operands } = splitOptions(args, ["csv", "ascii"], ["skip", "schema"]);
  const [path = "", table = ""] = operands;
  const skip = Number(options.get("skip") ?? 0);
  if (operands.length !== 2 || !Number.isInteger(skip))
    throw new CommandError("usage: .import ?--csv|--ascii? ?--skip N? FILE TABLE");
  const schema = options.get("schema");
  const target = (schema ? `${quoteName(schema)}.` : "") + quoteName(table);
  const warn: Warn = (line, message) => session.warn(`${path}:${line}: ${message}`);
  const records = readRecords(session.read(path), dialectOf(session, options), warn);
  const { database } = session;
  database.run("SAVEPOINT import");
  try {
    for (let count = 0; count < skip; count++) records.next();
    let width = database.run(
      `SELECT 1 FROM pragma_table_info(${quoteText(table)}${schema ? `, ${quoteText(schema)}` : ""})`,
    ).length;
    if (width === 0) {
      const names = distinctNames(session, path, records.next().value?.fields ?? []);
      if (names.length === 0) throw new CommandError(`${path}: empty file`);
      database.run(`CREATE TABLE ${target}(\n${columnList(names)})`);
      width = names.length;
    }
    return insertAll(session, target, width, records, warn);
  } finally {
    records.return(undefined);
    release(session);
  }
}

/** If the commit fails, the transaction must not stay open for later statements to be lost in. */
function release({ database, engine }: Session): void {
  const isOpen = (): boolean => !engine.sqlite.capi.sqlite3_get_autocommit(database.pointer);
  try {
    if (isOpen()) database.run("RELEASE import");
  } catch (error) {
    if (isOpen()) database.run("ROLLBACK");
    throw error;
  }
}

function dialectOf({ format }: Session, options: ReadonlyMap<string, string>): Dialect {
  if (options.has("csv")) return { column: ",", row: "\n", quotes: true };
  if (options.has("ascii")) return { column: "\x1f", row: "\x1e", quotes: false };
  // sqlite3 keeps this change for later output too.
  if (format.rowSeparator === "\r\n") format.rowSeparator = "\n";
  const { columnSeparator: column, rowSeparator: row } = format;
  if (column.length !== 1 || row.length !== 1)
    throw new CommandError("each separator must be one character for an import");
  return { column, row, quotes: format.mode !== "ascii" };
}

/** A name that is used twice gets the number of its column. */
function distinctNames(session: Session, path: string, fields: readonly string[]): string[] {
  const names = fields.map((name) => name || "?");
  const isRepeated = (name: string): boolean =>
    names.filter((other) => other.toLowerCase() === name.toLowerCase()).length > 1;
  const distinct = names.map((name, index) => (isRepeated(name) ? `${name}_${index + 1}` : name));
  const changes = names.flatMap((name, index) => (isRepeated(name) ? `"${name}" to "${distinct[index]}"` : []));
  if (changes.length > 0)
    session.warn(`Columns renamed during .import ${path} due to duplicates:\n${changes.join(",\n")}`);
  return distinct;
}

function columnList(names: readonly string[]): string {
  return names
    .map((name, index) => `${index === 0 ? "" : index % 4 === 0 ? ",\n " : ", "}${quoteName(name)} TEXT`)
    .join("");
}

function insertAll(
  { database, engine }: Session,
  target: string,
  width: number,
  records: Iterable<Delimited>,
  warn: Warn,
): boolean {
  const { capi } = engine.sqlite;
  let succeeded = true;
  database.prepared(`INSERT INTO ${target} VALUES(${Array(width).fill("?")})`, (insert) => {
    for (const { line, fields } of records) {
      const remedy = fields.length < width ? "filling the rest with NULL" : "extras ignored";
      if (fields.length !== width) warn(line, `expected ${width} columns but found ${fields.length} - ${remedy}`);
      try {
        insert(Array.from({ length: width }, (_, index) => fields[index]));
      } catch (error) {
        const isOfThisRow =
          error instanceof SqlError &&
          [capi.SQLITE_CONSTRAINT, capi.SQLITE_MISMATCH].some((code) => code === error.code);
        if (!isOfThisRow) throw error;
        warn(line, `INSERT failed: ${error.message}`);
        succeeded = false;
      }
    }
  });
  return succeeded;
}
