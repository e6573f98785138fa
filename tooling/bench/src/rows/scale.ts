import type { Bench } from "../bench.ts";
import { Comparison } from "../comparison.ts";
import type { Timing } from "../probes.ts";
import { figure, type Report } from "../report.ts";
import { streamingScripts } from "../workloads/scripts.ts";

export function scale(bench: Bench): Report {
  const [small, large] = [bench.timings("nacre", "tools", 1), bench.timings("nacre", "tools", 10)];
  const expected = bench.timings("bash", "tools", 10);
  // More data gives another answer, so it is bash's that must be matched.
  const baseline = small.map((timing, index): Timing => ({ ...timing, stdout: expected[index]!.stdout }));
  const times = Comparison.of(baseline, large);
  const subject = "Time of `tools` on 10 times the data";
  const met = times.differing.length === 0 && times.highest <= 13;
  return {
    findings: [{ subject, result: times.describe("highest"), goal: "none over 13×", met }],
    details: times.table("Scale 1", "Scale 10"),
  };
}

export function streaming(bench: Bench): Report {
  const held = streamingScripts.map((script) => ({
    script,
    small: bench.probe("measureStreaming", script, 1) / 1000,
    large: bench.probe("measureStreaming", script, 10) / 1000,
  }));
  const growth = Math.max(...held.map(({ small, large }) => large - small));
  return {
    findings: [
      {
        subject: "Memory of streaming commands, on 65 MB against 6.5 MB",
        result: `at most ${figure(growth)} KB more`,
        goal: "flat: under 1,000 KB more",
        met: growth < 1000,
      },
    ],
    details: [
      ["Command", "6.5 MB, KB held", "65 MB, KB held"],
      ...held.map(({ script, small, large }) => [`\`${script}\``, figure(small), figure(large)]),
    ],
  };
}
