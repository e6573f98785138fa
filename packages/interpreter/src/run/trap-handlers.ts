import { andThen, call, type Task } from "@x/kernel";
import { Jump, type Outcome } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import type { TrapName } from "../shell/traps.ts";
import { runText } from "./source.ts";

/** Runs a trap's command. It leaves `$?` as it was unless it jumps, and gives its own status or that jump. */
export function* runTrap(shell: ShellState, name: TrapName, action: string): Task<number> {
  const { traps, status, pipeStatus, lastArgument, command, process } = shell;
  const { site } = process;
  const { interrupted, statusBefore, running } = traps;
  traps.running = [...running, name];
  traps.interrupted ??= command;
  traps.statusBefore = status;
  try {
    const firstLine = typeof name === "number" || name === "EXIT" ? 1 : shell.line;
    const result = yield* call(
      runText(shell, action, { label: `${typeof name === "number" ? "" : `${name.toLowerCase()} `}trap`, firstLine }),
    );
    if (result < 0 && result !== Jump.abandon) return result;
    Object.assign(shell, { status, pipeStatus, lastArgument });
    return Math.max(result, 0);
  } finally {
    traps.running = running;
    traps.interrupted = interrupted;
    shell.command = command;
    traps.statusBefore = statusBefore;
    process.site = site;
  }
}

/** Runs one of the shell's own traps, if it is set and not already running. Gives `result`, unless the trap jumps. */
function fireTrap(shell: ShellState, name: "DEBUG" | "ERR" | "RETURN", result: number): Outcome {
  const action = shell.traps.due(name);
  if (!action) return result;
  return andThen(runTrap(shell, name, action), (own) => (own < 0 ? own : result));
}

/** Between two commands: finishes held-up output and runs the traps of signals. Gives `result`, or a jump. */
export function* attend(shell: ShellState, result: number): Task<number> {
  const { traps, backlog } = shell;
  shell.needsAttention = false;
  while (backlog.length > 0) yield* backlog.shift()!;
  for (let signal = traps.pending.shift(); signal !== undefined; signal = traps.pending.shift()) {
    const action = traps.actions.get(signal);
    const own = action ? yield* runTrap(shell, signal, action) : 0;
    if (own < 0) return own;
  }
  if (traps.fatalSignal === undefined) return result;
  shell.status = 128 + traps.fatalSignal;
  return Jump.exit;
}

/** Ends a command: sets `$?`, and lets signals, the `ERR` trap and `errexit` act. */
export function finish(result: number, shell: ShellState): Outcome {
  if (result < 0) return result;
  shell.pipeStatus = result;
  return finishPipeline(result, shell);
}

/** `finish`, with `PIPESTATUS` already set. */
export function finishPipeline(status: number, shell: ShellState): Outcome {
  shell.status = status;
  if (shell.needsAttention) return andThen(attend(shell, status), checkFailure, shell);
  return status === 0 ? 0 : checkFailure(status, shell);
}

function checkFailure(result: number, shell: ShellState): Outcome {
  if (result <= 0 || shell.testing > 0 || shell.negatedAt === shell.callDepth) return result;
  return andThen(fireTrap(shell, "ERR", result), exitOnError, shell);
}

function exitOnError(result: number, shell: ShellState): number {
  if (result <= 0 || !shell.options.errexit) return result;
  const { frame, positional, functionDepth } = shell;
  shell.traps.failedCall = { frame, positional, functionDepth };
  return Jump.exit;
}

/** Gives 0 to go on with the command, 1 if `extdebug` lets the trap skip it, or a jump. */
export function fireDebugTrap(shell: ShellState): Outcome {
  const action = shell.traps.due("DEBUG");
  if (!action) return 0;
  return andThen(runTrap(shell, "DEBUG", action), debugVerdict, shell);
}

function debugVerdict(own: number, shell: ShellState): number {
  if (own <= 0 || !shell.options.extdebug) return Math.min(own, 0);
  if (own !== 2 || shell.functionDepth + shell.sourceDepth === 0) return 1;
  shell.status = own;
  return Jump.return;
}

/** Ends a function or a sourced file: turns a `return` into its status, and runs the `RETURN` trap. */
export function returned(shell: ShellState, result: number): Outcome {
  const status = result === Jump.return ? shell.status : result;
  if (status < 0 || shell.traps.actions.size === 0) return status;
  if (result === Jump.return) shell.status = shell.statusBeforeReturn;
  return fireTrap(shell, "RETURN", status);
}
