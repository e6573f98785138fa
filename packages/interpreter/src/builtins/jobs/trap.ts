import { quoteWithin } from "@x/expand";
import { isLong, parseSignal, signalName } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import type { TrapName } from "../../shell/traps.ts";
import { type Builtin, parseArguments, usageError } from "../builtin.ts";
import { printListing } from "../variables/listing.ts";

const signalNumbers = Array.from({ length: 64 }, (_, index) => index + 1);
const everyTrap: readonly TrapName[] = ["EXIT", ...signalNumbers, "DEBUG", "ERR", "RETURN"];

/** The table of `trap -l` and `kill -l`. */
export function signalTable(): string {
  const cells = signalNumbers
    .filter(signalName)
    .map((signal) => `${`${signal}`.padStart(2)}) SIG${signalName(signal)}`);
  return `${cells.map((cell, index) => cell + (index % 5 === 4 ? "\n" : "\t")).join("")}\n`;
}

function parseTrapName(text: string): TrapName | undefined {
  if (isLong(text)) return undefined;
  const upper = text.toUpperCase();
  if (upper === "EXIT" || upper === "DEBUG" || upper === "ERR" || upper === "RETURN") return upper;
  const signal = parseSignal(text.trim());
  return signal === 0 ? "EXIT" : signal;
}

/** Calls `use` for each good name, reports the others, and gives the status. */
function eachTrap(shell: ShellState, texts: readonly string[], use: (name: TrapName) => void): number {
  let status = 0;
  for (const text of texts) {
    const name = parseTrapName(text);
    if (name === undefined) status = shell.fail(`trap: ${text}: invalid signal specification`);
    else use(name);
  }
  return status;
}

function list(shell: ShellState, texts: readonly string[]): Outcome {
  const actions = shell.traps.inherited ?? shell.traps.actions;
  const names: TrapName[] = texts.length === 0 ? [...everyTrap] : [];
  const status = eachTrap(shell, texts, (name) => names.push(name));
  const describe = (name: TrapName): string => {
    const action = actions.get(name);
    const label = typeof name === "string" ? name : `${shell.options.posix ? "" : "SIG"}${signalName(name)}`;
    return action === undefined ? "" : `trap -- ${quoteWithin(action, "alias", shell.budget)} ${label}\n`;
  };
  return printListing(shell, () => names.map(describe).join(""), status);
}

export const trap: Builtin = {
  name: "trap",
  usage: "trap [-lp] [[arg] signal_spec ...]",
  special: true,
  run(shell, args) {
    const parsed = parseArguments(shell, trap, "lp", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const [first, ...rest] = operands;
    if (options.has("l")) return shell.print(signalTable());
    if (first === undefined || options.has("p")) return list(shell, operands);
    const resets = parseTrapName(first) !== undefined && (rest.length === 0 || /^\d+$/.test(first));
    if (!resets && rest.length === 0) return usageError(shell, trap);
    return eachTrap(shell, resets ? operands : rest, (name) => {
      if (!shell.traps.ignoredOnEntry.includes(name))
        shell.traps.set(name, resets || first === "-" ? undefined : first);
    });
  },
};
