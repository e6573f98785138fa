import { escapeControls } from "@x/review/listing";
import { write } from "../output.ts";
import { preparationFlags, prepareRun } from "../run/prepare.ts";
import { chooseReport, reportFlags } from "../run/report.ts";
import { defineSubcommand } from "../subcommand.ts";
import { showPatch, toJson } from "./show.ts";

export const plan = defineSubcommand({
  usage: ["plan [FLAG...] -c SCRIPT [NAME [ARGUMENT...]]", "plan [FLAG...] FILE [ARGUMENT...]"],
  description: `Runs a script on a copy. It prints the output, the changes as a patch, and the requests and real programs
that the script would need, without making or starting them. Nothing is written, not even to a session.`,
  flags: { ...preparationFlags, ...reportFlags },

  async run(flags, operands, launch) {
    const { shell, text, options } = await prepareRun(flags, operands, launch, "plan");
    const report = chooseReport(flags, launch);
    const result = await shell.plan(text, { ...options, ...report.options }).finally(() => shell.dispose());
    const { changes, requests, programs } = result;
    await report.finish(result, flags.json ? { changes: await toJson(changes), requests, programs } : {});
    if (flags.json) return result.exitCode;
    await showPatch(changes, launch);
    const needs = [
      ...requests.map(({ method, url }) => `request ${method} ${url}`),
      ...programs.map((argv) => `run ${argv.join(" ")}`),
    ];
    for (const need of needs) await write(launch.streams.stderr, `nacre: would ${escapeControls(need)}\n`);
    return result.exitCode;
  },
});
