import type { Task } from "@x/kernel";
import type { ShellState } from "./state.ts";

/**
 * A way of leaving a command other than by its end. Jumps are returned like statuses, and are negative to tell them
 * apart; the status that goes with one is in `shell.status`.
 */
export const Jump = {
  /** Leaves `shell.loopsToLeave` loops. */
  break: -1,
  /** The same, and goes on with the last of them. */
  continue: -2,
  return: -3,
  exit: -4,
  /** Abandons the top-level command, after an error that has been reported. */
  abandon: -5,
  /** The same, and every `eval`, sourced file and `-c` script around it too. */
  unwind: -6,
} as const;

/** An exit status or a jump, or the task that gives one if the command has to wait. */
export type Outcome = number | Task<number>;

/** A compiled command. */
export type Step = (shell: ShellState) => Outcome;

export function statusOf(holds: boolean): number {
  return holds ? 0 : 1;
}

/** Runs a step, and then `restore` however it ends: the one place where dynamic state is unwound. */
export function guarded<T>(
  shell: ShellState,
  step: (shell: ShellState, saved: T) => Outcome,
  restore: (shell: ShellState, saved: T) => void,
  saved: T,
): Outcome {
  let waiting = false;
  try {
    const outcome = step(shell, saved);
    if (typeof outcome === "number") return outcome;
    waiting = true;
    return guardedWaiting(shell, outcome, restore, saved);
  } finally {
    if (!waiting) restore(shell, saved);
  }
}

function* guardedWaiting<T>(
  shell: ShellState,
  task: Task<number>,
  restore: (shell: ShellState, saved: T) => void,
  saved: T,
): Task<number> {
  try {
    return yield* task;
  } finally {
    restore(shell, saved);
  }
}
