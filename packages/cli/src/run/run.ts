import { createShell } from "@x/shell";
import { toggle } from "../flags/declare.ts";
import { checkSyntax } from "../inspect/syntax.ts";
import { write } from "../output.ts";
import { chooseNetwork, networkFlags } from "../permit/network.ts";
import { choosePolicy, policyFlags } from "../permit/policy.ts";
import { openTrace, traceFlags } from "../permit/trace-file.ts";
import { defineSubcommand } from "../subcommand.ts";
import { openWorkspace, projectPath, workspaceFlags } from "../workspace.ts";
import { chooseReport, reportFlags } from "./report.ts";
import { findScript, scriptFlags } from "./script.ts";

export const run = defineSubcommand({
  usage: ["[FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "[FLAG...] FILE [ARGUMENT...]", "[FLAG...] < FILE"],
  description: `Runs bash in-process on a directory, which the script sees at ${projectPath}.
Reads come from the disk and writes stay in memory. Flags come before the script.`,
  flags: {
    ...scriptFlags,
    syntaxOnly: toggle(["-n"], "check the syntax and run nothing"),
    ...workspaceFlags,
    ...networkFlags,
    ...policyFlags,
    ...traceFlags,
    ...reportFlags,
  },

  async run(flags, operands, launch) {
    if (flags.syntaxOnly) return checkSyntax(await findScript(flags, operands, launch), launch);
    const workspace = openWorkspace(flags, launch);
    const { text, file, ...invocation } = await findScript(flags, operands, launch);
    const report = chooseReport(flags, launch);
    const trace = openTrace(flags, launch);
    const { network, granted } = chooseNetwork(flags);
    const permit = choosePolicy(
      flags,
      { risky: false, granted, filesInUse: [flags.trace], scriptPathsOf: workspace.scriptPathsOf },
      launch,
    );
    const shell = createShell({ ...workspace.options, network, permit, trace });
    const options = { ...invocation, file: file && workspace.toScriptPath(file), ...report.options };
    const result = await shell.run(text, options).finally(() => shell.dispose());
    await report.finish(result);
    const unsaved = await workspace.countChanges();
    if (unsaved > 0) {
      const changes = unsaved === 1 ? "1 change was" : `${unsaved} changes were`;
      await write(launch.streams.stderr, `nacre: ${changes} not saved; writes stay in memory\n`);
    }
    return result.exitCode;
  },
});
