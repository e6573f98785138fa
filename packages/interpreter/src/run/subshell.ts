import { ExpansionError } from "@x/expand";
import { Killed, type Process, type Stream, type Task, toTask } from "@x/kernel";
import type { Statement } from "@x/parser";
import { after, Jump, type Outcome, type Step } from "../shell/outcome.ts";
import { Shell } from "../shell/shell.ts";
import { reapJobs, reportKilled } from "./job-reports.ts";
import { attend, runTrap } from "./trap-handlers.ts";

export interface SubshellOptions {
  readonly descriptors?: ReadonlyMap<number, Stream | undefined>;
  /** Adjusts the copy before it runs. */
  readonly prepare?: (subshell: Shell) => void;
}

/** Starts a copy of the shell, in a process of its own, that runs one step. */
export function startSubshell(shell: Shell, step: Step, { descriptors, prepare }: SubshellOptions = {}): Process {
  const subshell = new Shell(shell.process, shell.builtins, shell);
  const child = shell.process.fork(() => runToEnd(subshell, step), { descriptors });
  subshell.attach(child);
  child.ended.watch(() => subshell.variables.bindings.release());
  prepare?.(subshell);
  return child;
}

/** The whole life of a shell: its commands, then its `EXIT` trap. Gives the exit status. */
export function runToEnd(shell: Shell, step: Step): Task<number> {
  return runContained(shell, step, end);
}

function end(shell: Shell): Outcome {
  const { fatalSignal, actions } = shell.traps;
  if (actions.has("EXIT")) return after(shell, runExitTrap(shell), die, fatalSignal);
  return die(shell, Jump.exit, fatalSignal);
}

function die(shell: Shell, _jump: number, fatalSignal: number | undefined): number {
  if (fatalSignal !== undefined) throw new Killed(fatalSignal);
  return shell.status;
}

/** Runs the `EXIT` trap, once. It may change `shell.status`; the shell is to end in any case. */
export function* runExitTrap(shell: Shell): Task<number> {
  const { traps, frame, positional, functionDepth, testing } = shell;
  const action = traps.actions.get("EXIT");
  if (!action || traps.running.has("EXIT")) return Jump.exit;
  traps.fatalSignal = undefined;
  traps.set("EXIT", undefined);
  Object.assign(shell, { testing: 0, ...traps.failedCall });
  try {
    yield* runContained(
      shell,
      () => runTrap(shell, "EXIT", action),
      () => Jump.exit,
    );
  } finally {
    Object.assign(shell, { frame, positional, functionDepth, testing });
    // One that the trap itself has set never runs.
    if (traps.actions.has("EXIT")) traps.set("EXIT", undefined);
  }
  return Jump.exit;
}

/** Runs a step that nothing is to jump out of, and then the last. */
function* runContained(shell: Shell, step: Step, last: Step): Task<number> {
  try {
    const outcome = step(shell);
    if (typeof outcome !== "number") yield* outcome;
  } catch (error) {
    reportFailure(shell, error);
  }
  if (shell.needsAttention) yield* toTask(attend(shell, Jump.exit));
  const outcome = last(shell);
  return typeof outcome === "number" ? outcome : yield* outcome;
}

/** Reports an expansion that failed, and gives the jump that it causes. Anything else is thrown on. */
export function reportFailure(shell: Shell, error: unknown): number {
  if (!(error instanceof ExpansionError)) throw error;
  if (error.message !== "") shell.warn(error.message);
  const fatal = !shell.interactive && (error.aborts === "shell" || (shell.options.posix && error.aborts !== "input"));
  // `bash -c` gives 127 for an error that ends it, where a script or a subshell gives 1.
  const direct = shell.input === "c" && shell.process.pid === shell.pid && !shell.options.errexit;
  shell.status = fatal && direct ? 127 : 1;
  if (fatal) return Jump.exit;
  if (error.aborts === "input") return Jump.unwind;
  return error.aborts === "line" && shell.options.errexit && shell.testing === 0 ? Jump.exit : Jump.abandon;
}

/** Whether the shell is still to wait for a child in the foreground. Only a signal that ends the shell cuts that short. */
export function isAwaited(shell: Shell, child: Process): boolean {
  return child.status === undefined && shell.traps.fatalSignal === undefined;
}

/** The status of a child that is no longer awaited. */
export function statusOf(shell: Shell, child: Process): number {
  return child.status ?? 128 + shell.traps.fatalSignal!;
}

export function* waitFor(shell: Shell, child: Process): Task<number> {
  while (isAwaited(shell, child)) yield shell.process.events;
  return statusOf(shell, child);
}

/** `waitFor` a command's process, and then tell of those that a signal has ended. */
export function* waitForCommand(shell: Shell, child: Process, node: Statement | undefined): Task<number> {
  while (isAwaited(shell, child)) yield shell.process.events;
  const status = statusOf(shell, child);
  if (child.endedBy !== undefined) reportKilled(shell, [child], node);
  if (shell.jobs.ended.length > 0) reapJobs(shell);
  return status;
}
