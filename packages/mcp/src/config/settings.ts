import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isWithin } from "@x/kernel";
import type { Rule } from "@x/shell";
import { detectEcosystems, type Ecosystem, type SandboxLevel } from "@x/toolbox";
import { defaultBlocklist } from "@x/workspace";
import { ConfigError, type ConfigFile, configFileName, type toolStyles } from "./file.ts";

export type ToolStyle = (typeof toolStyles)[number];

/** What the server does, once defaults, file and flags have been laid over one another. */
export interface Settings {
  /** The project's path, as the agent spells it. */
  readonly root: string;
  readonly ecosystems: readonly Ecosystem[];
  readonly tools: ToolStyle;
  readonly timeoutSecs: number;
  /** The longest `timeout` that a call may ask for. */
  readonly longestSecs: number;
  /** How long the client waits for a result. Without it, that is taken from the client's name. */
  readonly clientTimeoutSecs?: number | undefined;
  /** How long a question that the client cannot show waits for `nacre review` to be started. The default is 15. */
  readonly waitSecs?: number | undefined;
  readonly maxOutputLines: number;
  /** Without it, 30,000, or fewer for a client that is known to take fewer. */
  readonly maxOutputChars?: number | undefined;
  readonly historySize: number;
  readonly sandbox: SandboxLevel;
  /** With `memory`, there is no disk to write to. */
  readonly writes: "staged" | "direct" | "memory" | "refused";
  readonly blocklist: readonly string[];
  /** Globs that are excepted from the block-list. */
  readonly unblocked: readonly string[];
  /** Real programs that were asked for by name. */
  readonly programs: readonly string[];
  readonly rtk: boolean;
  /** The file's rules, and whether they may loosen the policy. */
  readonly rules: readonly Rule[];
  readonly trusted: boolean;
  /** What the file asked for and did not get, since it is not trusted. */
  readonly ignored: readonly string[];
}

/** What the person who starts the server says. It overrides the file. */
export interface SettingsOverrides {
  readonly root?: string | undefined;
  /** The project is in memory, so `root` is no path of the host. */
  readonly inMemory?: boolean | undefined;
  readonly ecosystem?: Ecosystem | undefined;
  readonly tools?: ToolStyle | undefined;
  readonly timeoutSecs?: number | undefined;
  readonly clientTimeoutSecs?: number | undefined;
  readonly waitSecs?: number | undefined;
  readonly sandbox?: SandboxLevel | undefined;
  readonly write?: boolean | undefined;
  readonly unblocked?: readonly string[] | undefined;
  readonly programs?: readonly string[] | undefined;
  readonly rtk?: boolean | undefined;
  readonly trusted?: boolean | undefined;
}

/** `directory` is the real path of where the file is, or would be. */
export function resolveSettings(directory: string, file: ConfigFile, overrides: SettingsOverrides): Settings {
  const { trusted = false, inMemory = false } = overrides;
  const { server = {}, project = {}, sandbox = {} } = file;
  const ignored: string[] = [];
  const mayLoosen = (asked: unknown, what: string): boolean => {
    if (asked && !trusted) ignored.push(what);
    return Boolean(asked) && trusted;
  };

  let root = overrides.root ?? findRoot(directory, project.root ?? ".");
  if (!overrides.root && !isWithin(root, directory) && !mayLoosen(true, "project.root, which leads outside"))
    root = directory;
  const level = overrides.sandbox ?? sandbox.default_level ?? "dir";
  const direct = overrides.write || mayLoosen(server.write_through, "server.write_through");
  const programs = mayLoosen(sandbox.programs?.length, "sandbox.programs") ? sandbox.programs! : [];
  const blocked = sandbox.path_blocklist ?? defaultBlocklist;
  const allows = file.rules.some(({ action }) => action === "allow");
  const ecosystem = overrides.ecosystem ?? project.ecosystem;
  const timeoutSecs = overrides.timeoutSecs ?? server.timeout_secs;
  return {
    root,
    ecosystems: ecosystem ? [ecosystem] : inMemory ? [] : detectEcosystems(root),
    tools: overrides.tools ?? server.tools ?? "shell",
    timeoutSecs: timeoutSecs ?? 180,
    longestSecs: timeoutSecs ?? 600,
    clientTimeoutSecs: overrides.clientTimeoutSecs ?? server.client_timeout_secs,
    waitSecs: overrides.waitSecs,
    maxOutputChars: server.max_output_chars,
    maxOutputLines: server.max_output_lines ?? 2048,
    historySize: server.history_size ?? 8,
    sandbox: level,
    writes: level === "readonly" ? "refused" : inMemory ? "memory" : direct ? "direct" : "staged",
    blocklist: trusted ? blocked : [...new Set([...defaultBlocklist, ...blocked])],
    unblocked: overrides.unblocked ?? [],
    programs: [...new Set([...(overrides.programs ?? []), ...programs])],
    rtk: overrides.rtk || mayLoosen(server.rtk, "server.rtk"),
    rules: mayLoosen(allows, "permit.rules that allow")
      ? file.rules
      : file.rules.filter(({ action }) => action !== "allow"),
    trusted,
    ignored,
  };
}

function findRoot(directory: string, name: string): string {
  const path = resolve(directory, name);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new ConfigError(`${configFileName}: project.root: ${name} is not a directory`);
}
