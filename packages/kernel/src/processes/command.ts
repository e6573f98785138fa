import type { CommandEffect } from "../effects/gate.ts";
import type { Task } from "../tasks/task.ts";
import type { Process } from "./process.ts";

/** A program. It gets a process and nothing else, and returns its exit status. */
export interface Command {
  readonly name: string;
  /** One line, for lists of commands. */
  readonly summary?: string;
  /** Set when it stands for a real program of the host. */
  readonly external?: boolean;
  /** Set for a real program that is not allowed, so that the gate asks. It says how to allow it. */
  readonly advice?: string | undefined;
  /** Every spelling of each option in these arguments, for a permit; `undefined` if it cannot tell. */
  flagsOf?(args: readonly string[]): readonly string[] | undefined;
  /** The one spelling of these arguments that a permit should see, if the command accepts several. */
  canonicalArguments?(args: readonly string[]): readonly string[];
  run(process: Process): Task<number>;
}

/** A command whose code is fetched on first use. */
export interface LazyCommand {
  readonly name: string;
  readonly summary?: string;
  load(): Promise<Command>;
}

/** Commands by name. A later one replaces an earlier one of the same name. */
export type CommandTable = ReadonlyMap<string, Command | LazyCommand>;

export function commandTable(commands: Iterable<Command | LazyCommand>): CommandTable {
  const table = new Map<string, Command | LazyCommand>();
  for (const command of commands) table.set(command.name, command);
  return table;
}

/** Code is loaded once for all sessions. */
const loaded = new WeakMap<LazyCommand, Command>();

export function ifLoaded(command: Command | LazyCommand): Command | undefined {
  return "run" in command ? command : loaded.get(command);
}

export async function loadCommand(command: Command | LazyCommand): Promise<Command> {
  if ("run" in command) return command;
  const result = loaded.get(command) ?? (await command.load());
  loaded.set(command, result);
  return result;
}

/** What the gate is asked before a command starts. */
export function commandEffect(entry: Command | LazyCommand, argv: readonly string[]): CommandEffect {
  const command = ifLoaded(entry);
  const args = command?.canonicalArguments?.(argv.slice(1)) ?? argv.slice(1);
  const flags = command?.flagsOf?.(args);
  const words = [entry.name].concat(args);
  const origin = command?.external ? "program" : "utility";
  if (command?.advice !== undefined) return { kind: "command", argv: words, origin, advice: command.advice };
  return flags ? { kind: "command", argv: words, origin, flags } : { kind: "command", argv: words, origin };
}
