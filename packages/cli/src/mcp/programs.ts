import { createProgramHost, type ProgramHost } from "@x/host-node";
import type { ServiceOptions, Settings } from "@x/mcp";
import { hostPrograms } from "@x/toolbox";
import { Failure } from "../failure.ts";
import { programOptions } from "../programs/host.ts";
import type { Configuration } from "./configure.ts";
import type { McpFlags } from "./flags.ts";

/** The real programs of a server, which all its clients share. */
export interface ServerPrograms {
  readonly host: ProgramHost | undefined;
  readonly offer: Pick<ServiceOptions, "programs" | "confinement" | "toolPrograms">;
}

const none: ServerPrograms = { host: undefined, offer: {} };

export async function findPrograms(
  flags: McpFlags,
  { settings, inMemory }: Configuration,
  tell: (message: string) => void,
): Promise<ServerPrograms> {
  const { programs: allow, root, sandbox, tools, writes } = settings;
  if (sandbox === "container" && allow.length > 0)
    throw new Failure("the level container is for typed tools; the real programs of --allow cannot run in it");
  // Typed tools get the user's credentials and a cache for the project, and a workspace in memory has no claim to those.
  const forTools = tools !== "shell" && !inMemory;
  if (allow.length === 0 && !forTools) return none;
  const options = programOptions({ ...flags, allow, osSandbox: "auto", unsafeHost: false });
  const host = await createProgramHost(options).catch(({ message }: Error) => {
    if (allow.length > 0) throw new Failure(`${message}; see nacre doctor`);
    tell(`${message}; only the system tools are offered`);
  });
  if (!host) return none;
  for (const warning of host.warnings) tell(warning);
  if (writes === "staged" && forTools && !host.sandbox!.overlay)
    tell(`${host.sandbox!.description} has no overlay, so typed tools cannot write; see nacre doctor, or use --write`);

  return {
    host,
    offer: {
      programs: host.live?.allowsAll ? ["*"] : host.commands.map(({ name }) => name),
      confinement: describeConfinement(host, flags, settings),
      toolPrograms: forTools ? hostPrograms(host, { root }) : undefined,
    },
  };
}

function describeConfinement(
  { sandbox }: ProgramHost,
  { net, allowHost }: McpFlags,
  { writes, tools }: Settings,
): string {
  const network = [
    tools === "typed"
      ? ""
      : net === "on"
        ? "In bash they have the network."
        : "In bash they share a private localhost with curl and wget, and jobs last from call to call.",
    tools === "typed" || net === "on" || allowHost.length === 0
      ? ""
      : `Through a proxy they reach ${allowHost.join(", ")}.`,
    tools === "shell" ? "" : "A typed tool works offline unless it needs the network.",
  ];
  const files =
    writes === "staged" && sandbox!.kind !== "bubblewrap"
      ? "Real programs run in a sandbox which, on this machine, cannot stage what they write: they can write only under /tmp."
      : "Real programs run in a sandbox, on the same files.";
  return [files, ...network].filter(Boolean).join(" ");
}
