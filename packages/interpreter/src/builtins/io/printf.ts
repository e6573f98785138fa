import { andThen, type Eventually, normalizeInTurns, type Task, toTask } from "@x/kernel";
import { isName } from "@x/parser";
import { formatPrintfInTurns, type PrintfContext, type PrintfResult } from "@x/utility";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { assignReference, type Reference, resolveReference } from "../../variables/assign.ts";
import { type Builtin, parseArguments, usageError } from "../builtin.ts";
import { beforeNul, invalidName } from "./operands.ts";

export const printf: Builtin = {
  name: "printf",
  usage: "printf [-v var] format [arguments]",
  run(shell, args) {
    const parsed = parseArguments(shell, printf, "v:", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (operands.length === 0) return usageError(shell, printf);
    const target = options.get("v");
    if (target !== undefined) return printToVariable(shell, target, operands);
    return andThen(format(shell, operands), print, shell);
  },
};

function print(result: PrintfResult, shell: ShellState): Outcome {
  return result.problems.length > 0 ? printWithProblems(shell, result) : shell.print(result.output, result.status);
}

class ShellContext implements PrintfContext {
  readonly dialect = "bash";
  readonly budget;
  readonly bytewise;
  readonly #shell: ShellState;

  constructor(shell: ShellState) {
    this.#shell = shell;
    this.budget = shell.budget;
    this.bytewise = shell.bytewise;
  }

  clock(): { zone: string | undefined; now: number; start: number } {
    const { variables, process, startTime } = this.#shell;
    return { zone: variables.environment().get("TZ"), now: process.now(), start: startTime };
  }

  assign(name: string, count: number): string | undefined {
    if (!isName(name)) return invalidName(name);
    this.#shell.variables.set(name, count);
    return undefined;
  }
}

function format(shell: ShellState, operands: readonly string[]): Eventually<PrintfResult> {
  return formatPrintfInTurns(operands[0]!, operands.slice(1), new ShellContext(shell));
}

function printToVariable(shell: ShellState, target: string, operands: readonly string[]): Outcome {
  return andThen(isName(target) ? { name: target } : resolveReference(shell, target), (reference) => {
    if (!reference) return shell.fail(`printf: ${invalidName(target)}`, 2);
    return andThen(format(shell, operands), store, shell, reference);
  });
}

function store({ output, problems, status }: PrintfResult, shell: ShellState, reference: Reference): Outcome {
  for (const { message } of problems) shell.warn(`printf: ${message}`);
  return andThen(normalizeInTurns(beforeNul(output)), (text) => {
    assignReference(shell, reference, text);
    return status;
  });
}

/** bash buffers its output by the line, so a message comes after the whole lines that were made before it. */
function* printWithProblems(shell: ShellState, { output, problems, status }: PrintfResult): Task<number> {
  let written = 0;
  let searched = 0;
  for (const { message, offset } of problems) {
    const newline = output.slice(searched, offset).lastIndexOf("\n");
    const end = newline < 0 ? written : searched + newline + 1;
    yield* toTask(shell.print(output.slice(written, end)));
    shell.warn(`printf: ${message}`);
    written = end;
    searched = offset;
  }
  return yield* toTask(shell.print(output.slice(written), status));
}
