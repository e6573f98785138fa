import { ArithmeticError, compileArithmetic, evaluateArithmetic, expandArithmeticText, type Integer } from "@x/expand";
import { andThen, isTask, type Task, toTask } from "@x/kernel";
import type { ArithmeticCommand, ArithmeticText } from "@x/parser";
import { finish } from "../run/trap-handlers.ts";
import { traceLine } from "../run/xtrace.ts";
import type { Outcome, Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { ReadonlyError } from "../variables/variable.ts";
import { announced } from "./announce.ts";

/** What an arithmetic test gives after an error, which it has reported. */
export const arithmeticFailed = 2;

/** Gives 0 if the expression is not zero, 1 if it is, or `arithmeticFailed`. */
export function compileArithmeticTest(expression: ArithmeticText): Step {
  const evaluate = compileArithmetic(expression);
  return (shell) => {
    try {
      const value = shell.options.xtrace ? evaluateTraced(shell, expression) : evaluate(shell);
      return isTask(value) ? testLater(shell, value) : Number(value === 0);
    } catch (error) {
      return report(shell, error);
    }
  };
}

function* evaluateTraced(shell: ShellState, expression: ArithmeticText): Task<Integer> {
  const text = yield* toTask(expandArithmeticText(expression)(shell));
  yield* traceLine(shell, `(( ${text} ))`);
  return yield* toTask(evaluateArithmetic(text, shell));
}

function* testLater(shell: ShellState, value: Task<Integer>): Task<number> {
  try {
    return Number((yield* value) === 0);
  } catch (error) {
    return report(shell, error);
  }
}

function report(shell: ShellState, error: unknown): number {
  if (error instanceof ArithmeticError) return shell.fail(`((: ${error.message}`, arithmeticFailed);
  if (error instanceof ReadonlyError) return shell.fail(error.message, arithmeticFailed);
  throw error;
}

export function compileArithmeticCommand(node: ArithmeticCommand): Step {
  const test = compileArithmeticTest(node.expression);
  return announced(node, (shell) => andThen(test(shell), finishTest, shell));
}

function finishTest(result: number, shell: ShellState): Outcome {
  return finish(result === 0 ? 0 : 1, shell);
}
