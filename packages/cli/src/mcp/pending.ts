import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../failure.ts";
import { parseFlags } from "../flags/parse.ts";
import type { Launch } from "../launch.ts";
import { stateDirectory } from "../state-directory.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { Workspace } from "../workspace/workspace.ts";

/** A server may yet want to read that its changes were applied, so an emptied session is kept this long. */
const keepEmptyMs = 24 * 3_600_000;

/** Where servers save the staged changes to the project that has this real path, a session file for each client. */
export function pendingDirectory(root: string): string {
  return join(stateDirectory(), "mcp", createHash("sha256").update(root).digest("hex").slice(0, 16));
}

/** The one session in which a server has left changes to this project. */
export async function findPending(root: string, launch: Launch): Promise<Workspace> {
  const directory = pendingDirectory(existsSync(root) ? realpathSync(root) : root);
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith(".session")) : [];
  const found = new Map<string, () => Workspace>();
  for (const session of names.map((name) => join(directory, name))) {
    const open = (): Workspace => new Workspace({ ...parseFlags(workspaceFlags, []).values, session }, launch);
    const workspace = open();
    await workspace.openShell();
    if ((await workspace.countChanges()) > 0) found.set(session, open);
    else if (Date.now() - statSync(session).mtimeMs > keepEmptyMs) rmSync(session);
  }
  const [first] = found.values();
  if (!first) throw new Failure("which session? give --session FILE; nacre mcp has left no changes to this directory");
  if (found.size === 1) return first();
  const choices = [...found.keys()].map((path) => `\n  --session ${path} (${statSync(path).mtime.toISOString()})`);
  throw new Failure(`which session? several have changes to this directory:${choices.join("")}`);
}
