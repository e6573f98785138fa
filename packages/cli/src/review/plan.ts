import { escapeControls } from "@x/review/listing";
import type { Workspace } from "@x/workspace";
import { reviewOf } from "@x/workspace/internal";
import type { FlagValues } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";
import { runOptionsOf } from "../run/prepare.ts";
import { chooseReport, reportFlags } from "../run/report.ts";
import { findScript, type Script } from "../run/script.ts";
import { chooseSwitches } from "../run/settings.ts";
import { defineSubcommand } from "../subcommand.ts";
import { openFromFlags, runFlags } from "../workspace/open.ts";
import { showReview, toJson } from "./show.ts";

export const plan = defineSubcommand({
  usage: ["plan [FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "plan [FLAG...] FILE [ARGUMENT...]"],
  description: `Runs a script on a copy. It prints the output, the changes as a patch, and the requests and real programs
that the script would need, without making or starting them. Nothing is written, not even to a session.`,
  flags: { ...runFlags, ...reportFlags },

  async run(flags, operands, launch) {
    const script = await findScript(flags, operands, launch);
    const workspace = await openFromFlags(flags, launch, { purpose: "plan" }, true);
    return planScript(script, workspace, flags, launch).finally(() => workspace.close());
  },
});

async function planScript(
  script: Script,
  workspace: Workspace,
  flags: FlagValues<typeof runFlags & typeof reportFlags>,
  launch: Launch,
): Promise<number> {
  const report = chooseReport(flags, launch);
  const options = { ...runOptionsOf(script, flags, workspace, launch), set: chooseSwitches(flags), ...report.options };
  const result = await workspace.shell.plan(script.text, options);
  const { requests, programs } = result;
  const review = await reviewOf(result.changes, workspace.policy);
  await report.finish(result, flags.json ? { changes: await toJson(review), requests, programs } : {});
  if (flags.json) return result.exitCode;
  await showReview(review, launch);
  const needs = [
    ...requests.map(({ method, url }) => `request ${method} ${url}`),
    ...programs.map((argv) => `run ${argv.join(" ")}`),
  ];
  for (const need of needs) await write(launch.streams.stderr, `nacre: would ${escapeControls(need)}\n`);
  return result.exitCode;
}
