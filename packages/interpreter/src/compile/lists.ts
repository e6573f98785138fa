import { type Task, toTask, turn } from "@x/kernel";
import type { AndOr, Statement } from "@x/parser";
import type { Outcome, Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { compileOnUse, compileStatement } from "./statements.ts";

/** Sets `$?`, for a command that ran nothing that would. */
export function succeed(shell: ShellState): number {
  shell.status = 0;
  return 0;
}

const longestShortList = 64;

export function compileList(statements: readonly Statement[]): Step {
  if (statements.length > longestShortList) return inSequence(statements.map(compileInTurns));
  if (statements.length > 1) return inSequence(statements.map(compileStatement));
  return statements.length === 1 ? compileStatement(statements[0]!) : succeed;
}

/** For a long list, which would hold the process if it were compiled at once or run without a pause. */
function compileInTurns(statement: Statement): Step {
  const step = compileOnUse(statement);
  return (shell) => (shell.budget.tick() ? afterTurn(shell, step) : step(shell));
}

function* afterTurn(shell: ShellState, step: Step): Task<number> {
  yield turn;
  return yield* toTask(step(shell));
}

function inSequence(steps: readonly Step[]): Step {
  return (shell) => {
    let result = 0;
    for (let index = 0; index < steps.length && result >= 0; index++) {
      const outcome = steps[index]!(shell);
      if (typeof outcome !== "number")
        return index === steps.length - 1 ? outcome : resumeList(shell, steps, index, outcome);
      result = outcome;
    }
    return result;
  };
}

function* resumeList(shell: ShellState, steps: readonly Step[], waiting: number, task: Task<number>): Task<number> {
  let result = yield* task;
  for (let index = waiting + 1; index < steps.length && result >= 0; index++) {
    const outcome = steps[index]!(shell);
    result = typeof outcome === "number" ? outcome : yield* outcome;
  }
  return result;
}

/** Runs a step whose status is tested. If it throws, whoever catches that restores `shell.testing`. */
export function tested(shell: ShellState, step: Step): Outcome {
  shell.testing++;
  const outcome = step(shell);
  if (typeof outcome !== "number") return endTest(shell, outcome);
  shell.testing--;
  return outcome;
}

function* endTest(shell: ShellState, task: Task<number>): Task<number> {
  const result = yield* task;
  shell.testing--;
  return result;
}

interface Operand {
  readonly step: Step;
  /** Whether it runs after a success or after a failure. */
  readonly onSuccess: boolean;
}

export function compileAndOr({ operands, operators }: AndOr): Step {
  const compiled = operands.map((node, index) => ({
    step: compileStatement(node),
    onSuccess: index === 0 || operators[index - 1] !== "||",
  }));
  return (shell) => runOperands(shell, compiled);
}

function runOperand(shell: ShellState, operands: readonly Operand[], index: number, previous: number): Outcome {
  const { step, onSuccess } = operands[index]!;
  if (onSuccess !== (previous === 0)) return previous;
  return index === operands.length - 1 ? step(shell) : tested(shell, step);
}

function runOperands(shell: ShellState, operands: readonly Operand[]): Outcome {
  let result = 0;
  for (let index = 0; index < operands.length && result >= 0; index++) {
    const outcome = runOperand(shell, operands, index, result);
    if (typeof outcome !== "number") return resumeOperands(shell, operands, index, outcome);
    result = outcome;
  }
  return result;
}

function* resumeOperands(
  shell: ShellState,
  operands: readonly Operand[],
  waiting: number,
  task: Task<number>,
): Task<number> {
  let result = yield* task;
  for (let index = waiting + 1; index < operands.length && result >= 0; index++) {
    const outcome = runOperand(shell, operands, index, result);
    result = typeof outcome === "number" ? outcome : yield* outcome;
  }
  return result;
}
