import { basename, posix } from "node:path";
import { createGit } from "@x/git";
import { createNodeFetch, createProgramHost, type ProgramHost, proxyFromEnvironment } from "@x/host-node";
import {
  awaited,
  type Command,
  type HostMachine,
  type LazyCommand,
  loadCommand,
  type Process,
  type Task,
} from "@x/kernel";
import type { NetworkOptions, ShellOptions } from "@x/shell";
import { personalSettings } from "./git/personal.ts";
import type { Geography } from "./layout/geography.ts";
import type { Live } from "./live/live.ts";
import type { WorkspaceOptions } from "./options.ts";

/** Runs before git or a real program, and gives the reason if it must not start. */
export type Prelude = (argv: readonly string[]) => Promise<string | undefined>;

/** Keeps two caches out of a review: Python's bytecode, and the index that `git status` refreshes. */
const withoutCaches = { GIT_OPTIONAL_LOCKS: "0", PYTHONDONTWRITEBYTECODE: "1" };
/** The project and the repository above it are two mounts. */
const acrossMounts = { GIT_DISCOVERY_ACROSS_FILESYSTEM: "1" };
const sandboxUser = { USER: "agent", HOME: "/home/agent" };

export async function openPrograms({ programs, onWarning }: WorkspaceOptions): Promise<ProgramHost | undefined> {
  if (!programs || "has" in programs) return programs;
  const host = await createProgramHost(programs);
  for (const warning of host.warnings) onWarning?.(warning);
  return host;
}

/** To allow a program is to approve it, unless it can do what no diff shows or a policy of the user's own decides. */
export function approvedPrograms(options: WorkspaceOptions, host: ProgramHost | undefined): string[] | "all" {
  const { programs, policy, approvePrograms } = options;
  const hasNetwork = programs !== undefined && "network" in programs && programs.network;
  if (!host || !(approvePrograms ?? (policy === undefined && !hasNetwork))) return [];
  return host.commandAt || host.live?.allowsAll ? "all" : host.commands.map(({ name }) => basename(name));
}

/** The options of a workspace's shell, but for its files and policy. */
export function shellOptionsOf(
  options: WorkspaceOptions,
  geography: Geography,
  programs: ProgramHost | undefined,
  prelude?: Prelude,
  live?: Live,
): ShellOptions {
  const { layout, repository, hostRepository } = geography;
  const { limits, trace, interactive, umask = process.umask() } = options;
  const outward = withTransport(options.network);
  const network = live?.hasLoopback ? { ...outward, loopback: live.loopback } : outward;
  const isApart = hostRepository?.pointer !== undefined || Boolean(repository?.prefix);
  const settings = layout.sandbox || !geography.mountOf(layout.project) ? undefined : personalSettings(hostRepository);
  const builtIn = createGit({ subtree: isApart ? repository : undefined, settings });
  const host = programs ?? options.host;
  const isStaged = layout.mounts.some(({ writes }) => writes === "staged");
  const lead = (command: Command): Command =>
    prelude ? { ...command, run: (child) => runAfter(prelude, command, child) } : command;
  const machine: HostMachine | undefined = live && {
    typeAt: (path) => live.typeAt(path),
    commandFor: (...found) => lead(live.commandFor(...found)),
    processes: () => live.processes(),
  };
  const lazyGit: LazyCommand = { ...builtIn, load: async () => lead(await loadCommand(builtIn)) };
  return {
    ...{ limits, trace, interactive, network, umask },
    cwd: posix.resolve(layout.project, options.cwd ?? "."),
    env: {
      ...(layout.sandbox && sandboxUser),
      ...(live && { PATH: live.searchPath }),
      ...(isStaged && programs && withoutCaches),
      ...(geography.sparsePrefix !== undefined && acrossMounts),
      ...options.env,
    },
    commands: [prelude ? lazyGit : builtIn, ...(options.commands ?? [])],
    host: host && { ...host, commands: host.commands?.map(lead), ...(machine && { machine }) },
  };
}

/** A list of hosts needs a `fetch` that checks where names lead. */
function withTransport(network: NetworkOptions | undefined): NetworkOptions | undefined {
  if (!network?.hosts?.length || network.fetch) return network;
  return { ...network, fetch: createNodeFetch({ proxy: proxyFromEnvironment(process.env) }) };
}

function* runAfter(prelude: Prelude, command: Command, process: Process): Task<number> {
  const obstacle = yield* awaited(prelude(process.argv));
  if (obstacle === undefined) return yield* command.run(process);
  yield* process.stderr.write(`${command.name}: ${obstacle}\n`);
  return 128;
}
