import { stockCommands } from "./commands/table.ts";
import type { ShellOptions } from "./options.ts";
import { setUp } from "./setup.ts";
import { SessionShell, type Shell } from "./shell.ts";

/** `createRuntime`, with all the utilities. It throws a `TypeError` that names the field if an option is wrong. */
export function createShell(options?: ShellOptions): Shell {
  return new SessionShell(setUp("createShell", options, stockCommands()));
}
