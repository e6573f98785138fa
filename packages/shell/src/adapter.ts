import type { Departures } from "@x/interpreter";
import type { CommandTable, Network, User } from "@x/kernel";
import { aborted, Invocation, neverStarted } from "./invocation.ts";
import type { RunOptions, ShellOptions } from "./options.ts";
import type { RunResult } from "./result.ts";
import { stopMachine } from "./sessions/machines.ts";
import { setUp } from "./setup.ts";
import { validateRun } from "./validate.ts";

export { stockCommands } from "./commands/table.ts";

/** What it takes to stand in for another shell, beyond the options of `createShell`. */
export interface Adaptation extends Departures, Pick<User, "shownIds"> {
  /** All the commands that there are. */
  readonly commands: CommandTable;
  readonly network?: Network | undefined;
}

/** Runs one script, with all its jobs, in a session of its own. It also gives the variables that the script left. */
export async function runOnce(
  script: string,
  shellOptions: ShellOptions,
  options: RunOptions,
  adaptation: Adaptation,
): Promise<{ readonly result: RunResult; readonly variables: readonly (readonly [string, string])[] }> {
  validateRun(script, options);
  const { machine, preparing } = setUp("createShell", shellOptions, adaptation.commands, adaptation);
  if (preparing) await preparing;
  if (options.signal?.aborted) return { result: neverStarted(aborted), variables: [] };
  try {
    const result = await new Invocation(machine, script, options, false).finish();
    return { result, variables: machine.session.variables() };
  } finally {
    stopMachine(machine);
  }
}
