import type { Protection, WorkspaceOptions } from "@x/workspace";
import { configFileName } from "./file.ts";
import type { Settings } from "./settings.ts";

/** The options of `openWorkspace` that a server's settings decide. */
export function workspaceOptionsOf(settings: Settings): WorkspaceOptions & { readonly protect: Protection } {
  const { root, writes, blocklist, unblocked, rules, trusted, timeoutSecs } = settings;
  return {
    ...(writes === "memory" ? { root: null, mountAt: root } : { root, writes }),
    protect: { blocklist, unblock: unblocked, rules: { name: configFileName, rules, restrictive: !trusted } },
    limits: { timeoutMs: 1000 * timeoutSecs },
  };
}
