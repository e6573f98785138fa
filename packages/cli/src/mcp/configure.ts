import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, configFileName, parseConfig, resolveSettings, type Settings } from "@x/mcp";
import { projectPath } from "@x/workspace/internal";
import { causeOf, Failure } from "../failure.ts";
import { decodeText } from "../json-file.ts";
import { findDirectory } from "../workspace/layout.ts";
import { httpFlags, type McpFlags } from "./flags.ts";
import { isTooWide } from "./project.ts";

export interface Configuration {
  readonly settings: Settings;
  /** Where the file is, or would be. */
  readonly directory: string;
  readonly inMemory: boolean;
}

/** Lays the flags over the project's file. `start` is the project unless a flag names one. */
export function configure(flags: McpFlags, cwd: string, start: string): Configuration {
  refuseClashes(flags);
  const { projectRoot, ecosystem, tools, level: sandbox, write, rtk, allow: programs, trustConfig: trusted } = flags;
  const directory = findDirectory("--project-root ", projectRoot ?? start, cwd);
  const inMemory = (flags.store ?? flags.virtual) !== undefined;
  if (!inMemory && projectRoot === undefined && isTooWide(directory))
    throw new Failure(
      `${directory} holds far more than a project; start the server in one, or name it with --project-root DIR`,
    );
  const root = inMemory ? projectPath : projectRoot && directory;
  const timeoutSecs = flags.timeoutSecs ?? (flags.limit.timeoutMs && flags.limit.timeoutMs / 1000);
  const overrides = {
    root,
    inMemory,
    ecosystem,
    tools,
    timeoutSecs,
    clientTimeoutSecs: flags.clientTimeoutSecs,
    waitSecs: flags.waitSecs,
    sandbox,
    write,
    programs,
    rtk,
    trusted,
    unblocked: flags.unblock,
  };
  try {
    return { settings: resolveSettings(directory, parseConfig(readConfig(directory)), overrides), directory, inMemory };
  } catch (error) {
    throw error instanceof ConfigError ? new Failure(error.message) : error;
  }
}

function refuseClashes(flags: McpFlags): void {
  const { http, store, virtual, session, write, level, mount, projectRoot } = flags;
  for (const [name, { spellings, initial }] of Object.entries(httpFlags))
    if (!http && flags[name as keyof typeof httpFlags] !== initial) throw new Failure(`${spellings[0]} needs --http`);
  if (projectRoot === "") throw new Failure("--project-root: the name is empty");
  if (store === "") throw new Failure("--store: the name is empty");
  if (http && session !== undefined)
    throw new Failure("--session cannot go with --http, where each client has its own");
  if (write && level === "readonly") throw new Failure("--write cannot go with --sandbox readonly");
  if (write && (store ?? virtual) !== undefined) throw new Failure("--write needs a project on the disk");
  if ((store ?? virtual) !== undefined && mount.some(({ writes }) => writes !== "refused"))
    throw new Failure("beside a workspace in memory, a --mount must be :ro");
}

function readConfig(directory: string): string {
  try {
    return decodeText(readFileSync(join(directory, configFileName)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new Failure(`${configFileName}: ${causeOf(error)}`);
  }
}
