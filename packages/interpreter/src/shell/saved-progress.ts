import { loadCompletions, type SavedCompletion, saveCompletions } from "../builtins/completion/complete.ts";
import { loadLimits, type SavedLimit, saveLimits } from "../builtins/options/ulimit.ts";
import { changeHistory, type History, historyOf } from "./history.ts";
import type { ShellState } from "./state.ts";

/** What a shell and its builtins keep track of, beside its definitions. Whatever is absent is as in a new shell. */
export interface SavedProgress {
  /** The parameters and `$?`, which last only in an interactive shell. */
  readonly prompt?: { readonly positional: readonly string[]; readonly status: number } | undefined;
  /** The state of `RANDOM`, if a script seeded it. Otherwise each copy of a shell draws numbers of its own. */
  readonly random?: { readonly seed: number; readonly last: number } | undefined;
  /** When `SECONDS` was 0, in milliseconds since the epoch. */
  readonly startTime?: number | undefined;
  readonly getoptsOffset?: number | undefined;
  readonly hashed?: readonly (readonly [name: string, path: string, hits: number])[] | undefined;
  /** Without the lines that start with a space, which is how a person keeps a secret off the disk. */
  readonly history?: History | undefined;
  readonly completions?: readonly SavedCompletion[] | undefined;
  readonly limits?: readonly SavedLimit[] | undefined;
}

export function saveProgress(shell: ShellState): SavedProgress {
  const { positional, status, random, startTime, getoptsOffset } = shell;
  const history = historyOf(shell);
  const entries = history.entries.filter((entry) => !entry.startsWith(" "));
  return {
    prompt: shell.interactive ? { positional, status } : undefined,
    random: random?.chosen ? { seed: random.seed, last: random.last } : undefined,
    startTime,
    getoptsOffset,
    hashed: [...shell.hashed.entries()].map(([name, { path, hits }]) => [name, path, hits]),
    history: shell.notes.get("history") ? { ...history, entries } : undefined,
    completions: saveCompletions(shell),
    limits: saveLimits(shell),
  };
}

/** Call it after the variables are loaded, since assigning `PATH` or `OPTIND` resets some of this. */
export function loadProgress(shell: ShellState, saved: SavedProgress): void {
  if (saved.prompt) Object.assign(shell, { positional: saved.prompt.positional, status: saved.prompt.status });
  if (saved.random) shell.random = { ...saved.random, chosen: true };
  shell.startTime = saved.startTime ?? shell.startTime;
  shell.getoptsOffset = saved.getoptsOffset ?? 0;
  for (const [name, path, hits] of saved.hashed ?? []) shell.hashed.set(name, { path, hits });
  if (saved.history) changeHistory(shell, saved.history);
  loadCompletions(shell, saved.completions ?? []);
  loadLimits(shell, saved.limits ?? []);
}
