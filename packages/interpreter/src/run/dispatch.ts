import { ExpansionError } from "@x/expand";
import {
  andThen,
  attempt,
  type CommandEffect,
  call,
  done,
  type Environment,
  findExecutable,
  just,
  type Process,
  Refused,
  SystemError,
  type Task,
  toTask,
} from "@x/kernel";
import { compileGlob, PatternError } from "@x/pattern";
import type { ArrayArguments, Builtin } from "../builtins/builtin.ts";
import { passOnLimits } from "../builtins/options/ulimit.ts";
import type { Outcome } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { environmentFor } from "./environment.ts";
import { callFunction } from "./functions.ts";
import { startSubshell, waitFor, waitForCommand } from "./subshell.ts";

/** Runs the function, builtin or program that `argv[0]` names. With `last`, a program takes this process's place. */
export function dispatch(shell: ShellState, argv: readonly string[], arrays?: ArrayArguments, last = false): Outcome {
  const name = argv[0]!;
  const callee = shell.functions.get(name);
  if (callee && !(shell.options.posix && shell.builtins.get(name)?.special))
    return callFunction(shell, callee, argv.slice(1));
  const builtin = shell.builtins.get(name);
  return builtin ? runBuiltin(shell, builtin, argv.slice(1), arrays) : runProgram(shell, argv, { replace: last });
}

/** Asks the gate, runs the builtin, and reports what it throws. */
export function runBuiltin(
  shell: ShellState,
  builtin: Builtin,
  args: readonly string[],
  arrays?: ArrayArguments,
): Outcome {
  const { process } = shell;
  if (!process.watched) return runAllowed(shell, builtin, args, arrays);
  const effect: CommandEffect = { kind: "command", argv: [builtin.name, ...args], origin: "builtin" };
  const asking = process.authorize(effect);
  if (asking === done && !process.tracing) return runAllowed(shell, builtin, args, arrays);
  return runIfAllowed(shell, effect, asking, runAllowed.bind(undefined, shell, builtin, args, arrays));
}

function* runIfAllowed(shell: ShellState, effect: CommandEffect, asking: Task<void>, run: () => Outcome): Task<number> {
  const refusal = yield* attempt(asking);
  if (refusal instanceof Refused) return shell.fail(refusal.denial.message, 126);
  let result = 0;
  const keep = (outcome: number): number => {
    result = outcome;
    return outcome < 0 ? shell.status : outcome;
  };
  yield* shell.process.trace(effect, () => toTask(andThen(run(), keep)));
  return result;
}

function runAllowed(shell: ShellState, builtin: Builtin, args: readonly string[], arrays?: ArrayArguments): Outcome {
  try {
    const outcome = builtin.run(shell, args, arrays);
    return typeof outcome === "number" ? outcome : waitForBuiltin(shell, builtin, outcome);
  } catch (error) {
    return reportThrown(shell, builtin, error);
  }
}

function* waitForBuiltin(shell: ShellState, builtin: Builtin, task: Task<number>): Task<number> {
  try {
    return yield* task;
  } catch (error) {
    return reportThrown(shell, builtin, error);
  }
}

function reportThrown(shell: ShellState, { name }: Builtin, error: unknown): number {
  if (error instanceof ExpansionError && error.aborts === "line") return shell.fail(error.message);
  if (error instanceof PatternError) return shell.fail(`${name}: ${error.message}`);
  if (!(error instanceof SystemError)) throw error;
  if (shell.traps.fatalSignal !== undefined) return 1;
  return shell.fail(`${name}: write error: ${error.message}`);
}

export interface ProgramOptions {
  /** The program takes this process's place. */
  readonly replace?: boolean;
  /** Search here instead of in `PATH`, and remember nothing. */
  readonly searchPath?: string;
  /** The file to run, if the search is already done. */
  readonly file?: string;
  readonly env?: Environment;
}

/** Looks for a program in a list like `PATH`, passing over those that `EXECIGNORE` matches. */
export function searchDirectories(shell: ShellState, name: string, directories: string): Task<string | undefined> {
  const ignored = shell.variables.text("EXECIGNORE");
  if (!ignored) return findExecutable(shell.process, name, directories);
  shell.budget.require("maxArgumentSize", ignored.length);
  const globs = ignored
    .split(":")
    .map((pattern) => compileGlob(pattern, { extglob: shell.options.extglob, ignoreCase: true }));
  const kept = directories
    .split(":")
    .filter((directory) => !globs.some((glob) => glob.matches(`${directory || "."}/${name}`, shell.budget)));
  return kept.length > 0 ? findExecutable(shell.process, name, kept.join(":")) : toTask(undefined);
}

/** Finds a program through the table of remembered places, and then `PATH`. */
export function* findProgram(shell: ShellState, name: string, searchPath?: string): Task<string | undefined> {
  if (searchPath !== undefined) return yield* findExecutable(shell.process, name, searchPath);
  const placed = placeOf(shell, name);
  if (placed !== undefined) return placed;
  const doubted = shell.options.checkhash ? shell.hashed.get(name) : undefined;
  if (doubted && (yield* shell.files.probe(doubted.path))) {
    doubted.hits++;
    return doubted.path;
  }
  const path = yield* searchPathFor(shell, name);
  if (path !== undefined && path !== name && shell.options.hashall) shell.hashed.set(name, { path, hits: 1 });
  return path;
}

/** Where a program is, if that is known without a look at any file. */
export function placeOf(shell: ShellState, name: string): string | undefined {
  if (name.includes("/")) return name;
  const known = shell.hashed.get(name);
  if (!known || shell.options.checkhash) return undefined;
  known.hits++;
  return known.path;
}

/** With nowhere to look, bash takes the name for a path. */
export function searchPathFor(shell: ShellState, name: string): Task<string | undefined> {
  const directories = shell.variables.text("PATH");
  return directories ? searchDirectories(shell, name, directories) : just(name);
}

/** Runs a utility, a script or a real program, and waits for it. */
export function runProgram(shell: ShellState, argv: readonly string[], options: ProgramOptions = {}): Outcome {
  const { searchPath, replace } = options;
  const file = options.file ?? (searchPath === undefined ? placeOf(shell, argv[0]!) : undefined);
  if (file === undefined) return findAndRun(shell, argv, options);
  const env = options.env ?? environmentFor(shell, file, replace && !shell.inPipeline);
  if (shell.notes.size > 0) passOnLimits(shell);
  return replace ? runInPlace(shell, file, argv, env) : runAsChild(shell, file, argv, env);
}

function* findAndRun(shell: ShellState, argv: readonly string[], options: ProgramOptions): Task<number> {
  const file = yield* findProgram(shell, argv[0]!, options.searchPath);
  return yield* file === undefined
    ? reportNotFound(shell, argv)
    : toTask(runProgram(shell, argv, { ...options, file }));
}

function* runAsChild(shell: ShellState, file: string, argv: readonly string[], env: Environment): Task<number> {
  let child: Process;
  try {
    child = yield* shell.process.spawn(argv, { file, env });
  } catch (error) {
    return failToStart(shell, file, error);
  }
  return yield* waitForCommand(shell, child, shell.command);
}

function* runInPlace(shell: ShellState, file: string, argv: readonly string[], env: Environment): Task<number> {
  const { process } = shell;
  const program = yield* attempt(process.replace(file, argv, env));
  if (program instanceof SystemError) return failToStart(shell, file, program);
  while (shell.backlog.length > 0) yield* shell.backlog.shift()!;
  const status = yield* call(program(process));
  yield* process.stdout.flush();
  return status;
}

function failToStart(shell: ShellState, file: string, error: unknown): number {
  const { message, status } = whyNotStarted(file, error);
  return shell.fail(message, status);
}

/** What is no `SystemError` is thrown on. */
export function whyNotStarted(file: string, error: unknown): { message: string; status: number } {
  if (!(error instanceof SystemError)) throw error;
  const isRefused = error instanceof Refused && error.denial.effect.kind === "command";
  return {
    message: isRefused ? error.denial.message : `${file}: ${error.message}`,
    status: error.code === "ENOENT" ? 127 : 126,
  };
}

function* reportNotFound(shell: ShellState, argv: readonly string[]): Task<number> {
  const refusal = yield* attempt(shell.process.authorize({ kind: "command", argv, origin: "missing" }));
  if (refusal instanceof Refused) return shell.fail(refusal.denial.message, 126);
  const handler = shell.functions.get("command_not_found_handle");
  if (handler)
    return yield* waitFor(shell, startSubshell(shell, (subshell) => callFunction(subshell, handler, argv)).process);
  const hint = shell.process.hint(argv[0]!);
  shell.warn(`${argv[0]}: command not found`);
  if (hint) shell.writeAside(2, `${hint}\n`);
  return 127;
}
