import { HostError } from "@x/bridge/guest";
import { SqlError } from "../engine/connection.ts";
import { runDotCommand } from "./dot/commands.ts";
import { CommandError, type Session } from "./session.ts";

/** Runs SQL or a dot command from the command line, and gives its status. */
export function runArgument(session: Session, text: string): number {
  if (text.startsWith(".")) return runDot(session, text) ? 0 : 1;
  if (session.echo) session.print(`${text}\n`);
  const error = runSql(session, text);
  if (error) session.warn(`Error: ${error.stage === "prepare" ? "in prepare" : "stepping"}, ${describe(error)}`);
  return error?.code ?? 0;
}

/** Runs a file, or standard input, and says whether all went well. */
export function runInput(session: Session, path?: string): boolean {
  const { capi } = session.engine.sqlite;
  let succeeded = true;
  let sql = "";
  let lineNumber = 0;
  let firstLine = 0;
  const runWaiting = (): boolean => {
    if (session.echo) session.print(`${sql}\n`);
    const error = runSql(session, sql);
    sql = "";
    if (error)
      session.warn(
        `${error.stage === "prepare" ? "Parse" : "Runtime"} error near line ${firstLine}: ${describe(error)}`,
      );
    else if (session.showsChanges) {
      const [[changes, total] = []] = session.database.run("SELECT changes(), total_changes()");
      session.print(`changes: ${changes}   total_changes: ${total}\n`);
    }
    return !error;
  };
  for (const line of linesOf(session, path)) {
    lineNumber++;
    if (sql === "" && (isBlank(line) || line.startsWith("#"))) {
      if (session.echo) session.print(`${line}\n`);
    } else if (sql === "" && line.startsWith(".")) {
      if (session.echo) session.print(`${line}\n`);
      succeeded = runDot(session, line) && succeeded;
    } else {
      if (sql === "") firstLine = lineNumber;
      sql = sql === "" ? line.trimStart() : `${sql}\n${line}`;
      if (isBlank(sql)) sql = "";
      else if (line.includes(";") && capi.sqlite3_complete(sql)) succeeded = runWaiting() && succeeded;
    }
    if (!succeeded && session.bail) return false;
  }
  return (sql === "" || runWaiting()) && succeeded;
}

/** Whether there is nothing but space and whole comments. */
function isBlank(sql: string): boolean {
  const filler = /\s+|--.*|\/\*[\s\S]*?\*\//y;
  let end = 0;
  while (filler.test(sql)) end = filler.lastIndex;
  return end === sql.length;
}

function* linesOf(session: Session, path: string | undefined): Generator<string> {
  let partial = "";
  for (const text of session.read(path)) {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    // A line that never ends must meet the memory cap.
    session.hold(partial.length);
    session.hold(-partial.length);
    for (const line of lines) yield line.endsWith("\r") ? line.slice(0, -1) : line;
  }
  if (partial !== "") yield partial;
}

function runSql(session: Session, sql: string): SqlError | undefined {
  try {
    session.execute(sql);
    return undefined;
  } catch (error) {
    if (error instanceof SqlError) return error;
    throw error;
  } finally {
    if (session.onceRemaining > 0) session.redirect();
  }
}

function runDot(session: Session, line: string): boolean {
  try {
    return runDotCommand(session, line) !== false;
  } catch (error) {
    if (!(error instanceof CommandError || error instanceof SqlError || error instanceof HostError)) throw error;
    session.warn(`Error: ${error.message}`);
    return false;
  } finally {
    if (session.onceRemaining > 0 && --session.onceRemaining === 0) session.redirect();
  }
}

function describe({ message, code, context }: SqlError): string {
  const summary = code > 1 ? `${message} (${code})` : message;
  if (!context) return summary;
  const before = context[0].slice(-50);
  const excerpt = (before + context[1]).slice(0, 78).replace(/\s/g, " ");
  const pointer =
    before.length < 25 ? `${" ".repeat(before.length)}^--- error here` : "error here ---^".padStart(before.length + 1);
  return `${summary}\n  ${excerpt}\n  ${pointer}`;
}
