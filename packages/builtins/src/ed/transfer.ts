import { attempt, type Data, decodeInTurns, done, encode, readAll, SystemError, type Task, toTask } from "@x/kernel";
import { splitIntoLines } from "@x/utility";
import { finishPiped, startShell } from "../system/piping.ts";
import { EdError, type Line } from "./buffer.ts";
import type { CommandLine, Session } from "./session.ts";

/** The name after a command, or `!` and a command for the shell. The first name given becomes the usual one. */
export function readName(session: Session, line: CommandLine, remember = session.fileName === ""): string {
  if (line.rest !== "" && !line.take(/^[ \t]+/)) throw new EdError("Unexpected command suffix");
  const name = line.rest || session.fileName;
  if (name === "") throw new EdError("No current filename");
  if (name.startsWith("!")) return name;
  if (session.settings.restricted && /\/|^\.\.$/.test(name)) throw new EdError("Directory access restricted");
  if (remember) session.fileName = name;
  return name;
}

/** Puts a file's lines after line `after`. */
export function* readInto(session: Session, name: string, after: number): Task<void> {
  const { process, settings, buffer } = session;
  const reading = name.startsWith("!") ? readFromShell(session, name.slice(1)) : process.files.readFile(name);
  const bytes = yield* explained(session, name, "Cannot open input file", reading);
  process.budget.require("maxStringSize", bytes.length);
  const texts = yield* splitIntoLines(yield* toTask(decodeInTurns(bytes)), process.budget);
  const unterminated = texts.at(-1)?.endsWith("\n") === false;
  const endingOf = (text: string): number =>
    settings.stripReturns && text.endsWith("\r\n") ? 2 : Number(text.endsWith("\n"));
  buffer.splice(
    after,
    0,
    texts.map((text) => ({ text: text.slice(0, text.length - endingOf(text)) })),
  );
  if (unterminated) yield* process.stdout.write("Newline appended\n");
  yield* reportSize(session, bytes.length + Number(unterminated));
}

export function* writeOut(session: Session, name: string, lines: readonly Line[], append: boolean): Task<void> {
  const { files, budget } = session.process;
  budget.require(
    "maxStringSize",
    lines.reduce((sum, line) => sum + line.text.length + 1, 0),
  );
  const bytes = encode(lines.map((line) => `${line.text}\n`).join(""));
  const mode = append ? "append" : "write";
  const writing = name.startsWith("!") ? runShell(session, name.slice(1), bytes) : files.writeFile(name, bytes, mode);
  yield* explained(session, name, "Cannot open output file", writing);
  yield* reportSize(session, bytes.length);
}

function reportSize({ process, settings }: Session, size: number): Task<void> {
  return settings.script ? done : process.stdout.write(`${size}\n`);
}

function* explained<T>({ process, settings }: Session, name: string, message: string, task: Task<T>): Task<T> {
  const result = yield* attempt(task);
  if (!(result instanceof SystemError)) return result;
  if (!settings.quiet) yield* process.stderr.write(`${name}: ${result.message}\n`);
  throw new EdError(message);
}

/** In a command, a first `!` stands for the last command and `%` for the file's name. What they change is shown. */
function* shellCommand(session: Session, text: string): Task<string> {
  if (session.settings.restricted) throw new EdError("Shell access restricted");
  let expanded = false;
  const command = text.replace(/^!|\\?%/g, (item) => {
    if (item === "\\%") return "%";
    const value = item === "!" ? session.lastShellCommand : session.fileName;
    if (!value) throw new EdError(item === "!" ? "No previous command" : "No current filename");
    expanded = true;
    return value;
  });
  session.lastShellCommand = command;
  if (expanded) yield* session.process.stdout.write(`${command}\n`);
  yield* session.process.stdout.flush();
  return command;
}

export function* runShell(session: Session, text: string, input: Data = ""): Task<void> {
  const shell = yield* startShell(session.process, "to", yield* shellCommand(session, text));
  if (input.length > 0) yield* shell.stream.write(input);
  yield* finishPiped(session.process, shell);
}

function* readFromShell(session: Session, text: string): Task<Uint8Array> {
  const shell = yield* startShell(session.process, "from", yield* shellCommand(session, text));
  const bytes = yield* readAll(session.process, shell.stream);
  yield* finishPiped(session.process, shell);
  return bytes;
}
