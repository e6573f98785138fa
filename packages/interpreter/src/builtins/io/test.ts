import { andThen, type Eventually, type Process } from "@x/kernel";
import { evaluateTest, Failure, type TestContext } from "@x/utility";
import { isOptionSet } from "../../shell/options.ts";
import { type Outcome, statusOf } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { isReferenceSet } from "../../variables/assign.ts";
import type { Builtin } from "../builtin.ts";

export const test: Builtin = {
  name: "test",
  usage: "test [expr]",
  run: (shell, args) => evaluate(shell, args, false),
};

export const bracket: Builtin = {
  name: "[",
  usage: "[ arg... ]",
  run(shell, args) {
    if (args[args.length - 1] !== "]") return shell.fail("[: missing `]'", 2);
    return evaluate(shell, args.slice(0, -1), true);
  },
};

class ShellContext implements TestContext {
  readonly dialect = "bash";
  readonly process: Process;
  readonly bracketed: boolean;
  readonly #shell: ShellState;

  constructor(shell: ShellState, bracketed: boolean) {
    this.#shell = shell;
    this.process = shell.process;
    this.bracketed = bracketed;
  }

  testShell(operator: string, operand: string): Eventually<boolean> {
    const shell = this.#shell;
    if (operator === "-v") return isReferenceSet(shell, operand);
    if (operator === "-R") return shell.referent(operand) !== undefined;
    return isOptionSet(shell.options, operand);
  }
}

function evaluate(shell: ShellState, args: readonly string[], bracketed: boolean): Outcome {
  try {
    return andThen(evaluateTest(args, new ShellContext(shell, bracketed)), statusOf);
  } catch (error) {
    if (error instanceof Failure) return shell.fail(`${bracketed ? "[" : "test"}: ${error.message}`, 2);
    throw error;
  }
}
