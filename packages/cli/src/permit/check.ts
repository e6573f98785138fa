import { type CommandVerdict, createShell, type ScriptCheck } from "@x/shell";
import { workspaceShellOptions } from "@x/workspace";
import { toggle } from "../flags/declare.ts";
import { findSource, sourceFlags } from "../inspect/source.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { choosePolicy, policyFlags } from "./policy.ts";

export const check = defineSubcommand({
  usage: ["check [FLAG...] SCRIPT", "check [FLAG...] -f FILE"],
  description: `Gives the permit's verdict on each command, and runs nothing. Files and URLs are judged only in a run.
The status is 1 if a command is denied, 2 for a syntax error, 3 if one would be asked about, and otherwise 0.`,
  flags: { ...sourceFlags, permit: policyFlags.permit, json: toggle(["--json"], "print the verdicts as JSON") },

  async run(flags, operands, launch) {
    const { text } = await findSource(flags, operands, launch);
    const options = await workspaceShellOptions({
      root: launch.cwd,
      writes: "direct",
      policy: await choosePolicy(flags, launch),
    });
    const result = createShell(options).check(text);
    const { commands, syntaxError } = result;
    await write(launch.streams.stdout, flags.json ? toJson(result) : commands.map(toLine).join(""));
    if (syntaxError) await write(launch.streams.stderr, `nacre: line ${syntaxError.line}: ${syntaxError.message}\n`);
    if (commands.some(({ action }) => action === "deny")) return 1;
    return syntaxError ? 2 : commands.some(({ action }) => action === "ask") ? 3 : 0;
  },
});

function toLine({ action, line, call, denial, rule }: CommandVerdict): string {
  const why = denial?.message ?? (action === "ask" ? rule?.reason : undefined);
  const shown = `${call.split("\n", 1)[0]}${why ? `  # ${why}` : ""}`.replace(/\p{Cc}/gu, "?");
  return `${action.padEnd(7)} line ${line}: ${shown}\n`;
}

function toJson({ commands, syntaxError }: ScriptCheck): string {
  const error = syntaxError && { message: syntaxError.message, line: syntaxError.line, column: syntaxError.column };
  return `${JSON.stringify({ commands, syntaxError: error })}\n`;
}
