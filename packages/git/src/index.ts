import type { LazyCommand } from "@x/kernel";

/** `git`, for a shell's `commands`. Its code is loaded when a script first runs it. */
export const git: LazyCommand = {
  name: "git",
  summary: "inspect and change a git repository",
  load: async () => (await import("./git.ts")).gitCommand,
};
