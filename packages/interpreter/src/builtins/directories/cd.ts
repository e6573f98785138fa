import { start, type Task, toTask } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, type ParsedArguments, parseArguments } from "../builtin.ts";
import { navigate } from "./navigate.ts";

/** The last of `-L` and `-P` wins, and with neither `set -P` decides. */
function wantsPhysical(shell: ShellState, { options }: ParsedArguments): boolean {
  const last = options.size === 0 ? undefined : [...options.keys()].findLast((letter) => letter !== "e");
  return last === undefined ? shell.options.physical : last === "P";
}

export function changeDirectory(
  shell: ShellState,
  command: string,
  operands: readonly string[],
  physical: boolean,
): Outcome {
  const operand = operands[0];
  if (operands.length > 1) return shell.fail(`${command}: too many arguments`);
  if (operand !== undefined && operand !== "-") return start(navigate(shell, { command, path: operand, physical }));
  const name = operand === "-" ? "OLDPWD" : "HOME";
  const path = shell.variables.text(name);
  if (path === undefined) return shell.fail(`${command}: ${name} not set`);
  return navigate(shell, { command, path, physical, announce: operand === "-" });
}

export const cd: Builtin = {
  name: "cd",
  usage: "cd [-L|[-P [-e]] [-@]] [dir]",
  run(shell, args) {
    const parsed = parseArguments(shell, cd, "LPe", args);
    if (typeof parsed === "number") return parsed;
    return changeDirectory(shell, "cd", parsed.operands, wantsPhysical(shell, parsed));
  },
};

export const pwd: Builtin = {
  name: "pwd",
  usage: "pwd [-LP]",
  run(shell, args) {
    const parsed = parseArguments(shell, pwd, "LP", args);
    if (typeof parsed === "number") return parsed;
    return wantsPhysical(shell, parsed) ? printPhysical(shell) : shell.print(`${shell.directory}\n`);
  },
};

function* printPhysical(shell: ShellState): Task<number> {
  const { cwd } = shell.process;
  if (yield* shell.files.probe(cwd)) return yield* toTask(shell.print(`${cwd}\n`));
  const cause = "getcwd: cannot access parent directories: No such file or directory";
  shell.writeAside(2, `pwd: error retrieving current directory: ${cause}\n`);
  return 1;
}
