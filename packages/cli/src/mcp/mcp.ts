import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { configFileName, type HttpOptions, type ServiceOptions, serveHttp, serveStdio } from "@x/mcp";
import { createShell } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { configure } from "./configure.ts";
import { type McpFlags, mcpFlags } from "./flags.ts";
import { findPrograms } from "./programs.ts";
import { Shells } from "./shells.ts";
import { chooseWorkspaces } from "./workspaces.ts";

const defaultPort = 6227;

export const mcp = defineSubcommand({
  usage: ["mcp [FLAG...]", "mcp --http [--store URL] [FLAG...]"],
  description: `Serves the Model Context Protocol: a bash tool, or typed tools with no shell, on the project at its real path.
Writes are staged until the user approves their diff. Flags override ${configFileName}.`,
  flags: mcpFlags,

  async run(flags, operands, launch) {
    if (operands.length > 0) throw new Failure(`mcp: unexpected ${operands[0]}; see nacre mcp --help`);
    const { cwd, version, streams } = launch;
    const tell = (message: string): void => void write(streams.stderr, `nacre: ${message}\n`)?.catch(() => {});
    const configuration = configure(flags, cwd);
    const { settings } = configuration;
    for (const what of settings.ignored) tell(`${configFileName}: without --trust-config, this is ignored: ${what}`);

    const programs = await findPrograms(flags, configuration, tell);
    const shells = new Shells(flags, configuration, programs, launch);
    // A wrong flag is reported now, and not to the model at its first call.
    const { shell: trial } = await shells.open(createShell, flags.session);
    const { commands = [], urls = [] } = trial.facts();
    trial.dispose();
    const { close, ...workspaces } = await chooseWorkspaces(flags, settings, shells, { cwd, tell });
    const service: ServiceOptions = {
      settings,
      version,
      commands,
      ...programs.offer,
      urls,
      onError: ({ message }) => tell(message),
      ...workspaces,
    };
    const signal = untilSignalled();
    try {
      if (flags.http) await listen(service, flags, signal, tell);
      else await serveStdio({ ...service, stdin: streams.stdin, stdout: streams.stdout, signal });
    } finally {
      await close?.();
    }
    return 0;
  },
});

/** The first signal lets the server save and close. A second of its kind ends it at once. */
function untilSignalled(): AbortSignal {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => stop.abort());
  return stop.signal;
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
