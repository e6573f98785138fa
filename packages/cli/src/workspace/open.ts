import { resolve } from "node:path";
import { openWorkspace, type Workspace, WorkspaceError, type WorkspaceOptions } from "@x/workspace";
import { Failure } from "../failure.ts";
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import type { CarryOptions } from "../permit/clients/carry.ts";
import { chooseNetwork, networkFlags } from "../permit/network.ts";
import { choosePolicy, policyFlags } from "../permit/policy.ts";
import { askOnTerminal } from "../permit/terminal.ts";
import { openTrace, traceFlags } from "../permit/trace-file.ts";
import { type ProgramFlags, programFlags } from "../programs/flags.ts";
import { choosePrograms } from "../programs/host.ts";
import { chooseRuntimes, runtimeFlags } from "../run/runtimes.ts";
import { scriptFlags } from "../run/script.ts";
import { settingFlags } from "../run/settings.ts";
import { workspaceFlags } from "./flags.ts";
import { chooseLayout, namesLayout } from "./layout.ts";

export const runFlags = {
  ...scriptFlags,
  ...settingFlags,
  ...workspaceFlags,
  ...networkFlags,
  ...programFlags,
  ...runtimeFlags,
  ...policyFlags,
  ...traceFlags,
};

export type RunFlags = FlagValues<typeof runFlags>;

type CommonFlags = FlagValues<typeof networkFlags & typeof runtimeFlags & typeof policyFlags & typeof traceFlags> &
  Pick<RunFlags, "limit" | "env" | "noUndo"> &
  Partial<ProgramFlags>;

/** The options whose flags mean the same for a run and for a server. */
export async function commonOptions(
  flags: CommonFlags,
  launch: Launch,
  carrying?: CarryOptions,
): Promise<WorkspaceOptions> {
  const files = [...flags.permit.filter((name) => name !== "none"), flags.trace];
  return {
    trace: openTrace(flags, launch),
    network: chooseNetwork(flags),
    policy: await choosePolicy(flags, launch, carrying),
    protect: {
      unblock: flags.unblock,
      files: files.flatMap((file) => (file === undefined ? [] : resolve(launch.cwd, file))),
    },
    commands: await chooseRuntimes(flags),
    limits: flags.limit,
    env: flags.env,
    undo: flags.noUndo ? false : undefined,
    onWarning: (message) => void tell(launch, message),
  };
}

/** Opens the workspace that a run's flags describe. With `isReviewed`, its changes will be shown or applied. */
export async function openFromFlags(
  flags: RunFlags,
  launch: Launch,
  given: WorkspaceOptions,
  isReviewed: boolean,
): Promise<Workspace> {
  if (flags.session === "") throw new Failure("--session: the name is empty");
  const { session, timeout } = flags;
  const layout = await chooseLayout(flags, launch.cwd, isReviewed || session !== undefined);
  const common = await commonOptions(flags, launch);
  const { env, ...programs } = await choosePrograms(flags, common.onWarning!);
  // Nothing of the user's lies in a project that is all in memory.
  const isAllMemory = layout.root === null && layout.mounts?.length === 0;
  const options: WorkspaceOptions = {
    ...layout,
    ...common,
    ...programs,
    approvePrograms: flags.permit.length === 0,
    protect: { ...common.protect, ...(isAllMemory && { blocklist: [] }) },
    prompter: askOnTerminal(launch),
    cwd: flags.cwd,
    env: { ...env, ...flags.env },
    session: session && { file: resolve(launch.cwd, session), keepLayout: !namesLayout(flags) },
    ...given,
    limits: { ...given.limits, ...flags.limit, ...(timeout !== undefined && { timeoutMs: timeout }) },
  };
  return openWorkspace(options).catch((error) => Promise.reject(explain(error, session)));
}

/** Words a workspace's error in the command line's terms. */
export function explain(error: unknown, session: string | undefined): unknown {
  if (!(error instanceof WorkspaceError)) return error;
  const { code, message } = error;
  if (code === "options" || session === undefined)
    return new Failure(message.replace(/^cwd /, "--cwd "), code === "options" ? 2 : 1);
  const advice = code === "mismatch" ? "; give the same flags, or none of them" : "";
  return new Failure(`--session ${session}: ${message}${advice}`, code === "unsaved" || code === "in-use" ? 1 : 2);
}
