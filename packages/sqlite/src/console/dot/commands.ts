import { Connection } from "../../engine/connection.ts";
import { modeNames } from "../../job.ts";
import { runInput } from "../input.ts";
import { CommandError, Exit, type Session } from "../session.ts";
import { dump } from "./dump.ts";
import { importFile } from "./import.ts";
import { manageParameters, parameterUsage } from "./parameters.ts";
import { listIndexes, listTables, showSchema } from "./schema.ts";
import { splitOptions, splitWords } from "./words.ts";

/** It fails by throwing, or by giving `false` once it has said why. */
type Action = (session: Session, args: string[]) => unknown;

interface DotCommand {
  readonly usage: string;
  readonly help: string;
  /** The least and the most arguments. */
  readonly arity: readonly [number, number];
  readonly run: Action;
}

const many = Number.POSITIVE_INFINITY;
const command = (usage: string, help: string, least: number, most: number, run: Action): DotCommand => ({
  usage,
  help,
  arity: [least, most],
  run,
});
const toggle = (help: string, set: (session: Session, on: boolean) => unknown): DotCommand =>
  command("on|off", help, 1, 1, (session, [word = ""]) => set(session, parseSwitch(word)));

const backup = command("FILE", "Copy the database to FILE", 1, 1, (session, [path = ""]) => copy(session, path, "to"));
const system = command("COMMAND...", "Run a command in the shell", 1, many, runInShell);
const indexes = command("?TABLE?", "List the indexes", 0, 1, listIndexes);

const commands: Readonly<Record<string, DotCommand>> = {
  backup,
  bail: toggle("Stop at the first error", (session, bail) => Object.assign(session, { bail })),
  changes: toggle("Show how many rows each statement changes", (session, on) =>
    Object.assign(session, { showsChanges: on }),
  ),
  databases: command("", "List the attached databases", 0, 0, listDatabases),
  dump: command("?--data-only? ?--nosys? ?PATTERN...?", "Print the database as SQL", 0, many, dump),
  echo: toggle("Print the input as it runs", (session, echo) => Object.assign(session, { echo })),
  exit: command("?STATUS?", "Exit", 0, 1, (_, [status = "0"]) => exit(parseNumber(status))),
  headers: toggle("Print the names of the columns", ({ format }, headers) => Object.assign(format, { headers })),
  help: command("", "Show this list", 0, many, showHelp),
  import: command("?--csv|--ascii? ?--skip N? FILE TABLE", "Add the rows of FILE to TABLE", 2, many, importFile),
  indexes,
  indices: indexes,
  mode: command("?MODE? ?--wrap N? ?TABLE?", `Set the output mode: ${modeNames.join(" ")}`, 0, 4, setMode),
  nullvalue: command("TEXT", "Print NULL as TEXT", 1, 1, ({ format }, [nullText]) =>
    Object.assign(format, { nullText }),
  ),
  once: command("FILE", "Send the next output to FILE", 1, 1, (session, [path]) => {
    session.redirect(path);
    session.onceRemaining = 2;
  }),
  open: command("?--readonly? ?FILE?", "Close the database and open FILE", 0, 2, (session, args) => {
    const { options, operands } = splitOptions(args, ["readonly"]);
    session.open(operands[0] ?? ":memory:", options.has("readonly"));
  }),
  output: command("?FILE?", "Send output to FILE, or to stdout", 0, 1, (session, [path]) => session.redirect(path)),
  parameter: command(parameterUsage, "Give values to the parameters of SQL", 1, 3, manageParameters),
  print: command("TEXT...", "Print TEXT", 0, many, (session, words) => session.print(`${words.join(" ")}\n`)),
  quit: command("", "Exit", 0, 0, () => exit(0)),
  read: command("FILE", "Run the SQL and commands in FILE", 1, 1, readFile),
  restore: command("FILE", "Replace the database with FILE", 1, 1, (session, [path = ""]) =>
    copy(session, path, "from"),
  ),
  save: backup,
  schema: command("?--nosys? ?PATTERN?", "Show the CREATE statements", 0, 2, showSchema),
  separator: command("COLUMN ?ROW?", "Set the separators", 1, 2, ({ format }, [columnSeparator, row]) =>
    Object.assign(format, { columnSeparator, rowSeparator: row ?? format.rowSeparator }),
  ),
  shell: system,
  system,
  tables: command("?PATTERN?", "List the tables and views", 0, 1, listTables),
  timeout: command("MS", "Wait this long for a locked database", 1, 1, (session, [ms = ""]) =>
    session.database.run(`PRAGMA busy_timeout = ${parseNumber(ms)}`),
  ),
  width: command("N...", "Set the widths of columns", 0, many, ({ format }, words) =>
    Object.assign(format, { widths: words.map(parseNumber) }),
  ),
};

/** A name may be cut short. Gives `false` for a failure that has been reported. */
export function runDotCommand(session: Session, line: string): unknown {
  const [word, ...args] = splitWords(line.slice(1));
  if (word === undefined) return true;
  const [match, ...others] = Object.entries(commands).filter(([name]) => name.startsWith(word));
  if (!match || others.some(([, other]) => other !== match[1])) {
    throw new CommandError(`unknown or unsupported command: "${word}". Enter ".help" for those that there are`);
  }
  const [name, { usage, arity, run }] = match;
  if (args.length < arity[0] || args.length > arity[1]) throw new CommandError(`usage: .${name} ${usage}`);
  return run(session, args);
}

function exit(status: number): never {
  throw new Exit(status);
}

function parseSwitch(word: string): boolean {
  if (!/^(on|yes|off|no|\d+)$/i.test(word)) throw new CommandError(`expected on or off, not "${word}"`);
  return !/^(off|no|0+)$/i.test(word);
}

function parseNumber(word: string): number {
  if (!/^-?\d{1,7}$/.test(word)) throw new CommandError(`expected a number, not "${word}"`);
  return Number(word);
}

function showHelp(session: Session): void {
  for (const [name, { usage, help }] of Object.entries(commands))
    session.print(`${`.${name} ${usage}`.padEnd(24)} ${help}\n`);
}

function setMode(session: Session, args: string[]): void {
  const { format } = session;
  const { options, operands } = splitOptions(args, [], ["wrap"]);
  const [word, table = "table"] = operands;
  if (word === undefined) {
    session.print(`current output mode: ${format.mode}\n`);
    return;
  }
  const mode = modeNames.find((name) => name.startsWith(word) || `${name}s` === word);
  if (!mode) throw new CommandError(`mode should be one of: ${modeNames.join(" ")}`);
  // The command differs a little from the option of the same name.
  if (mode === "list") format.columnSeparator = "|";
  if (["list", "line", "column", "csv"].includes(mode)) format.rowSeparator = mode === "csv" ? "\r\n" : "\n";
  if (mode === "column") format.headers ??= true;
  const { rowSeparator } = format;
  format.setMode(mode);
  if (mode === "tabs") format.rowSeparator = rowSeparator;
  format.wrap = Math.abs(parseNumber(options.get("wrap") ?? "60"));
  format.table = session.quoteName(table);
}

function listDatabases(session: Session): void {
  const { database, engine } = session;
  for (const [, name = "", file] of database.run("PRAGMA database_list")) {
    const access = engine.sqlite.capi.sqlite3_db_readonly(database.pointer, name) ? "r/o" : "r/w";
    session.print(`${name}: ${file || '""'} ${access}\n`);
  }
}

const deepestRead = 25;

function readFile(session: Session, [path]: string[]): boolean {
  if (session.depth >= deepestRead) throw new CommandError(`.read is nested more than ${deepestRead} deep`);
  session.depth++;
  try {
    return runInput(session, path);
  } finally {
    session.depth--;
  }
}

function runInShell({ host, job }: Session, words: string[]): void {
  const script = words.map((word) => (word.includes(" ") && words.length > 1 ? `"${word}"` : word)).join(" ");
  const { status } = host.call<{ status: number }>("run", ["/bin/sh", "-c", script], job.cwd, job.env, [
    "stdin",
    "stdout",
    "stderr",
  ]);
  if (status !== 0) host.print(2, `System command returns ${status << 8}\n`);
}

type Backup = Record<`sqlite3_backup_${"init" | "step" | "finish"}`, (...args: number[]) => number>;

function copy({ engine, database }: Session, path: string, direction: "to" | "from"): void {
  const { wasm } = engine.sqlite;
  const c = wasm.exports as Backup;
  const file = new Connection(engine, path, direction === "from");
  const [target, source] = direction === "to" ? [file, database] : [database, file];
  const main = wasm.allocCString("main", false);
  try {
    const handle = c.sqlite3_backup_init(target.pointer, main, source.pointer, main);
    if (!handle) throw target.failure("step", 1);
    c.sqlite3_backup_step(handle, -1);
    const code = c.sqlite3_backup_finish(handle);
    if (code !== 0) throw target.failure("step", code);
  } finally {
    wasm.dealloc(main);
    file.close();
  }
}
