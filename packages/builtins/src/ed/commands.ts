import { encode, just, piecesOf, type Task, turn } from "@x/kernel";
import { showByte } from "../text/ascii.ts";
import { readAddresses } from "./addresses.ts";
import { EdError, type Line, sizeOf } from "./buffer.ts";
import { CommandLine, type Session } from "./session.ts";
import { substitute } from "./substitute.ts";
import { readInto, readName, runShell, writeOut } from "./transfer.ts";

export const unsavedChanges = "Warning: buffer modified";

/** A command whose addresses and letter have been read. */
class Invocation {
  readonly session: Session;
  readonly line: CommandLine;
  readonly addresses: readonly number[];
  readonly letter: string;
  /** How to print the current line afterwards. */
  printFlags = "";

  constructor(session: Session, text: CommandLine) {
    this.session = session;
    this.line = text;
    this.addresses = readAddresses(session, text);
    this.letter = text.take(/^./su) ?? "";
  }

  /** The one address, which may be 0. */
  address(usual = this.session.buffer.current): number {
    return this.addresses.at(-1) ?? usual;
  }

  range(usualFirst = this.session.buffer.current, usualLast = usualFirst): [number, number] {
    const [first = usualFirst] = this.addresses;
    const last = this.address(usualLast);
    if (first < 1 || first > last || last > this.session.buffer.length) throw new EdError("Invalid address");
    return [first, last];
  }

  readSuffix(): void {
    if (!/^[lnp]*$/.test(this.line.rest)) throw new EdError("Invalid command suffix");
    this.printFlags = this.line.rest;
  }
}

export function* runCommand(session: Session, line: CommandLine): Task<void> {
  if (session.process.budget.tick()) yield turn;
  const command = new Invocation(session, line);
  const { letter } = command;
  if (/[eEfhHPqQu]/.test(letter) && command.addresses.length > 0) throw new EdError("Unexpected address");
  if (/[acdhHijlnpPqQuxy=]/.test(letter)) command.readSuffix();
  if (/[acdijkmtuxy]/.test(letter)) yield* edit(command);
  else if (/[eEfqQrwW!]/.test(letter)) yield* transfer(command);
  else if (/[gv]/.test(letter)) yield* runGlobal(command);
  else if (letter === "s") command.printFlags = yield* substitute(session, line, ...command.range());
  else yield* show(command);
  const { current } = session.buffer;
  if (command.printFlags) yield* print(session, current, current, command.printFlags);
}

function* edit(command: Invocation): Task<void> {
  const { session, letter } = command;
  const { buffer } = session;
  if (letter === "u") return buffer.undo();
  if (letter === "x" && session.cut.length === 0) throw new EdError("Nothing to put");
  if (letter === "x") return buffer.splice(command.address(), 0, copyOf(session.cut));
  if (letter === "a" || letter === "i") {
    const address = command.address();
    const lines = yield* readText(command);
    buffer.splice(letter === "a" ? address : Math.max(0, address - 1), 0, lines);
    if (lines.length === 0) buffer.current = address;
    return;
  }
  const [first, last] = command.range(buffer.current, buffer.current + Number(letter === "j"));
  const lines = buffer.slice(first, last);
  if (letter === "k") return mark(command, lines.at(-1)!);
  if (letter === "m" || letter === "t") return relocate(command, first, lines);
  if (letter === "j" && first === last) return;
  session.cut = lines;
  if (letter === "y") return;
  const joined = letter === "j" ? [{ text: lines.map(({ text }) => text).join("") }] : [];
  const added = letter === "c" ? yield* readText(command) : joined;
  buffer.splice(first - 1, lines.length, added);
  if (added.length === 0) buffer.current = Math.min(first, buffer.length);
}

function mark(command: Invocation, line: Line): void {
  const name = command.line.take(/^[a-z]/);
  if (!name) throw new EdError("Invalid mark character");
  command.readSuffix();
  command.session.marks.set(name, line);
}

function relocate(command: Invocation, first: number, lines: readonly Line[]): void {
  const { buffer } = command.session;
  const target = readAddresses(command.session, command.line).at(-1) ?? buffer.current;
  command.readSuffix();
  if (command.letter === "t") {
    buffer.splice(target, 0, copyOf(lines));
    return;
  }
  if (target >= first && target < first + lines.length - 1) throw new EdError("Invalid destination");
  buffer.splice(first - 1, lines.length, []);
  buffer.splice(target < first ? target : target - lines.length, 0, lines);
}

function copyOf(lines: readonly Line[]): Line[] {
  return lines.map(({ text }) => ({ text }));
}

function* readText({ session, line }: Invocation): Task<Line[]> {
  const lines: Line[] = [];
  for (let text = yield* line.more(); text !== undefined && text !== "."; text = yield* line.more()) {
    lines.push({ text });
    session.process.hold(sizeOf([{ text }]));
  }
  // The buffer holds them from here on.
  session.process.hold(-sizeOf(lines));
  return lines;
}

function* transfer(command: Invocation): Task<void> {
  const { session, letter, line } = command;
  const { buffer, process } = session;
  if ((letter === "e" || letter === "q") && buffer.modified && !session.warned) throw new EdError(unsavedChanges);
  if (letter === "q" || letter === "Q") session.ended = true;
  else if (letter === "f") yield* process.stdout.write(`${readName(session, line, true)}\n`);
  else if (letter === "r") yield* readInto(session, readName(session, line), command.address(buffer.length));
  else if (letter === "e" || letter === "E") yield* load(session, readName(session, line, true));
  else if (letter === "!") {
    if (command.addresses.length > 0) throw new EdError("Filtering lines is not supported; use w !COMMAND and r");
    yield* runShell(session, line.rest);
    if (!session.settings.script) yield* process.stdout.write("!\n");
  } else {
    const quits = line.take(/^[qQ]/);
    const name = readName(session, line);
    const isWhole = command.addresses.length === 0;
    const lines = isWhole ? buffer.slice(1, buffer.length) : buffer.slice(...command.range());
    yield* writeOut(session, name, lines, letter === "W");
    if (lines.length === buffer.length && !name.startsWith("!")) buffer.modified = false;
    if (quits === "q" && buffer.modified && !session.warned) throw new EdError(unsavedChanges);
    session.ended = quits !== undefined;
  }
}

export function* load(session: Session, name: string): Task<void> {
  const { buffer } = session;
  buffer.splice(0, buffer.length, []);
  try {
    yield* readInto(session, name, 0);
  } finally {
    buffer.forget();
    buffer.modified = false;
  }
}

function* runGlobal(command: Invocation): Task<void> {
  const { session, letter, line } = command;
  const { buffer } = session;
  if (session.inGlobal) throw new EdError("Cannot nest global commands");
  const range = buffer.slice(...command.range(1, buffer.length));
  const delimiter = line.take(/^\S/u);
  if (!delimiter) throw new EdError("Invalid pattern delimiter");
  const regex = session.readRegex(line, delimiter);
  const chosen = new Set(range.filter((candidate) => session.matches(regex, candidate) === (letter === "g")));
  const list = [line.rest];
  while (/(?<!\\)(\\\\)*\\$/.test(list.at(-1)!)) {
    list.push(list.pop()!.slice(0, -1), (yield* line.more()) ?? "");
  }
  session.inGlobal = true;
  try {
    for (buffer.settled = 0; buffer.settled < buffer.length && !session.ended; ) {
      session.process.budget.charge(1);
      if (!chosen.delete(buffer.at(++buffer.settled))) continue;
      buffer.current = buffer.settled;
      const texts = list.values();
      const more = (): Task<string | undefined> => just(texts.next().value);
      for (const text of texts) yield* runCommand(session, new CommandLine(text || "p", more));
    }
  } finally {
    session.inGlobal = false;
  }
}

function* show(command: Invocation): Task<void> {
  const { session, letter, line } = command;
  const { buffer, process } = session;
  if (letter === "" || letter === "z") {
    const first = command.address(buffer.current + 1);
    session.windowLines = Number(line.take(/^\d+/) ?? session.windowLines);
    command.readSuffix();
    const last = letter === "" ? first : Math.min(buffer.length, first + session.windowLines - 1);
    yield* print(session, first, last, command.printFlags);
    command.printFlags = "";
  } else if ("lnp".includes(letter)) {
    yield* print(session, ...command.range(), letter + command.printFlags);
    command.printFlags = "";
  } else if (letter === "=") yield* process.stdout.write(`${command.address(buffer.length)}\n`);
  else if (letter === "P") session.prompting = !session.prompting;
  else if (letter === "h" || letter === "H") {
    if (letter === "H") session.verbose = !session.verbose;
    if (session.lastError && (letter === "h" || session.verbose)) yield* process.stdout.write(`${session.lastError}\n`);
  } else if (letter !== "#")
    throw new EdError("GV".includes(letter) ? "G and V are not supported; use g or v" : "Unknown command");
}

function* print({ buffer, process }: Session, first: number, last: number, flags: string): Task<void> {
  if (first < 1 || first > last || last > buffer.length) throw new EdError("Invalid address");
  for (const [index, { text }] of buffer.slice(first, last).entries()) {
    const number = flags.includes("n") ? `${first + index}\t` : "";
    yield* process.stdout.write(number);
    for (const piece of flags.includes("l") ? unambiguous(text, number ? 8 : 0) : [text])
      yield* process.stdout.write(piece);
    yield* process.stdout.write("\n");
  }
  buffer.current = last;
}

/** The text as `l` shows it, a piece at a time. */
function* unambiguous(text: string, indent: number): Iterable<string> {
  let column = indent;
  for (const piece of piecesOf(text)) {
    let result = "";
    for (const byte of encode(piece)) {
      const shown = showByte(byte);
      const item = shown === "$" || shown === "\\" ? `\\${shown}` : shown;
      if (column >= 72) [result, column] = [`${result}\\\n`, 0];
      result += item;
      column += item.length;
    }
    yield result;
  }
  yield "$";
}
