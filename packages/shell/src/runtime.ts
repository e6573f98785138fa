import { commandTable } from "@x/kernel";
import type { RuntimeOptions } from "./options.ts";
import { setUp } from "./setup.ts";
import { SessionShell, type Shell } from "./shell.ts";

export { defineCommand } from "./commands/define-command.ts";
export type { RuntimeOptions, Shell };

const noCommands = commandTable([]);

/** A shell that has bash's builtins and these commands, and no others. A bundle of it holds no other utility. */
export function createRuntime(options: RuntimeOptions): Shell {
  return new SessionShell(setUp("createRuntime", options, noCommands));
}
