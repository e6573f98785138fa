import { MemoryFileSystem } from "@x/fs";
import {
  createShell,
  type FileSystem,
  type Policy,
  type Prompter,
  type Shell,
  type ShellOptions,
  strictLimits,
} from "@x/shell";
import { protectionsOf } from "@x/workspace/internal";
import type { Settings } from "../config/settings.ts";
import { workspaceOptionsOf } from "../config/workspace.ts";

/** A shell, and what the typed tools share with it. */
export interface EquippedShell {
  readonly shell: Shell;
  readonly fs: FileSystem;
  readonly policy: Policy;
}

/** Makes a shell from the embedder's options, with the server's own laid over them. */
export function equip(options: ShellOptions, settings: Settings, prompter: Prompter): EquippedShell {
  const { fs = new MemoryFileSystem(), cwd = settings.root, permit = { default: "allow" } } = options;
  const { rules, rulesets = rules ? [rules] : [], ...rest }: Policy = permit;
  const policy = {
    ...rest,
    rulesets: [...rulesets, ...protectionsOf(settings.root, workspaceOptionsOf(settings).protect)],
    prompter,
  };
  const given = options.limits === "strict" ? strictLimits : options.limits;
  const limits = { ...given, timeoutMs: 1000 * settings.timeoutSecs };
  const shell = createShell({ ...options, fs, cwd, limits, permit: policy });
  return { shell, fs, policy };
}
