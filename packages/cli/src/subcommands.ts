import { run } from "./run/run.ts";
import type { SubcommandEntry } from "./subcommand.ts";

/** What runs when the first word names no subcommand. */
export const defaultSubcommand: SubcommandEntry = {
  name: "run",
  summary: "run a script (the default)",
  load: async () => run,
};

export const subcommands: readonly SubcommandEntry[] = [defaultSubcommand];
