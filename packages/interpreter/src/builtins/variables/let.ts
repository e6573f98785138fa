import { ArithmeticError, ExpansionError, evaluateArithmetic, type Integer } from "@x/expand";
import { isTask, type Task } from "@x/kernel";
import { Jump } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { ReadonlyError } from "../../variables/variable.ts";
import { type Builtin, parseArguments } from "../builtin.ts";

export const letBuiltin: Builtin = {
  name: "let",
  usage: "let arg [arg ...]",
  run(shell, args) {
    // `let -1` is an expression, so nothing else counts as an option.
    const help = args[0] === "--help" ? parseArguments(shell, letBuiltin, "", args) : undefined;
    if (typeof help === "number") return help;
    const expressions = args[0] === "--" ? args.slice(1) : args;
    return expressions.length === 0 ? shell.fail("let: expression expected") : evaluateAll(shell, expressions);
  },
};

function* evaluateAll(shell: ShellState, expressions: readonly string[]): Task<number> {
  let value: Integer = 0;
  try {
    for (const expression of expressions) {
      const result = evaluateArithmetic(expression, shell);
      value = isTask(result) ? yield* result : result;
    }
  } catch (error) {
    if (error instanceof ArithmeticError) return shell.fail(`let: ${error.message}`);
    if (error instanceof ReadonlyError) return shell.fail(error.message);
    if (!(error instanceof ExpansionError) || error.aborts === "input") throw error;
    return shell.leave(error.message, error.aborts === "shell" ? Jump.exit : Jump.abandon);
  }
  return value === 0 ? 1 : 0;
}
