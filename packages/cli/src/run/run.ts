import { Failure } from "../failure.ts";
import { toggle } from "../flags/declare.ts";
import { checkSyntax } from "../inspect/syntax.ts";
import { write } from "../output.ts";
import { conclude, purposeOf, requireStaging, reviewFlags } from "../review/conclude.ts";
import { showPatch, toJson } from "../review/show.ts";
import { defineSubcommand } from "../subcommand.ts";
import { projectPath } from "../workspace/flags.ts";
import { preparationFlags, prepareRun } from "./prepare.ts";
import { chooseReport, reportFlags } from "./report.ts";
import { findScript } from "./script.ts";

export const run = defineSubcommand({
  usage: ["[FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "[FLAG...] FILE [ARGUMENT...]", "[FLAG...] < FILE", "[FLAG...]"],
  description: `Runs bash in-process on a directory, which the script sees at ${projectPath}.
Reads come from the disk and writes stay in memory. Flags come before the script.`,
  flags: {
    ...preparationFlags,
    syntaxOnly: toggle(["-n"], "check the syntax and run nothing"),
    interactive: toggle(["-i"], "give a prompt; the default on a terminal with no script"),
    allowWrite: toggle(["--allow-write"], "accepted; writes to memory need no flag"),
    ...reviewFlags,
    ...reportFlags,
  },

  async run(flags, operands, launch) {
    if (flags.syntaxOnly) return checkSyntax(await findScript(flags, operands, launch), launch);
    const hasScript = flags.command || (operands.length > 0 && !flags.fromInput);
    if (!hasScript && (flags.interactive || launch.streams.stdin.isTTY)) {
      if (flags.json) throw new Failure("--json needs a script");
      return (await import("../interactive/repl.ts")).interact(flags, operands, launch);
    }
    if (flags.command && /^--(json|root|cwd|allow-write|errexit|python|javascript)$/.test(operands[1] ?? "")) {
      await write(launch.streams.stderr, `nacre: ${operands[1]} follows the script, so it is $0; flags come first\n`);
    }
    const { workspace, shell, text, options } = await prepareRun(
      flags,
      operands,
      launch,
      purposeOf(flags),
      flags.interactive,
    );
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
