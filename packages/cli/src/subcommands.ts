import { run } from "./run/run.ts";
import type { SubcommandEntry } from "./subcommand.ts";

/** What runs when the first word names no subcommand. */
export const defaultSubcommand: SubcommandEntry = {
  name: "run",
  summary: "run a script (the default)",
  load: async () => run,
};

export const subcommands: readonly SubcommandEntry[] = [
  defaultSubcommand,
  {
    name: "init",
    summary: "make a coding agent work through nacre in this project",
    load: async () => (await import("./init/init.ts")).init,
  },
  {
    name: "review",
    summary: "answer an agent's questions, and apply or drop its changes file by file",
    load: async () => (await import("./review/review.ts")).review,
  },
  {
    name: "plan",
    summary: "run a script on a copy, and show what it would change and need",
    load: async () => (await import("./review/plan.ts")).plan,
  },
  {
    name: "diff",
    summary: "review the staged changes, or what calls under --write have changed",
    load: async () => (await import("./review/saved.ts")).diff,
  },
  {
    name: "apply",
    summary: "write the staged changes to the disk, or discard them",
    load: async () => (await import("./review/saved.ts")).apply,
  },
  {
    name: "log",
    summary: "list the calls that have changed files under --write",
    load: async () => (await import("./review/undo.ts")).log,
  },
  {
    name: "undo",
    summary: "take such a call back",
    load: async () => (await import("./review/undo.ts")).undo,
  },
  {
    name: "redo",
    summary: "take the last undo back",
    load: async () => (await import("./review/undo.ts")).redo,
  },
  {
    name: "parse",
    summary: "print a script's syntax tree",
    load: async () => (await import("./inspect/parse.ts")).parse,
  },
  {
    name: "translate",
    summary: "print a script as a JavaScript module",
    load: async () => (await import("./inspect/translate.ts")).translate,
  },
  {
    name: "check",
    summary: "give the permit's verdict on each command and its effects, and run nothing",
    load: async () => (await import("./permit/check.ts")).check,
  },
  {
    name: "hook",
    summary: "approve harmless commands of a coding agent's own shell, as its PreToolUse hook",
    load: async () => (await import("./permit/hook.ts")).hook,
  },
  {
    name: "doctor",
    summary: "report what this machine supports",
    load: async () => (await import("./programs/doctor.ts")).doctor,
  },
  {
    name: "mcp",
    summary: "serve a bash tool, or typed tools, to a coding agent",
    load: async () => (await import("./mcp/mcp.ts")).mcp,
  },
];
