import { type Task, toTask } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseInteger, usageError } from "../builtin.ts";
import { changeDirectory } from "./cd.ts";

/** The stack as `dirs` shows it, with the working directory on top. */
function wholeStack(shell: ShellState): string[] {
  shell.budget.charge(shell.directoryStack.length);
  return [shell.directory, ...shell.directoryStack];
}

function abbreviate(shell: ShellState, path: string): string {
  const home = shell.variables.text("HOME") ?? "";
  const within = home.length > 1 && path.startsWith(home) && (path[home.length] ?? "/") === "/";
  return within ? `~${path.slice(home.length)}` : path;
}

function printStack(shell: ShellState): Outcome {
  const paths = wholeStack(shell).map((path) => abbreviate(shell, path));
  return shell.print(`${paths.join(" ")}\n`);
}

/** The place that `+N` counts to from the top or `-N` from the bottom. It may lie outside the stack. */
function placeOf(shell: ShellState, argument: string): number | undefined {
  const count = parseInteger(argument.slice(1));
  if (count === undefined) return undefined;
  return argument[0] === "+" ? Number(count) : shell.directoryStack.length - Number(count);
}

function isInStack(shell: ShellState, place: number): boolean {
  return place >= 0 && place <= shell.directoryStack.length;
}

function outOfRange(shell: ShellState, { name }: Builtin, argument: string): number {
  if (shell.directoryStack.length === 0) return shell.fail(`${name}: directory stack empty`);
  return shell.fail(`${name}: ${argument}: directory stack index out of range`);
}

/** Enters a directory and, if that works, makes `saved` the rest of the stack. */
function* moveTo(
  shell: ShellState,
  { name }: Builtin,
  operands: readonly string[],
  saved: readonly string[],
): Task<number> {
  const status = yield* toTask(changeDirectory(shell, name, operands, shell.options.physical));
  if (status !== 0) return status;
  shell.directoryStack = saved;
  return yield* toTask(printStack(shell));
}

function help(shell: ShellState, { name, usage }: Builtin): Outcome {
  return shell.print(`${name}: ${usage}\n`, 2);
}

export const pushd: Builtin = {
  name: "pushd",
  usage: "pushd [-n] [+N | -N | dir]",
  run(shell, args) {
    if (args[0] === "--help") return help(shell, pushd);
    let stay = false;
    let place: number | undefined;
    let index = 0;
    for (; index < args.length && /^(\+|-.)/s.test(args[index]!) && args[index - 1] !== "--"; index++) {
      const argument = args[index]!;
      if (argument === "-n") stay = true;
      else if (argument !== "--") {
        place = placeOf(shell, argument);
        if (place === undefined) return usageError(shell, pushd, `${argument}: invalid number`);
        if (!isInStack(shell, place)) return outOfRange(shell, pushd, argument);
      }
    }
    const operands = args.slice(index);
    if (place !== undefined) return rotate(shell, place, stay);
    if (operands.length === 0) return stay ? 0 : swap(shell);
    shell.budget.require("maxArrayElements", shell.directoryStack.length + 1);
    if (!stay) return moveTo(shell, pushd, operands, wholeStack(shell));
    shell.directoryStack = wholeStack(shell).with(0, operands[0]!);
    return printStack(shell);
  },
};

/** As in bash, the stack stays rotated even if its new top cannot be entered. */
function rotate(shell: ShellState, place: number, stay: boolean): Outcome {
  const stack = wholeStack(shell);
  shell.directoryStack = [...stack.slice(place + 1), ...stack.slice(0, place)];
  return stay ? 0 : moveTo(shell, pushd, [stack[place]!], shell.directoryStack);
}

function swap(shell: ShellState): Outcome {
  const [other] = shell.directoryStack;
  if (other === undefined) return shell.fail("pushd: no other directory");
  shell.directoryStack = wholeStack(shell).toSpliced(1, 1);
  return moveTo(shell, pushd, [other], shell.directoryStack);
}

export const popd: Builtin = {
  name: "popd",
  usage: "popd [-n] [+N | -N]",
  run(shell, args) {
    if (args[0] === "--help") return help(shell, popd);
    let stay = false;
    let chosen = "+0";
    for (const argument of args) {
      if (argument === "--" || argument === "") break;
      if (argument === "-n") stay = true;
      else if (!/^[-+]/.test(argument)) return usageError(shell, popd, `${argument}: invalid argument`);
      else if (placeOf(shell, argument) === undefined) return usageError(shell, popd, `${argument}: invalid number`);
      else chosen = argument;
    }
    const place = placeOf(shell, chosen)!;
    const saved = wholeStack(shell).slice(1);
    if (saved.length === 0 || !isInStack(shell, place)) return outOfRange(shell, popd, chosen);
    if (place === 0 && !stay) return moveTo(shell, popd, [saved[0]!], saved.slice(1));
    shell.directoryStack = saved.toSpliced(Math.max(0, place - 1), 1);
    return printStack(shell);
  },
};

export const dirs: Builtin = {
  name: "dirs",
  usage: "dirs [-clpv] [+N] [-N]",
  run(shell, args) {
    if (args[0] === "--help") return help(shell, dirs);
    const flags = new Set<string>();
    let chosen: string | undefined;
    for (const argument of args) {
      if (argument === "--") break;
      if (/^-[clpv]$/.test(argument)) flags.add(argument);
      else if (!/^[-+]/.test(argument)) return usageError(shell, dirs, `${argument}: invalid option`);
      else if (placeOf(shell, argument) === undefined) return usageError(shell, dirs, `${argument}: invalid number`);
      else chosen = argument;
    }
    if (flags.has("-c")) {
      shell.directoryStack = [];
      return 0;
    }
    const entries = wholeStack(shell).map((path, place) => {
      const number = flags.has("-v") ? `${`${place}`.padStart(2)}  ` : "";
      return number + (flags.has("-l") ? path : abbreviate(shell, path));
    });
    if (chosen === undefined) return shell.print(`${entries.join(flags.has("-p") || flags.has("-v") ? "\n" : " ")}\n`);
    const entry = entries[placeOf(shell, chosen)!];
    return entry === undefined ? outOfRange(shell, dirs, chosen.slice(1)) : shell.print(`${entry}\n`);
  },
};
