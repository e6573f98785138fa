import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { isWithin } from "@x/kernel";

/** Clients start their servers in the home directory or in `/` when they have no project open, and some always do. */
export function isTooWide(directory: string): boolean {
  return directory === realDirectory(homedir()) || directory === dirname(directory);
}

/** The project, given the directories that the client has open. A server that was started inside one stays where it is. */
export function chooseProject(roots: readonly string[], cwd: string): string {
  const here = realDirectory(cwd) ?? cwd;
  const projects = roots.flatMap((root) => realDirectory(root) ?? []).filter((root) => !isTooWide(root));
  return projects.some((root) => isWithin(here, root)) && !isTooWide(here) ? here : (projects[0] ?? here);
}

function realDirectory(path: string): string | undefined {
  return ifPossible(() => (statSync(path).isDirectory() ? realpathSync(path) : undefined));
}
