import { ExpansionError } from "@x/expand";
import type { Task } from "@x/kernel";
import { Jump, type Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";

type Visit = (operand: string, index: number) => Outcome;

/** Visits every operand, whatever became of those before it, unless a jump ends the command. */
export function eachOperand(shell: ShellState, operands: readonly string[], visit: Visit): Outcome {
  let status = 0;
  for (let index = 0; index < operands.length; index++) {
    const outcome = visitOne(shell, operands, index, visit);
    if (typeof outcome !== "number") return visitRest(shell, operands, index, visit, outcome, status);
    if (outcome < 0) return outcome;
    status ||= outcome;
  }
  return status;
}

function visitOne(shell: ShellState, operands: readonly string[], index: number, visit: Visit): Outcome {
  try {
    return visit(operands[index]!, index);
  } catch (error) {
    return report(shell, error);
  }
}

function* visitRest(
  shell: ShellState,
  operands: readonly string[],
  from: number,
  visit: Visit,
  pending: Task<number>,
  earlier: number,
): Task<number> {
  let status = earlier;
  for (let index = from; index < operands.length; index++) {
    let outcome = index === from ? pending : visitOne(shell, operands, index, visit);
    try {
      if (typeof outcome !== "number") outcome = yield* outcome;
    } catch (error) {
      outcome = report(shell, error);
    }
    if (outcome < 0) return outcome;
    status ||= outcome;
  }
  return status;
}

function report(shell: ShellState, error: unknown): number {
  if (!(error instanceof ExpansionError)) throw error;
  if (error.aborts === "shell") return shell.leave(error.message, Jump.exit);
  return error.aborts === "line"
    ? shell.fail(error.message)
    : shell.leave(error.message, error.aborts === "input" ? Jump.unwind : Jump.abandon);
}
