import { literalValue } from "@x/expand";
import { attempt, createPipe, type Environment, type Process, type Program, type Stream, type Task } from "@x/kernel";
import type { Command, Pipeline, SimpleCommand } from "@x/parser";
import { placeOf, searchPathFor, whyNotStarted } from "../run/dispatch.ts";
import { environmentFor } from "../run/environment.ts";
import { connect, startSubshell } from "../run/subshell.ts";
import type { Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { compileOnUse, compileStatement } from "./statements.ts";

/** One command of a pipeline. */
export interface Stage {
  readonly node: Command;
  readonly step: Step;
  /** Set if the command is nothing but words that no expansion can change. */
  readonly argv: readonly string[] | undefined;
}

/** `a |& b` is `a 2>&1 | b`. */
export function compileStages({ commands, operators }: Pipeline): Stage[] {
  return commands.map((command, index) => {
    const joins = index < operators.length && operators[index] === "|&" && "redirections" in command;
    const node = joins ? withErrorsJoined(command) : command;
    const argv = node.type === "SimpleCommand" ? literalArguments(node) : undefined;
    return { node, step: argv ? compileOnUse(node) : compileStatement(node), argv };
  });
}

function withErrorsJoined<T extends Extract<Command, { redirections: unknown }>>(command: T): T {
  const span = { start: command.end, end: command.end };
  const target = { type: "Word", text: "1", parts: [{ type: "Literal", value: "1", ...span }], ...span } as const;
  return {
    ...command,
    redirections: [...command.redirections, { type: "Redirect", descriptor: 2, operator: ">&", target, ...span }],
  };
}

function literalArguments({ assignments, words, redirections }: SimpleCommand): string[] | undefined {
  if (assignments.length > 0 || redirections.length > 0) return undefined;
  const argv: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const value = word.type === "Word" ? literalValue(word) : undefined;
    if (value === undefined) return undefined;
    argv.push(value);
  }
  return argv.length > 0 ? argv : undefined;
}

/**
 * Starts the first `count` stages, each in a process of its own, and gives `input` to the first. If a stage is left,
 * `output` is what it should read, and the caller's to close. `programs` is what `findPrograms` gave.
 */
export function startStages(
  shell: ShellState,
  stages: readonly Stage[],
  count: number,
  input: Stream | undefined,
  programs?: readonly (string | undefined)[],
): { processes: Process[]; output: Stream | undefined } {
  const processes: Process[] = [];
  let previous = input;
  for (let index = 0; index < count; index++) {
    const stage = stages[index]!;
    const file = programs?.[index];
    const process =
      file === undefined ? startStage(shell, stage, index > 0) : startProgram(shell, stage as LiteralStage, file);
    const pipe = index < stages.length - 1 ? createPipe() : undefined;
    connect(process, 0, previous);
    connect(process, 1, pipe?.writer);
    processes.push(process);
    previous = pipe?.reader;
  }
  return { processes, output: previous };
}

function startStage(shell: ShellState, { node, step }: Stage, readsPipe: boolean): Process {
  const subshell = startSubshell(shell, step);
  subshell.inputRedirected ||= readsPipe;
  subshell.lastCommand = node;
  subshell.inPipeline = true;
  if (node.type !== "SimpleCommand" && node.type !== "Subshell") subshell.subshellDepth++;
  if (node.type === "SimpleCommand") subshell.traps.handledByParent = node;
  return subshell.process;
}

/**
 * For each stage that does nothing but start a program, that program's file. Such a stage needs no copy of the shell.
 * With one, `$(echo … | tr …)` and its kin in a loop take 20% to 50% longer on Node 24.
 */
export function* findPrograms(
  shell: ShellState,
  stages: readonly Stage[],
  count: number,
): Task<(string | undefined)[]> {
  const files: (string | undefined)[] = [];
  for (let index = 0; index < count && startsCommandsPlainly(shell); index++) {
    const name = stages[index]!.argv?.[0];
    const isProgram = name !== undefined && !shell.builtins.has(name) && !shell.functions.get(name);
    files.push(isProgram ? (placeOf(shell, name) ?? (yield* searchPathFor(shell, name))) : undefined);
  }
  return files;
}

/** Whether no option, trap or `ulimit` has a say in how a command starts. */
function startsCommandsPlainly({ options, traps, notes }: ShellState): boolean {
  const isAltered = options.xtrace || options.noexec || options.keyword || options.checkhash;
  return !isAltered && traps.actions.size === 0 && notes.size === 0;
}

type LiteralStage = Stage & { readonly node: SimpleCommand; readonly argv: readonly string[] };

function startProgram(shell: ShellState, { node, argv }: LiteralStage, file: string): Process {
  const env = environmentFor(shell, file);
  const child = shell.process.fork((process) => become(shell, process, file, argv, env));
  child.site = { line: node.line, node };
  return child;
}

function* become(
  shell: ShellState,
  child: Process,
  file: string,
  argv: readonly string[],
  env: Environment,
): Task<number> {
  child.budget.countCommand();
  let program: Program;
  try {
    program = yield* child.replace(file, argv, env);
  } catch (error) {
    const { message, status } = whyNotStarted(file, error);
    yield* attempt(child.stderr.write(shell.diagnostic(message, child.site!.line)));
    return status;
  }
  return yield* program(child);
}
