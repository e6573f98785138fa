import { ExpansionError, quoteIfNeeded } from "@x/expand";
import { abridge, type Task, toTask } from "@x/kernel";
import type { ShellState } from "../shell/state.ts";

/** Prints one line of `set -x`, after `PS4`. Expanding that is itself not traced, and leaves `$?` alone. */
export function* traceLine(shell: ShellState, line: string): Task<void> {
  const { status, substitutionStatus } = shell;
  let prompt = shell.variables.text("PS4") ?? "";
  shell.changeOptions({ xtrace: false });
  try {
    prompt = yield* toTask(shell.expandPrompt(prompt));
  } catch (error) {
    if (!(error instanceof ExpansionError)) throw error;
    shell.warn(error.message);
  } finally {
    shell.changeOptions({ xtrace: true });
    Object.assign(shell, { status, substitutionStatus });
  }
  const [first = ""] = prompt;
  const chosen = Number(shell.variables.text("BASH_XTRACEFD") || 2);
  const descriptor = shell.process.descriptors.get(chosen) ? chosen : 2;
  shell.writeAside(descriptor, `${first.repeat(shell.traceDepth - 1)}${abridge(prompt)}${line}\n`);
}

export function traceWords(shell: ShellState, words: readonly string[]): Task<void> {
  return traceLine(shell, words.map(quoteForTrace).join(" "));
}

/** A trace is for reading, so a huge value loses its middle. */
export function quoteForTrace(word: string): string {
  return quoteIfNeeded(abridge(word));
}
