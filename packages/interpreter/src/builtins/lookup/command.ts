import { inSingleQuotes } from "@x/expand";
import { call, type Task, toTask } from "@x/kernel";
import { runBuiltin, runProgram } from "../../run/dispatch.ts";
import { guarded, type Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { describe, findMeanings, type Meaning } from "./meanings.ts";

/** What `getconf PATH` gives. */
const standardPath = "/bin:/usr/bin";

export const command: Builtin = {
  name: "command",
  usage: "command [-pVv] command [arg ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, command, "pVv", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (operands.length === 0) return 0;
    const searchPath = options.has("p") ? standardPath : undefined;
    const form = [...options.keys()].findLast((letter) => letter !== "p");
    if (form) return identify(shell, operands, form === "V", searchPath);
    const target = shell.builtins.get(operands[0]!);
    if (!target) return runProgram(shell, operands, { searchPath });
    const { underCommand } = shell;
    shell.underCommand ||= target.special === true;
    return guarded(shell, () => forward(shell, target, operands.slice(1)), restoreUnderCommand, underCommand);
  },
};

export const builtin: Builtin = {
  name: "builtin",
  usage: "builtin [shell-builtin [arg ...]]",
  run(shell, args) {
    const parsed = parseArguments(shell, builtin, "", args);
    if (typeof parsed === "number") return parsed;
    const [name, ...rest] = parsed.operands;
    if (name === undefined) return 0;
    const target = shell.builtins.get(name);
    return target ? forward(shell, target, rest) : shell.fail(`builtin: ${name}: not a shell builtin`);
  },
};

function restoreUnderCommand(shell: ShellState, underCommand: boolean): void {
  shell.underCommand = underCommand;
}

function forward(shell: ShellState, target: Builtin, args: readonly string[]): Outcome {
  if (target !== command && target !== builtin) return runBuiltin(shell, target, args);
  // A script can chain these without end, so the chain grows on the scheduler's stack and pays for its copying.
  shell.budget.charge(args.length);
  return call(runLater(shell, target, args));
}

function* runLater(shell: ShellState, target: Builtin, args: readonly string[]): Task<number> {
  return yield* toTask(runBuiltin(shell, target, args));
}

/** Succeeds if any of the names is found. */
function* identify(shell: ShellState, names: readonly string[], verbose: boolean, searchPath?: string): Task<number> {
  let status = 1;
  for (const name of names) {
    const [meaning] = yield* findMeanings(shell, name, { searchPath, absolute: verbose });
    if (meaning) {
      status = yield* toTask(shell.print(`${verbose ? describe(shell, name, meaning) : reusable(name, meaning)}\n`));
    } else if (verbose) shell.warn(`command: ${name}: not found`);
  }
  return status;
}

function reusable(name: string, meaning: Meaning): string {
  if (meaning.kind === "alias") return `alias ${name}=${inSingleQuotes(meaning.value)}`;
  return meaning.kind === "file" ? meaning.path : name;
}
