import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { OpenWorkspace, Settings, SharedWorkspaces } from "@x/mcp";
import { causeOf, Failure } from "../failure.ts";
import { stateDirectory } from "../state-directory.ts";
import type { McpFlags } from "./flags.ts";
import { pendingDirectory } from "./pending.ts";
import { SavedWorkspace } from "./saved-workspace.ts";
import type { Shells } from "./shells.ts";

/** Where clients' shells are kept between calls. */
export interface Workspaces {
  readonly openWorkspace: OpenWorkspace;
  readonly shared?: SharedWorkspaces;
  close?(): Promise<void>;
}

export async function chooseWorkspaces(
  { store, session }: McpFlags,
  { root, writes }: Settings,
  shells: Shells,
  { cwd, tell }: { readonly cwd: string; tell(message: string): void },
): Promise<Workspaces> {
  if (store !== undefined) return inStore(/^\w+:\/\//.test(store) ? store : resolve(cwd, store), shells);
  if (session === undefined && writes !== "staged") return inProcess(shells);
  const named = session !== undefined;
  if (!named) makePrivateDirectory(pendingDirectory(root));
  return {
    async openWorkspace(makeShell, name = randomUUID().slice(0, 8)) {
      const path = named ? resolve(cwd, session) : join(pendingDirectory(root), `${name}.session`);
      const opened = await shells.open(makeShell, path, named ? undefined : stateDirectory());
      return new SavedWorkspace({ ...opened, path, named, tell });
    },
  };
}

function inProcess(shells: Shells): Workspaces {
  return {
    async openWorkspace(makeShell) {
      const { shell } = await shells.open(makeShell);
      return { use: (work) => work(shell), close: async () => shell.dispose() };
    },
  };
}

async function inStore(location: string, shells: Shells): Promise<Workspaces> {
  const { openStore, StoredSessions } = await import("@x/store");
  // The location may hold a password.
  const store = await openStore(location).catch((error) => {
    throw new Failure(`--store: ${causeOf(error)}`, 1);
  });
  return {
    openWorkspace(makeShell, name) {
      const sessions = new StoredSessions(store, { createShell: async () => (await shells.open(makeShell)).shell });
      return { use: (work) => sessions.use(name!, work), close: async () => sessions.dispose() };
    },
    shared: { has: async (name) => (await store.version(name)) > 0, delete: (name) => store.delete(name) },
    close: () => store.close(),
  };
}

function makePrivateDirectory(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Failure(`staged changes cannot be saved in ${path}: ${causeOf(error)}; set XDG_STATE_HOME`, 1);
  }
}
