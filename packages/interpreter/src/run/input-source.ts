import { byteLength, concatBytes, decode, noBytes, type Task, turn } from "@x/kernel";
import { CommandReader, ParseError, type Statement } from "@x/parser";
import type { ShellState } from "../shell/state.ts";
import { throughHistory } from "./history-expansion.ts";
import { type CommandSource, LiveParseOptions } from "./source.ts";

const newline = 10;

/** Reads commands from standard input, and gives back what follows each, since the command may read it. */
export class InputSource implements CommandSource {
  readonly atLastCommand = false;
  readonly #shell: ShellState;
  #line = 1;

  constructor(shell: ShellState) {
    this.#shell = shell;
  }

  *next(): Task<Statement[] | undefined> {
    const { process, budget } = this.#shell;
    let bytes = noBytes;
    while (true) {
      // Each try reads as much again as it has, so that a long command is not parsed once for each of its lines.
      const chunk = yield* process.stdin.read(Math.max(512, bytes.length));
      if (chunk) bytes = concatBytes([bytes, chunk]);
      budget.require("maxScriptSize", bytes.length);
      const text = decode(chunk ? bytes.subarray(0, bytes.lastIndexOf(newline) + 1) : bytes);
      if (budget.tick(text.length)) yield turn;
      const parsed = this.#parse(text, chunk === undefined);
      if (!parsed && chunk) continue;
      if (!parsed) return undefined;
      const rest = bytes.subarray(byteLength(parsed.text));
      if (rest.length > 0) process.stdin.unread(rest);
      const options = new LiveParseOptions(this.#shell, this.#line);
      this.#line += parsed.text.split("\n").length - 1;
      if (this.#shell.options.verbose) this.#shell.writeAside(2, parsed.text);
      if (parsed.statements instanceof ParseError) throw parsed.statements;
      if (!this.#shell.options.history) return parsed.statements;
      return throughHistory(this.#shell, parsed.text, parsed.statements, options) ?? [];
    }
  }

  /** Gives `undefined` if the text holds no whole command. */
  #parse(text: string, atEnd: boolean): { statements: Statement[] | ParseError; text: string } | undefined {
    let cutShort = false;
    const onWarning = atEnd ? undefined : () => (cutShort = true);
    const reader = new CommandReader(text, new LiveParseOptions(this.#shell, this.#line, onWarning));
    try {
      const statements = reader.next();
      const continues = !atEnd && reader.offset === text.length && /(?<!\\)(\\\\)*\\\n$/.test(text.slice(-256));
      return statements && !cutShort && !continues ? { statements, text: text.slice(0, reader.offset) } : undefined;
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      return error.incomplete && !atEnd ? undefined : { statements: error, text: text.slice(0, reader.offset) };
    }
  }
}
