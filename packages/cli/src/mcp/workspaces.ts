import { join, resolve } from "node:path";
import type { ProgramHost } from "@x/host-node";
import { type ServiceOptions, type SharedWorkspaces, workspaceOptionsOf } from "@x/mcp";
import { openWorkspace, policyFiles, type SessionOptions, type Workspace, type WorkspaceOptions } from "@x/workspace";
import { shellWord, workspaceShellOptions } from "@x/workspace/internal";
import { causeOf, Failure } from "../failure.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import { withoutPrograms } from "../programs/host.ts";
import { chooseMounts } from "../workspace/layout.ts";
import { commonOptions, explain } from "../workspace/open.ts";
import { readSeed } from "../workspace/seed.ts";
import type { Configuration } from "./configure.ts";
import type { McpFlags } from "./flags.ts";

/** Where clients' workspaces come from, and what their shells have. */
export interface Workspaces extends Pick<ServiceOptions, "openWorkspace" | "commands" | "urls" | "hasUndo"> {
  readonly shared?: SharedWorkspaces;
  close?(): Promise<void>;
}

export async function chooseWorkspaces(
  flags: McpFlags,
  configuration: Configuration,
  programs: ProgramHost | undefined,
  launch: Launch,
): Promise<Workspaces> {
  const options = await chooseOptions(flags, configuration, programs, launch);
  const file = flags.session && resolve(launch.cwd, flags.session);
  // A wrong flag is reported now, and not to the model at its first call.
  const trial = await openWorkspace({ ...options, session: file, purpose: "plan" }).catch((error) =>
    Promise.reject(explain(error, flags.session)),
  );
  const { commands, urls } = trial.shell.facts();
  await trial.close();
  if (flags.store !== undefined) return { commands, urls, ...(await inStore(flags.store, options, launch)) };

  // Over HTTP, what one client has left is not handed to the next.
  const leftBefore = flags.http ? Date.now() : undefined;
  const sessionFor = (name: string | undefined): SessionOptions | undefined => {
    if (file) return { file, announce: true };
    if (configuration.settings.writes !== "staged") return undefined;
    return { name: name?.startsWith("id.") ? undefined : name, leftBefore };
  };
  return {
    commands,
    urls,
    hasUndo: configuration.settings.writes === "direct" && !flags.noUndo,
    openWorkspace: async (_, name, prompter) =>
      tellingOfChanges(await openWorkspace({ ...options, prompter, session: sessionFor(name) }), launch),
  };
}

async function chooseOptions(
  flags: McpFlags,
  { settings, directory, inMemory }: Configuration,
  programs: ProgramHost | undefined,
  launch: Launch,
): Promise<WorkspaceOptions> {
  const found =
    flags.permitFrom && (await (await import("../permit/clients/find.ts")).findRules(flags.permitFrom, directory));
  const permit = [...(found?.files ?? []), ...flags.permit];
  // A client asks about what no rule allows because it has no sandbox. Here that is left to --allow.
  const hasOwnDefault = flags.permit.length > 0 || found?.unmatched === "deny";
  const carrying = { replacesTools: true, unmatched: hasOwnDefault ? undefined : "ask" } as const;
  const common = await commonOptions({ ...flags, permit }, launch, carrying);
  const configured = workspaceOptionsOf(settings);
  return {
    ...common,
    ...configured,
    ...(inMemory && { root: null, mountAt: settings.root, files: readSeed(flags.virtual ?? "", launch.cwd) }),
    mounts: chooseMounts(flags, launch.cwd),
    programs,
    host: withoutPrograms,
    // A program that has the network can do what no diff shows, so the default rules are left to ask about it.
    approvePrograms: !hasOwnDefault && flags.net !== "on",
    protect: {
      ...configured.protect,
      files: [...(common.protect?.files ?? []), ...policyFiles.map((name) => join(directory, name))],
    },
    limits: { ...common.limits, ...configured.limits },
  };
}

/** When a client goes, the person is told how to find what it has left. */
function tellingOfChanges(workspace: Workspace, launch: Launch): Workspace {
  const close = workspace.close.bind(workspace);
  workspace.close = async () => {
    const count = await workspace.countChanges().catch(() => 0);
    await close();
    if (count > 0 && workspace.session)
      await tell(launch, `changes are still staged; see nacre diff --session ${shellWord(workspace.session)}`);
  };
  return workspace;
}

async function inStore(
  given: string,
  options: WorkspaceOptions,
  { cwd }: Launch,
): Promise<Omit<Workspaces, "commands" | "urls">> {
  const { openStore, StoredSessions } = await import("@x/store");
  // The location may hold a password.
  const store = await openStore(/^\w+:\/\//.test(given) ? given : resolve(cwd, given)).catch((error) => {
    throw new Failure(`--store: ${causeOf(error)}`, 1);
  });
  return {
    openWorkspace(makeShell, name) {
      const sessions = new StoredSessions(store, {
        createShell: async () => makeShell(await workspaceShellOptions(options)),
      });
      return { use: (work) => sessions.use(name!, work), close: async () => sessions.dispose() };
    },
    shared: { has: async (name) => (await store.version(name)) > 0, delete: (name) => store.delete(name) },
    close: () => store.close(),
  };
}
