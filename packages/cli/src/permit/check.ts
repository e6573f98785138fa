import { type CommandVerdict, createShell, type ScriptCheck } from "@x/shell";
import { workspaceShellOptions } from "@x/workspace/internal";
import { toggle } from "../flags/declare.ts";
import { findSource, sourceFlags } from "../inspect/source.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { hostDisk } from "./disk.ts";
import { choosePolicy, policyFlags, readingOnly } from "./policy.ts";

export const check = defineSubcommand({
  usage: ["check [FLAG...] SCRIPT", "check [FLAG...] -f FILE"],
  description: `Gives the permit's verdict on each command and on the files that it would touch, and runs nothing.
The status is 1 if something is denied, 2 for a syntax error, 3 if something would be asked about, and otherwise 0.`,
  flags: {
    ...sourceFlags,
    ...policyFlags,
    readOnly: toggle(["--read-only"], "deny every write and real program; the status is 3 if one cannot be ruled out"),
    json: toggle(["--json"], "print the verdicts as JSON"),
  },

  async run(flags, operands, launch) {
    const { text } = await findSource(flags, operands, launch);
    const options = await workspaceShellOptions({
      root: launch.cwd,
      writes: "direct",
      policy: await choosePolicy(flags, launch),
      protect: { unblock: flags.unblock, rules: flags.readOnly ? readingOnly : undefined },
    });
    const result = createShell(options).check(text, hostDisk());
    const { commands, syntaxError } = result;
    await write(launch.streams.stdout, flags.json ? toJson(result) : commands.map(toLine).join(""));
    if (syntaxError) await write(launch.streams.stderr, `nacre: line ${syntaxError.line}: ${syntaxError.message}\n`);
    if (commands.some(({ action }) => action === "deny")) return 1;
    if (syntaxError) return 2;
    return commands.some((verdict) => verdict.action === "ask" || (flags.readOnly && isInDoubt(verdict))) ? 3 : 0;
  },
});

function isInDoubt({ effects = [] }: CommandVerdict): boolean {
  return effects.some(({ kind }) => kind === "doubt");
}

function toLine({ action, line, call, denial, rule, why: doubt }: CommandVerdict): string {
  const why = denial?.message ?? (action === "ask" ? rule?.reason : doubt);
  const shown = `${call.split("\n", 1)[0]}${why ? `  # ${why}` : ""}`.replace(/\p{Cc}/gu, "?");
  return `${action.padEnd(7)} line ${line}: ${shown}\n`;
}

function toJson({ commands, syntaxError }: ScriptCheck): string {
  const error = syntaxError && { message: syntaxError.message, line: syntaxError.line, column: syntaxError.column };
  return `${JSON.stringify({ commands, syntaxError: error })}\n`;
}
