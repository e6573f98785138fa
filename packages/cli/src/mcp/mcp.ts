import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { configFileName, type HttpOptions, type ServiceOptions, serveHttp, serveStdio } from "@x/mcp";
import { causeOf, Failure } from "../failure.ts";
import type { Launch } from "../launch.ts";
import { tell as tellOn } from "../output.ts";
import { untilSignalled } from "../run/signals.ts";
import { defineSubcommand } from "../subcommand.ts";
import { configure } from "./configure.ts";
import { type McpFlags, mcpFlags } from "./flags.ts";
import { findPrograms } from "./programs.ts";
import { chooseProject, isTooWide } from "./project.ts";
import { chooseWorkspaces, type Workspaces } from "./workspaces.ts";

const defaultPort = 6227;

export const mcp = defineSubcommand({
  usage: ["mcp [FLAG...]", "mcp --http [--store URL] [FLAG...]"],
  description: `Serves the Model Context Protocol: a bash tool, or typed tools with no shell, on the project at its real path.
Writes are staged until the user approves their diff. Flags override ${configFileName}.`,
  flags: mcpFlags,
  operands: "none",

  async run(flags, _, launch) {
    const { cwd, version, streams } = launch;
    const tell = (message: string): void => void tellOn(launch, message);
    const named = flags.http ? undefined : process.env.CLAUDE_PROJECT_DIR || undefined;
    const start = chooseProject(named ? [named] : [], cwd);
    const isSettled = flags.http || (named ?? flags.projectRoot ?? flags.virtual) !== undefined;
    // What is wrong is told before anything is served, unless only the client can say where the project is.
    const first = isSettled || !isTooWide(start) ? await prepare(flags, start, launch) : undefined;
    const serviceFor = async (roots: readonly string[]): Promise<ServiceOptions> => {
      const project = chooseProject(roots, cwd);
      return first && project === start ? first : prepare(flags, project, launch);
    };
    const signal = untilSignalled();
    try {
      const service = isSettled ? first! : { version, serviceFor, onError: ({ message }: Error) => tell(message) };
      if (flags.http) await listen(first!, flags, signal, tell);
      else await serveStdio({ ...service, stdin: streams.stdin, stdout: streams.stdout, signal });
    } finally {
      await first?.close?.();
    }
    return 0;
  },
});

async function prepare(flags: McpFlags, project: string, launch: Launch): Promise<ServiceOptions & Workspaces> {
  const tell = (message: string): void => void tellOn(launch, message);
  const configuration = configure(flags, launch.cwd, project);
  const { settings } = configuration;
  for (const what of settings.ignored) tell(`${configFileName}: without --trust-config, this is ignored: ${what}`);
  const programs = await findPrograms(flags, configuration, tell);
  const workspaces = await chooseWorkspaces(flags, configuration, programs.host, launch);
  return {
    settings,
    version: launch.version,
    ...programs.offer,
    onError: ({ message }) => tell(message),
    ...workspaces,
  };
}

async function listen(
  service: ServiceOptions & Pick<HttpOptions, "shared">,
  { host, port = defaultPort, hostNames, maxSessions, idleSecs }: McpFlags,
  signal: AbortSignal,
  tell: (message: string) => void,
): Promise<void> {
  const given = process.env.NACRE_MCP_TOKEN;
  const token = given ?? randomBytes(24).toString("base64url");
  const idleMs = idleSecs && 1000 * idleSecs;
  const server = await serveHttp({ ...service, token, host, port, hostNames, maxSessions, idleMs }).catch((error) => {
    if (error instanceof TypeError) throw new Failure(`NACRE_MCP_TOKEN: ${error.message}`);
    throw error.syscall ? new Failure(`cannot listen on port ${port}: ${causeOf(error)}`, 1) : error;
  });
  tell(`serving ${server.url}${given ? "" : ` with the bearer token ${token}`}`);
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
}
