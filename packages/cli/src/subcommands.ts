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
    summary: "give the permit's verdict on each command, and run nothing",
    load: async () => (await import("./permit/check.ts")).check,
  },
];
