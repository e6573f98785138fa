import type { Prompter, RunOptions, Shell, ShellOptions } from "@x/shell";
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { chooseNetwork, networkFlags } from "../permit/network.ts";
import { type Circumstances, choosePolicy, policyFlags } from "../permit/policy.ts";
import { openTrace, traceFlags } from "../permit/trace-file.ts";
import { programFlags, runsPrograms } from "../programs/flags.ts";
import { choosePrograms, withoutCaches } from "../programs/host.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { type Purpose, Workspace } from "../workspace/workspace.ts";
import { chooseRuntimes, runtimeFlags } from "./runtimes.ts";
import { findScript, scriptFlags } from "./script.ts";
import { chooseLimits, chooseSwitches, settingFlags } from "./settings.ts";

export const preparationFlags = {
  ...scriptFlags,
  ...settingFlags,
  ...workspaceFlags,
  ...networkFlags,
  ...programFlags,
  ...runtimeFlags,
  ...policyFlags,
  ...traceFlags,
};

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
  interactive = false,
): Promise<PreparedRun> {
  const workspace = new Workspace(flags, launch, purpose);
  const { text, file, ...invocation } = await findScript(flags, operands, launch);
  const set = chooseSwitches(flags);
  const shell = await openShell(flags, workspace, launch, { interactive, isPassing: purpose !== "plan" });
  const cwd = workspace.session?.layout && flags.cwd !== undefined ? workspace.directory : undefined;
  return { workspace, shell, text, options: { ...invocation, set, cwd, file: file && workspace.toScriptPath(file) } };
}

interface ShellExtras extends Pick<Circumstances, "granted" | "filesInUse"> {
  readonly interactive?: boolean;
  readonly prompter?: Prompter | undefined;
  /** Set if the shell will be neither saved nor copied, so that its `/tmp` may lie on the disk. */
  readonly isPassing?: boolean;
  /** Stands in for `createShell`. */
  readonly make?: (options?: ShellOptions) => Shell;
}

/** Makes the shell that the flags describe. */
export async function openShell(
  flags: FlagValues<typeof preparationFlags>,
  workspace: Workspace,
  launch: Launch,
  { interactive, prompter, make, isPassing, ...extras }: ShellExtras = {},
): Promise<Shell> {
  const trace = openTrace(flags, launch);
  const { network, granted } = chooseNetwork(flags);
  const programs = await choosePrograms(flags, launch);
  if (isPassing && runsPrograms(flags)) await workspace.putTmpOnDisk();
  const circumstances = workspace.circumstances(
    [...granted, ...programs.granted, ...(extras.granted ?? [])],
    [flags.trace, ...(extras.filesInUse ?? [])],
  );
  const permit = choosePolicy(flags, { ...circumstances, prompter }, launch);
  const isStaged = workspace.layout.mounts.some(({ access }) => access === "overlay");
  return workspace.openShell(
    {
      permit,
      trace,
      network,
      interactive,
      limits: chooseLimits(flags),
      host: programs.host,
      commands: await chooseRuntimes(flags),
      env: { ...(isStaged && runsPrograms(flags) && withoutCaches), ...programs.env, ...flags.env },
    },
    make,
  );
}
