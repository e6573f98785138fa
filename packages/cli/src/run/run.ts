import { toggle } from "../flags/declare.ts";
import { checkSyntax } from "../inspect/syntax.ts";
import { conclude, purposeOf, requireStaging, reviewFlags } from "../review/conclude.ts";
import { showPatch, toJson } from "../review/show.ts";
import { defineSubcommand } from "../subcommand.ts";
import { projectPath } from "../workspace/flags.ts";
import { preparationFlags, prepareRun } from "./prepare.ts";
import { chooseReport, reportFlags } from "./report.ts";
import { findScript } from "./script.ts";

export const run = defineSubcommand({
  usage: ["[FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "[FLAG...] FILE [ARGUMENT...]", "[FLAG...] < FILE"],
  description: `Runs bash in-process on a directory, which the script sees at ${projectPath}.
Reads come from the disk and writes stay in memory. Flags come before the script.`,
  flags: {
    ...preparationFlags,
    syntaxOnly: toggle(["-n"], "check the syntax and run nothing"),
    ...reviewFlags,
    ...reportFlags,
  },

  async run(flags, operands, launch) {
    if (flags.syntaxOnly) return checkSyntax(await findScript(flags, operands, launch), launch);
    const { workspace, shell, text, options } = await prepareRun(flags, operands, launch, purposeOf(flags));
    requireStaging(flags, workspace);
    const report = chooseReport(flags, launch);
    const result = await shell.run(text, { ...options, ...report.options }).finally(() => shell.dispose());
    const changes = flags.diff ? await shell.changes() : undefined;
    await report.finish(result, changes && flags.json ? { changes: await toJson(changes) } : {});
    if (changes && !flags.json) await showPatch(changes, launch);
    await conclude(shell, workspace, flags, result.exitCode, launch);
    return result.exitCode;
  },
});
