import { runExitTrap } from "../run/subshell.ts";
import { Jump } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { type Builtin, parseInteger } from "./builtin.ts";

const operandsOf = (args: readonly string[]): readonly string[] => (args[0] === "--" ? args.slice(1) : args);

function jump(shell: ShellState, kind: number, status: number): number {
  shell.status = status;
  return kind;
}

/** Extra operands abandon the command, and under `-c` all the rest too. */
function tooMany(shell: ShellState, name: string): number {
  return jump(shell, Jump.unwind, shell.fail(`${name}: too many arguments`));
}

function leaveLoops(name: "break" | "continue"): Builtin {
  return {
    name,
    usage: `${name} [n]`,
    special: true,
    run(shell, args) {
      if (shell.loopDepth === 0) {
        return shell.options.posix
          ? 0
          : shell.fail(`${name}: only meaningful in a \`for', \`while', or \`until' loop`, 0);
      }
      const [text, extra] = operandsOf(args);
      const count = text === undefined ? 1 : parseInteger(text);
      if (count === undefined)
        return jump(shell, Jump.exit, shell.fail(`${name}: ${text}: numeric argument required`, 128));
      if (extra !== undefined) return tooMany(shell, name);
      shell.loopsToLeave = count < 1 ? shell.loopDepth : Math.min(Number(count), shell.loopDepth);
      if (count < 1) return jump(shell, Jump.break, shell.fail(`${name}: ${text}: loop count out of range`));
      return jump(shell, Jump[name], 0);
    },
  };
}

function leave(shell: ShellState, name: "return" | "exit", args: readonly string[], status: number): number {
  const [text, extra] = operandsOf(args);
  if (text === undefined) return jump(shell, Jump[name], status);
  const value = parseInteger(text);
  if (value === undefined) return jump(shell, Jump[name], shell.fail(`${name}: ${text}: numeric argument required`, 2));
  return extra === undefined ? jump(shell, Jump[name], Number(BigInt.asUintN(8, value))) : tooMany(shell, name);
}

export const controlBuiltins: readonly Builtin[] = [
  { name: ":", usage: ":", special: true, run: () => 0 },
  { name: "true", usage: "true", run: () => 0 },
  { name: "false", usage: "false", run: () => 1 },
  leaveLoops("break"),
  leaveLoops("continue"),
  {
    name: "return",
    usage: "return [n]",
    special: true,
    run(shell, args) {
      shell.statusBeforeReturn = shell.status;
      if (shell.functionDepth + shell.sourceDepth > 0) return leave(shell, "return", args, shell.status);
      const status = shell.fail("return: can only `return' from a function or sourced script", 2);
      return shell.specialErrorsAreFatal ? jump(shell, Jump.exit, status) : status;
    },
  },
  {
    name: "exit",
    usage: "exit [n]",
    special: true,
    run(shell, args) {
      const { running, statusBefore = shell.status } = shell.traps;
      const result = leave(shell, "exit", args, running.includes("EXIT") ? statusBefore : shell.status);
      // The trap sees the locals and redirections of the moment, except at the top level of `-c`.
      const unwindsFirst = shell.input === "c" && shell.functionDepth === 0 && shell.process.pid === shell.pid;
      return result === Jump.exit && !unwindsFirst ? runExitTrap(shell) : result;
    },
  },
  {
    name: "logout",
    usage: "logout [n]",
    run: (shell, args) =>
      shell.options.login_shell
        ? leave(shell, "exit", args, shell.status)
        : shell.fail("logout: not login shell: use `exit'"),
  },
  {
    name: "shift",
    usage: "shift [n]",
    special: true,
    run(shell, args) {
      const [text, extra] = operandsOf(args);
      const count = text === undefined ? 1 : parseInteger(text);
      if (count === undefined) return shell.fail(`shift: ${text}: numeric argument required`);
      if (extra !== undefined) return tooMany(shell, "shift");
      if (count > shell.positional.length && !shell.options.shift_verbose) return 1;
      if (count < 0 || count > shell.positional.length)
        return shell.fail(`shift: ${text ? `${text}: ` : ""}shift count out of range`);
      shell.budget.charge(shell.positional.length >> 5);
      shell.positional = shell.positional.slice(Number(count));
      return 0;
    },
  },
];
