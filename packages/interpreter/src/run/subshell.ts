import { ExpansionError } from "@x/expand";
import { Killed, type Process, type Stream, type Task } from "@x/kernel";
import type { Statement } from "@x/parser";
import { Jump, type Step } from "../shell/outcome.ts";
import { ShellState } from "../shell/state.ts";
import { reapJobs, reportKilled } from "./job-reports.ts";
import { attend, runTrap } from "./trap-handlers.ts";

/** Starts a copy of the shell, in a process of its own. It runs the step later, so the caller can still adjust it. */
export function startSubshell(shell: ShellState, step: Step): ShellState {
  const subshell = new ShellState(shell.process, shell.builtins, shell);
  subshell.attach(shell.process.fork(() => runToEnd(subshell, step)));
  subshell.process.ended.watch(() => subshell.variables.bindings.release());
  return subshell;
}

/** Hands a stream over to a child that has yet to run. The parent still holds what this displaces, so nothing waits. */
export function connect(child: Process, descriptor: number, stream: Stream | undefined): void {
  if (stream) void child.descriptors.set(descriptor, stream);
}

/** The whole life of a shell: its commands, then its `EXIT` trap. Gives the exit status. */
export function* runToEnd(shell: ShellState, step: Step): Task<number> {
  try {
    const outcome = step(shell);
    if (typeof outcome !== "number") yield* outcome;
  } catch (error) {
    reportFailure(shell, error);
  }
  if (shell.needsAttention) yield* attend(shell, Jump.exit);
  const { fatalSignal } = shell.traps;
  if (shell.traps.actions.has("EXIT")) yield* runExitTrap(shell);
  if (fatalSignal !== undefined) throw new Killed(fatalSignal);
  return shell.status;
}

/** Runs the `EXIT` trap, once. It may change `shell.status`; the shell is to end in any case. */
export function* runExitTrap(shell: ShellState): Task<number> {
  const { traps, frame, positional, functionDepth, testing } = shell;
  const action = traps.actions.get("EXIT");
  if (!action || traps.running.includes("EXIT")) return Jump.exit;
  traps.fatalSignal = undefined;
  traps.set("EXIT", undefined);
  Object.assign(shell, { testing: 0, ...traps.failedCall });
  try {
    try {
      yield* runTrap(shell, "EXIT", action);
    } catch (error) {
      reportFailure(shell, error);
    }
    if (shell.needsAttention) yield* attend(shell, Jump.exit);
  } finally {
    Object.assign(shell, { frame, positional, functionDepth, testing });
    // One that the trap itself has set never runs.
    if (traps.actions.has("EXIT")) traps.set("EXIT", undefined);
  }
  return Jump.exit;
}

/** Reports an expansion that failed, and gives the jump that it causes. Anything else is thrown on. */
export function reportFailure(shell: ShellState, error: unknown): number {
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

/** Waits for a child in the foreground, which only a signal that ends the shell cuts short. */
export function* waitFor(shell: ShellState, child: Process): Task<number> {
  while (statusOfChild(shell, child) === undefined) yield shell.process.events;
  return statusOfChild(shell, child)!;
}

/** What a wait for this child ends with, if it is over. */
export function statusOfChild({ traps: { fatalSignal } }: ShellState, child: Process): number | undefined {
  return child.status ?? (fatalSignal === undefined ? undefined : 128 + fatalSignal);
}

/** Waits for a command's process, and then tells of those that a signal has ended. */
export function* waitForCommand(shell: ShellState, child: Process, node: Statement | undefined): Task<number> {
  const status = yield* waitFor(shell, child);
  if (child.endedBy !== undefined) reportKilled(shell, [child], node);
  if (shell.jobs.ended.length > 0) reapJobs(shell);
  return status;
}
