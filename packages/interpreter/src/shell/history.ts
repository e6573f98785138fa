import { compileGlob, escapeGlob } from "@x/pattern";
import type { ShellState } from "./state.ts";

/** The commands that `set -o history` has kept. It is replaced, never changed. */
export interface History {
  readonly entries: readonly string[];
  /** The number of the first entry. */
  readonly base: number;
  /** Whether the last entry is the command that is running. */
  readonly hasCurrent: boolean;
  /** How many of the last entries `history -a` has still to write. */
  readonly unsaved: number;
  /** How many lines of the history file `history -n` passes over. */
  readonly linesInFile: number;
}

const emptyHistory: History = { entries: [], base: 1, hasCurrent: false, unsaved: 0, linesInFile: 0 };
const defaultSize = 500;

export function historyOf(shell: ShellState): History {
  return shell.history ?? emptyHistory;
}

export function changeHistory(shell: ShellState, changes: Partial<History>): void {
  shell.history = { ...historyOf(shell), ...changes };
}

/** The entries before the command that is running. */
export function earlierEntries({ entries, hasCurrent }: History): readonly string[] {
  return hasCurrent ? entries.slice(0, -1) : entries;
}

/** Keeps the last `HISTSIZE` of these entries. */
export function setEntries(shell: ShellState, entries: readonly string[], changes: Partial<History> = {}): void {
  const size = Number.parseInt(shell.variables.text("HISTSIZE") ?? `${defaultSize}`, 10);
  const dropped = size >= 0 ? Math.max(0, entries.length - size) : 0;
  shell.budget.charge(entries.length);
  shell.budget.require("maxArrayElements", entries.length - dropped);
  shell.budget.require(
    "maxStringSize",
    entries.reduce((total, entry) => total + entry.length, 0),
  );
  changeHistory(shell, {
    entries: entries.slice(dropped),
    base: historyOf(shell).base + dropped,
    hasCurrent: false,
    ...changes,
  });
}

/** Adds a command, unless `HISTCONTROL` or `HISTIGNORE` rules it out. */
export function addEntry(shell: ShellState, text: string, isCurrent: boolean): void {
  const { entries, unsaved } = historyOf(shell);
  const controls = (shell.variables.text("HISTCONTROL") ?? "")
    .replace("ignoreboth", "ignorespace:ignoredups")
    .split(":");
  const previous = entries.at(-1);
  const patterns = (shell.variables.text("HISTIGNORE") ?? "").split(":");
  const ignored =
    text.trim() === "" ||
    (controls.includes("ignorespace") && text.startsWith(" ")) ||
    (controls.includes("ignoredups") && text === previous) ||
    patterns.some((pattern) =>
      compileGlob(pattern === "&" ? escapeGlob(previous ?? "") : pattern, { extglob: shell.options.extglob }).matches(
        text,
        shell.budget,
      ),
    );
  const kept = controls.includes("erasedups") ? entries.filter((entry) => entry !== text) : entries;
  if (ignored) changeHistory(shell, { hasCurrent: false });
  else setEntries(shell, [...kept, text], { hasCurrent: isCurrent, unsaved: unsaved + 1 });
}

/** Takes the running command out again, as those do that stand for another. */
export function dropCurrent(shell: ShellState): void {
  const history = historyOf(shell);
  if (history.hasCurrent) setEntries(shell, earlierEntries(history), { unsaved: Math.max(0, history.unsaved - 1) });
}
