import { createProgramHost, type ProgramOptions } from "@x/host-node";
import type { Host } from "@x/kernel";
import type { WorkspaceOptions } from "@x/workspace";
import { Failure } from "../failure.ts";
import { runtimeFlagFor } from "../run/runtimes.ts";
import { type ProgramFlags, runsPrograms, sandboxOf } from "./flags.ts";

function advise(name: string): string {
  const runtime = runtimeFlagFor(name);
  return `allow it with --allow ${name}${runtime ? `; or ${runtime} adds nacre's own` : ""}`;
}

/** Gives advice for a command that is not found. */
export const withoutPrograms: Host = { hint: (name) => `nacre: if ${name} is a real program, ${advise(name)}` };

export async function choosePrograms(
  flags: ProgramFlags,
  tell: (message: string) => void,
): Promise<Pick<WorkspaceOptions, "programs" | "host" | "env">> {
  if (!runsPrograms(flags)) return { host: withoutPrograms };
  const programs = await createProgramHost(programOptions(flags)).catch((error: Error) => {
    throw new Failure(`${error.message}; see nacre doctor, or run them unconfined with --os-sandbox none`);
  });
  for (const warning of programs.warnings) tell(warning);
  const identity = flags.unsafeHost ? ["PATH", "HOME", "USER"].filter((name) => process.env[name]) : [];
  return { programs, env: Object.fromEntries(identity.map((name) => [name, process.env[name]!])) };
}

export function programOptions(flags: ProgramFlags): ProgramOptions {
  const { allow, net, bubblewrap, unsafeHost } = flags;
  const sandbox = sandboxOf(flags);
  if (unsafeHost && sandbox !== "none") throw new Failure("--unsafe-host cannot go with a sandbox");
  if (net === "off" && sandbox === "none") throw new Failure("--net off cannot be held without the OS sandbox");
  return {
    allow: unsafeHost ? "all" : allow,
    network: net === "on" || undefined,
    caps: { memoryBytes: flags.memMax, cpuPercent: flags.cpuQuota, tasks: flags.tasksMax },
    sandbox,
    bubblewrap,
    advise,
  };
}
