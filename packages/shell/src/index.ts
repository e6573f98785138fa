export type { Command, Denial, FileSystem, Host, LazyCommand, LimitName, Limits, TraceEvent } from "@x/kernel";
export type { Policy, Rule } from "@x/permit";
export type {
  CommandBody,
  CommandContext,
  CommandFiles,
  CommandInput,
  CommandOutput,
  CommandResult,
  ExecOptions,
} from "./commands/context.ts";
export { type CommandDetails, defineCommand } from "./commands/define-command.ts";
export type { OutputListener, RunOptions, ShellOptions } from "./options.ts";
export type { Outcome, RunResult } from "./result.ts";
export { createShell, type Shell } from "./shell.ts";
