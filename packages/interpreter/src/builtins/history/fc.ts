import { call, type Task } from "@x/kernel";
import { runText } from "../../run/source.ts";
import { addEntry, dropCurrent, earlierEntries, historyOf } from "../../shell/history.ts";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments } from "../builtin.ts";

const listedByDefault = 16;

export const fc: Builtin = {
  name: "fc",
  usage: "fc [-e ename] [-lnr] [first] [last] or fc -s [pat=rep] [command]",
  run(shell, args) {
    // A negative number is an operand.
    const end = args.findIndex((arg) => /^-\d+$/.test(arg));
    const parsed = parseArguments(shell, fc, "e:lnrs", end < 0 ? args : args.slice(0, end));
    if (typeof parsed === "number") return parsed;
    const { options } = parsed;
    const operands = end < 0 ? parsed.operands : [...parsed.operands, ...args.slice(end)];
    if (options.has("s") || options.get("e") === "-") return repeat(shell, operands);
    if (options.has("l")) return list(shell, options, operands);
    return shell.fail("fc: editing is not supported; use -l to list commands or -s to repeat one", 2);
  },
};

/** The index of the entry that a number or a prefix names, or -1. A number out of range means the nearest one. */
function find(shell: ShellState, text: string): number {
  const history = historyOf(shell);
  const entries = earlierEntries(history);
  if (!/^-?\d+$/.test(text)) return entries.findLastIndex((entry) => entry.startsWith(text));
  const number = Number(text);
  return Math.min(entries.length - 1, Math.max(0, number <= 0 ? entries.length + number : number - history.base));
}

function list(
  shell: ShellState,
  options: ReadonlyMap<string, string>,
  [first = `-${listedByDefault}`, last = "-1"]: readonly string[],
): Outcome {
  const history = historyOf(shell);
  if (earlierEntries(history).length === 0) return 0;
  const [from, to] = [find(shell, first), find(shell, last)];
  if (from < 0 || to < 0) return shell.fail("fc: no command found");
  const separator = shell.options.posix ? "\t" : "\t ";
  const lines = history.entries
    .map((entry, index) => `${options.has("n") ? "" : history.base + index}${separator}${entry}\n`)
    .slice(Math.min(from, to), Math.max(from, to) + 1);
  return shell.print((options.has("r") || from > to ? lines.reverse() : lines).join(""));
}

function* repeat(shell: ShellState, operands: readonly string[]): Task<number> {
  const place = operands.findIndex((operand) => !operand.includes("="));
  let command = historyOf(shell).entries[find(shell, operands[place] ?? "-1")];
  if (command === undefined) return shell.fail("fc: no command found");
  for (const change of place < 0 ? operands : operands.slice(0, place)) {
    const [old = "", ...replacement] = change.split("=");
    shell.budget.require("maxScriptSize", command.length * change.length);
    if (old !== "") command = command.split(old).join(replacement.join("="));
  }
  shell.writeAside(2, `${command}\n`);
  dropCurrent(shell);
  addEntry(shell, command, false);
  return yield* call(runText(shell, command, { firstLine: shell.line }));
}
