import type { Workspace } from "@x/workspace";
import { projectPath } from "@x/workspace/internal";
import { Failure } from "../failure.ts";
import { type FlagValues, toggle } from "../flags/declare.ts";
import { checkSyntax } from "../inspect/syntax.ts";
import type { Launch } from "../launch.ts";
import { tell, write } from "../output.ts";
import { conclude, endJobs, refuseReviewClashes, requireStaging, reviewFlags } from "../review/conclude.ts";
import { showReview, toJson } from "../review/show.ts";
import { defineSubcommand } from "../subcommand.ts";
import { explain, openFromFlags, runFlags } from "../workspace/open.ts";
import { runOptionsOf } from "./prepare.ts";
import { chooseReport, reportFlags } from "./report.ts";
import { findScript, type Script } from "./script.ts";
import { chooseSwitches } from "./settings.ts";
import { statusAfter, untilSignalled } from "./signals.ts";

type Flags = FlagValues<typeof runFlags & typeof reviewFlags & typeof reportFlags>;

export const run = defineSubcommand({
  usage: ["[FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "[FLAG...] FILE [ARGUMENT...]", "[FLAG...] < FILE", "[FLAG...]"],
  description: `Runs bash in-process on a directory, which the script sees at ${projectPath}.
Reads come from the disk and writes stay in memory. Flags come before the script.`,
  flags: {
    ...runFlags,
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
    refuseReviewClashes(flags);
    const script = await findScript(flags, operands, launch);
    const given = { purpose: flags.apply ? "apply" : "one-call", interactive: flags.interactive } as const;
    const workspace = await openFromFlags(flags, launch, given, flags.apply || flags.diff);
    try {
      return await runScript(script, workspace, flags, launch).finally(() => workspace.close());
    } catch (error) {
      throw explain(error, flags.session);
    }
  },
});

async function runScript(script: Script, workspace: Workspace, flags: Flags, launch: Launch): Promise<number> {
  requireStaging(flags, workspace);
  const report = chooseReport(flags, launch);
  const signal = workspace.session === undefined ? undefined : untilSignalled();
  const options = {
    ...runOptionsOf(script, flags, workspace, launch),
    set: chooseSwitches(flags),
    signal,
    ...report.options,
  };
  const {
    value: result,
    notes,
    unsaved,
  } = await workspace.call((shell) => shell.run(script.text, options).finally(() => endJobs(shell, launch)), {
    script: script.text,
  });
  for (const note of unsaved ? notes.slice(0, -1) : notes) await tell(launch, note);
  const status = signal?.aborted ? statusAfter(signal) : result.exitCode;
  // The output may be read by a model, and its reader may go away before the changes are applied.
  const review = flags.diff ? await workspace.review({ forModel: true }) : undefined;
  try {
    await report.finish(result, review && flags.json ? { changes: await toJson(review) } : {});
    if (review && !flags.json) await showReview(review, launch, workspace.session);
  } finally {
    if (!unsaved || flags.apply) await conclude(workspace, flags, status, launch);
  }
  return status;
}
