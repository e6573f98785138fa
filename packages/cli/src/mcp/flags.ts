import { maxTimeoutSecs, toolStyles } from "@x/mcp";
import { ecosystems, sandboxLevels } from "@x/toolbox";
import { Failure } from "../failure.ts";
import { choice, type Flag, type FlagValues, list, text, toggle } from "../flags/declare.ts";
import { clientNames } from "../permit/clients/names.ts";
import { scriptFlags } from "../run/script.ts";
import { runFlags } from "../workspace/open.ts";

function whole(spelling: string, least: number, most: number, help: string): Flag<number | undefined> {
  const read = (argument: string): number => {
    if (/^\d+$/.test(argument) && Number(argument) >= least && Number(argument) <= most) return Number(argument);
    throw new Failure(`${spelling} ${argument}: expected a whole number from ${least} to ${most}`);
  };
  return { spellings: [spelling], placeholder: "N", help, initial: undefined, read };
}

function seconds(spelling: string, help: string): Flag<number | undefined> {
  const read = (argument: string): number => {
    if (Number(argument) > 0 && Number(argument) <= maxTimeoutSecs) return Number(argument);
    throw new Failure(`${spelling} ${argument}: expected seconds, above 0 and up to ${maxTimeoutSecs}`);
  };
  return { spellings: [spelling], placeholder: "SECONDS", help, initial: undefined, read };
}

const forRunsOnly = [
  ...(Object.keys(scriptFlags) as (keyof typeof scriptFlags)[]),
  ...(["errexit", "nounset", "xtrace", "on", "off", "timeout"] as const),
  ...(["root", "mountAt", "cwd", "readOnly", "sandbox"] as const),
  // Without the sandbox, nothing could hold a real program to the block-list or keep it from the configuration.
  ...(["osSandbox", "unsafeHost"] as const),
];

/** The flags of a run that mean the same for a server. */
const shellFlags = Object.fromEntries(
  Object.entries(runFlags).filter(([name]) => !(forRunsOnly as string[]).includes(name)),
) as Omit<typeof runFlags, (typeof forRunsOnly)[number]>;

export const httpFlags = {
  host: text(["--host"], "ADDRESS", "the address to listen on; the default is 127.0.0.1"),
  port: whole("--port", 0, 65535, "the port; the default is 6227, and 0 takes a free one"),
  hostNames: list(["--host-name"], "NAME", "accept this name in Host and Origin, besides loopback's"),
  maxSessions: whole("--max-sessions", 1, 1e6, "how many sessions are kept in memory; the default is 32"),
  idleSecs: seconds("--idle-timeout", "close a session after this long without a request; the default is 1800"),
  store: text(["--store"], "URL", "serve workspaces in memory, saved in a directory or in postgres://…"),
};

export const mcpFlags = {
  projectRoot: text(
    ["--project-root", "--root"],
    "DIR",
    "the project; the default is what the client says, or the current directory",
  ),
  tools: choice("--tools", toolStyles, "which tools to offer; the default is shell"),
  ecosystem: choice("--ecosystem", ecosystems, "narrow the typed tools; the default is what is detected"),
  level: choice("--sandbox", sandboxLevels, "how far tools are confined; the default is dir"),
  timeoutSecs: seconds("--timeout", "stop a call after this long; the default is 180"),
  clientTimeoutSecs: seconds("--client-timeout", "how long the client waits for a call; a longer one goes on as a job"),
  waitSecs: whole("--wait", 0, 600, "seconds that a question waits for nacre review to be started; the default is 15"),
  permitFrom: choice("--permit-from", clientNames, "lay the rules of this client's permission files over the policy"),
  rtk: toggle(["--rtk"], "shorten the output of typed tools with rtk, if it is installed"),
  trustConfig: toggle(["--trust-config"], "let .nacre.toml loosen the policy, and not only tighten it"),
  ...shellFlags,
  http: toggle(["--http"], "serve streamable HTTP instead of stdio; the token is $NACRE_MCP_TOKEN, or is made up"),
  ...httpFlags,
};

export type McpFlags = FlagValues<typeof mcpFlags>;
