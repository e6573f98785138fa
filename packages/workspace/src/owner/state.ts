import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { hashOf } from "../store/hash.ts";

/** Where nacre keeps what outlasts it. The directory may not exist yet. */
export function stateDirectory(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "nacre");
}

/** Where the sessions, or the records for undo, of the project that has this real path are kept. */
export function shelfOf(kind: "mcp" | "undo", root: string): string {
  return join(stateDirectory(), kind, hashOf(root).slice(0, 16));
}

/** The real paths that the project of a directory may have, nearest first. */
export function rootsAround(directory: string): string[] {
  const roots = [ifPossible(() => realpathSync(directory)) ?? resolve(directory)];
  for (const root of roots) if (dirname(root) !== root) roots.push(dirname(root));
  return roots;
}
