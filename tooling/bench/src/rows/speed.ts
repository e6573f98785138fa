import type { Bench } from "../bench.ts";
import { Comparison } from "../comparison.ts";
import type { Report } from "../report.ts";
import type { Group } from "../workloads/scripts.ts";

interface Goal {
  readonly subject: string;
  readonly mean?: number;
  readonly lowest?: number;
}

const goals: Record<Exclude<Group, "pipelines">, Goal> = {
  utilities: { subject: "Every utility and more scripts, large, against bash and GNU", mean: 2.5, lowest: 0.7 },
  small: { subject: "The same on small inputs", mean: 2.5, lowest: 0.7 },
  calls: { subject: "`calls`, against spawning bash", mean: 25 },
  language: { subject: "`language`, against bash", mean: 5, lowest: 2 },
  tools: { subject: "`tools`, against GNU", mean: 1.25, lowest: 0.5 },
  mixed: { subject: "`mixed`, against bash, GNU and ripgrep" },
  disk: { subject: "`disk`, against GNU and ripgrep" },
};

const mainGroups = ["calls", "language", "tools"] as const;

export function againstBash(bench: Bench, group: keyof typeof goals): Report {
  const speeds = Comparison.of(bench.timings("nacre", group), bench.timings("bash", group));
  return { findings: [speeds.judge(goals[group].subject, goals[group])], details: speeds.table("nacre", "bash") };
}

export function againstJustBash(bench: Bench): Report {
  const speeds = Comparison.of(
    mainGroups.flatMap((group) => bench.timings("nacre", group)),
    mainGroups.flatMap((group) => bench.timings("just-bash", group)),
  );
  const subject = "`calls`, `language` and `tools`, against just-bash";
  return {
    findings: [{ subject, result: speeds.describe("lowest"), goal: "none under 10×", met: speeds.lowest >= 10 }],
    details: speeds.table("nacre", "just-bash"),
  };
}

export function permit(bench: Bench): Report {
  const times = new Comparison(mainGroups.flatMap((group) => bench.probe("timePermit", group, bench.settings.only)));
  const subject = "Time with a 50-rule permit, against none";
  const met = times.differing.length === 0 && times.mean <= 1.15;
  return {
    findings: [{ subject, result: times.describe("highest"), goal: "mean at most 1.15×", met }],
    details: times.table("No permit", "50 rules"),
  };
}
