import { call, type Eventually, isTask, type Limits, type Task, turn } from "@x/kernel";
import { CommandReader, ParseError, type ParseOptions, type Statement } from "@x/parser";
import { compileList } from "../compile/lists.ts";
import { lastCommandOf } from "../compile/statements.ts";
import { Jump } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { throughHistory } from "./history-expansion.ts";
import { reportFailure } from "./subshell.ts";

export interface TextOptions {
  /** What a syntax error calls the text, such as `eval` or `-c`. */
  readonly label?: string;
  readonly firstLine?: number;
  /** Whether the process ends with this text. */
  readonly final?: boolean;
}

/** Gives one complete command at a time. */
export interface CommandSource {
  /** `undefined` at the end. Throws `ParseError`. */
  next(): Eventually<Statement[] | undefined>;
  /** Whether the command just given is the last thing that the process will do. */
  readonly atLastCommand: boolean;
}

/** Options that follow the shell's state, since each command can change how the next is read. */
export class LiveParseOptions implements ParseOptions {
  readonly firstLine: number;
  readonly limits: Limits;
  readonly onWarning: (message: string, line: number) => void;
  readonly #shell: ShellState;

  constructor(shell: ShellState, firstLine: number, onWarning?: () => void) {
    this.#shell = shell;
    this.firstLine = firstLine;
    this.limits = shell.budget.limits;
    this.onWarning = onWarning ?? ((message, line) => warnAt(shell, message, line));
  }

  get extglob(): boolean {
    return this.#shell.options.extglob;
  }

  get posix(): boolean {
    return this.#shell.options.posix;
  }

  get aliases(): ParseOptions["aliases"] {
    const { options, aliases } = this.#shell;
    return options.expand_aliases && aliases.size > 0 ? (name) => aliases.get(name) : undefined;
  }
}

function warnAt(shell: ShellState, message: string, line: number): void {
  shell.process.site = { line };
  shell.warn(`warning: ${message}`);
}

class TextSource implements CommandSource {
  atLastCommand = false;
  readonly #shell: ShellState;
  readonly #text: string;
  readonly #end: number;
  readonly #reader: CommandReader;

  constructor(shell: ShellState, text: string, { firstLine = 1, final }: TextOptions) {
    shell.budget.require("maxScriptSize", text.length);
    this.#shell = shell;
    this.#text = text;
    this.#end = final ? text.trimEnd().length : Number.POSITIVE_INFINITY;
    this.#reader = new CommandReader(text, new LiveParseOptions(shell, firstLine));
  }

  next(): Eventually<Statement[] | undefined> {
    const shell = this.#shell;
    const reader = this.#reader;
    const from = reader.offset;
    if (from === this.#text.length && shell.aliases.size === 0) return undefined;
    const line = shell.options.history && shell.callDepth === 1 ? reader.line : undefined;
    let statements = reader.next();
    const to = reader.offset;
    this.atLastCommand = to >= this.#end;
    if (shell.options.verbose && to > from) shell.writeAside(2, this.#text.slice(from, to).replace(/\n?$/, "\n"));
    const turnIsDue = shell.budget.tick(16 + to - from);
    if (statements && line !== undefined) {
      statements = throughHistory(shell, this.#text.slice(from, to), statements, new LiveParseOptions(shell, line));
      // What was pasted at a prompt may depend on the command that failed, so the rest of it does not run either.
      if (!shell.interactive) statements ??= [];
      else if (!statements) shell.status = 1;
    }
    return turnIsDue ? afterTurn(statements) : statements;
  }
}

function* afterTurn<T>(value: T): Task<T> {
  yield turn;
  return value;
}

/** Parses and runs text in the current shell, as `eval` does. Gives the last status, or a jump. */
export function runText(shell: ShellState, text: string, options: TextOptions = {}): Task<number> {
  return runCommands(shell, new TextSource(shell, text, options), options.label);
}

/** `runText` in the middle of a command, which then goes on from its own line. */
export function* runInPassing(shell: ShellState, text: string, label?: string): Task<number> {
  const { site } = shell.process;
  try {
    return yield* call(runText(shell, text, { label, firstLine: shell.line }));
  } finally {
    shell.process.site = site;
  }
}

/** Parses one complete command, runs it, and parses the next. An error in one abandons only that command. */
export function* runCommands(shell: ShellState, source: CommandSource, label?: string): Task<number> {
  const { testing, loopDepth } = shell;
  shell.budget.require("maxCallDepth", shell.callDepth + 1);
  shell.callDepth++;
  let status = 0;
  try {
    for (;;) {
      let statements: Eventually<Statement[] | undefined>;
      try {
        statements = source.next();
        if (isTask(statements)) statements = yield* statements;
      } catch (error) {
        if (!(error instanceof ParseError && error.recoverable) || shell.options.posix) throw error;
        reportSyntaxError(shell, error, label);
        status = shell.status = 1;
        continue;
      }
      if (!statements) break;
      if (statements.length === 0 || shell.options.noexec) continue;
      if (source.atLastCommand) shell.lastCommand = lastCommandOf(statements);
      let result: number;
      try {
        const outcome = compileList(statements)(shell);
        result = typeof outcome === "number" ? outcome : yield* outcome;
      } catch (error) {
        Object.assign(shell, { testing, loopDepth });
        result = reportFailure(shell, error);
      }
      if (result < 0 && !goesOnAfter(shell, result)) return result;
      status = shell.status;
      if (shell.options.onecmd && shell.callDepth === 1 && shell.input !== "c") break;
    }
    return status;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return reportSyntaxError(shell, error, label);
  } finally {
    shell.callDepth--;
  }
}

/** Whether the next complete command still runs. */
export function goesOnAfter(shell: ShellState, jump: number): boolean {
  // A subshell has no next command to go on with.
  if (shell.process.pid !== shell.pid) return false;
  return jump === Jump.abandon || (jump === Jump.unwind && shell.callDepth === 1 && shell.input !== "c");
}

function reportSyntaxError(shell: ShellState, error: ParseError, label: string | undefined): number {
  if (error.limit) shell.budget.exceed(error.limit);
  const prefix = `${shell.frame?.source || shell.name}: ${label ? `${label}: ` : ""}line ${error.line}: `;
  const quotesLine = error.message.includes("near");
  shell.writeAside(2, `${prefix}${error.message}\n${quotesLine ? `${prefix}\`${error.sourceLine}'\n` : ""}`);
  shell.status = 2;
  return shell.specialErrorsAreFatal && !label?.endsWith("trap") ? Jump.exit : 2;
}
