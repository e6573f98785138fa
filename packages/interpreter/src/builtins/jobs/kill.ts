import { parseSignal, SystemError, signalName, signals, type Task, turn } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, usageError } from "../builtin.ts";
import { findJob } from "./job-spec.ts";
import { signalTable } from "./trap.ts";

/** `kill -l`: a number, or an exit status, gives a name, and a name a number. */
function translate(shell: ShellState, specs: readonly string[]): Outcome {
  if (specs.length === 0) return shell.print(signalTable());
  let status = 0;
  let listing = "";
  for (const spec of specs) {
    const number = /^\d+$/.test(spec) ? Number(spec) - (Number(spec) > 128 ? 128 : 0) : undefined;
    const byName = spec.toUpperCase() === "EXIT" ? 0 : parseSignal(spec);
    const answer = number === undefined ? byName : number === 0 ? "EXIT" : signalName(number);
    if (answer === undefined) status = shell.fail(`kill: ${spec}: invalid signal specification`);
    else listing += `${answer}\n`;
  }
  return shell.print(listing, status);
}

function send(shell: ShellState, target: string, signal: number): number {
  const { process } = shell;
  if (target.startsWith("%")) {
    const job = findJob(shell.jobs.table, target);
    for (const member of job?.processes ?? []) member.signalTree(signal);
    return job ? 0 : shell.fail(`kill: ${target}: no such job`);
  }
  if (target === "") return shell.fail("kill: `': not a pid or valid job spec");
  if (!/^-?\d+$/.test(target)) return shell.fail(`kill: ${target}: arguments must be process or job IDs`);
  const pid = Math.abs(Number(target)) || shell.pid;
  try {
    // There are no process groups; the nearest thing to one is a process with its descendants.
    if (Number(target) <= 0)
      process
        .processes()
        .findLast((other) => other.pid === pid)
        ?.signalTree(signal);
    process.kill(pid, Number(target) > 0 ? signal : 0);
    return 0;
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
    return shell.fail(`kill: (${target}) - ${error.message}`);
  }
}

function* sendAll(shell: ShellState, targets: readonly string[], signal: number): Task<number> {
  // Jobs that were only just started get to set their traps, and those that the signal ends get to end.
  yield turn;
  const statuses = targets.map((target) => send(shell, target, signal));
  yield turn;
  return Math.min(...statuses);
}

export const kill: Builtin = {
  name: "kill",
  usage: "kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]",
  run(shell, args) {
    const [first = "", ...rest] = args;
    if (first === "-l" || first === "-L") return translate(shell, rest);
    const separate = first === "-s" || first === "-n";
    const spec = separate
      ? rest.shift()
      : /^-(?!-$)./.test(first)
        ? first.replace(/^-(?:s(?=[A-Z])|n(?=\d))?/, "")
        : undefined;
    if (separate && spec === undefined) return shell.fail(`kill: ${first}: option requires an argument`);
    const signal = spec === undefined ? signals.TERM : parseSignal(spec);
    if (signal === undefined) return shell.fail(`kill: ${spec}: invalid signal specification`);
    const operands = spec === undefined ? args : rest;
    const targets = operands[0] === "--" ? operands.slice(1) : operands;
    return targets.length > 0 ? sendAll(shell, targets, signal) : usageError(shell, kill);
  },
};
