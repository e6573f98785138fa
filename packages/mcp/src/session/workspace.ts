import type { Prompter, Shell, ShellOptions } from "@x/shell";
import type { Workspace } from "@x/workspace";

/** Stands in for `createShell`, and adds the server's own rules, deadline and way of asking. */
export type MakeShell = (options?: ShellOptions) => Shell;

/** Where one client's shell comes from, and what happens to it after each call. */
export interface ShellLender {
  /** Lends the shell for one call. Calls come one at a time, and none is answered before this settles. */
  use<T>(work: (shell: Shell) => Promise<T>): Promise<T>;
  /** The client has gone, or has been idle for too long. */
  close(): Promise<void>;
}

/**
 * Gives a client a shell from `makeShell`, or a project from `openWorkspace`, whose questions go to `prompter`. A client
 * with a name can come back to the same one. A name has only letters, digits, `.`, `-` and `_`.
 */
export type OpenWorkspace = (
  makeShell: MakeShell,
  name: string | undefined,
  prompter: Prompter,
) => ShellLender | Workspace | Promise<ShellLender | Workspace>;

/** Workspaces that live outside the process, where each `use` saves them and any replica can open them. */
export interface SharedWorkspaces {
  has(name: string): Promise<boolean>;
  delete(name: string): Promise<void>;
}
