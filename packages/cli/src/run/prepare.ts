import type { RunOptions, Shell } from "@x/shell";
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { chooseNetwork, networkFlags } from "../permit/network.ts";
import { choosePolicy, policyFlags } from "../permit/policy.ts";
import { openTrace, traceFlags } from "../permit/trace-file.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { type Purpose, Workspace } from "../workspace/workspace.ts";
import { findScript, scriptFlags } from "./script.ts";

export const preparationFlags = { ...scriptFlags, ...workspaceFlags, ...networkFlags, ...policyFlags, ...traceFlags };

export interface PreparedRun {
  readonly workspace: Workspace;
  readonly shell: Shell;
  readonly text: string;
  readonly options: RunOptions;
}

/** Finds the script, and makes the shell that the flags describe. */
export async function prepareRun(
  flags: FlagValues<typeof preparationFlags>,
  operands: readonly string[],
  launch: Launch,
  purpose: Purpose,
): Promise<PreparedRun> {
  const workspace = new Workspace(flags, launch, purpose);
  const { text, file, ...invocation } = await findScript(flags, operands, launch);
  const trace = openTrace(flags, launch);
  const { network, granted } = chooseNetwork(flags);
  const circumstances = workspace.circumstances(granted, [flags.trace]);
  const permit = choosePolicy(flags, circumstances, launch);
  const shell = await workspace.openShell({ permit, trace, network });
  const cwd = workspace.session?.layout && flags.cwd !== undefined ? workspace.directory : undefined;
  return { workspace, shell, text, options: { ...invocation, cwd, file: file && workspace.toScriptPath(file) } };
}
