import { ExpansionError } from "@x/expand";
import { attempt, decode, SystemError, type Task } from "@x/kernel";
import { expandHistory } from "../../run/history-expansion.ts";
import { addEntry, changeHistory, dropCurrent, historyOf, setEntries } from "../../shell/history.ts";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments, parseInteger } from "../builtin.ts";

export const history: Builtin = {
  name: "history",
  usage: "history [-c] [-d offset] [n] or history -anrw [filename] or history -ps arg [arg...]",
  run(shell, args) {
    const parsed = parseArguments(shell, history, "acd:npsrw", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const [transfer, another] = [..."anrw"].filter((letter) => options.has(letter));
    if (another) return shell.fail("history: cannot use more than one of -anrw");
    if (options.has("c")) changeHistory(shell, { entries: [], base: 1, hasCurrent: false, unsaved: 0 });
    if (options.has("c") && operands.length === 0) return 0;
    if (options.has("s") || options.has("p")) {
      if (operands.length === 0) return 0;
      dropCurrent(shell);
      if (!options.has("s")) return printExpansions(shell, operands);
      addEntry(shell, operands.join(" "), false);
      return 0;
    }
    if (options.has("d")) return remove(shell, options.get("d")!);
    if (!transfer) return list(shell, operands);
    const path = operands[0] ?? shell.variables.text("HISTFILE") ?? `${shell.tilde("")}/.history`;
    return transfer === "a" || transfer === "w"
      ? save(shell, path, transfer === "a")
      : load(shell, path, transfer === "n");
  },
};

function list(shell: ShellState, [text, extra]: readonly string[]): Outcome {
  const { entries, base } = historyOf(shell);
  const count = text === undefined ? entries.length : parseInteger(text);
  if (count === undefined) return shell.fail(`history: ${text}: numeric argument required`);
  if (extra !== undefined) return shell.fail("history: too many arguments");
  if (shell.variables.text("HISTTIMEFORMAT")) shell.warn("history: warning: HISTTIMEFORMAT is not supported");
  const lines = entries.map((entry, index) => `${`${base + index}`.padStart(5)}  ${entry}\n`);
  return shell.print(lines.slice(Math.max(0, lines.length - Math.abs(Number(count)))).join(""));
}

function printExpansions(shell: ShellState, words: readonly string[]): Outcome {
  let status = 0;
  let output = "";
  for (const word of words) {
    try {
      output += `${expandHistory(shell, word)}\n`;
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      status = shell.fail(`history: ${word}: history expansion failed`);
    }
  }
  return shell.print(output, status);
}

/** `-d offset` or `-d first-last`; a negative number counts back from the end. */
function remove(shell: ShellState, range: string): number {
  const { entries, base } = historyOf(shell);
  const [, from, to = from] = /^(-?\d+)(?:-(-?\d+))?$/.exec(range) ?? [];
  const [first = -1, last = -1] = [from, to]
    .map(Number)
    .map((number) => (number < 0 ? entries.length + number : number - base));
  if (!(first >= 0 && first <= last && last < entries.length))
    return shell.fail(`history: ${range}: history position out of range`);
  setEntries(shell, entries.toSpliced(first, last - first + 1));
  return 0;
}

function* save(shell: ShellState, path: string, appends: boolean): Task<number> {
  const { entries, unsaved, linesInFile } = historyOf(shell);
  const lines = appends ? entries.slice(Math.max(0, entries.length - unsaved)) : entries;
  const stream = yield* attempt(shell.files.openDescriptor(path, appends ? "append" : "write"));
  if (stream instanceof SystemError) return shell.fail(`history: ${path}: cannot create: ${stream.message}`);
  try {
    yield* stream.write(lines.map((line) => `${line}\n`).join(""));
  } finally {
    yield* stream.close();
  }
  if (appends) changeHistory(shell, { unsaved: 0, linesInFile: linesInFile + lines.length });
  return 0;
}

function* load(shell: ShellState, path: string, onlyNew: boolean): Task<number> {
  const bytes = yield* attempt(shell.files.readFile(path));
  if (bytes instanceof SystemError) return 1;
  const { entries, linesInFile } = historyOf(shell);
  const lines = decode(bytes)
    .split("\n")
    .filter((line) => line !== "" && !/^#\d+$/.test(line));
  setEntries(shell, [...entries, ...lines.slice(onlyNew ? linesInFile : 0)], { linesInFile: lines.length });
  return 0;
}
