import { type ExecutionLimitProfile, type ExecutionLimits, resolveLimits } from "../bash/limits.ts";
import { EMPTY_BYTES } from "../bytes.ts";
import type { Command, CommandContext, ResolvedCommandContext } from "./types.ts";

export function defineCommand(
  name: string,
  execute: Command["execute"],
  { trusted = true }: Pick<Command, "trusted"> = {},
): Command {
  return { name, trusted, execute };
}

export interface CommandContextOptions
  extends Partial<Omit<CommandContext, "fs" | "limits">>,
    Pick<CommandContext, "fs"> {
  executionLimits?: ExecutionLimits;
  executionLimitProfile?: ExecutionLimitProfile;
}

/** For calling a command directly, as a test does. */
export function createCommandContext({
  executionLimits,
  executionLimitProfile,
  cwd = "/",
  env = new Map(),
  stdin = EMPTY_BYTES,
  ...rest
}: CommandContextOptions): ResolvedCommandContext {
  return { ...rest, cwd, env, stdin, limits: resolveLimits(executionLimits, executionLimitProfile).all };
}
