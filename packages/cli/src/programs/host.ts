import { createProgramHost, type ProgramOptions } from "@x/host-node";
import type { Host } from "@x/kernel";
import type { Ruleset } from "@x/shell";
import { Failure } from "../failure.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import { runtimeFlagFor } from "../run/runtimes.ts";
import { type ProgramFlags, runsPrograms } from "./flags.ts";

export interface ChosenPrograms {
  readonly host: Host;
  readonly granted: readonly Ruleset[];
  readonly env: Readonly<Record<string, string>>;
}

/**
 * Keeps two caches out of a review: Python's bytecode, and the index that `git status` refreshes, which would also
 * conflict as soon as an editor refreshed it too.
 */
export const withoutCaches = { GIT_OPTIONAL_LOCKS: "0", PYTHONDONTWRITEBYTECODE: "1" };

function advise(name: string): string {
  const runtime = runtimeFlagFor(name);
  return `allow it with --allow ${name}${runtime ? `; or ${runtime} adds nacre's own` : ""}`;
}

const anyProgram: Ruleset = {
  name: "--allow",
  rules: [{ action: "allow", match: { kind: "origin", origin: "program" } }],
};

/** The host that the flags describe. To allow a program is to approve it, unless a policy of the user's own decides. */
export async function choosePrograms(
  flags: ProgramFlags & { readonly permit?: string | undefined },
  launch: Launch,
): Promise<ChosenPrograms> {
  if (!runsPrograms(flags)) {
    const hint = (name: string): string => `nacre: if ${name} is a real program, ${advise(name)}`;
    return { host: { hint }, granted: [], env: {} };
  }
  const host = await createProgramHost(programOptions(flags)).catch((error: Error) => {
    throw new Failure(`${error.message}; see nacre doctor, or run them unconfined with --os-sandbox none`);
  });
  for (const warning of host.warnings) await write(launch.streams.stderr, `nacre: ${warning}\n`);
  const identity = flags.unsafeHost ? ["PATH", "HOME", "USER"].filter((name) => process.env[name]) : [];
  return {
    host,
    granted: flags.permit === undefined ? [anyProgram] : [],
    env: Object.fromEntries(identity.map((name) => [name, process.env[name]!])),
  };
}

export function programOptions(flags: ProgramFlags): ProgramOptions {
  const { allow, net, osSandbox, bubblewrap, unsafeHost } = flags;
  const sandbox = osSandbox ?? (unsafeHost ? "none" : "auto");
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
